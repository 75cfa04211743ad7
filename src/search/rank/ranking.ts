import type { Answer, Corpus, Session, SessionReader } from "../../snapshot/mod.ts";
import { namedPassages } from "../ids.ts";
import { lengthNotes, Lexicon, type Query, queryNotes, readQuery, type TermWeights, worthOf } from "../query/mod.ts";
import type { Scope } from "../scope.ts";
import { findPhrases } from "./phrases.ts";
import { Scores } from "./score.ts";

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
  /** A passage of each session that an id in the query names. */
  named: number[];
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

/** Reads the query and scores the history by it. */
export function rankingOf(scope: Scope, text: string, also: string[]): Answer<Ranking> {
  const { corpus, view: { reader } } = scope;
  const { passages: named, words: ids } = namedPassages(scope, text);
  const lexicon = new Lexicon(scope);
  const query = readQuery(text, also, lexicon);
  const termWeights = new Map(query.allTerms.map((term) => [term.term, worthOf(term)]));
  const scores = new Scores(corpus, query, scope.isOfKinds);
  const { value: exact, notes } = findPhrases(query, lexicon, scores.passageScores);
  notes.unshift(...queryNotes(query, ids, scope), ...lengthNotes(text, also));
  return { value: { corpus, reader, scope, lexicon, query, termWeights, scores, exact, named }, notes };
}
