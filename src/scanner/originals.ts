// All the text that an agent wrote for a transcript, unredacted, whether or not its source makes events of it.
import { Buffer } from "node:buffer";
import { isObject, stringOf } from "../base/mod.ts";
import {
  type Excerpt,
  isPacked,
  type JsonRow,
  LineSplitter,
  MAX_LINE_LENGTH,
  openSourceFile,
  parseLineInFull,
  prepareToRead,
  unpackedBlocks,
} from "./jsonl/mod.ts";

/** A file that is not made of rows is taken in pieces of about this size, cut at line ends. */
const PIECE_BYTES = 8 * 1024 * 1024;
/** A field's name may tell what a value is, up to this length. */
const MAX_NAMED_LENGTH = 4096;
/** Fields that hold a model's sealed reasoning or a picture. They look random, and are nobody's credential. */
const OPAQUE_FIELD = /^(?:signature|thoughtSignature|encrypted_?content|reasoningOpaque|base64|data)$/i;
const BASE64 = /^[\w+/=-]+$/;
const NEWLINE = Buffer.from("\n");

export interface OriginalSink {
  /** `time` is that of its row, or of the last row that had one, or of the file. */
  text(text: string, time: number): void;
  /** Some of the file could not be read. */
  missed(reason: string): void;
}

/** Hands over every string of a file's JSON, and as it is whatever is not JSON. It pauses after each block. */
export async function* readOriginal(target: string, sink: OriginalSink, excerpt?: Excerpt): AsyncGenerator<void> {
  await prepareToRead([target]);
  const file = openSourceFile(target, excerpt);
  const isRows = /\.jsonl(?:\.[^\\/]+)?$/.test(target);
  let time = file.state.mtime;
  let piece: Buffer[] = [];
  let length = 0;

  const take = (bytes: Buffer): void => {
    const { rows, state } = parseLineInFull(bytes);
    if (state === "broken") sink.text(bytes.toString(), time);
    else for (const row of rows) time = readStrings(row, time, sink);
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
    const oversized = (): void => sink.missed(`a line is over ${MAX_LINE_LENGTH / 2 ** 20} MB`);
    const splitter = new LineSplitter({ line, oversized });
    const blocks = isPacked(target) ? unpackedBlocks(file, () => sink.missed("it is damaged")) : file.blocks();
    for (const block of blocks) yield splitter.push(block);
    line(splitter.unfinished());
    takePiece();
  } finally {
    file.close();
  }
}

/** Returns the row's time. A stack, since rows may nest deeper than calls can. */
function readStrings(row: JsonRow, earlier: number, sink: OriginalSink): number {
  const timeOf = ({ timestamp }: JsonRow, outer: number): number =>
    typeof timestamp === "string" && Date.parse(timestamp) || outer;
  const rowTime = timeOf(row, earlier);
  const stack: [field: string, value: unknown, time: number][] = [["", row, rowTime]];
  while (stack.length > 0) {
    const [field, value, outer] = stack.pop()!;
    if (typeof value === "string") readString(field, value, outer, sink);
    else if (Array.isArray(value)) { for (const item of value) stack.push([field, item, outer]); }
    else if (isObject(value)) {
      const time = timeOf(value, outer);
      // In {"name": "DB_PASSWORD", "value": …}, the value goes by that name.
      for (const key in value) stack.push([key === "value" && stringOf(value.name) || key, value[key], time]);
    }
  }
  return rowTime;
}

function readString(field: string, value: string, time: number, sink: OriginalSink): void {
  if (OPAQUE_FIELD.test(field) && BASE64.test(value)) return;
  const isNamed = value.length <= MAX_NAMED_LENGTH && !/["\n]/.test(value);
  if (isNamed) sink.text(`${field}: "${value}"`, time);
  // A single word shows all that it holds between quotes too.
  if (!isNamed || value.includes(" ")) sink.text(value, time);
}
