// Which of the things that once mended an error can be trusted to mend it again. The evidence is the history's own.

import {
  alterationOf,
  bypassesSafeguard,
  changesOf,
  commandOf,
  isRefusal,
  keyLinesOf,
  type Message,
  onlyLooks,
  onlyViews,
  partsOf,
  programsIn,
  recoveryOf,
} from "../conversation/mod.ts";
import { type Failure, type FailureReader, type PastFailure, similarity } from "./failures.ts";

/** Errors this similar may have one cause. Below `SAME`, a remedy has to name that cause. */
const ALIKE = 0.7, SAME = 0.85;
/** A word this rare (one passage in 90) ties a change to an error, as `prettier` does. */
const TELLING_RARITY = 4.5;
/** Of more changes, there is no telling which one helped. */
const MAX_CHANGES = 2;

/** How one session got past a failure. */
export interface Mending {
  failure: PastFailure;
  changes: Message[];
  confirmation: Message;
}

export interface Remedy extends Mending {
  /** How many sessions did the same. */
  agreeing: number;
}

function fileName(path: string): string {
  return path.split(/[\\/]/).at(-1)!;
}

export function mendingOf({ view }: FailureReader, failure: PastFailure): Mending | undefined {
  const thread = view.reader.record(failure.place.transcript);
  const recovery = recoveryOf(thread, failure.place.position);
  return recovery &&
    { failure, changes: recovery.changes.map((at) => thread.at(at)), confirmation: thread.at(recovery.confirmation) };
}

/** The files that a step edits, or the programs that it runs, each with its first argument: `npm install`. */
function meansOf(step: Message): string[] {
  if (step.kind !== "command") return step.edited?.map(fileName) ?? step.tools ?? [];
  return programsIn(commandOf(step)).filter((run) => !onlyViews(run)).map((run) => run.split(/\s+/, 2).join(" "));
}

/** What two mendings share if they agree. It is empty if the error went by itself. */
function gistOf({ failure: { call }, changes, confirmation }: Mending): string[] {
  if (changes.length > 0) return [...new Set(changes.flatMap(meansOf))];
  const { dropped, added } = alterationOf(call!, confirmation);
  return [...dropped.map((part) => `-${part}`), ...added.map((part) => `+${part}`)];
}

/** From 0 to 1. Shells aside, only the errors of one tool are compared. */
function likeness(reader: FailureReader, a: Failure, b: Failure): number {
  const toolOf = (call: Message): string | undefined => call.kind === "command" ? "shell" : call.tools?.[0];
  if (a.call && b.call && toolOf(a.call) !== toolOf(b.call)) return 0;
  const [first, second] = [a, b].map(({ error }) => reader.termsOf(reader.causeOf(error)[0]?.key ?? ""));
  // One cause may fail other tests on another day, so a like key line counts for something.
  return Math.max(
    similarity(reader.causeTermsOf(a.error), reader.causeTermsOf(b.error)),
    Math.min(similarity(first, second), ALIKE),
  );
}

export function isAlike(reader: FailureReader, a: Failure, b: Failure): boolean {
  return likeness(reader, a, b) >= ALIKE;
}

/** Whether a change has a rare word of both errors, as `npm install sharp` has after "cannot find sharp". */
function namesCause(reader: FailureReader, { failure, changes }: Mending, present: Failure): boolean {
  const texts = changes.map((step) => step.edited ? changesOf(step).map(({ added }) => added).join() : commandOf(step));
  const [changed, earlier] = [reader.termsOf(texts.join("\n").slice(0, 2_000)), reader.causeTermsOf(failure.error)];
  const called = reader.termsOf(failure.call ? commandOf(failure.call) : "");
  return [...reader.causeTermsOf(present.error)].some(([term, rarity]) =>
    rarity >= TELLING_RARITY && changed.has(term) && earlier.has(term) && !called.has(term)
  );
}

/**
 * Whether a call can be altered as the earlier one was. What was dropped then must stand in it: after `Read a/old.md`
 * became `Read a/new.md`, another missing file gets no hint. What was only added must be lacking, in a like call.
 */
