import type { Buffer } from "node:buffer";
import path from "node:path";
import { DamagedFileError } from "../errors.ts";
import { ByteReader, bytesOf } from "./bytes.ts";
import { CheckedFile } from "./checked_file.ts";
import {
  checksumSeed,
  COLUMNS,
  type Columns,
  HEADER_BYTES,
  INDEX_VERSION,
  MAGIC,
  type Section,
  SECTIONS,
} from "./segment_format.ts";

/** Passages in rising order, with how often a term occurs in each. */
export interface Postings {
  passages: Int32Array;
  counts: Uint8Array;
  length: number;
}

export function emptyPostings(room: number): Postings {
  return { passages: new Int32Array(room), counts: new Uint8Array(room), length: 0 };
}

/** Appends encoded postings under the numbers in `renumbered`, leaving out passages that it maps to -1. */
export function decodePostings(bytes: Uint8Array, renumbered: Int32Array, into: Postings): void {
  const reader = new ByteReader(bytes);
  const { passages, counts } = into;
  let length = into.length;
  for (let passage = 0; reader.at < bytes.length;) {
    const code = reader.varint();
    passage += code >>> 1;
    counts[length] = code & 1 ? reader.varint() : 1;
    if ((passages[length] = renumbered[passage]) >= 0) length++;
  }
  into.length = length;
}

/** Reads a segment by position. Only each dictionary block's first term stays in memory. */
export class SegmentReader {
  readonly unitStarts: Uint32Array;
  #file: CheckedFile;
  #bounds: number[];
  #blockTerms: string[];
  #blockStarts: Uint32Array;

  constructor(folder: string, readonly name: string) {
    this.#file = new CheckedFile(path.join(folder, name), checksumSeed(name));
    try {
      const [magic, version, ...ends] = words(this.#file.read(0, HEADER_BYTES));
      if (magic !== MAGIC || version !== INDEX_VERSION) throw new DamagedFileError(this.#file.path, "unknown format");
      this.#bounds = [HEADER_BYTES, ...ends];
      this.#blockStarts = words(this.#section("blockStarts"));
      this.#blockTerms = this.#blockStarts.length > 3 ? this.#section("blockTerms").toString().split("\n") : [];
      this.unitStarts = words(this.#section("unitStarts"));
    } finally {
      this.close();
    }
  }

  get passageCount(): number {
    return this.unitStarts.at(-1)!;
  }

  close(): void {
    this.#file.close();
  }

  /** A term's encoded postings. */
  postings(term: string): Uint8Array | undefined {
    const block = this.#blockOf(term);
    if (block < 0) return undefined;
    const text = "\n" + this.#blocks("terms", block, block + 1).toString();
    const found = text.indexOf(`\n${term}\n`);
    if (found < 0) return undefined;
    const sizes = new ByteReader(this.#blocks("sizes", block, block + 1));
    let start = this.#blockStarts[3 * block + 2];
    for (let at = 0; at < found; at = text.indexOf("\n", at + 1)) start += sizes.varint();
    return this.#section("postings", start, start + sizes.varint());
  }

  /** The dictionary, one term a line, around the terms that start with `prefix`. It may hold others at its ends. */
  dictionaryAround(prefix: string): Buffer {
    return this.#blocks("terms", Math.max(this.#blockOf(prefix), 0), this.#blockOf(prefix + "\uffff") + 1);
  }

  /** Every term in order, with its encoded postings. */
  *entries(): Generator<[string, Uint8Array]> {
    const postings = this.#section("postings");
    const sizes = new ByteReader(this.#section("sizes"));
    const terms = this.#section("terms");
    let start = 0;
    for (let block = 0; block < this.#blockTerms.length; block++) {
      const text = terms.toString("utf8", this.#blockStarts[3 * block], this.#blockStarts[3 * block + 3] - 1);
      for (const term of text.split("\n")) yield [term, postings.subarray(start, start += sizes.varint())];
    }
  }

  /** Copies the columns of each run of passages, `from` to `to`, to the place `at`. */
  copyColumns(into: Columns, runs: { from: number; to: number; at: number }[]): void {
    for (const column of COLUMNS) {
      const source = this.#section(column);
      const target = bytesOf(into[column]);
      const width = into[column].BYTES_PER_ELEMENT;
      for (const { from, to, at } of runs) target.set(source.subarray(from * width, to * width), at * width);
    }
  }

  /** The last block that starts at or before the term. */
  #blockOf(term: string): number {
    let low = 0;
    for (let high = this.#blockTerms.length; low < high;) {
      const middle = (low + high) >> 1;
      if (this.#blockTerms[middle] <= term) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }

  #blocks(section: "terms" | "sizes", first: number, end: number): Buffer {
    const field = section === "terms" ? 0 : 1;
    return this.#section(section, this.#blockStarts[3 * first + field], this.#blockStarts[3 * end + field]);
  }

  #section(section: Section, start = 0, end?: number): Buffer {
    const index = SECTIONS.indexOf(section);
    const base = this.#bounds[index];
    return this.#file.read(base + start, end === undefined ? this.#bounds[index + 1] : base + end);
  }
}

function words(bytes: Uint8Array): Uint32Array {
  return new Uint32Array(new Uint8Array(bytes).buffer);
}
