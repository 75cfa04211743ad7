import { Buffer } from "node:buffer";
import path from "node:path";
import { DamagedFileError } from "../base/mod.ts";
import { bytesOf, dataViewOf } from "./bytes.ts";
import { CheckedFile } from "./checked_file.ts";
import { DictionaryCursor } from "./dictionary.ts";
import { READ_AHEAD, type Run } from "./postings.ts";
import { partitionPoint } from "./postings_lookup.ts";
import { COLUMNS, type Columns, HEADER_BYTES, INDEX_VERSION, MAGIC, type Section, SECTIONS } from "./segment_format.ts";

/** Judges a term by the first `length` of these bytes. */
export type TermFilter = (bytes: Uint8Array, length: number) => boolean;

/** A folded part of a word. In the query `index.lo`, "index" ends a word and "lo" starts one. */
export interface Fragment {
  letters: string;
  startsWord: boolean;
  endsWord: boolean;
}

/** Reads a segment by position. Only each dictionary block's first term stays in memory. */
export class SegmentReader {
  readonly unitStarts: Uint32Array;
  #file: CheckedFile;
  #bounds: number[];
  #blockTerms: string[];
  #blockStarts: Uint32Array;

  constructor(folder: string, readonly name: string) {
    this.#file = new CheckedFile(path.join(folder, name), name);
    try {
      const [magic, version, ...ends] = words(this.#file.read(0, HEADER_BYTES));
      if (magic !== MAGIC || version !== INDEX_VERSION) throw new DamagedFileError(this.#file.path, "unknown format");
      this.#bounds = [HEADER_BYTES, ...ends];
      this.#blockStarts = words(this.#section("blockStarts"));
      this.#blockTerms = this.#blockStarts.length > 2 ? this.#section("blockTerms").toString().split("\n") : [];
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
  postings(term: string, mostBytes = Infinity): DataView | undefined {
    const block = this.#blockOf(term);
    if (block < 0) return undefined;
    const wanted = Buffer.from(term);
    for (const cursor = this.#cursor(block, block + 1); cursor.next();) {
      if (cursor.length !== wanted.length || !cursor.startsWith(wanted)) continue;
      const end = Math.min(cursor.end, cursor.start + mostBytes);
      return dataViewOf(this.#section("postings", cursor.start, end + READ_AHEAD));
    }
    return undefined;
  }

  /** The terms that start with `prefix`, as far as their bytes are `wanted`. */
  termsStarting(prefix: string, wanted: TermFilter = () => true): string[] {
    const start = Buffer.from(prefix);
    const terms: string[] = [];
    const cursor = this.#cursor(Math.max(this.#blockOf(prefix), 0), this.#blockOf(prefix + "\uffff") + 1);
    while (cursor.next()) {
      if (cursor.startsWith(start) && wanted(cursor.bytes, cursor.length)) terms.push(cursor.term());
    }
    return terms;
  }

  /** The terms of all words that hold a fragment. Some other terms may be among them. */
  termsHolding({ letters, startsWord, endsWord }: Fragment): Set<string> {
    const wanted = Buffer.from(letters);
    const holds: TermFilter = (bytes, length) => {
      for (let start = length - wanted.length; start >= 0; start--) {
        let matched = 0;
        while (matched < wanted.length && bytes[start + matched] === wanted[matched]) matched++;
        if (matched === wanted.length || endsWord) return matched === wanted.length;
      }
      return false;
    };
    const terms = new Set(this.termsStarting(startsWord ? letters : "", holds));
    const lines = this.#section("spellings");
    const sought = Buffer.from(letters + (endsWord ? " " : ""));
    for (let at = 0; (at = lines.indexOf(sought, at)) >= 0;) {
      const [start, end] = [lines.lastIndexOf("\n", at) + 1, lines.indexOf("\n", at)];
      if (!startsWord || at === start) terms.add(lines.toString("utf8", start, end).split(" ")[1]);
      at = end;
    }
    return terms;
  }

  /** Each word that is not its own term, with that term. */
  spellings(): [word: string, term: string][] {
    const lines = this.#section("spellings").toString().split("\n").slice(0, -1);
    return lines.map((line) => line.split(" ") as [string, string]);
  }

  /** Every term in order, with its encoded postings. */
  *entries(): Generator<[string, DataView]> {
    const postings = this.#section("postings");
    for (const cursor = this.#cursor(0, this.#blockTerms.length); cursor.next();) {
      yield [cursor.term(), dataViewOf(postings.subarray(cursor.start, cursor.end + READ_AHEAD))];
    }
  }

  /** Copies the columns of each run of passages to its new place. */
  copyColumns(into: Columns, runs: Run[]): void {
    for (const column of COLUMNS) {
      const source = this.#section(column);
      const target = bytesOf(into[column]);
      const width = into[column].BYTES_PER_ELEMENT;
      for (const { from, to, at } of runs) target.set(source.subarray(from * width, to * width), at * width);
    }
  }

  /** The last block that starts at or before the term. */
  #blockOf(term: string): number {
    return partitionPoint(this.#blockTerms.length, (block) => this.#blockTerms[block] <= term) - 1;
  }

  #cursor(firstBlock: number, endBlock: number): DictionaryCursor {
    const starts = this.#blockStarts;
    const entries = this.#section("dictionary", starts[2 * firstBlock], starts[2 * endBlock]);
    return new DictionaryCursor(entries, starts[2 * firstBlock + 1]);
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
