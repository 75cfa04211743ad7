import { DamagedFileError, RecentMap, remembering } from "../base/mod.ts";
import { isInRanges, type Message, type PositionRange } from "../conversation/mod.ts";
import { type MessageRun, NewerFormatError, type Part } from "./part.ts";
import { type Head, headOf, type PartRef, readHead, readPart } from "./record.ts";
import { salvageHead, salvagePart } from "./salvage.ts";

const PARTS_KEPT = 12;

/** Making up a damaged record's head means reading all of it, so that is done once for each entry of the index. */
const salvagedHeads = new WeakMap<PartRef[], Head>();

/** What a head or the index's entry says of a record. */
interface Described {
  parts: PartRef[];
  isDamaged?: boolean;
  rewound?: PositionRange[];
}

/** Reads a record as it is described. Throws `DamagedFileError` if the store holds another. */
export class RecordReader {
  /** The position of each part's first message, and the total. */
  readonly starts = [0];
  readonly parts: PartRef[];

  constructor(readonly folder: string, readonly known: Described = readHead(folder)) {
    this.parts = known.parts;
    for (const part of this.parts) this.starts.push(this.starts.at(-1)! + part.count);
  }

  get length(): number {
    return this.starts.at(-1)!;
  }

  head(): Head {
    const last = this.run(this.parts.length - 1);
    if (!this.known.isDamaged) return headOf(last as Part);
    return remembering(() => salvageHead(this.folder), salvagedHeads)(this.parts);
  }

  /** The messages of the part with this index. */
  run = remembering((index: number): MessageRun => this.#read(index), new RecentMap(PARTS_KEPT));

  at(position: number): Message {
    const index = this.starts.findLastIndex((start) => start <= position);
    return this.inPart(index, position - this.starts[index]);
  }

  inPart(index: number, ordinal: number): Message {
    const message = this.run(index).at(ordinal);
    if (isInRanges(this.known.rewound, this.starts[index] + ordinal)) message.rewound = true;
    return message;
  }

  *messages(onPart?: () => void): Generator<Message> {
    for (const [index, { count }] of this.parts.entries()) {
      onPart?.();
      for (let ordinal = 0; ordinal < count; ordinal++) yield this.inPart(index, ordinal);
    }
  }

  [Symbol.iterator](): Generator<Message> {
    return this.messages();
  }

  #read(index: number): MessageRun {
    try {
      if (!this.known.isDamaged) return readPart(this.folder, this.parts, index);
      const { ref, messages } = salvagePart(this.folder, index);
      if (ref.id !== this.parts[index].id) throw new DamagedFileError(this.folder, "it changed after it was indexed");
      return { length: messages.length, at: (position) => messages[position] };
    } catch (error) {
      if (error instanceof NewerFormatError) throw new DamagedFileError(this.folder, "a newer version replaced it");
      throw error;
    }
  }
}
