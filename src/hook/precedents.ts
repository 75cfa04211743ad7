import { commandOf, KINDS, stepOf } from "../conversation/mod.ts";
import { firstFrom } from "../index/mod.ts";
import { type Failure, type FailureReader, type PastFailure, rarest, type Terms } from "../lessons/mod.ts";

/** Claude Code waits, so only so many terms are looked up, and so many stored errors read. */
const MAX_TERMS = 16;
const MAX_READ = 30;
/**
 * A stored error scores up to 1 for the terms of today's symptoms that it has, and up to 1 for those of the key line.
 * Rare terms count most. Below this score it is not read.
 */
const MIN_SHARE = 0.6;
/** A call mostly stands within this many passages before its result. */
const CALL_DISTANCE = 3;

/** The stored failures that share most with this one, first in their error and then in their call. */
export function failuresLike(reader: FailureReader, failure: Failure): PastFailure[] {
  const { corpus } = reader;
  const { tag, time } = corpus.columns;
  const sharesOf = (terms: Terms): [string, number][] => {
    const chosen = rarest(terms, MAX_TERMS);
    const total = chosen.reduce((sum, term) => sum + terms.get(term)!, 0);
    return chosen.map((term) => [term, terms.get(term)! / total]);
  };
  const scores = new Map<number, number>();
  const errorTerms = [reader.causeTermsOf(failure.error), reader.keyTermsOf(failure.error)];
  for (const [term, share] of errorTerms.flatMap(sharesOf)) {
    const { passages, length } = reader.postingsOf(term);
    for (const passage of passages.subarray(0, length)) {
      const kind = KINDS[tag[passage]];
      if (kind === "error" || kind === "prompt") scores.set(passage, (scores.get(passage) ?? 0) + share);
    }
  }
  const found = [...scores.keys()].filter((passage) => {
    if (scores.get(passage)! < MIN_SHARE) return false;
    const { session } = corpus.unitOf(passage).transcript;
    // A program's prompt only quotes the errors of other sessions.
    return reader.isEligible(session) && !(session.isProgram && KINDS[tag[passage]] === "prompt");
  });
  for (const [term, share] of sharesOf(reader.termsOf(failure.call ? commandOf(failure.call) : ""))) {
    const postings = reader.postingsOf(term);
    for (const passage of found) {
      const isInCall = firstFrom(postings, passage - CALL_DISTANCE) < firstFrom(postings, passage);
      if (isInCall) scores.set(passage, scores.get(passage)! + share);
    }
  }
  return found.sort((a, b) => scores.get(b)! - scores.get(a)! || time[b] - time[a]).slice(0, MAX_READ)
    .map((passage) => reader.at(passage)).filter(({ call, error }) =>
      call ? stepOf(call, error).outcome === "failed" : error.kind === "prompt"
    );
}
