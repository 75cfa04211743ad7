// All the text that an agent wrote for a transcript, unredacted, whether or not its source makes events of it.
import { Buffer } from "node:buffer";
import { isObject, stringOf } from "../base/mod.ts";
import type { Excerpt, JsonRow } from "./jsonl/mod.ts";
import { isPacked, LineSplitter, openSourceFile, parseLine, prepareToRead, unpackedBlocks } from "./jsonl/mod.ts";
import { type Origin, Origins } from "./origins.ts";

/** A file that is not made of rows is taken in pieces of about this size, cut at line ends. */
const PIECE_BYTES = 8 * 1024 * 1024;
/** A field's name may tell what a value is, up to this length. */
const MAX_NAMED_LENGTH = 4096;
/** Fields that hold a model's sealed reasoning or a picture. They look random, and are nobody's credential. */
const OPAQUE_FIELD = /^(?:signature|thoughtSignature|encrypted_?content|reasoningOpaque|base64|data)$/i;
/** A row's own ids and times are a third of its strings. In a call or a result, an id may be a secret. */
const BOOKKEEPING = /^(?:uuid|parentUuid|id|\w+I[Dd]|\w+UUID|\w+Time)$/;
const STRUCTURE = /^(?:type|role|tool_use_id|timestamp)$/;
/** Fields whose name says nothing of their text. */
const TEXT_FIELD = /^(?:content|text|stdout|stderr|output|result|lines|originalFile|thinking)$/;
const BASE64 = /^[\w+/=-]+$/;
const MIN_LENGTH = 4;
const MAX_ID_LENGTH = 40;
const MAX_FIELDS = 1000;
const NEWLINE = Buffer.from("\n");

export interface OriginalSink {
  text(text: string, origin: Origin, rowId?: string): void;
  /** Some of the file could not be read. */
  missed(reason: string): void;
}

/** Hands over every string of a file's JSON, and as it is whatever is not JSON. It yields the length of each block. */
export async function* readOriginal(target: string, sink: OriginalSink, excerpt?: Excerpt): AsyncGenerator<number> {
  await prepareToRead([target]);
  const file = openSourceFile(target, excerpt);
  const isRows = /\.jsonl(?:\.[^\\/]+)?$/.test(target);
  const reader = new RowReader(sink, file.state.mtime);
  let piece: Buffer[] = [];
  let length = 0;

  const take = (bytes: Buffer): void => {
    const { rows, state } = parseLine(bytes);
    if (state === "broken") sink.text(bytes.toString(), { time: reader.time });
    else for (const row of rows) reader.read(row);
  };
  const takePiece = (): void => {
    take(Buffer.concat(piece));
    [piece, length] = [[], 0];
  };
  const line = (bytes: Buffer): void => {
    if (isRows) return take(bytes);
    piece.push(Buffer.concat([bytes, NEWLINE]));
    if ((length += bytes.length + 1) >= PIECE_BYTES) takePiece();
  };

  try {
    const oversized = (limit: number): void => sink.missed(`a line is over ${limit / 2 ** 20} MB`);
    const splitter = new LineSplitter({ line, oversized });
    const blocks = isPacked(target) ? unpackedBlocks(file, () => sink.missed("it is damaged")) : file.blocks();
    for (const block of blocks) {
      splitter.push(block);
      yield block.length;
    }
    line(splitter.unfinished());
    takePiece();
  } finally {
    file.close();
  }
}

/** Hands over the strings of one file's rows. */
class RowReader {
  #origins = new Origins();
  /** A stack, since rows may nest deeper than calls can. */
  #stack: [field: string, value: object, outer: Origin][] = [];
  /** The last short value of each field. Most, such as the folder and the model, are the same from row to row. */
  #lastValues = new Map<string, string>();
  #rowId: string | undefined;

  constructor(readonly sink: OriginalSink, public time: number) {}

  read(row: JsonRow): void {
    const { toolUseResult } = row;
    this.#rowId = stringOf(row.uuid);
    if (toolUseResult !== undefined) row.toolUseResult = undefined;
    const latest = this.#walk("", row, { time: this.time });
    this.time = latest.time;
    // Claude Code repeats a result beside its message, and that copy has the result's origin.
    if (toolUseResult !== undefined) this.#walk("result", toolUseResult, latest);
  }

  /** Returns the last origin that it met. */
  #walk(field: string, root: unknown, latest: Origin): Origin {
    this.#take(field, root, latest);
    while (this.#stack.length > 0) {
      const [field, value, outer] = this.#stack.pop()!;
      if (!isObject(value)) {
        const items = value as unknown[];
        const areLines = /^lines$|Lines$/.test(field) && items.every((item) => typeof item === "string");
        for (const item of areLines ? [items.join("\n")] : items) this.#take(field, item, outer);
        continue;
      }
      const origin = this.#origins.of(value, outer);
      if (origin !== outer) latest = origin;
      // In {"name": "DB_PASSWORD", "value": …}, the value goes by that name.
      for (const key in value) this.#take(key === "value" && stringOf(value.name) || key, value[key], origin);
    }
    return latest;
  }

  #take(name: string, value: unknown, origin: Origin): void {
    const isRowsOwn = origin.call === undefined;
    // A row's `usage` is counts of tokens, in many small objects.
    if (typeof value === "object" && value !== null && !(isRowsOwn && name === "usage")) {
      this.#stack.push([name, value, origin]);
    }
    if (typeof value !== "string" || value.length < MIN_LENGTH) return;
    if (value.length <= MAX_ID_LENGTH && (STRUCTURE.test(name) || (isRowsOwn && BOOKKEEPING.test(name)))) return;
    if (OPAQUE_FIELD.test(name) && BASE64.test(value)) return;
    if (origin.place === "prompt") origin = this.#origins.ofPrompt(value, origin);
    if (value.length <= MAX_NAMED_LENGTH && !TEXT_FIELD.test(name) && !/["\n]/.test(value)) {
      if (isRowsOwn && this.#lastValues.get(name) === value) return;
      if (this.#lastValues.size > MAX_FIELDS) this.#lastValues.clear();
      this.#lastValues.set(name, value);
      this.sink.text(`${name}: "${value}"`, origin.call ? { ...origin, call: 0 } : origin, this.#rowId);
      // Several words are also handed over without the quotes, which could hide a secret in a command or a sentence.
      if (!value.includes(" ")) return;
    }
    this.sink.text(origin.call ? value.replace(/<\/?bash-std\w+>/g, "\n") : value, origin, this.#rowId);
  }
}
