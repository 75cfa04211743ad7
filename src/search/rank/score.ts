import { VOICES } from "../../conversation/mod.ts";
import { firstFrom } from "../../index/mod.ts";
import type { Corpus, Session, Unit } from "../../snapshot/mod.ts";
import { inverseFrequency, saturate } from "../bm25.ts";
import { type Query, type QueryTerm, worthOf } from "../query/mod.ts";
import { BM25, RANKING, VOICE_WEIGHTS } from "../tuning.ts";

/** So few postings take too little time to be worth saving. */
const MIN_BUDGET = 10_000;
/** By a term's count in a passage. Repeats add little to a window or a session: a log says one thing many times. */
const MENTIONS = Float64Array.from({ length: 256 }, (_, count) => 2 * count / (count + 1));

export interface ScoredSession {
  session: Session;
  score: number;
  bestPassage: number;
}

/** An array as large as the history serves again from one search to the next, and goes when the corpus does. */
const scratches = new WeakMap<Corpus, Float32Array>();

function zeros(corpus: Corpus, length: number): Float32Array {
  const scratch = scratches.get(corpus);
  if (scratch && scratch.length >= length) return scratch.fill(0, 0, length);
  // A history grows with every call, hence the spare room.
  return scratches.set(corpus, new Float32Array(length + (length >> 4))).get(corpus)!;
}

/** BM25 of each passage, window and session, summed in one walk over the postings. It is valid until the next. */
export class Scores {
  /** Every session that matches, in no order. */
  readonly sessions: ScoredSession[];
  /** The same, before other wordings were counted. Empty if there are none. */
  readonly byQueryAlone: ScoredSession[];
  /** 0 where nothing matches. */
  readonly passageScores: Float32Array;
  readonly windowScores: Float32Array;
  #voiceWeights: Float64Array;
  #sessionScores: Float64Array;
  #bestWindows: Float32Array;
  #bestPassages: Int32Array;
  /** Of the term at hand, by session. */
  #mentions: Float64Array;

  /** With `isAlone`, a session is as good as its best passage, whatever stands around that. */
  constructor(readonly corpus: Corpus, query: Query, readonly isAlone: boolean) {
    const { terms, allTerms, others, askedFor, phrases } = query;
    const weights = VOICES.map((voice) => askedFor.includes(voice) ? RANKING.askedFor : VOICE_WEIGHTS[voice][0]);
    this.#voiceWeights = Float64Array.from([...weights, RANKING.title, RANKING.folder]);
    const scores = zeros(corpus, corpus.size + corpus.blockWords.length);
    this.passageScores = scores.subarray(0, corpus.size);
    this.windowScores = scores.subarray(corpus.size);
    const sessions = corpus.sessionWords.length;
    this.#sessionScores = new Float64Array(sessions);
    this.#bestWindows = new Float32Array(sessions);
    this.#bestPassages = new Int32Array(sessions).fill(-1);
    this.#mentions = new Float64Array(sessions);

    const usual = Math.max(MIN_BUDGET, RANKING.postingsPerPassage * corpus.passageCount);
    // A quoted phrase makes a winner of any session that holds it.
    const budget = phrases.length > 0 ? Infinity : usual;
    this.#add(allTerms.slice(0, terms.length), budget);
    this.byQueryAlone = others.length > 0 ? this.#sessionsSoFar() : [];
    this.#add(allTerms.slice(terms.length), budget);
    this.sessions = this.#sessionsSoFar();
  }

