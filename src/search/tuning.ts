// The weights of ranking and evidence. `deno task eval` measures a change to one. Limits on how much is looked at stand
// beside the code that they limit.

import type { Voice } from "../conversation/mod.ts";

/** What each kind of term is worth, where a typed word is 1. */
export const TERM_WEIGHTS = {
  /** A line number, a port or a timing; a part of a known identifier; "broke" for "break"; an unlikely correction. */
  weak: 0.4,
  /** A part of an identifier that the history lacks, or the likeliest reading of a word that it lacks. */
  guess: 0.75,
  /** Neighbouring words written as one, the completion of a known word, and fillers such as "actually". */
  longShot: 0.25,
  /** Without spaces, pairs of characters carry the meaning. One character alone says little. */
  pair: 0.6,
  character: 0.1,
};

/**
 * By voice: how much a match counts, and how likely the text around it is to hold the answer. What people said counts
 * for more than what tools printed. An error is a good match and no answer; an edit is the other way round.
 */
export const VOICE_WEIGHTS: Record<Voice, [match: number, answer: number]> = {
  typed: [1.4, 0.8],
  pasted: [0.8, -0.3],
  conclusion: [1.2, 0.2],
  remark: [1, 0.4],
  announcement: [0.5, -Infinity],
  note: [1.4, 1],
  commit: [1, 0.1],
  command: [0.65, 0],
  edit: [0.5, 0.9],
  tool: [0.5, -0.8],
  output: [0.4, -0.3],
  error: [0.7, -1.2],
  summary: [0.5, 0.2],
};

export const BM25 = {
  passage: { k: 1.2, b: 0.6 },
  window: { k: 2, b: 0.5, words: 600 },
  session: { k: 1.5, b: 0.75 },
  /** Rarity is damped: the rarest words of a query are often accidents of its wording. */
  rarityPower: 0.75,
};

export const RANKING = {
  /** A title names the subject of a whole session, and a folder only its place. */
  title: 1.5,
  folder: 0.4,
  /** What a match counts in the voice that the question asks for: a command, or what the user said. */
  askedFor: 1.8,
  /** What the matches around a passage add to it. */
  surroundings: 0.3,
  /** After this many postings for each passage of the history, commoner terms count only in the leading sessions. */
  postingsPerPassage: 0.1,
  leaders: 60,
  /** A session with this much of the query in one place is a good match, which other wordings cannot unseat. */
  wholeMatch: 0.9,
  /** Rivals of that session have at least this share of its score. */
  rival: 0.8,
  /** What the score is multiplied by for a subagent's match, a fork's copy, and another project than the query names. */
  subagent: 0.8,
  fork: 0.8,
  otherProject: 0.8,
  program: 0.5,
  /** The same for a template, each time that its uses double, and at the least. */
  template: { step: 0.8, least: 0.5 },
  /** The share of the best score that a hit needs: to be shown unasked, for a pasted phrase to count, and in its session. */
  leastShare: { hit: 0.5, phrase: 0.5, furtherHit: 0.5, notCopied: 0.5, passage: 0.25 },
  /** Text of at least this many words that stands in this many sessions is a template, not a memory. */
  templateWords: 8,
  templateSessions: 3,
  /** How far a session's best quotation moves it among those that were read. */
  quotationPower: 0.1,
  /** A session outside the project that was asked for is named if it scores this many times as much. */
  farBetter: 1.4,
  /** Scores this close count as equal. */
  nearlyEqual: 0.98,
};

export const DOUBT = {
  /** Shares of the query, by rarity, under which a hit is doubted. With a word that the history lacks, sooner. */
  partial: 0.46,
  poor: 0.2,
  poorIfLacking: 0.3,
  /** A doubted hit that holds this much of one other wording is often right, and so gets more room. */
  wholeGuess: 0.65,
  /** A word that the history lacks tends to be the subject, so it counts as this many of the rarest words. */
  lackingWord: 1.5,
  /** A corrected word may have been a real word that the history lacks. */
  correctedWord: 0.5,
  /** One passage must hold this share of an error's key line for the error to count as known. */
  keyLine: 0.7,
  /** Passages this near to a match count as part of it. */
  neighbourhood: 6,
};

/** How much is read: the leading sessions, their best passages, what follows the best of those, and of all that the best. */
export const READING = { sessions: 10, passages: 20, turns: 4, laterTurns: 3, stepsOfAKind: 3, messages: 30 };

/**
 * How likely a few lines are to hold the answer. Each trait lies between 0 and 1, and multiplies the odds by e to the
 * power of its weight. The weights were fitted to labelled questions and rounded; `evidence/weigh.ts` has the traits.
 */
export const TRAITS = {
  match: 3.6,
  together: 0.8,
  afterMatch: 0.9,
  opening: 2.4,
  long: -2.5,
  scant: -1.8,
  decides: 0.4,
  instructs: 1.1,
  askedFor: 1.3,
  session: 2.2,
  passage: 1,
  subagent: -0.5,
  follows: 1,
  mends: 1.2,
  overturns: 1,
  newest: 1,
  names: 1.3,
};

export const EVIDENCE = {
  /** What is left of a match's worth for each further step of a kind, and for each further turn. */
  furtherStep: 0.8,
  furtherTurn: 0.5,
  /** The share of the best score from which a match counts as being on the same subject. */
  onSubject: 0.5,
  /** A passage with this share of the first session's best score mentions the subject. */
  mention: 0.6,
  /** The last word on a subject counts as if its session had at least this share of the best score. */
  lastWord: 0.8,
  /** What the query's own words count among stretches, and how their sum is damped. */
  ownWords: 0.25,
  matchPower: 0.75,
  /** What is left of `TRAITS.match` without other wordings, and of `TRAITS.opening` outside a conclusion. */
  unaided: 0.5,
  otherOpening: 0.5,
};

/** The size of a reply. */
export const ROOM = {
  /** The most bytes, by how well the query matched. Without other wordings, a partial match gets as much as a good one. */
  good: 4_600,
  guessed: 2_400,
  partial: 850,
  poor: 500,
  /** JSON gets a little more, since its keys and ids take so much. */
  json: 1.08,
  /** Text is quoted in whole sentences or lines, at least this many characters at a time. */
  stretch: 90,
  /** Lines are shown while a byte of them has this share of all the odds. */
  leastYield: 1 / 62_000,
  /** What is left of that where the choice is less sure: in JSON, or without other wordings. */
  unsureYield: 0.5,
  /** What is left of the odds for each quotation that the session has already. */
  further: 0.93,
  /** Where some kinds of message are asked for, the others get this much for each byte of those. */
  otherKinds: 0.35,
  /** Lines repeat others if they share this much of their words. */
  repeat: 0.75,
};
