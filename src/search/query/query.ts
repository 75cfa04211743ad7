import { characterBoundary } from "../../base/mod.ts";
import type { Voice } from "../../conversation/mod.ts";
import { wordsOf } from "../../index/mod.ts";
import { redact } from "../../redactor/mod.ts";
import { TERM_WEIGHTS } from "../tuning.ts";
import { keyLineOf, voicesAskedFor } from "./intent.ts";
import type { Lexicon, QueryTerm } from "./lexicon.ts";
import { termsOfWord } from "./matches.ts";
import { readWording, type Wording } from "./wording.ts";

export const MAX_OTHER_WORDINGS = 5;
export const MAX_QUERY_LENGTH = 10_000, MAX_WORDING_LENGTH = 500;
const MAX_TERMS = 64;
const MAX_PHRASES = 4;
/** Each term costs a walk over its postings, so other wordings add only their most telling ones. */
const MAX_OTHER_TERMS = 32;

/** What stands in double quotes. */
interface Phrase {
  text: string;
  /** One for each of its words, rarest first. */
  terms: string[];
}

export interface Query extends Wording {
  /** If the query is a pasted error: its line that says what went wrong. */
  keyLine: string | undefined;
  askedFor: Voice[];
  /** The caller's other wordings of the same need. */
  others: Wording[];
  /** The terms of all wordings, each once and weighed by how many hold it. The query's own come first. */
  allTerms: QueryTerm[];
  phrases: Phrase[];
  /** Known terms that were passed over because the query has too many. */
  termsLeftOut: number;
  phrasesLeftOut: number;
}

export function worthOf({ weight, idf }: QueryTerm): number {
  return weight * idf;
}

/** Texts are redacted as the history was, so a pasted secret matches its marker and is never quoted back. */
function clean(raw: string, length: number): string {
  return redact(raw.slice(0, characterBoundary(raw, length))).normalize("NFKC").trim();
}

/** Nothing in a query is syntax, except that double quotes mark a phrase. */
export function readQuery(raw: string, also: string[], lexicon: Lexicon): Query {
  const text = clean(raw, MAX_QUERY_LENGTH);
  const own = readWording(text, lexicon, { mayBeMistyped: true });
  const others = also.slice(0, MAX_OTHER_WORDINGS).map((it) => readWording(clean(it, MAX_WORDING_LENGTH), lexicon));
  const known = own.terms.sort(byWorth);
  const terms = known.slice(0, MAX_TERMS);
  const quotes = [...new Set([...text.matchAll(/"([^"\n]+)"|“([^”\n]+)”/g)].map((match) => match[1] ?? match[2]))];
  const phrases = quotes.slice(0, MAX_PHRASES).map((quote) => phraseOf(quote, lexicon)).filter(({ terms }) => terms[0]);
  // Only a passage that scores can be a hit, and a phrase may be all small words.
  for (const { terms: [term] } of phrases) {
    if (terms.some((own) => own.term === term) || lexicon.frequency(term) === 0) continue;
    terms.push(lexicon.queryTerm(term, TERM_WEIGHTS.character, true));
  }
  const added = pool(others).filter(({ term }) => !terms.some((own) => own.term === term));
  const kept = new Set([...terms, ...added.sort(byWorth).slice(0, MAX_OTHER_TERMS)].map(({ term }) => term));
  const allTerms = pool([{ terms }, ...others]).filter(({ term }) => kept.has(term));
  const keyLine = keyLineOf(text);
  const askedFor = keyLine ? [] : voicesAskedFor(text);
  const phrasesLeftOut = Math.max(quotes.length - MAX_PHRASES, 0);
  const termsLeftOut = known.slice(MAX_TERMS).filter(({ isExtra }) => !isExtra).length;
  return { ...own, terms, keyLine, askedFor, others, allTerms, phrases, phrasesLeftOut, termsLeftOut };
}

function phraseOf(text: string, lexicon: Lexicon): Phrase {
  const terms = wordsOf(text).slice(0, MAX_TERMS).flatMap((word) => termsOfWord(word.text).slice(0, 1));
  return { text, terms: terms.sort((a, b) => lexicon.frequency(a) - lexicon.frequency(b)) };
}

function byWorth(a: QueryTerm, b: QueryTerm): number {
  return worthOf(b) - worthOf(a);
}

/** Each term once, in the order met. A term on which several wordings agree is the likelier to be right. */
function pool(wordings: { terms: QueryTerm[] }[]): QueryTerm[] {
  const pooled = new Map<string, QueryTerm>();
  for (const use of wordings.flatMap(({ terms }) => terms)) {
    const earlier = pooled.get(use.term);
    pooled.set(use.term, earlier ? { ...earlier, weight: earlier.weight + use.weight } : use);
  }
  return [...pooled.values()];
}
