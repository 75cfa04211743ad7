// Which of the things that once mended an error can be trusted to mend it again. The evidence is the history's own.

import { bypassesSafeguard, isRefusal, type Message, namesFailedTest } from "../conversation/mod.ts";
import { type Failure, type FailureReader, similarity } from "./failures.ts";
import { ballotOf, carriesOver, type Mending, namesCause } from "./mending.ts";

/** Errors this similar may have one cause. Below `SAME`, that takes more evidence. */
const ALIKE = 0.7, SAME = 0.85;
/** After more changes than this, there is no telling which one helped. */
const MAX_CHANGES = 2;

export interface Remedy extends Mending {
  /** How many sessions did the same. */
  agreeing: number;
}

/** From 0 to 1. Shells aside, only the errors of one tool are compared. */
function likeness(reader: FailureReader, a: Failure, b: Failure): number {
  const toolOf = (call: Message): string | undefined => call.kind === "command" ? "shell" : call.tools?.[0];
  if (a.call && b.call && toolOf(a.call) !== toolOf(b.call)) return 0;
  // One cause may fail other tests on another day, so like key lines are enough for `ALIKE`.
  const ofKeyLines = similarity(reader.keyTermsOf(a.error), reader.keyTermsOf(b.error));
  return Math.max(similarity(reader.causeTermsOf(a.error), reader.causeTermsOf(b.error)), Math.min(ofKeyLines, ALIKE));
}

export function isAlike(reader: FailureReader, a: Failure, b: Failure): boolean {
  return likeness(reader, a, b) >= ALIKE;
}

/** Whether a mending could be a remedy at all. A failed edit has none, since it is wrong in its own text. */
export function isOfferable(mending: Mending): boolean {
  const { failure: { call, error }, changes, confirmation } = mending;
  return call?.kind !== "edit" && changes.length <= MAX_CHANGES && ballotOf(mending).length > 0 &&
    !isRefusal(error.text) && ![...changes, confirmation].some(bypassesSafeguard);
}

/** Whether a mending is for this failure. If the errors are only alike, it must name their cause. */
export function applies(reader: FailureReader, mending: Mending, present: Failure): boolean {
  return carriesOver(reader, mending, present) &&
    (likeness(reader, present, mending.failure) >= SAME || namesCause(reader, mending, present));
}

/**
 * Whether a mending of a like error counts in the vote. An altered call does only if today's could be altered the same
 * way, and a failed read only if it was of the same file.
 */
function hasVote(reader: FailureReader, mending: Mending, present: Failure): boolean {
  const { failure: { call }, changes } = mending;
  if (!isAlike(reader, present, mending.failure)) return false;
  const isRelevant = call?.read
    ? call.text === present.call?.text
    : changes.length > 0 || ballotOf(mending).length === 0;
  return isRelevant || carriesOver(reader, mending, present);
}

/**
 * The remedy for a failure, given how others were mended, the likeliest first. The sessions vote: a remedy needs more
 * of them than saw the error go by itself, and over half of all that got past it, or a third if it names the cause.
 * If three sessions ran `npm ci`, one edited a file and one just tried again, `npm ci` wins with three of five.
 */
export function remedyFor(reader: FailureReader, present: Failure, mendings: Mending[]): Remedy | undefined {
  if (isRefusal(present.error.text)) return undefined;
  const votes = mendings.filter((mending) => hasVote(reader, mending, present))
    .map((mending) => ({ ...mending, gist: ballotOf(mending) }));
  const sessionsWhere = (holds: (gist: string[]) => boolean): number =>
    new Set(votes.filter(({ gist }) => holds(gist)).map(({ failure }) => failure.session)).size;
  const [voters, byItself] = [sessionsWhere(() => true), sessionsWhere((gist) => gist.length === 0)];
  // A test that fails again mostly does so for a new reason, so one session's changes say nothing of it.
  const namesOnlyTest = namesFailedTest(reader.causeOf(present.error)[0]?.text ?? "");
  const isCarried = (remedy: Remedy): boolean =>
    remedy.agreeing > Math.max(byItself, namesOnlyTest && remedy.changes.length > 0 ? 1 : 0) &&
    remedy.agreeing > voters / (namesCause(reader, remedy, present) ? 3 : 2);
  return votes.filter(isOfferable)
    .map(({ gist, ...mending }) => ({
      ...mending,
      agreeing: sessionsWhere((other) => gist.filter((one) => other.includes(one)).length >= gist.length / 2),
    }))
    .sort((a, b) => b.agreeing - a.agreeing || a.changes.length - b.changes.length)
    .find((remedy) => isCarried(remedy) && applies(reader, remedy, present));
}