  /**
   * Most postings belong to a few common terms, which cannot make a winner by themselves. So the rare terms go first, and
   * once `budget` postings are spent, the rest are counted only in the sessions that lead.
   */
  #add(terms: QueryTerm[], budget: number): void {
    let leaders: Unit[] | undefined;
    for (const term of terms.toSorted((a, b) => a.postings.length - b.postings.length)) {
      const { postings } = term;
      if ((budget -= postings.length) < 0) leaders ??= this.#unitsOfLeaders();
      if (leaders) {
        for (const { start, end } of leaders) this.#walk(term, firstFrom(postings, start), firstFrom(postings, end));
      } else {
        this.#walk(term, 0, postings.length);
        this.#scoreSessions(term.weight);
      }
      this.#mentions.fill(0);
    }
  }

  /** A session's score is the sum of these. */
  partsOf({ number }: Session): { whole: number; window: number; passage: number } {
    const passage = this.passageScores[this.#bestPassages[number]];
    if (this.isAlone) return { whole: 0, window: 0, passage };
    return { whole: this.#sessionScores[number], window: this.#bestWindows[number], passage };
  }

  #sessionsSoFar(): ScoredSession[] {
    return this.corpus.catalog.sessions.filter(({ number }) => this.#bestPassages[number] >= 0).map((session) => {
      const { whole, window, passage } = this.partsOf(session);
      return { session, score: whole + window + passage, bestPassage: this.#bestPassages[session.number] };
    });
  }

  /** Nothing while too few sessions match to leave any out. */
  #unitsOfLeaders(): Unit[] | undefined {
    const sessions = this.#sessionsSoFar();
    if (sessions.length <= RANKING.leaders) return undefined;
    const least = Float64Array.from(sessions, ({ score }) => score).sort().at(-RANKING.leaders)!;
    return sessions.filter(({ score }) => score >= least).flatMap(({ session }) => this.corpus.unitsOf(session));
  }

  /**
   * The hot loop of a search: one term's postings, a block at a time. Window `n` is blocks `n - 1` and `n`, so a block's
   * mentions are carried into the next. Scores only rise, so a session's best is known once the last term is counted.
   */
  #walk(term: QueryTerm, from: number, to: number): void {
    const { passages, counts } = term.postings;
    const worth = worthOf(term);
    const { corpus, passageScores: scores } = this;
    const { blockOf, blockSession, columns: { voice, length, origin } } = corpus;
    const bestPassages = this.#bestPassages, voiceWeights = this.#voiceWeights;
    const perWord = corpus.passageCount / corpus.wordCount;
    const { k, b } = BM25.passage;
    let carried = 0;
    let last = -1;
    for (let at = from, next = from < to ? blockOf[passages[from]] : -1; at < to;) {
      const block = next;
      const session = blockSession[block];
      let best = bestPassages[session];
      let inBlock = 0;
      do {
        const passage = passages[at];
        const weight = voiceWeights[voice[passage]];
        scores[passage] += worth * weight * saturate(counts[at], length[passage] * perWord, k, b);
        if (best < 0 || scores[passage] > scores[best]) best = passage;
        // A long message, such as a file or a log, is one mention, however many of its passages have the term.
        // Its copy in another transcript is a mention of its own, whether or not the index has the two side by side.
        const isNewMessage = last < 0 || origin[passage] !== origin[last] ||
          (block > blockOf[last] + 1 && corpus.unitOf(passage) !== corpus.unitOf(last));
        last = passage;
        const mentions = weight * MENTIONS[counts[at]];
        if (isNewMessage || inBlock === 0) inBlock += mentions;
        if (isNewMessage || this.#mentions[session] === 0) this.#mentions[session] += mentions;
        next = ++at < to ? blockOf[passages[at]] : -1;
      } while (next === block);
      bestPassages[session] = best;
      this.#scoreWindow(block, session, worth, carried + inBlock);
      carried = next === block + 1 ? inBlock : 0;
      if (carried === 0) this.#scoreWindow(block + 1, session, worth, inBlock);
    }
  }

  #scoreWindow(window: number, session: number, worth: number, mentions: number): void {
    const { blockWords } = this.corpus;
    const words = Math.max(blockWords[window - 1] + blockWords[window], BM25.window.words / 2);
    const score = this.windowScores[window] += worth *
      saturate(mentions, words / BM25.window.words, BM25.window.k, BM25.window.b);
    if (score > this.#bestWindows[session]) this.#bestWindows[session] = score;
  }

  #scoreSessions(weight: number): void {
    const { sessionWords, wordCount } = this.corpus;
    const mentions = this.#mentions;
    const { k, b } = BM25.session;
    let matching = 0;
    for (let session = 0; session < mentions.length; session++) if (mentions[session] > 0) matching++;
    const worth = weight * inverseFrequency(matching, mentions.length);
    for (let session = 0; session < mentions.length; session++) {
      if (mentions[session] === 0) continue;
      const relativeLength = sessionWords[session] * mentions.length / wordCount;
      this.#sessionScores[session] += worth * saturate(mentions[session], relativeLength, k, b);
    }
  }
}
