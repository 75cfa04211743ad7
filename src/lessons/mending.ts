// How one session got past a failure, and whether that bears on another failure.

import { lastName } from "../base/mod.ts";
import {
  actingPrograms,
  alterationOf,
  blamedParts,
  changesOf,
  commandOf,
  keyLinesOf,
  type Message,
  onlyLooks,
  partsOf,
  programsOf,
  recoveryOf,
} from "../conversation/mod.ts";
import type { Failure, FailureReader, PastFailure } from "./failures.ts";

/** A word this rare (one passage in 90) ties a change to an error, as `prettier` does. */
const TELLING_RARITY = 4.5;

export interface Mending {
  failure: PastFailure;
  changes: Message[];
  confirmation: Message;
}

export function mendingOf({ view }: FailureReader, failure: PastFailure): Mending | undefined {
  const thread = view.reader.record(failure.place.transcript);
  const recovery = recoveryOf(thread, failure.place.position);
  return recovery &&
    { failure, changes: recovery.changes.map((at) => thread.at(at)), confirmation: thread.at(recovery.confirmation) };
}

/** The names of the files that a step edits, or what it runs, less options and paths: `npm run build`. */
function meansOf(step: Message): string[] {
  if (step.kind !== "command") return step.edited?.map(lastName) ?? step.tools ?? [];
  return actingPrograms(programsOf(step)).map(({ words }) =>
    words.filter((word, at) => at === 0 || /^\p{L}[\w:-]*$/u.test(word)).slice(0, 3).join(" ")
  );
}

/** A mending in short, by which sessions vote: `npm ci`, `db.ts` or `python → python3`. Empty if the error went by itself. */
export function ballotOf({ failure: { call, error }, changes, confirmation }: Mending): string[] {
  if (changes.length > 0) return [...new Set(changes.flatMap(meansOf))];
  const { dropped, added } = alterationOf(call!, confirmation);
  // The first difference, such as an added `cd`, says what was done. The others tend to be that day's paths.
  const [blamed] = blamedParts(call!, error, confirmation);
  return blamed ? [blamed] : dropped.length + added.length > 0 ? [`${dropped[0] ?? ""} → ${added[0] ?? ""}`] : [];
}

/**
 * Whether both errors name what was done: a rare word of a change, as "cannot find sharp" does for `npm install sharp`,
 * or the argument that was dropped.
 */
export function namesCause(reader: FailureReader, mending: Mending, present: Failure): boolean {
  const { failure, changes, confirmation } = mending;
  const { call } = failure;
  if (changes.length === 0) {
    // A program puts its own name in each of its errors, so that word tells nothing.
    const isArgument = (part: string): boolean => part !== partsOf(call!)[0];
    return [failure, present].every(({ error }) => blamedParts(call!, error, confirmation).some(isArgument));
  }
  const texts = changes.map((step) => step.edited ? changesOf(step).map(({ added }) => added).join() : commandOf(step));
  const [changed, earlier] = [reader.termsOf(texts.join("\n").slice(0, 2_000)), reader.causeTermsOf(failure.error)];
  const called = reader.termsOf(call ? commandOf(call) : "");
  return [...reader.causeTermsOf(present.error)].some(([term, rarity]) =>
    rarity >= TELLING_RARITY && changed.has(term) && earlier.has(term) && !called.has(term)
  );
}

/** Whether the present call can be altered as the earlier one was. */
function canBeAltered(present: Message, failed: Message, error: Message, passed: Message): boolean {
  const { dropped, added } = alterationOf(failed, passed);
  const parts = partsOf(present);
  const shareOf = (some: string[]): number => some.filter((part) => parts.includes(part)).length / some.length;
  // That `a/old.md` turned out to be `a/new.md` says nothing of another missing file.
  if (failed.read && !parts.includes(partsOf(failed).at(-1)!)) return false;
  const words = dropped.filter((part) => /[\p{L}\d]/u.test(part));
  if (words.length > 0) {
    // A command that exits with 1 and complains of nothing gives no reason to drop anything.
    if (failed.kind === "command" && keyLinesOf(error.text).length === 0 && !/^usage: /im.test(error.text)) {
      return false;
    }
    const blamed = blamedParts(failed, error, passed);
    return blamed.length > 0 ? shareOf(blamed) === 1 : shareOf(words) > 2 / 3;
  }
  // If the earlier call only gained something, today's must run the same program and lack it.
  const programs = meansOf(present).map((means) => means.split(" ")[0]);
  return shareOf(added) < 1 &&
    (programs.length === 0 || meansOf(failed).some((means) => programs.includes(means.split(" ")[0])));
}

/** Whether a mending is of use for a like failure, and not only for the files and arguments of its own day. */
export function carriesOver(reader: FailureReader, mending: Mending, present: Failure): boolean {
  const { failure: { call, error }, changes, confirmation } = mending;
  if (changes.length === 0) return present.call !== undefined && canBeAltered(present.call, call!, error, confirmation);
  // `git status` often runs again by chance, so its passing proves no fix.
  if (call && onlyLooks(call) && (call.read || !namesCause(reader, mending, present))) return false;
  // If the old error was in cart.go and today's is in pay.go, the old edit to cart.go is of no use.
  const blames = ({ text }: Message, name: string): boolean => text.split(/[^\p{L}\d_.-]+/u).includes(name);
  const blamed = changes.filter(({ edited }) => edited).flatMap(meansOf).filter((name) => blames(error, name));
  return blamed.length === 0 || blamed.some((name) => blames(present.error, name));
}