function canBeAltered(present: Message, failed: Message, error: Message, passed: Message): boolean {
  const { dropped, added } = alterationOf(failed, passed);
  const parts = partsOf(present);
  const shareOf = (some: string[]): number => some.filter((part) => parts.includes(part)).length / some.length;
  const words = dropped.filter((part) => /[\p{L}\d]/u.test(part));
  const blamed = words.filter((part) => part.length > 2 && error.text.includes(part));
  if (words.length > 0) {
    // A command that exits with 1 and complains of nothing gives no reason to drop anything.
    if (failed.kind === "command" && keyLinesOf(error.text).length === 0) return false;
    return blamed.length > 0 ? shareOf(blamed) === 1 && shareOf(words) >= 1 / 2 : shareOf(words) > 2 / 3;
  }
  if (added.length > 0 && shareOf(added) === 1) return false;
  if (onlyLooks(failed)) return parts.includes(partsOf(failed).at(-1)!);
  const programs = meansOf(present).map((means) => means.split(" ")[0]);
  return programs.length === 0 || meansOf(failed).some((means) => programs.includes(means.split(" ")[0]));
}

/** Whether a mending is about the present failure, and not only about the files and arguments of its own day. */
export function applies(reader: FailureReader, mending: Mending, present: Failure): boolean {
  const { failure: { call, error }, changes, confirmation } = mending;
  const isNamed = (): boolean => namesCause(reader, mending, present);
  if (likeness(reader, present, mending.failure) < SAME && !isNamed()) return false;
  if (changes.length === 0) return present.call !== undefined && canBeAltered(present.call, call!, error, confirmation);
  // `git status` often runs again by chance, so its passing proves no fix.
  if (call && onlyLooks(call) && (call.read || !isNamed())) return false;
  // If the old error was in cart.go and today's is in pay.go, the old edit to cart.go is of no use.
  const blames = ({ text }: Message, name: string): boolean => text.split(/[^\p{L}\d_.-]+/u).includes(name);
  const blamed = changes.flatMap(({ edited }) => edited ?? []).map(fileName).filter((name) => blames(error, name));
  return blamed.length === 0 || blamed.some((name) => blames(present.error, name));
}

/**
 * The remedy for a failure, given how others were mended, the likeliest first. The sessions vote: a remedy needs more
 * of them than saw the error go by itself, and more than half of all that got past it, or a third if it names the cause.
 * A failed edit has none, since it is wrong in its own text.
 */
export function remedyFor(reader: FailureReader, present: Failure, mendings: Mending[]): Remedy | undefined {
  if (isRefusal(present.error.text) || present.call?.kind === "edit") return undefined;
  const votes = mendings.filter(({ failure }) => isAlike(reader, present, failure))
    .map((mending) => ({ mending, gist: gistOf(mending), isApt: applies(reader, mending, present) }))
    // How another call was altered says nothing of this one, and neither does what became of another file.
    .filter(({ mending: { failure: { call }, changes }, gist, isApt }) =>
      isApt || (call?.read ? call.text === present.call?.text : gist.length === 0 || changes.length > 0)
    );
  const count = (some: typeof votes): number => new Set(some.map(({ mending }) => mending.failure.session)).size;
  const byItself = count(votes.filter(({ gist }) => gist.length === 0));
  const remedies = votes.flatMap(({ mending, gist, isApt }): Remedy[] => {
    const { changes, confirmation } = mending;
    if (!isApt || gist.length === 0 || changes.length > MAX_CHANGES) return [];
    if ([...changes, confirmation].some(bypassesSafeguard)) return [];
    const agreeing = count(
      votes.filter((vote) => 2 * gist.filter((one) => vote.gist.includes(one)).length >= gist.length),
    );
    const isCarried = agreeing * (namesCause(reader, mending, present) ? 3 : 2) > count(votes);
    return isCarried && agreeing > byItself ? [{ ...mending, agreeing }] : [];
  });
  return remedies.sort((a, b) => b.agreeing - a.agreeing || a.changes.length - b.changes.length)[0];
}
