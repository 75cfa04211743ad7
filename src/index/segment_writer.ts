import { Buffer } from "node:buffer";
import { bytesOf, ByteWriter } from "./bytes.ts";
import { withChecksums } from "./checked_file.ts";
import { DictionaryWriter } from "./dictionary.ts";
import { encodePostings, type Postings, READ_AHEAD } from "./postings.ts";
import { COLUMNS, type Columns, HEADER_BYTES, INDEX_VERSION, MAGIC, type Section, SECTIONS } from "./segment_format.ts";

const TERMS_PER_BLOCK = 64;

/** Encodes a segment from terms in sorted order, each with at least one posting. */
export class SegmentWriter {
  #postings = new ByteWriter();
  #dictionary = new DictionaryWriter(new ByteWriter());
  #blockTerms: string[] = [];
  #blockStarts: number[] = [];
  #terms = new Set<string>();

  constructor(readonly passageCount: number) {}

  /** The term's postings are those from `first` on. */
  add(term: string, postings: Postings, first = 0): void {
    const start = this.#postings.length;
    const opensBlock = this.#terms.size % TERMS_PER_BLOCK === 0;
    this.#terms.add(term);
    if (opensBlock) {
      this.#blockTerms.push(term);
      this.#blockStarts.push(this.#dictionary.output.length, start);
    }
    encodePostings(postings, this.passageCount, this.#postings, first);
    this.#dictionary.add(term, this.#postings.length - start, opensBlock);
  }

  /** Of the `spellings`, which give each word's term, only those of terms that were added are kept. */
  finish(name: string, unitStarts: number[], columns: Columns, spellings: Map<string, string>): Uint8Array {
    const lines = [...spellings].filter(([, term]) => this.#terms.has(term)).map(([word, term]) => `${word} ${term}\n`);
    const { output: dictionary } = this.#dictionary;
    const sections: Partial<Record<Section, Uint8Array>> = {
      blockTerms: Buffer.from(this.#blockTerms.join("\n")),
      blockStarts: bytesOf(Uint32Array.from([...this.#blockStarts, dictionary.length, this.#postings.length])),
      unitStarts: bytesOf(Uint32Array.from(unitStarts)),
      dictionary: dictionary.bytes(),
      postings: Buffer.concat([this.#postings.bytes(), new Uint8Array(READ_AHEAD)]),
      spellings: Buffer.from(lines.join("")),
    };
    for (const column of COLUMNS) sections[column] = bytesOf(columns[column].subarray(0, this.passageCount));
    const pieces = SECTIONS.map((section) => sections[section]!);
    let end = HEADER_BYTES;
    const header = Uint32Array.from([MAGIC, INDEX_VERSION, ...pieces.map((piece) => end += piece.length)]);
    return withChecksums([bytesOf(header), ...pieces], name);
  }
}
