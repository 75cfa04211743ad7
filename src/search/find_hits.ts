import type { View } from "../snapshot/mod.ts";
import { Evidence, packHits, type Quotation, weigh } from "./evidence/mod.ts";
import { namedPassages } from "./ids.ts";
import { lengthNotes, Lexicon, queryNotes, readQuery, worthOf } from "./query/mod.ts";
import {
  chooseHits,
  type ChosenHit,
  type Contender,
  contenders,
  findPhrases,
  fitOf,
  multiply,
  preferSolved,
  type Ranking,
  scoreHistory,
  shareAnswered,
} from "./rank/mod.ts";
import type { Page, SearchAnswer } from "./request.ts";
import type { Scope } from "./scope.ts";
import { DOUBT, RANKING, READING } from "./tuning.ts";

const POOR_HITS = 3;

export function findHits(view: View, scope: Scope, text: string, page: Page): SearchAnswer {
  const { isLimitGiven, offset, isText } = page;
  // Whoever gives a limit, turns a page or names a session wants all that there is.
  const wantsAll = isLimitGiven || offset > 0 || scope.isOneSession;
  // Otherwise a hit in the text format must win its place, and every session that is read may try.
  const limit = isText && !wantsAll ? READING.sessions : page.limit;
  const named = namedPassages(view, scope, text);
  const { ranking, notes } = prepare(view, scope, text, page.also?.filter((other) => other.trim()) ?? [], named.words);

  const all = contenders(ranking, named.passages);
  const leading = take(all, READING.sessions);
  let evidence = new Evidence(ranking, leading);
  let quotations = weigh(evidence);
  raiseByQuotations(leading, quotations);
  const chosen = take(chooseHits(ranking, preferSolved(leading, view.reader), all), offset + limit);
  const { level: fit, notes: doubts } = fitOf(ranking, chosen);
  notes.push(...doubts);

  const hits = chosen.slice(offset, wantsAll || fit !== "poor" ? undefined : isText ? 1 : POOR_HITS);
  if (offset > 0) {
    quotations = weigh(evidence = new Evidence(ranking, [...new Set(hits.map(({ standing }) => standing))]));
  }
  const isOwed = (hit: ChosenHit): boolean =>
    wantsAll || hit === hits[0] || ((!isText || !!hit.standing.isNamed) && !isFarWeaker(ranking, hit, hits[0]));
  const value = packHits(hits, { ...page, view, evidence, quotations, fit, isOwed });
  const isLeftOut = (hit: ChosenHit): boolean =>
    !(isText && value.some(({ sessionId }) => sessionId === hit.standing.session.id));
  if (value.length < chosen.length - offset && chosen.some(isLeftOut)) {
    notes.push("Give a limit to see weaker hits too.");
  }
  return { value, notes, termWeights: ranking.termWeights };
}

/** The next `count` items. The iterator can go on afterwards. */
function take<T>(items: Iterator<T>, count: number): T[] {
  const taken: T[] = [];
  for (let next; taken.length < count && !(next = items.next()).done;) taken.push(next.value);
  return taken;
}

/** Reads the query and scores the history by it. `ids` are words of it that named a session, and so are not lacking. */
function prepare(
  view: View,
  scope: Scope,
  text: string,
  also: string[],
  ids: string[],
): { ranking: Ranking; notes: string[] } {
  const [{ corpus }, { reader }] = [scope, view];
  const lexicon = new Lexicon(scope);
  const query = readQuery(text, also, lexicon);
  const termWeights = new Map(query.allTerms.map((term) => [term.term, worthOf(term)]));
  const scores = scoreHistory(corpus, query, scope.isOfKinds);
  const { exact, notes } = findPhrases(query, lexicon, reader, scores.passageScores);
  return {
    ranking: { corpus, reader, scope, lexicon, query, termWeights, scores, exact },
    notes: [...queryNotes(query, ids, corpus, reader), ...lengthNotes(text, also), ...notes],
  };
}

/** The index knows which passages hold a word, but not whether one sentence holds them all. Reading them has told. */
function raiseByQuotations(leading: Contender[], quotations: Quotation[]): void {
  const bests = leading.map(({ session }) =>
    Math.max(
      0,
      ...quotations.filter((it) => it.match > 0 && it.candidate.transcript.session === session).map((it) => it.ownOdds),
    )
  );
  const [least, most] = [Math.min(...bests.filter(Boolean)), Math.max(...bests)];
  if (most === 0) return;
  for (const [at, contender] of leading.entries()) {
    multiply(contender, ((bests[at] || least) / most) ** RANKING.quotationPower, "its best lines say less");
  }
}

/**
 * Whether a hit matches far worse than the first and holds less of the query. Matches are compared and not scores, so
 * that what was lowered for another reason is still shown.
 */
function isFarWeaker({ corpus, query }: Ranking, hit: ChosenHit, first: ChosenHit): boolean {
  if (hit.standing.isNamed) return hit.isRepeat;
  const answered = shareAnswered(corpus, query, hit);
  if (first.standing.isNamed) return answered < DOUBT.partial;
  const match = hit.standing.match * (hit.isRepeat ? hit.share : 1);
  return match < RANKING.half * first.standing.match && answered < RANKING.wholeMatch;
}
