import type { Session } from "../sessions/catalog.ts";
import { inverseFrequency, PASSAGE_BM25, saturate } from "./bm25.ts";
import type { Corpus } from "./corpus.ts";
import type { QueryTerm } from "./query.ts";
import { TAG_WEIGHTS } from "./weights.ts";

const SESSION_BM25 = { k: 1.5, b: 0.75 };
const WINDOW_BM25 = { k: 2, b: 0.5 };
const WINDOW_WORDS = 600;
const PASSAGE_SHARE = 0.5;

export interface Candidate {
  session: Session;
  /** The score of the whole session plus those of its best window and its best passage. */
  score: number;
  bestPassage: number;
}

export interface Shortlist {
  /** Every session that matches, in no order. */
  candidates: Candidate[];
  /** A first score for each passage; 0 where nothing matches. */
  passageScores: Float32Array;
  windowScores: Float32Array;
}

/** Sums a term's weighted counts by text, and remembers which texts it met. */
class Counter {
  readonly counts: Float32Array;
  readonly met: Int32Array;
  length = 0;

  constructor(size: number) {
    this.counts = new Float32Array(size);
    this.met = new Int32Array(size);
  }

  add(text: number, count: number): void {
    if (this.counts[text] === 0) this.met[this.length++] = text;
    this.counts[text] += count;
  }
}

interface Arrays {
  passageScores: Float32Array;
  windowScores: Float32Array;
  inWindows: Counter;
}

/** They are as large as the history, so they are used again from one search to the next. */
const arraysByCorpus = new WeakMap<Corpus, Arrays>();

function clearedArrays(corpus: Corpus): Arrays {
  const known = arraysByCorpus.get(corpus);
  const windows = corpus.blockWords.length;
  const arrays = {
    passageScores: known?.passageScores.fill(0) ?? new Float32Array(corpus.size),
    windowScores: known?.windowScores.fill(0) ?? new Float32Array(windows),
    inWindows: known?.inWindows ?? new Counter(windows),
  };
  arraysByCorpus.set(corpus, arrays);
  return arrays;
}

/** Scores every passage, window and session in one walk over the postings. The result is valid until the next. */
export function shortlist(corpus: Corpus, terms: QueryTerm[]): Shortlist {
  const { blockWords, blockSession, sessionWords, catalog: { sessions } } = corpus;
  const { passageScores, windowScores, inWindows } = clearedArrays(corpus);
  const sessionScores = new Float64Array(sessions.length);
  const inSessions = new Counter(sessions.length);
  const meanSessionWords = corpus.wordCount / sessions.length;

  for (const term of terms) {
    countTerm(corpus, term, passageScores, inWindows, inSessions);
    const worth = term.weight * term.idf;
    for (let at = 0; at < inWindows.length; at++) {
      const window = inWindows.met[at];
      const words = Math.max(blockWords[window - 1] + blockWords[window], WINDOW_WORDS / 2);
      windowScores[window] += worth * saturate(inWindows.counts[window], words / WINDOW_WORDS, WINDOW_BM25);
      inWindows.counts[window] = 0;
    }
    const sessionWorth = term.weight * inverseFrequency(inSessions.length, sessions.length);
    for (let at = 0; at < inSessions.length; at++) {
      const session = inSessions.met[at];
      const relativeLength = sessionWords[session] / meanSessionWords;
      sessionScores[session] += sessionWorth * saturate(inSessions.counts[session], relativeLength, SESSION_BM25);
      inSessions.counts[session] = 0;
    }
    inWindows.length = inSessions.length = 0;
  }

  const bestWindows = new Float32Array(sessions.length);
  for (let window = 1; window < windowScores.length; window++) {
    if (windowScores[window] > bestWindows[blockSession[window]]) {
      bestWindows[blockSession[window]] = windowScores[window];
    }
  }
  const bestPassages = new Int32Array(sessions.length).fill(-1);
  for (const { transcript: { session: { number } }, start, end } of corpus.units) {
    if (sessionScores[number] === 0) continue;
    let best = bestPassages[number];
    let bestScore = best < 0 ? 0 : passageScores[best];
    for (let at = start; at < end; at++) if (passageScores[at] > bestScore) bestScore = passageScores[best = at];
    bestPassages[number] = best;
  }
  const candidates = sessions.filter(({ number }) => bestPassages[number] >= 0).map((session) => ({
    session,
    score: sessionScores[session.number] + bestWindows[session.number] +
      PASSAGE_SHARE * passageScores[bestPassages[session.number]],
    bestPassage: bestPassages[session.number],
  }));
  return { candidates, passageScores, windowScores };
}

function countTerm(
  corpus: Corpus,
  term: QueryTerm,
  scores: Float32Array,
  inWindows: Counter,
  inSessions: Counter,
): void {
  const { blockOf, blockSession, columns: { tag, length } } = corpus;
  const { passages, counts, length: size } = term.postings;
  const worth = term.weight * term.idf;
  const meanLength = corpus.wordCount / corpus.size;
  for (let at = 0; at < size; at++) {
    const passage = passages[at];
    const count = counts[at];
    const weight = TAG_WEIGHTS[tag[passage]];
    scores[passage] += worth * weight * (PASSAGE_BM25.d + saturate(count, length[passage] / meanLength, PASSAGE_BM25));
    // Repeats within a passage add little: a log says the same thing many times.
    const mentions = weight * 2 * count / (count + 1);
    const block = blockOf[passage];
    inWindows.add(block, mentions);
    inWindows.add(block + 1, mentions);
    inSessions.add(blockSession[block], mentions);
  }
}
