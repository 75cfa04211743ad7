// Which of the things that once mended an error can be trusted to mend it again. The evidence is the history's own.

import { groupBy, isWithin, lastName, oneLine, overlap } from "../base/mod.ts";
import {
  actingPrograms,
  bypassesSafeguard,
  changesOf,
  commandOf,
  corrected,
  type Correction,
  isRefusal,
  keyLinesOf,
  type Message,
  namesFailedTest,
  onlyLooks,
  type Program,
  programsOf,
  recoveryOf,
  repositoryOf,
  type Role,
} from "../conversation/mod.ts";
import { type Failure, FailureReader, type PastFailure } from "./failures.ts";

/** After more changes than this, there is no telling which one helped. */
const MAX_CHANGES = 2;
/** How many of two errors' symptoms must be the same for a command, and for an edit, to be offered. */
const SAME = { command: 0.5, edit: 0.7 };
/** A word that no greater share of all passages has ties a change to an error, as `sharp` does. */
const TELLING_SHARE = 0.01;
/** Only these are run on the word of an old session. They leave nothing that cannot be made again. */
const HARMLESS: (Role | undefined)[] = ["install", "format", "generate", "build"];

/** How one session got past a failure: by steps, by a corrected call, or by nothing but trying again. */
export interface Mending {
  failure: PastFailure;
  steps: Message[];
  correction?: Correction;
  /** The same in short, by which sessions vote: `npm ci`, `db.ts` or `python → python3`. */
  ballot: string;
}

export interface Remedy extends Mending {
  /** How many sessions did the same. */
  agreeing: number;
}

export function mendingOf({ threadOf }: FailureReader, failure: PastFailure): Mending | undefined {
  const thread = threadOf(failure.place.transcript);
  const { changes, correction } = recoveryOf(thread, failure.place.position) ?? {};
  const steps = changes?.map((at) => thread.at(at));
  const means = steps?.flatMap((step) => step.edited?.map(lastName) ?? commandsIn(step));
  const ballot = correction ? `${correction.from.join(" ")} → ${correction.to}` : [...new Set(means)].join();
  return steps && { failure, steps, correction, ballot };
}

