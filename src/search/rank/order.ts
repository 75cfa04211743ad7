import { groupBy, lastName } from "../../base/mod.ts";
import { type Corpus, newestFirst, type Session } from "../../snapshot/mod.ts";
import { termsOfWord } from "../query/mod.ts";
import { RANKING, READING } from "../tuning.ts";
import { bestCoverage, coverage } from "./coverage.ts";
import { multiply, type RankedSession, type Ranking } from "./ranking.ts";
import type { ScoredSession } from "./score.ts";

function promote(standing: RankedSession, tiers: number, reason: string): void {
  standing.tier += tiers;
  (standing.reasons ??= []).push({ reason });
}

export function bestFirst(a: RankedSession, b: RankedSession): number {
  return b.tier - a.tier || b.score - a.score || newestFirst(a.session, b.session);
}

export function bestOf<T extends { score: number }>(items: T[]): T | undefined {
  return items.reduce((best, item) => item.score > best.score ? item : best, items[0]);
}

type Entry = RankedSession & ScoredSession;

/** Every matching session, best first. */
export function orderSessions(ranking: Ranking): RankedSession[] {
  const entries = ranking.scores.sessions.map(({ session, score, bestPassage }): Entry => (
    { session, bestPassage, tier: 0, match: score, score, reasons: undefined, ownMatch: undefined }
  ));
  const top = bestOf(entries)?.score ?? 0;
  setTiers(ranking, entries, top);
  lowerTemplates(ranking.corpus, entries.filter(({ score }) => score > top / 3));
  lowerPrograms(ranking, entries);
  lowerOtherProjects(ranking, entries);
  lowerForks(ranking.corpus, entries);
  return entries.sort(bestFirst);
}

/** A project's own sessions seldom say its name, so where the query does, those of other projects count less. */
function lowerOtherProjects({ query }: Ranking, entries: Entry[]): void {
  const isNamed = (repository = ""): boolean => {
    const [name] = termsOfWord(lastName(repository) || "/");
    return query.terms.some(({ term }) => term === name);
  };
  const named = new Set([...new Set(entries.map(({ session }) => session.repository))].filter(isNamed));
  if (named.size === 0 || query.keyLine) return;
  for (const entry of entries) {
    if (!named.has(entry.session.repository)) multiply(entry, RANKING.otherProject, "another project");
  }
}

/** A fork that matches best by what it copied goes below the session that it copied from. */
function lowerForks({ columns: { isCopy, origin } }: Corpus, entries: Entry[]): void {
  const originals = new Map(entries.filter((it) => !isCopy[it.bestPassage]).map((it) => [origin[it.bestPassage], it]));
  for (const fork of entries.filter(({ bestPassage }) => isCopy[bestPassage])) {
    const original = originals.get(origin[fork.bestPassage]);
    if (original && fork.score >= original.score) {
      multiply(fork, RANKING.fork * original.score / fork.score, "a fork's copy");
    }
  }
}

/** First the editors of a `file`, then by quoted phrases, then those that need no other wording to match. */
function setTiers(ranking: Ranking, entries: Entry[], top: number): void {
  const { corpus, scope, query, exact } = ranking;
  const phrases = new Map<Session, number>();
  for (const [passage, count] of exact) {
    const { session } = corpus.unitOf(passage).transcript;
    phrases.set(session, (phrases.get(session) ?? 0) + count);
  }
  // Quotes in pasted text are often chance, so they lift only sessions that match well anyway.
  const leastForPhrase = query.isPasted ? RANKING.leastShare.phrase * top : 0;
  const goodMatches = goodMatchesOf(ranking);
  for (const entry of entries) {
    const { session, score } = entry;
    if (scope.editors.has(session)) promote(entry, 2 ** 20, "edited the file");
    if (phrases.has(session) && score >= leastForPhrase) promote(entry, 2 * phrases.get(session)!, "holds the phrase");
    entry.ownMatch = goodMatches.get(session);
    if (entry.ownMatch !== undefined) promote(entry, 1, "matches the query itself well");
  }
}

/**
 * If the query alone finds a session that holds all of it, other wordings only choose among that and its rivals.
 * Gives each of them with the query's best passage there.
 */
function goodMatchesOf({ corpus, query, scores: { byQueryAlone } }: Ranking): Map<Session, number> {
  const best = bestOf(byQueryAlone);
  if (!best || coverage(corpus, query, best.bestPassage, 1) < RANKING.wholeMatch) return new Map();
  const good = byQueryAlone.filter(({ score }) => score >= RANKING.rival * best.score);
  return new Map(good.map(({ session, bestPassage }) => [session, bestPassage]));
}

/** Lowers sessions whose best match is the same text as in many others. Its first appearance is lowered least. */
function lowerTemplates(corpus: Corpus, entries: Entry[]): void {
  const { length, time, origin } = corpus.columns;
  const byText = groupBy(entries.sort(bestFirst), ({ bestPassage }) => corpus.wordingOf(bestPassage));
  const lower = (entry: Entry, factor: number): void => multiply(entry, factor, "same text in many sessions");
  for (const group of byText.values()) {
    // A few words are alike by chance, and only must not take every place.
    if (length[group[0].bestPassage] < RANKING.templateWords) {
      for (const entry of group.slice(READING.sessions / 2)) lower(entry, RANKING.template.least);
      continue;
    }
    // Copies that forks made are one use of the text.
    const uses = new Set(group.map(({ bestPassage }) => origin[bestPassage])).size;
    if (uses < RANKING.templateSessions) continue;
    const factor = Math.max(RANKING.template.step ** Math.log2(uses - 1), RANKING.template.least);
    const first = group.reduce((earliest, { bestPassage }) => Math.min(earliest, time[bestPassage]), Infinity);
    for (const entry of group) lower(entry, time[entry.bestPassage] === first ? Math.sqrt(factor) : factor);
  }
}

/**
 * Plugins that watch a session retell it, often many times over, so their sessions go below a person's that holds as
 * much of the query. Where none does, the program's session is the memory, and keeps its place.
 */
function lowerPrograms({ corpus, query }: Ranking, entries: Entry[]): void {
  const program = bestOf(entries.filter(({ session }) => session.isProgram));
  const person = program && bestOf(entries.filter(({ session }) => !session.isProgram));
  if (!program || !person) return;
  const held = ({ bestPassage }: Entry): number => bestCoverage(corpus, query, bestPassage);
  if (held(person) < RANKING.wholeMatch * held(program)) return;
  const factor = RANKING.program * Math.min(1, person.score / program.score);
  for (const entry of entries) if (entry.session.isProgram) multiply(entry, factor, "run by a program");
}
