import { remembering } from "../../base/mod.ts";
import { isUnspaced, type Postings } from "../../index/mod.ts";
import { rarity } from "../bm25.ts";
import type { Scope } from "../scope.ts";

/** Their frequency tells how much of the history is in Chinese, Japanese or Korean. */
const COMMONEST_CHARACTERS = ["的", "の", "이"];

export interface QueryTerm {
  term: string;
  /** How much of a word it stands for. */
  weight: number;
  /** Its rarity in the whole history, whatever the filters. */
  idf: number;
  /** Within the scope. */
  postings: Postings;
  /** It was not typed, and its absence from a text says nothing. */
  isExtra: boolean;
}

/** The history's terms as one search sees them. Each is read from the index once. */
export class Lexicon {
  constructor(readonly scope: Scope) {}

  /** Within the scope. */
  postings(term: string): Postings {
    return this.#lookUp(term).postings;
  }

  /** In how many passages a term occurs, whatever the filters. */
  frequency(term: string): number {
    return this.#lookUp(term).frequency;
  }

  /** A word is rare among the texts in its own script, however few of those the history has. */
  rarity(term: string): number {
    const frequency = this.frequency(term);
    const size = this.scope.corpus.passageCount;
    if (!isUnspaced(term)) return rarity(frequency, size);
    const inScript = 3 * Math.max(...COMMONEST_CHARACTERS.map((character) => this.frequency(character)), frequency);
    return rarity(frequency, Math.min(inScript, size));
  }

  queryTerm(term: string, weight: number, isExtra: boolean): QueryTerm {
    return { term, weight, idf: this.rarity(term), postings: this.postings(term), isExtra };
  }

  #lookUp = remembering((term: string): { postings: Postings; frequency: number } => {
    const postings = this.scope.corpus.segments.postings(term);
    return { postings, frequency: this.scope.narrow(postings) };
  });
}
