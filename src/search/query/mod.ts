/** From typed text to weighted terms. */

export { isStopWord } from "./language.ts";
export { Lexicon, type QueryTerm } from "./lexicon.ts";
export { forgetWords, type Match, matchesIn, termsOfWord, type TermWeights } from "./matches.ts";
export { lengthNotes, queryNotes, quoted } from "./notes.ts";
export { type Query, readQuery, worthOf } from "./query.ts";
export { readWording, type Wording } from "./wording.ts";
