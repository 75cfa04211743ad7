import { remembering } from "../base/mod.ts";
import { acts, checkOf, keysIn, KINDS, stepEndingAt, stepOf, symptomsOf } from "../conversation/mod.ts";
import type { Message, Symptom, Thread } from "../conversation/mod.ts";
import { passagesInAll, termsOf, wordsOf } from "../index/mod.ts";
import { newestPassageFirst, passagesWith } from "../snapshot/mod.ts";
import type { Corpus, Place, Session, Transcript, View } from "../snapshot/mod.ts";

/** To tell whether passing runs print a line too, its 5 rarest terms are looked up, and 6 results of each kind read. */
const TERMS_LOOKED_UP = 5, RESULTS_READ = 6;
/** Added to a history's size, since a small one cannot tell which words are common. */
const PRIOR_PASSAGES = 1_000;
/** Of the failures with one symptom, the newest so many are read, and of each so many symptoms. */
const MAX_READ = 60, MAX_SYMPTOMS = 5;

/** An error, and the call that it answers. There is none if the user pasted it. */
export interface Failure {
  call: Message | undefined;
  error: Message;
  /** Where the call ran. */
  folder?: string;
}

export interface PastFailure extends Failure {
  session: Session;
  place: Place;
}

/** Reads a history's failures for one call, and tells from the history which of their lines matter. */
export class FailureReader {
  /** `isEligible` lets a replay hide later sessions. */
  constructor(readonly view: View, readonly corpus: Corpus, readonly isEligible = (_: Session): boolean => true) {}

  /** Failures are read by symptom and not by session, so their threads are all kept open. */
  threadOf = remembering((transcript: Transcript): Thread => this.view.reader.record(transcript));

  /** The message of a passage, with its call. */
  at = remembering((passage: number): PastFailure => {
    const place = this.corpus.placeOf(passage);
    const { transcript, transcript: { session }, position } = place;
    const thread = this.threadOf(transcript);
    const call = stepEndingAt(thread, position)?.call;
    return { session, folder: session.cwd, place, error: thread.at(position), call };
  });

  /** The failures that have a symptom with this term of the index, the newest first. */
  failuresWith(term: string, passes = (_passage: number): boolean => true): PastFailure[] {
    const { corpus } = this;
    const counts = (at: number): boolean => passes(at) && this.isEligible(corpus.unitOf(at).transcript.session);
    // A program's prompt only quotes the errors of other sessions, and a failed edit is wrong in its own text.
    return passagesWith(corpus, term).filter(counts).sort(newestPassageFirst(corpus)).slice(0, MAX_READ).map(this.at)
      .filter(({ call, error, session }) =>
        call
          ? call.kind !== "edit" && stepOf(call, error).outcome === "failed"
          : error.kind === "prompt" && !session.isProgram
      );
  }

  /** A text's terms, each with the share of the history's passages that have it, the rarest first. */
  termsOf = remembering((text: string): [term: string, share: number][] => {
    const { segments, passageCount } = this.corpus;
    const terms = new Set(wordsOf(text).flatMap((word) => termsOf(word.text).slice(0, 1)));
    const shareOf = (term: string): number => segments.frequency(term) / (passageCount + PRIOR_PASSAGES);
    return [...terms].map((term): [string, number] => [term, shareOf(term)]).sort((a, b) => a[1] - b[1]);
  });

  /** An error's symptoms, less those that a passing run has printed too, such as the errors that a test provokes. */
  causeOf = remembering((error: Message): Symptom[] =>
    symptomsOf(error).slice(0, MAX_SYMPTOMS).filter(({ key }) => !this.#isHarmless(key))
  );

  /** Whether a run that went well has printed this line too. */
  #isHarmless = remembering((key: string): boolean => {
    const { corpus } = this;
    const postings = this.termsOf(key).slice(0, TERMS_LOOKED_UP).map(([term]) => corpus.segments.postings(term));
    const passages = passagesInAll(postings).filter((at) => this.isEligible(corpus.unitOf(at).transcript.session));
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
