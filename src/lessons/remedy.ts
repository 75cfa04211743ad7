// Which of the things that once mended an error can be trusted to mend it again. The evidence is the history's own.

import { bypassesSafeguard, isRefusal, type Message } from "../conversation/mod.ts";
import { type Failure, type FailureReader, similarity } from "./failures.ts";
import { carriesOver, gistOf, type Mending, namesCause } from "./mending.ts";

/** Errors this similar may have one cause. Below `SAME`, that takes more evidence. */
const ALIKE = 0.7, SAME = 0.85;
/** Of more changes, there is no telling which one helped. */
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

/** Whether a mending is for this failure. If the errors are only alike, it must name their cause. */
export function applies(reader: FailureReader, mending: Mending, present: Failure): boolean {
  return carriesOver(reader, mending, present) &&
    (likeness(reader, present, mending.failure) >= SAME || namesCause(reader, mending, present));
}

/**
 * The remedy for a failure, given how others were mended, the likeliest first. The sessions vote: a remedy needs more
 * of them than saw the error go by itself, and over half of all that got past it, or a third if it names the cause.
 * A failed edit has none, since it is wrong in its own text.
 */
export function remedyFor(reader: FailureReader, present: Failure, mendings: Mending[]): Remedy | undefined {
  if (isRefusal(present.error.text) || present.call?.kind === "edit") return undefined;
  const votes = mendings.filter(({ failure }) => isAlike(reader, present, failure))
    .map((mending) => ({ ...mending, gist: gistOf(mending) }))
    // How another call was altered says nothing of this one, and neither does what became of another file.
    .filter((vote) =>
      (vote.failure.call?.read
        ? vote.failure.call.text === present.call?.text
        : vote.gist.length === 0 || vote.changes.length > 0) ||
      carriesOver(reader, vote, present)
    );
  const count = (some: Mending[]): number => new Set(some.map(({ failure }) => failure.session)).size;
  const byItself = count(votes.filter(({ gist }) => gist.length === 0));
  return votes.filter(({ gist, changes }) => gist.length > 0 && changes.length <= MAX_CHANGES)
    .map((vote) => {
      const agrees = ({ gist }: typeof vote): boolean =>
        2 * vote.gist.filter((one) => gist.includes(one)).length >= vote.gist.length;
      return { ...vote, agreeing: count(votes.filter(agrees)) };
    })
    .sort((a, b) => b.agreeing - a.agreeing || a.changes.length - b.changes.length)
    .find((remedy) =>
      remedy.agreeing > byItself && remedy.agreeing * (namesCause(reader, remedy, present) ? 3 : 2) > count(votes) &&
      applies(reader, remedy, present) && ![...remedy.changes, remedy.confirmation].some(bypassesSafeguard)
    );
}
