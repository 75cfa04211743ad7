// What a reader would otherwise ask next: whether the subject came up again, and whether it lies in another project.

import { localDate } from "../base/mod.ts";
import { isSameProject, type Session } from "../snapshot/mod.ts";
import type { Hit } from "./hit.ts";
import { bestCoverage, bestOf, type ChosenHit, type Ranking, rankingOf } from "./rank/mod.ts";
import type { SearchRequest } from "./request.ts";
import { Scope } from "./scope.ts";
import { DOUBT, EVIDENCE, RANKING } from "./tuning.ts";

/**
 * The newest passage within the filters that matches about as well as the first hit. In another project the same words
 * mostly mean another thing, so there it must match no worse. What is `shown` as later counts however it matches.
 */
export function lastMentionNote({ corpus, scope, scores }: Ranking, first: ChosenHit, shown: Hit[] = []): string[] {
  const { time, isCopy } = corpus.columns;
  const best = scores.partsOf(first.standing.session).passage;
  let last = first.passage;
  for (const { session, bestPassage } of scores.sessions) {
    const least = isSameProject(session, first.standing.session) ? EVIDENCE.mention * best : best;
    if (scores.passageScores[bestPassage] < least || session.isProgram > first.standing.session.isProgram) continue;
    for (const { start, end } of corpus.unitsOf(session)) {
      for (let at = start; at < end; at++) {
        const isNewer = scores.passageScores[at] >= least && time[at] > time[last] && !isCopy[at];
        if (isNewer && !scope.inView.has(at)) last = at;
      }
    }
  }
  const later = shown.flatMap((hit) => [...hit.later ? [hit] : [], ...hit.related?.filter((it) => it.sessionId) ?? []])
    .map(({ sessionId, ts }) => ({ session: corpus.catalog.resolve(sessionId!), at: Date.parse(ts!) }));
  const [{ session, at }] = [{ session: corpus.unitOf(last).transcript.session, at: time[last] * 1000 }, ...later]
    .sort((a, b) => b.at - a.at);
  const isOwn = (other: Session): boolean => isSameProject(other, session) && other !== scope.inView.caller?.session;
  const end = corpus.catalog.sessions.filter(isOwn).reduce((ts, { lastTs }) => lastTs > ts ? lastTs : ts, "");
  const [day, lastDay] = [at, Date.parse(end) || 0].map(localDate);
  const rest = lastDay > day ? `; the project's history goes on to ${lastDay}` : "";
  return at > 0 ? [`Last mentioned ${day}, in ${corpus.catalog.shortId(session.id)}${rest}.`] : [];
}

/** Ranks the history once more without the project's filter, and so spoils the scores of the search before it. */
export function otherProjectNote(own: Scope, request: SearchRequest): string[] {
  const { corpus, view } = own;
  const scope = new Scope(corpus, view, { ...request, project: undefined });
  const { query, scores } = rankingOf(scope, request.query!, request.also ?? []).value;
  const [inside, outside] = [true, false].map((isInside) =>
    bestOf(scores.sessions.filter(({ session }) => own.allows(session) === isInside && !session.isProgram))
  );
  if (!outside?.session.repository || outside.score < RANKING.farBetter * (inside?.score ?? 0)) return [];
  const { id, repository } = outside.session;
  return bestCoverage(corpus, query, outside.bestPassage, 1) < DOUBT.keyLine ? [] : [
    `A far better match is in another project, ${repository}, in ${view.catalog.shortId(id)}. ` +
    "If that is this one under a former name, `claude-remind alias` joins them.",
  ];
}
