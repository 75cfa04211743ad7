import type { Answer, Corpus, Session, SessionReader, View } from "../../snapshot/mod.ts";
import { lengthNotes, Lexicon, type Query, queryNotes, readQuery, type TermWeights, worthOf } from "../query/mod.ts";
import type { Scope } from "../scope.ts";
import { findPhrases } from "./phrases.ts";
import { scoreHistory, type Scores } from "./score.ts";

/** All that one search knows before it puts anything in order. */
export interface Ranking {
  corpus: Corpus;
  reader: SessionReader;
  scope: Scope;
  lexicon: Lexicon;
  query: Query;
  termWeights: TermWeights;
  scores: Scores;
  /** How many quoted phrases a passage holds. */
  exact: Map<number, number>;
}

export interface RankedPassage {
  passage: number;
  score: number;
}

/** Where a session stands, and why. */
export interface RankedSession {
  session: Session;
  /** An id in the query names it. */
  isNamed?: true;
  /** A higher tier comes first, whatever the score. */
  tier: number;
  /** How well its words match. */
  match: number;
  /** The match, times every factor. */
  score: number;
  /** What raised its tier, or multiplied its score. */
  reasons?: { reason: string; factor?: number }[];
  /** If it matches the query itself well: the passage that does. */
  ownMatch?: number;
}

/** A session with its matching passages, best first, less the copies of those in better sessions. */
export interface Contender extends RankedSession {
  passages: RankedPassage[];
}

export function multiply(standing: RankedSession, factor: number, reason: string): void {
  standing.score *= factor;
  if (factor !== 1) (standing.reasons ??= []).push({ reason, factor });
}

/** Reads the query and scores the history by it. `ids` are words of it that named a session, and so are not lacking. */
export function rankingOf(
  { reader }: View,
  scope: Scope,
  text: string,
  also: string[],
  ids: string[],
): Answer<Ranking> {
  const { corpus } = scope;
  const lexicon = new Lexicon(scope);
  const query = readQuery(text, also, lexicon);
  const termWeights = new Map(query.allTerms.map((term) => [term.term, worthOf(term)]));
  const scores = scoreHistory(corpus, query, scope.isOfKinds);
  const { exact, notes } = findPhrases(query, lexicon, reader, scores.passageScores);
  notes.unshift(...queryNotes(query, ids, corpus, reader), ...lengthNotes(text, also));
  return { value: { corpus, reader, scope, lexicon, query, termWeights, scores, exact }, notes };
}
