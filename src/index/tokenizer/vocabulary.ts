import { withRoom } from "../bytes.ts";
import { formsOf, isStemmed, MAX_TERM_LENGTH, termOf } from "./terms.ts";
import { END, HASH, SECOND_HASH, START } from "./words.ts";

/** A slot is a word's two hashes and what `lookUp` gives for it, or 0 if it is free. */
const SLOT = 3;

/** Numbers terms, and remembers each word's terms, so that a word met again costs no string and no stemming. */
export class Vocabulary {
  readonly terms: string[] = [];
  /** The term of each folded word that is not its own term. */
  readonly spellings = new Map<string, string>();
  /** Lists of term numbers, each ended by -1. */
  lists = new Int32Array(1 << 10);
  #listsEnd = 1;
  #slots = new Int32Array(SLOT << 10);
  #mask = (1 << 10) - 1;
  #wordCount = 0;
  #byTerm = new Map<string, number>();
  #byForm = new Map<string, number>();

  numberOf(term: string): number {
    let number = this.#byTerm.get(term);
    if (number === undefined) this.#byTerm.set(term, number = this.terms.push(term) - 1);
    return number;
  }

  /** For the word that a scanner found at `at`: where its terms are in `lists`, or the complement of its only term. */
  lookUp(text: string, found: Int32Array, at: number): number {
    const slots = this.#slots;
    const slot = findSlot(slots, this.#mask, found[at + HASH], found[at + SECOND_HASH]);
    if (slots[slot + 2] !== 0) return slots[slot + 2];
    const list = slots[slot + 2] = this.#list(text.slice(found[at + START], found[at + END]));
    slots[slot] = found[at + HASH];
    slots[slot + 1] = found[at + SECOND_HASH];
    if (++this.#wordCount * 2 > this.#mask) this.#grow();
    return list;
  }

  #list(word: string): number {
    const forms = formsOf(word);
    if (forms.length === 1) return ~this.#numberOfForm(forms[0]);
    const start = this.#listsEnd;
    const lists = this.lists = withRoom(this.lists, start + forms.length + 1);
    let end = start;
    for (const form of forms) {
      const number = this.#numberOfForm(form);
      let at = start;
      while (at < end && lists[at] !== number) at++;
      if (at === end) lists[end++] = number;
    }
    lists[end] = -1;
    this.#listsEnd = end + 1;
    return start;
  }

  /** The pieces of identifiers repeat, and stemming is slow. */
  #numberOfForm(form: string): number {
    if (!isStemmed(form) && form.length <= MAX_TERM_LENGTH) return this.numberOf(form);
    const known = this.#byForm.get(form);
    if (known !== undefined) return known;
    const term = termOf(form);
    if (term !== form) this.spellings.set(form, term);
    return this.#byForm.set(form, this.numberOf(term)).get(form)!;
  }

  #grow(): void {
    const old = this.#slots;
    const slots = this.#slots = new Int32Array(old.length * 2);
    this.#mask = slots.length / SLOT - 1;
    for (let at = 0; at < old.length; at += SLOT) {
      if (old[at + 2] === 0) continue;
      const slot = findSlot(slots, this.#mask, old[at], old[at + 1]);
      for (let field = 0; field < SLOT; field++) slots[slot + field] = old[at + field];
    }
  }
}

function findSlot(slots: Int32Array, mask: number, hash: number, second: number): number {
  for (let index = hash ^ (hash >>> 15);; index++) {
    const slot = (index & mask) * SLOT;
    if (slots[slot + 2] === 0 || (slots[slot] === hash && slots[slot + 1] === second)) return slot;
  }
}
