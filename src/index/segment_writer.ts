import { Buffer } from "node:buffer";
import { bytesOf, ByteWriter } from "./bytes.ts";
import { withChecksums } from "./checked_file.ts";
import {
  checksumSeed,
  COLUMNS,
  type Columns,
  HEADER_BYTES,
  INDEX_VERSION,
  MAGIC,
  type Section,
  SECTIONS,
  TERMS_PER_BLOCK,
} from "./segment_format.ts";

/** Encodes a segment from terms in sorted order, each after its postings in rising order. */
export class SegmentWriter {
  #postings = new ByteWriter();
  #sizes = new ByteWriter();
  #blockTerms: string[] = [];
  #blockStarts: number[] = [];
  #blocks: Buffer[] = [];
  #openBlock: string[] = [];
  #termBytes = 0;
  #termStart = 0;
  #lastPassage = 0;

  addPosting(passage: number, count: number): void {
    this.#postings.varint((passage - this.#lastPassage) * 2 + (count > 1 ? 1 : 0));
    if (count > 1) this.#postings.varint(count);
    this.#lastPassage = passage;
  }

  /** A term that got no postings leaves no trace. */
  endTerm(term: string): void {
    const size = this.#postings.length - this.#termStart;
    if (size === 0) return;
    if (this.#openBlock.length === 0) {
      this.#blockTerms.push(term);
      this.#blockStarts.push(this.#termBytes, this.#sizes.length, this.#termStart);
    }
    this.#sizes.varint(size);
    if (this.#openBlock.push(term) === TERMS_PER_BLOCK) this.#closeBlock();
    this.#termStart = this.#postings.length;
    this.#lastPassage = 0;
  }

  finish(name: string, unitStarts: number[], columns: Columns): Uint8Array {
    if (this.#openBlock.length > 0) this.#closeBlock();
    const sections: Partial<Record<Section, Uint8Array>> = {
      blockTerms: Buffer.from(this.#blockTerms.join("\n")),
      blockStarts: bytesOf(
        Uint32Array.from([...this.#blockStarts, this.#termBytes, this.#sizes.length, this.#termStart]),
      ),
      unitStarts: bytesOf(Uint32Array.from(unitStarts)),
      terms: Buffer.concat(this.#blocks),
      sizes: this.#sizes.bytes(),
      postings: this.#postings.bytes(),
    };
    for (const column of COLUMNS) sections[column] = bytesOf(columns[column].subarray(0, unitStarts.at(-1)));
    const pieces = SECTIONS.map((section) => sections[section]!);
    let end = HEADER_BYTES;
    const header = Uint32Array.from([MAGIC, INDEX_VERSION, ...pieces.map((piece) => end += piece.length)]);
    return withChecksums([bytesOf(header), ...pieces], checksumSeed(name));
  }

  #closeBlock(): void {
    const block = Buffer.from(this.#openBlock.join("\n") + "\n");
    this.#blocks.push(block);
    this.#termBytes += block.length;
    this.#openBlock = [];
  }
}
