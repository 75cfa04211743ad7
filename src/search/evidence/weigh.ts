import { keyLineOf, matchesIn, type Query, termsOfWord, type TermWeights } from "../query/mod.ts";
import { BM25, RANKING, TERM_WEIGHTS, TRAITS, VOICE_WEIGHTS } from "../tuning.ts";
import { CHANGES, CONCLUDES, INSTRUCTS } from "./cues.ts";
import type { Candidate, Evidence } from "./gather.ts";
import { isSameProject } from "./later.ts";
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
  /** The odds by its own words alone, and by those together with where it stands. */
  ownOdds: number;
  odds: number;
}

interface Reading extends Omit<Quotation, "ownOdds" | "odds"> {
  terms: string[];
  /** How often two of them stand together. */
  pairs: number;
}

export function read(candidate: Candidate, termWeights: TermWeights): Reading[] {
  return stretchesOf(candidate).map(({ start, end }) => {
    const text = candidate.message.text.slice(start, end);
    const matches = matchesIn(text, termWeights);
    const terms = [...new Set(matches.map(({ term }) => term))];
    const pairs = matches.slice(1).filter((next, at) =>
      next.term !== matches[at].term && next.start - matches[at].end <= MAX_GAP
    );
    const match = terms.reduce((sum, term) => sum + termWeights.get(term)!, 0);
    return { start, end, candidate, text, match, terms, pairs: pairs.length };
  });
}

/**
 * How well each stretch matches, by the terms that tell the stretches apart. The query's own words mostly repeat the
 * question, so they count less than other wordings, which guess at the words of the answer.
 */
function tellingMatches(readings: Reading[], { terms: own, allTerms }: Query): number[] {
  const counts = new Map<string, number>();
  for (const term of readings.flatMap(({ terms }) => terms)) counts.set(term, (counts.get(term) ?? 0) + 1);
  const worths = new Map(allTerms.map(({ term, weight, idf }) => {
    const share = Math.min(weight, 1) * (own.some((other) => other.term === term) ? TERM_WEIGHTS.longShot : 1);
    return [term, share * idf * Math.log(1 + readings.length / (counts.get(term) ?? 1))];
  }));
  return sharesOf(
    readings.map(({ terms }) => terms.reduce((sum, term) => sum + worths.get(term)!, 0) ** BM25.rarityPower),
  );
}

/** Each value's share of the greatest. */
function sharesOf(values: number[]): number[] {
  const most = values.reduce((a, b) => Math.max(a, b), 0);
  return values.map((value) => most && value / most);
}

/**
 * A question seldom names its answer. Where no other wordings can guess at it, the names that the best candidates share do:
 * a function that a reply explains and an edit adds.
 */
function sharedNames(readings: Reading[], termWeights: TermWeights): number[] {
  const holders = new Map<string, Set<Candidate>>();
  const names = readings.map(({ text, candidate }) => {
    const own = new Set(text.match(NAME)?.map((word) => termsOfWord(word)[0]).filter((name) => !termWeights.has(name)));
    for (const name of own) holders.set(name, (holders.get(name) ?? new Set()).add(candidate));
    return [...own];
  });
  const worths = new Map(
    [...holders].map((
      [name, all],
    ) => [name, [...all].reduce((sum, it) => sum + Math.max(it.match ** 2, it.follows), 0)]),
  );
  return sharesOf(names.map((own) => Math.sqrt(own.reduce((sum, name) => sum + worths.get(name)!, 0))));
}

function oddsOf(traits: Partial<Record<keyof typeof TRAITS, number | boolean>>): number {
  let sum = 0;
  for (const name in traits) sum += TRAITS[name as keyof typeof TRAITS] * Number(traits[name as keyof typeof TRAITS]);
  return Math.exp(sum);
}

/** Every stretch of the evidence with its odds. What was rewound never happened, and what was rewritten no longer holds. */
export function weigh(evidence: Evidence): Quotation[] {
  const { query, termWeights } = evidence.ranking;

  const candidates = evidence.all.filter(({ message, isRevised }) => !message.rewound && !isRevised);
  const readings = candidates.flatMap((candidate) => read(candidate, termWeights));
  const match = tellingMatches(readings, query);
  const together = sharesOf(readings.map(({ pairs }) => Math.min(pairs, MAX_PAIRS)));
  const trust = query.others.length > 0 ? 1 : RANKING.half;
  const isError = keyLineOf(query.text) !== undefined;
  const names = query.others.length > 0 && !isError ? [] : sharedNames(readings, termWeights);

  const isInProject = ({ transcript }: Candidate): boolean =>
    isSameProject(transcript.session, evidence.contenders[0].session);
  const rivals = candidates.filter((it) => isInProject(it) && it.match > RANKING.half).map(({ message }) => message.ts);
  return readings.map((reading, at) => {
    const { candidate, start, text } = reading;
    const { message, voice, transcript } = candidate;
    const isRemoved = message.spans?.some(([role, from, to]) =>
      role === "removed" && from < reading.end && start < to
    ) &&
      start > bodyStart(candidate);
    const ownOdds = isRemoved ? 0 : Math.exp(VOICE_WEIGHTS[voice][1]) * oddsOf({
      match: trust * match[at],
      together: trust * together[at],
      afterMatch: readings[at - 1]?.candidate === candidate && match[at - 1],
      opening: OPENING / (OPENING + start) * (voice === "conclusion" ? 1 : RANKING.half),
      long: Math.min(Math.log1p(message.text.length) / Math.log(LONG), 1),
      scant: reading.match === 0 && Math.max(1 - text.length / SCANT, 0),
      decides: message.kind !== "edit" && (CONCLUDES.test(text) || CHANGES.test(text)),
      instructs: voice === "typed" && INSTRUCTS.test(text),
      askedFor: isError ? voice === "edit" : query.askedFor.includes(voice),
    });
    const odds = ownOdds * oddsOf({
      session: Math.log(
        Math.max(evidence.shareOf(transcript.session), candidate.isLastWord ? RANKING.nearlyAsGood : 0),
      ),
      passage: candidate.match,
      subagent: Boolean(transcript.entry.isSubagent ?? message.side),
      follows: candidate.follows,
      mends: candidate.mends,
      overturns: candidate.overturns,
      newest: isInProject(candidate) && rivals.filter((ts) => ts <= message.ts).length / (rivals.length || 1),
      names: names[at] ?? 0,
    });
    return { ...reading, ownOdds, odds };
  });
}
