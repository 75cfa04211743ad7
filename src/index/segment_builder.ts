import { withRoom } from "./bytes.ts";
import { COLUMNS, type Columns, emptyColumns, MOST_REPEATS } from "./segment_format.ts";
import { SegmentWriter } from "./segment_writer.ts";
import { Vocabulary } from "./vocabulary.ts";
import { visitWords, type WordVisitor } from "./words.ts";

export interface Passage {
  text: string;
  ordinal: number;
  tag: number;
  time: number;
  origin: number;
  /** Terms that are indexed as they are. They must hold no newline. */
  keys?: string[];
}

/** Bounds on memory: a builder past either is `isFull`. */
const MOST_POSTINGS = 3_000_000;
const MOST_TERMS = 200_000;

/** Turns passages into one segment. */
export class SegmentBuilder implements WordVisitor {
  #vocabulary = new Vocabulary();
  #unitStarts = [0];
  #columns: Columns = emptyColumns(64);
  #passageCount = 0;
  /** Postings in passage order, each a term's number times 256 plus its count. */
  #postings = new Uint32Array(1024);
  #postingCount = 0;
  #passageEnds = new Uint32Array(64);
  /** For each term: its latest posting, plus one. */
  #latest = new Int32Array(1024);
  #passageStart = 0;
  #wordCount = 0;
  #wording = 0;

  get isFull(): boolean {
    return this.#postingCount > MOST_POSTINGS || this.#vocabulary.terms.length > MOST_TERMS;
  }

  get passageCount(): number {
    return this.#passageCount;
  }

  /** Returns the unit's number. */
  addUnit(passages: Passage[]): number {
    const total = this.#passageCount + passages.length;
    this.#passageEnds = withRoom(this.#passageEnds, total);
    Object.assign(this.#columns, ...COLUMNS.map((name) => ({ [name]: withRoom(this.#columns[name], total) })));
    for (const passage of passages) this.#addPassage(passage);
    return this.#unitStarts.push(total) - 2;
  }

  word(text: string, start: number, end: number, hash: number, isPair: boolean): void {
    let at = this.#vocabulary.lookUp(text, start, end, hash);
    for (const entries = this.#vocabulary.entries; entries[at] >= 0; at++) this.#count(entries[at]);
    if (!isPair) this.#wordCount++;
    this.#wording = Math.imul(this.#wording, 31) + hash | 0;
  }

  finish(name: string): Uint8Array {
    const { terms } = this.#vocabulary;
    // A counting sort turns postings in passage order into postings in term order.
    const ends = new Uint32Array(terms.length + 1);
    for (let at = 0; at < this.#postingCount; at++) ends[(this.#postings[at] >>> 8) + 1]++;
    for (let term = 1; term < ends.length; term++) ends[term] += ends[term - 1];
    const byTerm = new Uint32Array(this.#postingCount);
    for (let passage = 0, at = 0; passage < this.#passageCount; passage++) {
      for (const end = this.#passageEnds[passage]; at < end; at++) {
        byTerm[ends[this.#postings[at] >>> 8]++] = passage << 8 | this.#postings[at] & 0xff;
      }
    }
    const writer = new SegmentWriter();
    for (const text of terms.toSorted()) {
      const term = this.#vocabulary.numberOf(text);
      for (let at = term ? ends[term - 1] : 0; at < ends[term]; at++) {
        writer.addPosting(byTerm[at] >>> 8, byTerm[at] & 0xff);
      }
      writer.endTerm(text);
    }
    return writer.finish(name, this.#unitStarts, this.#columns);
  }

  #addPassage({ text, ordinal, tag, time, origin, keys }: Passage): void {
    this.#passageStart = this.#postingCount;
    this.#wordCount = this.#wording = 0;
    visitWords(text.normalize("NFKC"), this);
    if (keys) { for (const key of keys) this.#count(this.#vocabulary.numberOf(key)); }
    const columns = this.#columns;
    const passage = this.#passageCount++;
    columns.length[passage] = this.#wordCount;
    columns.ordinal[passage] = ordinal;
    columns.tag[passage] = tag;
    columns.time[passage] = time;
    columns.origin[passage] = origin;
    columns.wording[passage] = this.#wording;
    this.#passageEnds[passage] = this.#postingCount;
  }

  #count(term: number): void {
    if (term >= this.#latest.length) this.#latest = withRoom(this.#latest, term + 1);
    const latest = this.#latest[term] - 1;
    if (latest >= this.#passageStart) {
      if ((this.#postings[latest] & 0xff) < MOST_REPEATS) this.#postings[latest]++;
      return;
    }
    if (this.#postingCount === this.#postings.length) this.#postings = withRoom(this.#postings, this.#postingCount + 1);
    this.#postings[this.#postingCount++] = term << 8 | 1;
    this.#latest[term] = this.#postingCount;
  }
}
