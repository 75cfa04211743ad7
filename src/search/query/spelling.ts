import SearchableMap from "minisearch/SearchableMap";
import { type SegmentSet, termOf } from "../../index/mod.ts";
import type { Lexicon } from "./lexicon.ts";

const ALPHABET = "abcdefghijklmnopqrstuvwxyz";
const LETTER_A = 0x61;
const MAX_COMPLETIONS = 4;
const MAX_COMPLETIONS_WEIGHED = 40;
/** Shorter words have too many neighbours that are other words. */
const MIN_SWAPPED_LENGTH = 4, MIN_MISTYPED_LENGTH = 5, MIN_MISTYPED_TWICE_LENGTH = 9;

/** The terms that a word which the history lacks was probably meant as, likeliest first. */
export function guesses(word: string, lexicon: Lexicon): string[] {
  const corrected = correction(word, lexicon) ?? stemWithin(word, lexicon);
  const completed = completions(word, lexicon);
  const isCutShort = !corrected || (completed[0] && lexicon.frequency(completed[0]) >= lexicon.frequency(corrected));
  return isCutShort ? completed : [corrected];
}

/** The commonest terms that start with a word. */
export function completions(word: string, lexicon: Lexicon): string[] {
  const terms = lexicon.scope.corpus.segments.termsStarting(word).filter((term) => term !== word)
    .sort((a, b) => a.length - b.length).slice(0, MAX_COMPLETIONS_WEIGHED);
  return commonestFirst(terms, lexicon).slice(0, MAX_COMPLETIONS);
}

/** The likeliest slips are tried first. */
function correction(word: string, lexicon: Lexicon): string | undefined {
  if (word.length < MIN_SWAPPED_LENGTH || word.length > 40 || !/^\p{L}+$/u.test(word)) return undefined;
  const best = (spellings: string[], among?: Set<string>): string | undefined => {
    const terms = spellings.flatMap((spelling) => {
      const term = termOf(spelling);
      // A made-up word with a long ending can have a real short stem.
      return (term.length >= 6 || spelling.length - term.length <= 3) && (among?.has(term) ?? true) ? term : [];
    });
    return commonestFirst(terms, lexicon)[0];
  };
  const places = [...word].map((_, at) => at);
  const swaps = places.slice(1).map((at) => word.slice(0, at - 1) + word[at] + word[at - 1] + word.slice(at + 1));
  const swapped = best(swaps);
  if (swapped || word.length < MIN_MISTYPED_LENGTH) return swapped;

  const isLatin = /^[a-z]+$/.test(word);
  const { segments } = lexicon.scope.corpus;
  const near = isLatin ? nearTerms(word, segments) : new Set(segments.termsStarting(word[0]));
  const slipped = isLatin
    ? best([...places.slice(1), word.length].flatMap((at) => slipsAt(word, at)), near) ??
      (word.length > MIN_MISTYPED_LENGTH ? best(slipsAt(word, 0)) : undefined)
    : undefined;
  const distance = word.length >= MIN_MISTYPED_TWICE_LENGTH ? 2 : isLatin ? 0 : 1;
  if (slipped || distance === 0) return slipped;
  const slice = SearchableMap.from([...near].map((term) => [term, true]));
  const forms = [word, termOf(word)].filter((form) => form.length >= MIN_MISTYPED_TWICE_LENGTH || !isLatin);
  return commonestFirst(forms.flatMap((form) => [...slice.fuzzyGet(form, distance).keys()]), lexicon)[0];
}

/** A term that the word runs past by a letter or two, as a word does that was cut off after its stem. */
function stemWithin(word: string, lexicon: Lexicon): string | undefined {
  const stems = [1, 2].map((extra) => word.slice(0, -extra)).filter((stem) => stem.length >= 6);
  return stems.find((stem) => lexicon.frequency(stem) > 0);
}

function commonestFirst(terms: string[], lexicon: Lexicon): string[] {
  const known = terms.filter((term) => lexicon.frequency(term) > 0);
  return known.sort((a, b) => lexicon.frequency(b) - lexicon.frequency(a));
}

/** The word with one letter dropped, added or changed at a place. */
function slipsAt(word: string, at: number): string[] {
  const [before, from, after] = [word.slice(0, at), word.slice(at), word.slice(at + 1)];
  return [before + after, ...[...ALPHABET].flatMap((letter) => [before + letter + from, before + letter + after])];
}

/** The slice of the dictionary with the word's first letter, about its length, and at most two foreign letters. */
function nearTerms(word: string, segments: SegmentSet): Set<string> {
  const foreignness = new Uint8Array(256).fill(3).fill(1, LETTER_A, LETTER_A + ALPHABET.length);
  for (let at = 0; at < word.length; at++) foreignness[word.charCodeAt(at)] = 0;
  return new Set(segments.termsStarting(word[0], (bytes, length) => {
    if (length > word.length + 2 || length < Math.max(word.length - 7, 3)) return false;
    let foreign = 0;
    for (let at = 1; at < length && foreign <= 2; at++) foreign += foreignness[bytes[at]];
    return foreign <= 2;
  }));
}
