import { CUES, type Voice } from "../../conversation/mod.ts";
import { isSameProject } from "../../snapshot/mod.ts";
import { matchesIn, type Query, type TermWeights } from "../query/mod.ts";
import { EVIDENCE, READING, TRAITS, VOICE_WEIGHTS } from "../tuning.ts";
import type { Candidate, Evidence } from "./gather.ts";
import { bodyStart, type Stretch, stretchesOf } from "./stretches.ts";

/** What may be a name: a word set as code, a flag, or an identifier of several words. The parts of a path are none. */
const NAME = /(?<=`|--)\w[\w-]*|(?<![\w/-])[A-Za-z\d]*(?:[a-z][A-Z]|[A-Za-z\d][_-][A-Za-z])[\w-]*(?![\w/-])/g;
/** Two words stand together if at most this many characters lie between them. */
const MAX_GAP = 12, MAX_PAIRS = 4;
/** The characters of a line that says little, such as "merged", of a message's opening, and of a very long message. */
const SCANT = 60, OPENING = 150, LONG = 8_000;

/** A stretch of a candidate, with how likely it is to hold the answer. */
export interface Quotation extends Stretch {
  candidate: Candidate;
  text: string;
  /** What the terms of all wordings in it are worth. */
  match: number;
  terms: string[];
  /** How often two of them stand together. */
  pairs: number;
  /** The odds by its own words alone, and by those together with where it stands. Both are 0 until it is weighed. */
  ownOdds: number;
  odds: number;
}

export function read(candidate: Candidate, termWeights: TermWeights): Quotation[] {
  return stretchesOf(candidate).map(({ start, end }) => {
    const text = candidate.message.text.slice(start, end);
    const matches = matchesIn(text, termWeights);
    const terms = [...new Set(matches.map(({ term }) => term))];
    const pairs = matches.slice(1)
      .filter((next, at) => next.term !== matches[at].term && next.start - matches[at].end <= MAX_GAP);
    const match = terms.reduce((sum, term) => sum + termWeights.get(term)!, 0);
    return { start, end, candidate, text, match, terms, pairs: pairs.length, ownOdds: 0, odds: 0 };
  });
}

/**
 * How well each stretch matches, by the terms that tell the stretches apart. The query's own words mostly repeat the
 * question, so they count less than other wordings, which guess at the words of the answer.
 */
function tellingMatches(readings: Quotation[], { terms: own, allTerms }: Query): number[] {
  const counts = new Map<string, number>();
  for (const term of readings.flatMap(({ terms }) => terms)) counts.set(term, (counts.get(term) ?? 0) + 1);
  const worths = new Map(allTerms.map(({ term, weight, idf }) => {
    const share = Math.min(weight, 1) * (own.some((other) => other.term === term) ? EVIDENCE.ownWords : 1);
    return [term, share * idf * Math.log(1 + readings.length / (counts.get(term) ?? 1))];
  }));
  const sums = readings.map(({ terms }) => terms.reduce((sum, term) => sum + worths.get(term)!, 0));
  return sharesOf(sums.map((sum) => sum ** EVIDENCE.matchPower));
}

/** Each value's share of the greatest. */
function sharesOf(values: number[]): number[] {
  const most = values.reduce((a, b) => Math.max(a, b), 0);
  return values.map((value) => most && value / most);
}

/**
 * A question seldom names its answer. Without other wordings, the best guess is a name that good candidates share, such
 * as a function that a reply explains and an edit adds.
 */
function sharedNames(readings: Quotation[], termWeights: TermWeights): number[] {
  const worths = new Map<string, number>();
  const lastHolders = new Map<string, Candidate>();
  const names = readings.map(({ text, candidate }) => {
    const own = [...new Set(text.match(NAME)?.map((word) => word.replace(/[_-]/g, "").toLowerCase()))]
      .filter((name) => !termWeights.has(name));
    for (const name of own.filter((name) => lastHolders.get(name) !== candidate)) {
      worths.set(name, (worths.get(name) ?? 0) + Math.max(candidate.match ** 2, candidate.follows));
      lastHolders.set(name, candidate);
    }
    return own;
  });
  return sharesOf(names.map((own) => Math.sqrt(own.reduce((sum, name) => sum + worths.get(name)!, 0))));
}

/** The odds of each candidate by where it stands. What was rewound or rewritten does not hold, and has none. */
function placeOdds(evidence: Evidence): Map<Candidate, number> {
  const candidates = evidence.all.filter(({ message, isRevised }) => !message.rewound && !isRevised);
  const own = candidates.filter(({ transcript }) => isSameProject(transcript.session, evidence.contenders[0].session));
  const rivals = own.filter(({ match }) => match > EVIDENCE.onSubject).map(({ message }) => message.ts);
  return new Map(candidates.map((candidate) => {
    const { transcript, message, match, follows, mends, overturns, isLastWord } = candidate;
    const session = Math.max(evidence.shareOf(transcript.session), isLastWord ? EVIDENCE.lastWord : 0);
    const newness = own.includes(candidate) ? rivals.filter((ts) => ts <= message.ts).length / (rivals.length || 1) : 0;
    const evidenceFor = TRAITS.session * Math.log(session) + TRAITS.passage * match + TRAITS.follows * follows +
      TRAITS.mends * mends + TRAITS.overturns * overturns + TRAITS.newest * newness +
      TRAITS.subagent * Number(transcript.entry.isSubagent ?? message.side ?? false);
    return [candidate, Math.exp(evidenceFor)];
  }));
}

/** The odds of a message by its voice and its length. */
function voiceOdds({ voice, message, match }: Candidate, { askedFor, keyLine }: Query): number {
  const isAskedFor = keyLine ? voice === "edit" : askedFor.includes(voice);
  const length = Math.min(Math.log1p(message.text.length) / Math.log(LONG), 1);
  // If the query is an error, a prompt that matches it has mostly pasted that error too.
  const [, weight] = VOICE_WEIGHTS[keyLine && match > 0 && message.kind === "prompt" ? "error" : voice];
  return Math.exp(weight + TRAITS.askedFor * Number(isAskedFor) + TRAITS.long * length);
}

/** The odds of a stretch by its wording, whatever was asked. What an edit removed has none. */
function wordingOdds({ candidate, start, end, text, match }: Quotation, voice: Voice): number {
  const { kind, spans } = candidate.message;
  const isRemoved = spans?.some(([role, from, to]) => role === "removed" && from < end && start < to);
  if (isRemoved && start > bodyStart(candidate)) return 0;
  return Math.exp(
    TRAITS.opening * OPENING / (OPENING + start) * (voice === "conclusion" ? 1 : EVIDENCE.otherOpening) +
      TRAITS.scant *
        (match === 0 && (kind === "prompt" || kind === "reply") ? Math.max(1 - text.length / SCANT, 0) : 0) +
      TRAITS.decides * Number(kind !== "edit" && CUES.DECIDES.test(text)) +
      TRAITS.instructs * Number(voice === "typed" && CUES.INSTRUCTS.test(text)),
  );
}

/** The stretches of the likeliest candidates, with their odds. */
export function weigh(evidence: Evidence): Quotation[] {
  const { query, termWeights } = evidence.ranking;
  const places = placeOdds(evidence);
  const promise = (candidate: Candidate): number =>
    places.get(candidate)! * voiceOdds(candidate, query) * Math.exp(TRAITS.match * candidate.match / 2);
  const candidates = [...places.keys()].sort((a, b) => promise(b) - promise(a)).slice(0, READING.messages);
  const readings = candidates.flatMap((candidate) => read(candidate, termWeights));
  const match = tellingMatches(readings, query);
  const together = sharesOf(readings.map(({ pairs }) => Math.min(pairs, MAX_PAIRS)));
  const hasGuesses = query.others.length > 0;
  const names = hasGuesses && !query.keyLine ? [] : sharedNames(readings, termWeights);
  return readings.map((reading, at) => {
    const { candidate, text } = reading;
    const matching = (TRAITS.match * match[at] + TRAITS.together * together[at]) * (hasGuesses ? 1 : EVIDENCE.unaided) +
      (readings[at - 1]?.candidate === candidate ? TRAITS.afterMatch * match[at - 1] : 0);
    const voice = candidate.voice === "pasted" && CUES.SPEAKS.test(text) ? "typed" : candidate.voice;
    const ownOdds = Math.exp(matching) * wordingOdds(reading, voice) * voiceOdds({ ...candidate, voice }, query);
    const odds = ownOdds * places.get(candidate)! * Math.exp(TRAITS.names * (names[at] ?? 0));
    return { ...reading, ownOdds, odds };
  });
}
