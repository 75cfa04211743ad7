import { DamagedFileError } from "../errors.ts";
import type { Message } from "../scanner/message.ts";
import { type MessageRun, NewerFormatError, type Part } from "./part.ts";
import { type Head, headOf, type PartRef, readPart } from "./record.ts";
import { type Salvage, salvageRecord } from "./salvage.ts";

const PARTS_KEPT = 12;

/** Reads the record that the index knows as `parts`. Throws `DamagedFileError` if the store holds another. */
export class RecordReader {
  #open = new Map<number, Part>();
  #salvage: Salvage | undefined;
  /** The position of each part's first message, and the total. */
  readonly starts = [0];

  constructor(readonly folder: string, readonly parts: PartRef[], readonly isDamaged = false) {
    for (const part of parts) this.starts.push(this.starts.at(-1)! + part.count);
  }

  get length(): number {
    return this.starts.at(-1)!;
  }

  head(): Head {
    return this.isDamaged ? this.#salvaged().head : headOf(this.#part(this.parts.length - 1));
  }

  run(index: number): MessageRun {
    if (!this.isDamaged) return this.#part(index);
    const messages = this.#salvaged().runs[index];
    return { length: messages.length, at: (position) => messages[position] };
  }

  at(position: number): Message {
    const index = this.starts.findLastIndex((start) => start <= position);
    return this.run(index).at(position - this.starts[index]);
  }

  *[Symbol.iterator](): Generator<Message> {
    for (let index = 0; index < this.parts.length; index++) {
      const run = this.run(index);
      for (let position = 0; position < run.length; position++) yield run.at(position);
    }
  }

  #part(index: number): Part {
    let part = this.#open.get(index);
    if (!part) {
      if (this.#open.size >= PARTS_KEPT) this.#open.delete(this.#open.keys().next().value!);
      this.#open.set(index, part = this.#read(index));
    }
    return part;
  }

  #read(index: number): Part {
    try {
      return readPart(this.folder, this.parts, index);
    } catch (error) {
      if (error instanceof NewerFormatError) throw new DamagedFileError(this.folder, "a newer version replaced it");
      throw error;
    }
  }

  #salvaged(): Salvage {
    this.#salvage ??= salvageRecord(this.folder);
    const found = this.#salvage.head.parts;
    if (found.length !== this.parts.length || found.some((part, index) => part.id !== this.parts[index].id)) {
      throw new DamagedFileError(this.folder, "it has changed since it was indexed");
    }
    return this.#salvage;
  }
}
