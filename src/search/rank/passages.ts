import type { Session } from "../../snapshot/mod.ts";
import { RANKING } from "../tuning.ts";
import { coverage } from "./coverage.ts";
import type { RankedPassage, Ranking } from "./ranking.ts";

const PASSAGES_PER_SESSION = 25;

/** A session's matching passages, best first: those with a quoted phrase, the others, and last those that were rewound. */
export function rankPassages(ranking: Ranking, session: Session, ownMatch?: number): RankedPassage[] {
  const { corpus, scope, query, scores, exact } = ranking;
  const { passageScores, windowScores } = scores;
  const matching: (RankedPassage & { tier: number })[] = [];
  // Most passages of a long session hold only a common word of the query.
  const least = scope.isOneSession || exact.size > 0 ? 0 : scores.partsOf(session).passage * RANKING.leastShare.passage;
  for (const { transcript, start, end } of corpus.unitsOf(session)) {
    const weight = transcript.entry.isSubagent ? RANKING.subagent : 1;
    for (let passage = start; passage < end; passage++) {
      const own = passageScores[passage];
      if (own <= least || own === 0) continue;
      const block = corpus.blockOf[passage];
      // A passage that hardly matches gains little from good neighbours.
      const around = scope.isOfKinds ? 0 : Math.min(Math.max(windowScores[block], windowScores[block + 1]), 2 * own);
      const isRewound = transcript.entry.rewound && corpus.isRewound(passage);
      const tier = isRewound ? -1 : exact.get(passage) ?? 0;
      matching.push({ passage, tier, score: (own + RANKING.surroundings * around) * weight });
    }
  }
  matching.sort((a, b) => b.tier - a.tier || b.score - a.score);
  // Other wordings may choose the hit, but not one far from what the query itself found.
  const own = matching.findIndex(({ passage, tier }) => passage === ownMatch && tier === matching[0].tier);
  if (own > 0 && coverage(corpus, query, matching[0].passage) < coverage(corpus, query, ownMatch!)) {
    matching.unshift(...matching.splice(own, 1));
  }
  return scope.isOneSession ? matching : matching.slice(0, PASSAGES_PER_SESSION);
}
