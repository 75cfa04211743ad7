import { withRoom } from "./bytes.ts";
import { emptyPostings, MAX_PASSAGES, type Postings } from "./postings.ts";
import { COLUMNS, type Columns, emptyColumns, MAX_REPEATS } from "./segment_format.ts";
import { SegmentWriter } from "./segment_writer.ts";
import { FIELDS, HASH, Vocabulary, WordScanner } from "./tokenizer/mod.ts";

export interface Passage {
  text: string;
  ordinal: number;
  tag: number;
  time: number;
  origin: number;
  isCopy: boolean;
  idStart?: number;
  voice?: number;
  /** Terms that are indexed as they are. They must hold no newline. */
  keys?: string[];
}

/** Bounds on memory: a builder past either is `isFull`. */
const MAX_POSTINGS = 4_000_000;
const MAX_TERMS = 200_000;

/** An append indexes a record's head again, with much the same words. So a vocabulary this small serves once more. */
const MAX_SPARE_TERMS = 5_000;
let spareVocabulary: Vocabulary | undefined;

/** Jamo, kana marks and half-width forms must be composed before they are paired. Other words are folded one by one. */
const DECOMPOSED = /[\u1100-\u11ff\u2f00-\u2fdf\u3130-\u318f\uff61-\uffdc\u0e33]|\u3099|\u309a/;

/** Turns passages into one segment. */
export class SegmentBuilder {
  passageCount = 0;
  #vocabulary = spareVocabulary ?? new Vocabulary();
  #unitStarts = [0];
  #columns: Columns = emptyColumns(64);
  /** Postings in passage order, each a term's number times 256 plus its count. */
  #postings = new Uint32Array(1024);
  #postingCount = 0;
  #passageEnds = new Uint32Array(64);
  /** For each term: its latest posting, plus one. */
  #latest = new Int32Array(1024);
  #scanner = new WordScanner();

  get isFull(): boolean {
    return this.#postingCount > MAX_POSTINGS || this.#vocabulary.terms.length > MAX_TERMS ||
      this.passageCount > MAX_PASSAGES / 8;
  }

  /** Returns the unit's number. */
  addUnit(passages: Passage[]): number {
    const total = this.passageCount + passages.length;
    this.#passageEnds = withRoom(this.#passageEnds, total);
    Object.assign(this.#columns, ...COLUMNS.map((name) => ({ [name]: withRoom(this.#columns[name], total) })));
    for (const passage of passages) this.#addPassage(passage);
    return this.#unitStarts.push(total) - 2;
  }

  finish(name: string): Uint8Array {
    const { terms } = this.#vocabulary;
    const starts = termStarts(this.#postings.subarray(0, this.#postingCount), terms.length);
    const { passages, counts } = this.#inTermOrder(starts.slice());
    const writer = new SegmentWriter(this.passageCount);
    for (const text of terms.filter((_, term) => starts[term + 1] > starts[term]).sort()) {
      const term = this.#vocabulary.numberOf(text);
      writer.add(text, { passages, counts, length: starts[term + 1] }, starts[term]);
    }
    spareVocabulary = terms.length <= MAX_SPARE_TERMS ? this.#vocabulary : undefined;
    return writer.finish(name, this.#unitStarts, this.#columns, this.#vocabulary.spellings);
  }

  /** A counting sort. `next` is where each term's next posting goes. */
  #inTermOrder(next: Uint32Array): Postings {
    const sorted = emptyPostings(this.#postingCount);
    const { passages, counts } = sorted;
    const [postings, passageEnds] = [this.#postings, this.#passageEnds];
    for (let passage = 0, at = 0; at < passages.length; at++) {
      while (at === passageEnds[passage]) passage++;
      const place = next[postings[at] >>> 8]++;
      passages[place] = passage;
      counts[place] = postings[at];
    }
    return sorted;
  }

  #addPassage({ text, ordinal, tag, time, origin, isCopy, idStart = 0, voice = 0, keys }: Passage): void {
    const vocabulary = this.#vocabulary;
    let filled = this.#scanner.scan(text);
    const isDecomposed = this.#scanner.sawUnspaced && DECOMPOSED.test(text);
    if (isDecomposed) filled = this.#scanner.scan(text = text.normalize("NFKC"));
    const { found, pairCount } = this.#scanner;
    const first = this.#postingCount;
    let wording = 0;
    for (let at = 0; at < filled; at += FIELDS) {
      let item = vocabulary.lookUp(text, found, at);
      if (item < 0) this.#count(~item, first);
      else for (const { lists } = vocabulary; lists[item] >= 0; item++) this.#count(lists[item], first);
      wording = Math.imul(wording, 31) + found[at + HASH] | 0;
    }
    for (const key of keys ?? []) this.#count(vocabulary.numberOf(key), first);
    const columns = this.#columns;
    const passage = this.passageCount++;
    columns.length[passage] = filled / FIELDS - pairCount;
    columns.ordinal[passage] = ordinal;
    columns.tag[passage] = tag;
    columns.time[passage] = time;
    columns.origin[passage] = origin;
    columns.isCopy[passage] = Number(isCopy);
    columns.idStart[passage] = idStart;
    columns.voice[passage] = voice;
    columns.wording[passage] = wording ^ (wording >>> 16);
    this.#passageEnds[passage] = this.#postingCount;
  }

  /** `first` is the passage's first posting. */
  #count(term: number, first: number): void {
    if (term >= this.#latest.length) this.#latest = withRoom(this.#latest, term + 1);
    const latest = this.#latest[term] - 1;
    if (latest >= first) {
      if ((this.#postings[latest] & 0xff) < MAX_REPEATS) this.#postings[latest]++;
      return;
    }
    if (this.#postingCount === this.#postings.length) this.#postings = withRoom(this.#postings, this.#postingCount + 1);
    this.#postings[this.#postingCount++] = term << 8 | 1;
    this.#latest[term] = this.#postingCount;
  }
}

/** Where each term's postings start once they are in term order, and the total. */
function termStarts(postings: Uint32Array, termCount: number): Uint32Array {
  const starts = new Uint32Array(termCount + 1);
  for (let at = 0; at < postings.length; at++) starts[(postings[at] >>> 8) + 1]++;
  for (let term = 1; term <= termCount; term++) starts[term] += starts[term - 1];
  return starts;
}
