import { type Message, solvedHint } from "../../conversation/mod.ts";
import { copyFilter, newestFirst, seenPassages, type SessionReader } from "../../snapshot/mod.ts";
import { RANKING } from "../tuning.ts";
import { bestFirst, bestOf, orderSessions } from "./order.ts";
import { rankPassages } from "./passages.ts";
import type { Contender, Ranking } from "./ranking.ts";

const OUTCOME_ORDER = { likely: 0, unknown: 1, unlikely: 2 };

/** A message to show as a hit. */
export interface ChosenHit {
  standing: Contender;
  passage: number;
  message: Message;
  /** It never rises from one hit to the next. */
  score: number;
  /** Its passage's share of the best score in its session. */
  share: number;
  /** An earlier hit is from the same session. */
  isRepeat: boolean;
}

/** The sessions that ids name, and then all that match, best first. A fork keeps only what is its own. */
export function* contenders(ranking: Ranking): Generator<Contender, undefined> {
  const { corpus, scope, scores, named } = ranking;
  const namedSessions = named.map((passage) => corpus.unitOf(passage).transcript.session);
  for (const [at, session] of namedSessions.entries()) {
    const score = bestOf(scores.sessions)?.score ?? 1;
    const matches = rankPassages(ranking, session).filter(({ passage }) => passage !== named[at]);
    const own = { passage: named[at], score: matches[0]?.score ?? 1 };
    // A session's id names no message, so the query's other words choose one.
    const passages = corpus.describesSession(named[at]) ? [...matches, own] : [own, ...matches];
    const reasons = [{ reason: "named by an id" }];
    yield { session, passages, isNamed: true, tier: Infinity, match: score, score, reasons };
  }
  const seen = seenPassages(corpus);
  for (const standing of orderSessions(ranking)) {
    if (namedSessions.includes(standing.session)) continue;
    const all = rankPassages(ranking, standing.session, standing.ownMatch);
    const passages = all.filter(({ passage }) => !seen.has(passage) && !scope.inView.has(passage));
    if (passages.length === 0 || passages[0].score < all[0].score * RANKING.leastShare.notCopied) continue;
    for (const { passage } of passages) seen.add(passage);
    yield { ...standing, passages };
  }
}

/** Best first. Among equals, solved sessions come first, and then newer ones. Only equals have their summaries read. */
export function* preferSolved(all: Contender[], reader: SessionReader): Generator<Contender> {
  const outcome = ({ session }: Contender): number => OUTCOME_ORDER[solvedHint(reader.summary(session))];
  yield* all.filter(({ isNamed }) => isNamed);
  for (const rest = all.filter(({ isNamed }) => !isNamed).sort(bestFirst); rest.length > 0;) {
    const { tier, score } = rest[0];
    const lastEqual = rest.findLastIndex((it) => it.tier === tier && it.score >= score * RANKING.nearlyEqual);
    const equals = rest.splice(0, lastEqual + 1);
    if (equals.length > 1) {
      for (const equal of equals) (equal.reasons ??= []).push({ reason: "nearly equal, so solved and newer go first" });
    }
    yield* equals.sort((a, b) => outcome(a) - outcome(b) || newestFirst(a.session, b.session));
  }
}

/**
 * One hit a session while sessions last, and then their further matches. Where messages of some kinds are asked for, a
 * further match goes before any weaker session. A message comes once.
 */
export function* chooseHits(ranking: Ranking, ...groups: Iterable<Contender>[]): Generator<ChosenHit> {
  const isNew = copyFilter();
  /** The sessions that have had a hit, each with its next one once that is needed. */
  const open: { hits: Iterator<ChosenHit>; next?: ChosenHit }[] = [];
  const worthOf = ({ next }: typeof open[0]): number => next ? next.score * next.share : 0;
  let ceiling = Infinity;
  function* furtherDownTo(least: number): Generator<ChosenHit> {
    for (const session of open) session.next ??= session.hits.next().value;
    for (let best; (best = open.sort((a, b) => worthOf(b) - worthOf(a))[0]) && worthOf(best) > least;) {
      yield { ...best.next!, score: ceiling = Math.min(ceiling, worthOf(best)) };
      best.next = best.hits.next().value;
    }
  }
  for (const group of groups) {
    for (const standing of group) {
      if (ranking.scope.isOfKinds && standing.tier === 0) yield* furtherDownTo(standing.score);
      const hits = hitsIn(ranking, standing, isNew);
      const { value: hit } = hits.next();
      if (!hit) continue;
      open.push({ hits });
      yield { ...hit, score: ceiling = Math.min(ceiling, hit.score) };
    }
  }
  yield* furtherDownTo(0);
}

function* hitsIn(ranking: Ranking, standing: Contender, isNew: (message: Message) => boolean): Generator<ChosenHit> {
  const { corpus, reader, scope } = ranking;
  let isRepeat = false;
  for (const { passage, score } of standing.passages) {
    const share = Math.min(score / standing.passages[0].score, 1);
    const isTitle = corpus.describesSession(passage);
    if (isRepeat && (isTitle || (share < RANKING.leastShare.furtherHit && !scope.isOneSession))) continue;
    const { transcript, position } = corpus.placeOf(passage);
    const message = reader.record(transcript).at(position);
    if (!isNew(message) && !isTitle) continue;
    yield { standing, passage, message, score: standing.score, share, isRepeat };
    isRepeat = true;
  }
}
