import { solvedHint } from "../scanner/summary.ts";
import { newestFirst, type Session } from "../sessions/catalog.ts";
import type { Shelf } from "../sessions/shelf.ts";
import type { Corpus } from "./corpus.ts";
import type { Query } from "./query.ts";
import type { Scope } from "./scope.ts";
import type { Candidate, Shortlist } from "./shortlist.ts";
import { type RankedPassage, rankSlice } from "./slice.ts";
import { T } from "./tune.ts";

const SESSIONS_PER_SLICE = 12;
const PASSAGES_PER_SESSION = 60;
/** Text of at least this many words that stands in this many sessions is a template, not a memory. */
const TEMPLATE_WORDS = 12, TEMPLATE_SESSIONS = 3;
/** Scores this close count as equal. */
const NEARLY_EQUAL = 0.98;
const OUTCOME_ORDER = { likely: 0, unknown: 1, unlikely: 2 };

export interface RankedSession {
  session: Session;
  score: number;
  /** Its matching passages, best first. */
  passages: RankedPassage[];
}

export interface Ranking {
  corpus: Corpus;
  shelf: Shelf;
  scope: Scope;
  query: Query;
  shortlist: Shortlist;
  /** How many quoted phrases a passage holds. */
  exact: Map<number, number>;
}

interface Standing extends Candidate {
  /** A higher tier comes first, whatever the score. */
  tier: number;
  score: number;
}

/** Every matching session, best first. Passages are ranked a slice of sessions at a time, as they are asked for. */
export function* rankSessions(ranking: Ranking): Generator<RankedSession> {
  const standings = orderSessions(ranking);
  for (let first = 0; first < standings.length; first += SESSIONS_PER_SLICE) {
    const slice = preferSolved(standings.slice(first, first + SESSIONS_PER_SLICE), ranking.shelf);
    for (const { session, score } of slice) yield { session, score, passages: rankPassages(ranking, session) };
  }
}

function orderSessions({ corpus, scope, shortlist, exact }: Ranking): Standing[] {
  const phraseCounts = new Map<Session, number>();
  for (const [passage, count] of exact) {
    const { session } = corpus.unitOf(passage).transcript;
    phraseCounts.set(session, (phraseCounts.get(session) ?? 0) + count);
  }
  const discount = templateDiscounts(corpus, shortlist.candidates);
  return shortlist.candidates.map((candidate) => ({
    ...candidate,
    tier: (scope.editors.has(candidate.session) ? 100 : 0) + (phraseCounts.get(candidate.session) ?? 0),
    score: (candidate.context + T.wPassage * shortlist.passageScores[candidate.bestPassage]) * discount(candidate),
  })).sort((a, b) => b.tier - a.tier || b.score - a.score || newestFirst(a.session, b.session));
}

/** Lowers sessions whose best match is the same text as in many others. Its first appearance is lowered least. */
function templateDiscounts(corpus: Corpus, candidates: Candidate[]): (candidate: Candidate) => number {
  const { wording, length, time, origin } = corpus.columns;
  const textOf = (passage: number): number => wording[passage] * 0x10000 + length[passage];
  const texts = new Map<number, { origins: Set<number>; first: number }>();
  for (const { bestPassage } of candidates) {
    if (length[bestPassage] < TEMPLATE_WORDS) continue;
    const text = texts.get(textOf(bestPassage)) ?? { origins: new Set(), first: Infinity };
    text.origins.add(origin[bestPassage]);
    text.first = Math.min(text.first, time[bestPassage]);
    texts.set(textOf(bestPassage), text);
  }
  return ({ bestPassage }) => {
    const text = texts.get(textOf(bestPassage));
    if (!text || text.origins.size < TEMPLATE_SESSIONS) return 1;
    const discount = 1 / (1 + 0.3 * Math.log(text.origins.size - 1));
    return time[bestPassage] === text.first ? Math.sqrt(discount) : discount;
  };
}

/** Among equals, solved sessions come first, and then newer ones. Only equals have their summaries read. */
function* preferSolved(standings: Standing[], shelf: Shelf): Generator<Standing> {
  const outcome = ({ session }: Standing): number => OUTCOME_ORDER[solvedHint(shelf.summary(session))];
  while (standings.length > 0) {
    const { tier, score } = standings[0];
    const others = standings.findIndex((other) => other.tier < tier || other.score < score * NEARLY_EQUAL);
    yield* standings.splice(0, others < 0 ? standings.length : others)
      .sort((a, b) => outcome(a) - outcome(b) || newestFirst(a.session, b.session));
  }
}

function rankPassages({ corpus, query, shortlist, exact }: Ranking, session: Session): RankedPassage[] {
  const { passageScores, windowScores } = shortlist;
  const { blockOf, columns: { time } } = corpus;
  const matching: number[] = [];
  for (const { transcript, start, end } of corpus.units) {
    if (transcript.session !== session) continue;
    for (let at = start; at < end; at++) if (passageScores[at] > 0) matching.push(at);
  }
  const phrasesIn = (passage: number): number => exact.get(passage) ?? 0;
  matching.sort((a, b) => phrasesIn(b) - phrasesIn(a) || passageScores[b] - passageScores[a] || time[a] - time[b]);
  const ranked = rankSlice(corpus, query.terms, matching.slice(0, PASSAGES_PER_SESSION));
  for (const item of ranked) {
    const block = blockOf[item.passage];
    item.score += T.near * Math.max(windowScores[block], windowScores[block + 1]) *
      Math.min(1, item.score / ranked[0].score * 2);
    if (corpus.unitOf(item.passage).transcript.entry.agent) item.score *= T.agent;
  }
  return ranked.sort((a, b) =>
    phrasesIn(b.passage) - phrasesIn(a.passage) || b.score - a.score || time[a.passage] - time[b.passage]
  );
}
