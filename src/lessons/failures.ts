import { remembering } from "../base/mod.ts";
import {
  acts,
  checkOf,
  keysIn,
  KINDS,
  type Message,
  stepEndingAt,
  stepOf,
  type Symptom,
  symptomsOf,
} from "../conversation/mod.ts";
import { passagesInAll, type Postings, termsOf, wordsOf } from "../index/mod.ts";
import type { Corpus, Place, Session, View } from "../snapshot/mod.ts";

/** To tell whether passing runs print a line too, its 5 rarest terms are looked up, and 6 results of each kind read. */
const TERMS_LOOKED_UP = 5, RESULTS_READ = 6;
/** Added to a history's size, since a small one cannot tell which words are common. */
const PRIOR_PASSAGES = 1_000;

/** An error, and the call that it answers. There is none if the user pasted it. */
export interface Failure {
  call: Message | undefined;
  error: Message;
}

export interface PastFailure extends Failure {
  session: Session;
  place: Place;
}

/** Terms, each with its rarity: the logarithm of how many passages there are for each that has it. */
export type Terms = Map<string, number>;

const lengthOf = remembering((terms: Terms): number => Math.hypot(...terms.values()), new WeakMap());

/** From 0 to 1: the cosine of two sets of terms, in which rare ones count most. */
export function similarity(a: Terms, b: Terms): number {
  if (a.size > b.size) return similarity(b, a);
  let shared = 0;
  for (const term of a.keys()) shared += (b.get(term) ?? 0) ** 2;
  return shared && shared / (lengthOf(a) * lengthOf(b));
}

export function rarest(terms: Terms, most: number): string[] {
  return [...terms].sort((a, b) => b[1] - a[1]).slice(0, most).map(([term]) => term);
}

/** Reads a history's failures for one call, and tells from the history which of their lines and words matter. */
export class FailureReader {
  /** `isEligible` lets a replay hide later sessions. */
  constructor(readonly view: View, readonly corpus: Corpus, readonly isEligible = (_: Session): boolean => true) {}

  /** The message of a passage, with its call. */
  at = remembering((passage: number): PastFailure => {
    const place = this.corpus.placeOf(passage);
    const { transcript, position } = place;
    const thread = this.view.reader.record(transcript);
    return {
      session: transcript.session,
      place,
      error: thread.at(position),
      call: stepEndingAt(thread, position)?.call,
    };
  });

  termsOf = remembering((text: string): Terms =>
    new Map(wordsOf(text).flatMap((word) => termsOf(word.text).slice(0, 1)).map((term) => [term, this.#rarityOf(term)]))
  );

  /** An error's symptoms, less those that a passing run has printed too, such as the errors that a test provokes. */
  causeOf = remembering((error: Message): Symptom[] => symptomsOf(error).filter(({ key }) => !this.#isHarmless(key)));

  causeTermsOf = remembering((error: Message): Terms =>
    this.termsOf(this.causeOf(error).map(({ key }) => key).join("\n"))
  );

  keyTermsOf = remembering((error: Message): Terms => this.termsOf(this.causeOf(error)[0]?.key ?? ""));

  postingsOf = remembering((term: string): Postings => this.corpus.segments.postings(term));

  #rarityOf = remembering((term: string): number =>
    Math.log(1 + (this.corpus.passageCount + PRIOR_PASSAGES) / (1 + this.corpus.segments.frequency(term)))
  );

  /** Whether a run that went well has printed this line too. */
  #isHarmless = remembering((key: string): boolean => {
    const { corpus } = this;
    const passages = passagesInAll(rarest(this.termsOf(key), TERMS_LOOKED_UP).map(this.postingsOf))
      .filter((at) => this.isEligible(corpus.unitOf(at).transcript.session));
    const lastOfKind = (kind: string): number[] =>
      passages.filter((at) => KINDS[corpus.columns.tag[at]] === kind).slice(-RESULTS_READ);
    // A run whose tests all pass is stored as an error if it logs one.
    return ["output", "error"].flatMap(lastOfKind).some((at) => this.#linesOfPassingRun(at).has(key));
  });

  /** The keys of the lines in a result, if it is that of a command that went well. */
  #linesOfPassingRun = remembering((passage: number): Set<string> => {
    const { call, error: result } = this.at(passage);
    if (!call || !acts(call)) return new Set();
    const step = stepOf(call, result);
    // After the tests have passed, the last line may be a later program's complaint.
    const text = checkOf(step)?.outcome === "passed" ? result.text.replace(/\n.*$/, "") : "";
    return keysIn(step.outcome === "passed" ? result.text : text);
  });
}
