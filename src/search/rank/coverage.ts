import { firstFrom, isUnspaced, type Postings } from "../../index/mod.ts";
import type { Corpus } from "../../snapshot/mod.ts";
import { type Query, type Wording, worthOf } from "../query/mod.ts";
import { rarity } from "../bm25.ts";
import { DOUBT } from "../tuning.ts";

/** Whether a term occurs in the passages `from` up to `to`. */
export function occursWithin(postings: Postings, from: number, to: number): boolean {
  const at = firstFrom(postings, from);
  return at < postings.length && postings.passages[at] < to;
}

/** Ids and numbers in a pasted error are expected to be new, and so are inflected words of unspaced scripts. */
export function lackingWords({ unknown }: Wording): number {
  return unknown.filter((word) => !/\d/.test(word) && !isUnspaced(word)).length;
}

/** How much of a wording, by rarity and from 0 to 1, stands within `reach` passages of a passage. */
export function coverage(corpus: Corpus, wording: Wording, passage: number, reach = DOUBT.neighbourhood): number {
  const { start, end } = corpus.unitOf(passage);
  const [from, to] = [Math.max(start, passage - reach), Math.min(end, passage + reach + 1)];
  let held = 0;
  const lacking = DOUBT.lackingWord * lackingWords(wording) + DOUBT.correctedWord * wording.corrections.length;
  let total = lacking * rarity(0, corpus.passageCount);
  for (const term of wording.terms) {
    if (term.isExtra) continue;
    total += worthOf(term);
    if (occursWithin(term.postings, from, to)) held += worthOf(term);
  }
  return held && held / total;
}

/** The same for whichever of a query's wordings is held best. */
export function bestCoverage(corpus: Corpus, query: Query, passage: number, reach?: number): number {
  return Math.max(...[query, ...query.others].map((wording) => coverage(corpus, wording, passage, reach)));
}
