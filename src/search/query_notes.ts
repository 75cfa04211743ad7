import { counted, listed, shorten } from "../text.ts";
import { inverseFrequency } from "./bm25.ts";
import type { Corpus } from "./corpus.ts";
import type { Pick } from "./picks.ts";
import type { Query } from "./query.ts";
import { countIn } from "./slice.ts";

/** A hit that holds less than this share of what the query asks, by rarity, is about something else. */
const LEAST_COVERAGE = 0.4;
/** Passages this near to a hit count as part of it. */
const NEIGHBOURHOOD = 6;

/** How much of the query stands in or near a session's best passages, from 0 to 1. */
export function coverage(corpus: Corpus, query: Query, pick: Pick): number {
  const typed = query.terms.filter(({ isExtra }) => !isExtra);
  const { start, end } = corpus.unitOf(pick.passage);
  const held = new Set(pick.passages.slice(0, 3).flatMap(({ terms }) => terms));
  for (let at = Math.max(start, pick.passage - NEIGHBOURHOOD); at < Math.min(end, pick.passage + NEIGHBOURHOOD); at++) {
    for (const { term, postings } of typed) if (countIn(postings, at) > 0) held.add(term);
  }
  const worth = (terms: typeof typed): number => terms.reduce((sum, { weight, idf }) => sum + weight * idf, 0);
  // Ids and numbers in a pasted error are expected to be new; words are not.
  const lacking = query.unknown.filter((word) => !/\d/.test(word)).length * inverseFrequency(0, corpus.size);
  return worth(typed.filter(({ term }) => held.has(term))) / (worth(typed) + lacking);
}

export function isWeakMatch(corpus: Corpus, query: Query, best: Pick): boolean {
  return coverage(corpus, query, best) < LEAST_COVERAGE;
}

export function queryNotes({ unknown, corrections, termsLeftOut }: Query): string[] {
  const quoted = (word: string): string => `"${shorten(word, 40)}"`;
  const notes: string[] = [];
  if (unknown.length > 0) notes.push(`Not in the history: ${listed(unknown.map(quoted), 8)}.`);
  if (corrections.length > 0) {
    notes.push(`Read ${corrections.map(({ typed, taken }) => `${quoted(typed)} as ${quoted(taken)}`).join(", ")}.`);
  }
  if (termsLeftOut > 0) notes.push(`The query is long: its ${counted(termsLeftOut, "commonest word")} did not count.`);
  return notes;
}
