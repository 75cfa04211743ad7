import {
  absentFrom,
  acts,
  callOf,
  commandOf,
  countsOnlyPasses,
  hidesExitCode,
  KINDS,
  type Message,
  type Symptom,
  symptomsOf,
} from "../conversation/mod.ts";
import { passagesInAll, type Postings, termsOf, wordsOf } from "../index/mod.ts";
import type { Corpus, Place, Session, View } from "../snapshot/mod.ts";

/** A line is looked for by so many of its rarest terms, in so many results of each kind. */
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

/** From 0 to 1: the cosine of two sets of terms, in which rare ones count most. */
export function similarity(a: Terms, b: Terms): number {
  let [shared, first, second] = [0, 0, 0];
  for (const [term, rarity] of a) {
    first += rarity ** 2;
    if (b.has(term)) shared += rarity ** 2;
  }
  for (const rarity of b.values()) second += rarity ** 2;
  return shared && shared / Math.sqrt(first * second);
}

export function rarest(terms: Terms, most: number): string[] {
  return [...terms].sort((a, b) => b[1] - a[1]).slice(0, most).map(([term]) => term);
}

export function remembering<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key)!;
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
    return { session: transcript.session, place, error: thread.at(position), call: callOf(thread, position) };
  });

  termsOf = remembering((text: string): Terms =>
    new Map(wordsOf(text).flatMap((word) => termsOf(word.text).slice(0, 1)).map((term) => [term, this.#rarityOf(term)]))
  );

  /** An error's symptoms, less those that a passing run has printed too, such as the errors that a test provokes. */
  causeOf = remembering((error: Message): Symptom[] =>
    symptomsOf(error.text).filter(({ key }) => !this.#isHarmless(key))
  );

  causeTermsOf = remembering((error: Message): Terms =>
    this.termsOf(this.causeOf(error).map(({ key }) => key).join("\n"))
  );

  keyTermsOf(error: Message): Terms {
    return this.termsOf(this.causeOf(error)[0]?.key ?? "");
  }

  postingsOf = remembering((term: string): Postings => this.corpus.segments.postings(term));

  #rarityOf = remembering((term: string): number =>
    Math.log(1 + (this.corpus.passageCount + PRIOR_PASSAGES) / (1 + this.corpus.segments.frequency(term)))
  );

  #isHarmless = remembering((key: string): boolean => {
    const { corpus } = this;
    const passages = passagesInAll(
      rarest(this.termsOf(key), TERMS_LOOKED_UP).map(this.postingsOf),
    )
      .filter((at) => this.isEligible(corpus.unitOf(at).transcript.session));
    // A run whose tests all pass is stored as an error if it logs one.
    return ["output", "error"].flatMap((kind) =>
      passages.filter((at) => KINDS[corpus.columns.tag[at]] === kind).slice(-RESULTS_READ)
    )
      .some((passage) => {
        const { call, error: { kind, text } } = this.at(passage);
        if (!call || !acts(call)) return false;
        if (kind === "output" && !hidesExitCode(commandOf(call))) return absentFrom(text, [key]).length === 0;
        // After the tests have passed, the last line may be a later program's complaint.
        return countsOnlyPasses(text) && absentFrom(text.replace(/\n.*$/, ""), [key]).length === 0;
      });
  });
}
