/** Text to words, and words to terms. */

export { fold, formsOf, termOf, termsOf, withoutPrefixes } from "./terms.ts";
export { Vocabulary } from "./vocabulary.ts";
export { END, FIELDS, HASH, isUnspaced, START, type Word, WordScanner, wordsOf } from "./words.ts";
