import { wordsOf } from "../index/mod.ts";
import { cutIntoStretches } from "./evidence/mod.ts";
import { termsOfWord, type TermWeights } from "./query/mod.ts";

import MiniSearch from "minisearch";

/** How well each of a few texts matches, from 0 to 1. A word counts by its weight, and by how rare it is among them. */
export function scoreTexts(texts: string[], weights: TermWeights): number[] {
  const index = new MiniSearch({
    fields: ["text"],
    tokenize: (text) => wordsOf(text).flatMap((word) => termsOfWord(word.text)),
    processTerm: (term) => term,
  });
  index.addAll(texts.map((text, id) => ({ id, text })));
  const found = index.search("", { tokenize: () => [...weights.keys()], boostTerm: (term) => weights.get(term)! });
  // MiniSearch multiplies a score by the number of words that matched, which would let common words add up.
  const scores = new Map(found.map(({ id, score, queryTerms }) => [id, score / queryTerms.length]));
  const best = [...scores.values()].reduce((a, b) => Math.max(a, b), 0);
  return texts.map((_, id) => best && (scores.get(id) ?? 0) / best);
}

/** A text is quoted in whole lines or sentences, about this many characters at a time. */
const PART_LENGTH = 200;

/** The parts of a text that match best, in their order and in about `room` characters. Empty if none matches. */
export function partsAbout(text: string, weights: TermWeights, room: number): string {
  const parts = cutIntoStretches(text, 0, text.length, PART_LENGTH / 2).map((it) => text.slice(it.start, it.end));
  const scores = scoreTexts(parts, weights);
  // What stands beside a match tends to complete it.
  const worths = scores.map((score, at) => score + (scores[at - 1] ?? 0) / 3 + (scores[at + 1] ?? 0) / 6);
  const chosen = [...parts.keys()].filter((at) => worths[at] > 0.15).sort((a, b) => worths[b] - worths[a])
    .filter((at, rank) => (room -= parts[at].length) >= 0 || rank === 0).sort((a, b) => a - b);
  const told = chosen.map((at, index) => (at > (chosen[index - 1] ?? -1) + 1 ? "…" : "") + parts[at]).join("");
  return told.trimEnd() + (told && chosen.at(-1)! < parts.length - 1 ? "…" : "");
}