/** What a step runs, less the files of its own day: `npx prettier --write …`. */
function commandsIn(step: Message): string[] {
  const isFile = (word: string, at: number): boolean => at > 0 && /^[^-@].*(?:[\\/]|\.[a-z]+["']?$)/.test(word);
  return actingPrograms(programsOf(step)).map(({ typed, role }) =>
    typed.map((word, at) => role === "format" && isFile(word, at) ? "…" : word).join(" ").replace(/…(?: …)+/, "…")
  );
}

/** A step in words: `ran npm ci`, or `changed test/db.ts: 127.0.0.1 [replaced:] localhost`. */
export function stepText(step: Message): [verb: "ran" | "changed", text: string] {
  const edits = changesOf(step).map(({ path, added, removed }) =>
    `${path.split(/[\\/]/).slice(-2).join("/")}: ${added}${removed && ` [replaced:] ${removed}`}`
  );
  return step.kind === "edit" ? ["changed", oneLine(edits.join(" "))] : ["ran", oneLine(commandsIn(step).join(" && "))];
}

function isHarmless(step: Message): boolean {
  const isKnown = ({ role, isWrapped, writes, typed }: Program): boolean =>
    HARMLESS.includes(role) && !isWrapped && writes.length === 0 &&
    !typed.some((word) => /^sudo$|[$`]|:\/\//.test(word));
  return !bypassesSafeguard(step) && (step.kind === "edit" || actingPrograms(programsOf(step)).every(isKnown));
}

/** Whether a rare word of the steps stands in both errors, as "cannot find sharp" has one of `npm install sharp`. */
function namesCause(reader: FailureReader, { failure, steps, correction }: Mending, present: Failure): boolean {
  const termsIn = (text: string): string[] => reader.termsOf(text.slice(0, 2_000)).map(([term]) => term);
  const causeIn = ({ error }: Failure): string => reader.causeOf(error).map(({ key }) => key).join("\n");
  const [earlier, now] = [failure, present].map(causeIn).map(termsIn);
  const called = termsIn(failure.call ? commandOf(failure.call) : "");
  const done = steps.map((step) => step.edited ? changesOf(step).map(({ added }) => added).join() : commandOf(step));
  return correction?.isBlamed ??
    reader.termsOf(done.join("\n").slice(0, 2_000)).some(([term, share]) =>
      share < TELLING_SHARE && earlier.includes(term) && now.includes(term) && !called.includes(term)
    );
}

/** Today's call with a mending's correction, if that has a place in it and leads nowhere else. */
export function correctedCall({ failure, correction }: Mending, { call, error, folder }: Failure): string | undefined {
  if (!correction || !call || call.cut) return undefined;
  const programOf = (one: Message): string | undefined => actingPrograms(programsOf(one)).at(-1)?.form.split(" ")[0];
  // A command that exits with 1 and complains of nothing gives no reason to change a word.
  const hasReason = call.kind !== "command" || keyLinesOf(error.text).length > 0;
  if (!correction.isBlamed && !(hasReason && programOf(call) === programOf(failure.call!))) return undefined;
  const isOwn = failure.folder === folder;
  const paths = correction.to.match(/(?<![^\s"'=])(?:[\\/~]|\.\.|[a-z]:[\\/])[^\s"']*/gi) ?? [];
  if (!paths.every((path) => folder && isWithin(path, folder) || isOwn && correction.from.length > 0)) return undefined;
  const text = corrected(commandOf(call), correction);
  return text && bypassesSafeguard({ ...call, text, spans: undefined }) ? undefined : text;
}

/** Whether a mending is for this failure, and not only for the files and arguments of its own day. */
export function applies(reader: FailureReader, mending: Mending, present: Failure): boolean {
  const { failure: { call, error, session }, steps, correction } = mending;
  if (correction) return correctedCall(mending, present) !== undefined;
  if (steps.length === 0 || steps.length > MAX_CHANGES || !steps.every(isHarmless)) return false;
  const edited = steps.flatMap((step) => step.edited ?? []).map(lastName);
  // If the old error was in cart.go and today's is in pay.go, the old edit to cart.go is of no use.
  const blames = ({ text }: Message): boolean => text.split(/[^\p{L}\d_.-]+/u).some((word) => edited.includes(word));
  const isElsewhere = present.folder &&
    !session.folders.some((own) => overlap(repositoryOf(own), repositoryOf(present.folder!)));
  if (edited.length > 0 && (isElsewhere || (blames(error) && !blames(present.error)))) return false;
  const [earlier, now] = [error, present.error].map((one) => reader.causeOf(one).map(({ key }) => key));
  const share = now.filter((key) => earlier.includes(key)).length / Math.max(now.length, earlier.length);
  // `git status` often runs again by chance, so its passing proves no fix.
  return namesCause(reader, mending, present) ||
    (!(call && onlyLooks(call)) && share >= SAME[edited.length > 0 ? "edit" : "command"]);
}

/**
 * The remedy for a failure, given how others with its symptom were mended. The sessions vote: a remedy needs more of
 * them than saw the error go by itself, and over half of all that got past it, or a third if it names the cause.
 * If three sessions ran `npm ci`, one edited a file and one just tried again, `npm ci` wins with three of five.
 */
export function remedyFor(reader: FailureReader, present: Failure, mendings: Mending[]): Remedy | undefined {
  if (isRefusal(present.error.text)) return undefined;
  const toolOf = (call?: Message): unknown => !call || call.kind === "command" || call.tools?.[0];
  const votes = mendings.filter((it) =>
    toolOf(it.failure.call) === toolOf(present.call) && (!it.correction || applies(reader, it, present))
  );
  const sessionsOf = (some: Mending[]): number => new Set(some.map(({ failure }) => failure.session)).size;
  const byBallot = groupBy(votes, ({ ballot }) => ballot);
  // A test that fails again mostly does so for a new reason, so one session's changes say nothing of it.
  const isOfTest = namesFailedTest(reader.causeOf(present.error)[0].text);
  const least = Math.max(sessionsOf(byBallot.get("") ?? []), Number(isOfTest), sessionsOf(votes) / 3);
  const isTrusted = (it: Remedy): boolean => it.agreeing > sessionsOf(votes) / 2 || namesCause(reader, it, present);
  return votes.map((mending) => ({ ...mending, agreeing: sessionsOf(byBallot.get(mending.ballot)!) }))
    .filter(({ agreeing }) => agreeing > least).sort((a, b) => b.agreeing - a.agreeing)
    .find((it) => applies(reader, it, present) && isTrusted(it));
}
