import { withRoom } from "./bytes.ts";
import { termsOf } from "./terms.ts";

/** Fields of an entry: the word's hash and length, its number of terms, then its characters and its terms. */
const HASH = 0, LENGTH = 1, TERM_COUNT = 2, CHARACTERS = 3;
const LONGEST_REMEMBERED = 200;

/** Numbers terms, and remembers each word's terms, so that a word met again costs no string and no stemming. */
export class Vocabulary {
  readonly terms: string[] = [];
  /** `lookUp` points into this. */
  entries = new Int32Array(1 << 12);
  #end = 1;
  #slots = new Int32Array(1 << 10);
  #wordCount = 0;
  #numbers = new Map<string, number>();

  numberOf(term: string): number {
    let number = this.#numbers.get(term);
    if (number === undefined) {
      // A slice of a text would keep the whole text alive; joining makes a string of its own.
      const own = term.length > 12 ? term.split("").join("") : term;
      this.#numbers.set(own, number = this.terms.push(own) - 1);
    }
    return number;
  }

  /** Where the numbers of a word's terms start in `entries`. They end at -1. */
  lookUp(text: string, start: number, end: number, hash: number): number {
    const { entries } = this;
    const length = Math.min(end - start, LONGEST_REMEMBERED);
    const mask = this.#slots.length - 1;
    let slot = (hash ^ (hash >>> 15)) & mask;
    for (let entry; (entry = this.#slots[slot]) !== 0; slot = (slot + 1) & mask) {
      if (entries[entry + HASH] !== hash || entries[entry + LENGTH] !== length) continue;
      let same = 0;
      while (same < length && entries[entry + CHARACTERS + same] === text.charCodeAt(start + same)) same++;
      if (same === length) return entry + CHARACTERS + length;
    }
    return this.#remember(slot, text.slice(start, end), length, hash);
  }

  #remember(slot: number, word: string, length: number, hash: number): number {
    const terms = termsOf(word);
    const entry = this.#slots[slot] = this.#end;
    const termsAt = entry + CHARACTERS + length;
    this.#end = termsAt + terms.length + 1;
    const entries = this.entries = withRoom(this.entries, this.#end);
    entries[entry + HASH] = hash;
    entries[entry + LENGTH] = length;
    entries[entry + TERM_COUNT] = terms.length;
    for (let at = 0; at < length; at++) entries[entry + CHARACTERS + at] = word.charCodeAt(at);
    for (let at = 0; at < terms.length; at++) entries[termsAt + at] = this.numberOf(terms[at]);
    entries[this.#end - 1] = -1;
    if (++this.#wordCount * 2 > this.#slots.length) this.#grow();
    return termsAt;
  }

  #grow(): void {
    const { entries } = this;
    const slots = this.#slots = new Int32Array(this.#slots.length * 4);
    for (let entry = 1; entry < this.#end;) {
      const hash = entries[entry + HASH];
      let slot = (hash ^ (hash >>> 15)) & (slots.length - 1);
      while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
      slots[slot] = entry;
      entry += CHARACTERS + entries[entry + LENGTH] + entries[entry + TERM_COUNT] + 1;
    }
  }
}
