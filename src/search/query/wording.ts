import { fold, formsOf, isUnspaced, termOf, withoutPrefixes, type Word, wordsOf } from "../../index/mod.ts";
import { TERM_WEIGHTS } from "../tuning.ts";
import { isFillerWord, isGrammar, isStopWord, otherFormsOf } from "./language.ts";
import type { Lexicon, QueryTerm } from "./lexicon.ts";
import { completions, guesses } from "./spelling.ts";

const MAX_GUESSES = 6;
/** Up to this many words, a query may be the start of a word that the history also has whole. */
const SHORT_QUERY = 2;
const MAX_JOINED_WORDS = 24;
/** A text with more words than this was probably pasted. */
const MAX_TYPED_WORDS = 10;

/** One way of putting the need: the query, or one of its other wordings. */
export interface Wording {
  text: string;
  isPasted: boolean;
  terms: QueryTerm[];
  /** Words that the history lacks. */
  unknown: string[];
  corrections: { typed: string; term: string }[];
}

/** Turns any text into weighted terms. Only with `mayBeMistyped` are words completed and corrected. */
export function readWording(text: string, lexicon: Lexicon, { mayBeMistyped = false } = {}): Wording {
  return new WordingReader(text, lexicon, mayBeMistyped).read();
}

class WordingReader {
  #terms = new Map<string, QueryTerm>();
  #unknown = new Set<string>();
  #corrections: Wording["corrections"] = [];
  #guessed = new Set<string>();

  constructor(readonly text: string, readonly lexicon: Lexicon, readonly mayBeMistyped: boolean) {}

  read(): Wording {
    const { text } = this;
    const words = wordsOf(text);
    const telling = words.filter((word) => !isStopWord(fold(word.text)) || /^[A-Z]{2,}$/.test(word.text));
    const isPasted = telling.filter((word) => !isUnspaced(word.text)).length > MAX_TYPED_WORDS;
    const isSentence = telling.length < words.length;
    const hasSubject = telling.some((word) => !isFillerWord(fold(word.text)));
    for (const word of telling.length > 0 ? telling : words) {
      if (isUnspaced(word.text) || (isPasted && /^\d\d?$/.test(word.text))) continue;
      const folded = fold(word.text);
      if (isSentence && hasSubject && isFillerWord(folded)) this.#add(termOf(folded), TERM_WEIGHTS.longShot, true);
      else this.#addWord(word.text, telling.length <= SHORT_QUERY);
    }
    this.#addUnspaced(words.filter((word) => isUnspaced(word.text)));
    // Only a few bare words are likely to spell out a long identifier.
    this.#addJoined(words.filter((word) => !word.isPair).slice(0, MAX_JOINED_WORDS), isSentence || isPasted ? 2 : 4);
    const terms = [...this.#terms.values()];
    return { text, isPasted, terms, unknown: [...this.#unknown], corrections: this.#corrections };
  }

  /** Returns whether the history has the term. */
  #add(term: string, weight: number, isExtra = false): boolean {
    const { lexicon } = this;
    if (lexicon.frequency(term) === 0) return false;
    if (weight > (this.#terms.get(term)?.weight ?? 0)) this.#terms.set(term, lexicon.queryTerm(term, weight, isExtra));
    return true;
  }

  #addWord(word: string, isInShortText: boolean): void {
    const [whole, ...forms] = formsOf(word);
    if (!whole) return;
    const bare = withoutPrefixes(whole);
    const pieces = forms.filter((form) => !bare.includes(form));
    const weightOf = (form: string): number => /^[\d.]+$/.test(form) && !isInShortText ? TERM_WEIGHTS.weak : 1;
    let hasWhole = this.#add(termOf(whole), weightOf(whole));
    if (pieces.length === 0) {
      if (hasWhole && isInShortText && this.mayBeMistyped && whole.length >= 3) this.#addCompletions(whole);
      for (const form of [...otherFormsOf(whole), ...bare]) {
        hasWhole = this.#add(termOf(form), TERM_WEIGHTS.weak, hasWhole) || hasWhole;
      }
      if (!hasWhole) this.#guess(whole, word, 1);
      return;
    }
    const share = hasWhole ? TERM_WEIGHTS.weak : TERM_WEIGHTS.guess;
    const missing = pieces.filter((piece) =>
      !isStopWord(piece) && !/^\d\d?$/.test(piece) && !this.#add(termOf(piece), share * weightOf(piece))
    );
    if (hasWhole) return;
    for (const piece of missing) if (/^\p{L}{4,}$/u.test(piece)) this.#guess(piece, piece, share);
    if (missing.length === 0 || /\d/.test(word)) this.#guess(whole, word, 1, missing.length === 0);
  }

  #addCompletions(word: string): void {
    const own = this.lexicon.rarity(termOf(word));
    for (const term of completions(word, this.lexicon)) {
      this.#add(term, TERM_WEIGHTS.longShot * Math.min(1, own / this.lexicon.rarity(term)), true);
    }
  }

  /** For a word that the history lacks. If its pieces are all known, only a completion is looked for. */
  #guess(word: string, typed: string, weight: number, hasPieces = false): void {
    if (this.#guessed.has(word)) return;
    const isWorthGuessing = this.mayBeMistyped && word.length >= 3 && !/^[\d.]+$/.test(word) &&
      this.#guessed.add(word).size <= MAX_GUESSES;
    const terms = !isWorthGuessing ? [] : hasPieces ? completions(word, this.lexicon) : guesses(word, this.lexicon);
    terms.forEach((term, rank) =>
      this.#add(term, weight * (rank === 0 ? TERM_WEIGHTS.guess : TERM_WEIGHTS.weak), rank > 0)
    );
    if (terms.length > 0) this.#corrections.push({ typed, term: terms[0] });
    else if (!hasPieces) this.#unknown.add(typed);
  }

  /** Pairs carry the meaning. Single Han characters help a little, and a lone character is a word. */
  #addUnspaced(words: Word[]): void {
    const runs: Word[][] = [];
    for (const word of words) {
      if (word.start <= (runs.at(-1)?.at(-1)?.end ?? -1)) runs.at(-1)!.push(word);
      else runs.push([word]);
    }
    for (const run of runs) {
      const isKnown = run.map(({ text, isPair }) => {
        if (run.length === 1) return this.#add(fold(text), words.length === 1 ? 1 : TERM_WEIGHTS.weak);
        if (isPair) return this.#add(fold(text), isGrammar(fold(text)) ? TERM_WEIGHTS.longShot : TERM_WEIGHTS.pair);
        if (/\p{sc=Han}/u.test(text)) this.#add(fold(text), TERM_WEIGHTS.character, true);
        return false;
      });
      if (!isKnown.includes(true)) this.#unknown.add(this.text.slice(run[0].start, run.at(-1)!.end));
    }
  }

  /** "expired token" may have been written `expiredToken`. */
  #addJoined(words: Word[], most: number): void {
    for (let first = 0; first < words.length; first++) {
      let joined = "";
      for (let at = first; at < Math.min(first + most, words.length) && /^[A-Za-z]+$/.test(words[at].text); at++) {
        if (at > first && this.text.slice(words[at - 1].end, words[at].start) !== " ") break;
        const next = words[at].text.toLowerCase();
        joined += next;
        if (at === first && isStopWord(next)) break;
        if (at > first && !isStopWord(next)) this.#add(termOf(joined), TERM_WEIGHTS.longShot, true);
      }
    }
  }
}
