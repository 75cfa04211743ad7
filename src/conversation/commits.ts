// The commits that a session made. They are read from stored text, so sessions archived long ago have them too.

import { type Program, programsOf } from "./command.ts";
import type { Message, Thread } from "./message.ts";
import { stepAt, stepEndingAt } from "./step.ts";
import { messagesAfter } from "./turn.ts";

export interface Commit {
  /** Absent if no output shows it. */
  hash?: string;
  subject: string;
  /** It takes the place of the commit before it. */
  amends?: true;
}

/** How many messages later a `git log` may still tell a commit's hash. */
const HASH_REACH = 150;
const UNKNOWN_SUBJECT = "(subject not recorded)";

/** `[main 1a2b3c4] Fix the cart`, as `git commit` prints it. */
const RECEIPT = /^\[[^\]\n]{1,300} ([\da-f]{7,40})\] (.*)/gm;
/** A hash and the line with its subject, in the short and the long form of `git log`. */
const LOG_ENTRY = /^(?:[*| ]{0,20}|commit )([\da-f]{7,40})(?:(?: \(.*\))?\n(?:\w+: .*\n)+\n {4}| )(.+)/gm;
const DECORATION = /^\((?:HEAD|tag: |[\w.-]+\/)[^)]*\) /;
const REFUSAL =
  /^(?:nothing (?:added )?to commit|no changes added to commit|Aborting commit|husky - .* (?:failed|exited))/m;
const FILES_CHANGED = /^ \d+ files? changed/m;

/** The commits that a command sets out to make. */
function attemptsOf(programs: Program[]): Commit[] {
  const committing = programs.filter(({ role, form }) => role === "commit" && form.startsWith("git commit"));
  return committing.map(({ words, typed, input }) => {
    const at = words.findIndex((word, at) => at > words.indexOf("commit") && /^(?:-[a-zA-Z]*m|--message)/.test(word));
    const given = at < 0 ? input?.text : words[at].replace(/^(?:--message=?|-[a-zA-Z]*?m)/, "") || words[at + 1];
    const line = given?.trim().split("\n", 1)[0].trim() ?? "";
    // The shell fills in `"$MESSAGE"`, but not `'$MESSAGE'`.
    const isFilledIn = /^\$[\w({]/.test(line) && !typed.some((word) => word.startsWith("'$"));
    return { subject: line && !isFilledIn ? line : UNKNOWN_SUBJECT, ...words.includes("--amend") && { amends: true } };
  });
}

/** Whether `commitsMade` may find something at a message. It needs no other message to tell. */
export function mayCommit(message: Message): boolean {
  return message.text.includes("commit") && attemptsOf(programsOf(message)).length > 0 ||
    receiptsIn(message).length > 0;
}

export function receiptLines(output: string): RegExpExecArray[] {
  return output.includes("] ") ? [...output.matchAll(RECEIPT)] : [];
}

export function receiptsIn({ kind, text }: Message): Commit[] {
  const lines = kind === "output" || kind === "error" ? receiptLines(text) : [];
  return lines.map(([, hash, subject]) => ({ hash, subject: subject.trim() }));
}

/**
 * The commits that the message at `position` stands for. A commit belongs to the output that holds git's receipt for it.
 * Where `-q` or a pipe left none, it belongs to the command. A receipt that another program printed is no commit.
 */
export function commitsMade(thread: Thread, position: number): Commit[] {
  const message = thread.at(position);
  const printed = receiptsIn(message);
  if (printed.length > 0) return receiptsFor(stepEndingAt(thread, position)?.programs ?? [], printed);
  const attempts = attemptsOf(programsOf(message));
  if (attempts.length === 0 || message.unanswered) return attempts;
  const { result, programs } = stepAt(thread, position);
  const receipts = result ? receiptsFor(programs, receiptsIn(result)) : [];
  // The user's own command has no result if it printed nothing.
  if ((!result && message.kind !== "prompt") || receipts.length >= attempts.length) return [];
  const { kind = "output", text = "", exit } = result ?? {};
  if (REFUSAL.test(text)) return [];
  // A command may also fail after its commit, as in `git commit && git push`.
  const isMade = (kind === "output" && exit !== "none") || FILES_CHANGED.test(text);
  const asksForHead = isMade && attempts.length === 1 &&
    /^git rev-parse (?:--short )?HEAD$/.test(programs.at(-1)!.form);
  const head = asksForHead ? /^[\da-f]{7,40}$/m.exec(text)?.[0] : undefined;
  return attempts.filter(({ subject }) => !receipts.some((one) => one.subject === subject)).flatMap((attempt) => {
    const hash = hashShownLater(thread, position, attempt.subject) ?? head;
    return hash ? { ...attempt, hash } : isMade ? attempt : [];
  });
}

/** Receipts go by the command's own subjects, since output may be cut. If none does, a hook or a variable gave them. */
function receiptsFor(programs: Program[], receipts: Commit[]): Commit[] {
  const attempts = attemptsOf(programs);
  const known = receipts.flatMap(({ hash, subject }) => {
    const attempt = attempts.find((one) => one.subject === subject) ??
      attempts.find((one) => one.subject.startsWith(subject));
    return attempt ? { hash, ...attempt } : [];
  });
  const committers = programs.filter(({ role }) => role === "commit").length;
  if (known.length >= committers) return known;
  return receipts.map((receipt, at) => ({ ...committers === attempts.length && attempts[at], ...receipt }));
}

/** Looks for a log with the subject, up to the next attempt to commit under it. */
function hashShownLater(thread: Thread, position: number, subject: string): string | undefined {
  for (const [, message] of messagesAfter(thread, position, HASH_REACH)) {
    if (!message.text.includes(subject)) continue;
    if (attemptsOf(programsOf(message)).some((attempt) => attempt.subject === subject)) break;
    if (message.kind !== "output" && message.kind !== "error") continue;
    for (const [, hash, line] of message.text.matchAll(LOG_ENTRY)) {
      if (line.replace(DECORATION, "").trim() === subject) return hash;
    }
  }
  return undefined;
}

/** Each commit once, as it was last amended. One without a hash is taken for an attempt at another with its subject. */
export function distinctCommits<C extends Commit>(all: C[]): C[] {
  const commits: C[] = [];
  for (const commit of all) {
    const amended = commit.amends ? commits.pop() : undefined;
    commits.push(amended && commit.subject === UNKNOWN_SUBJECT ? { ...commit, subject: amended.subject } : commit);
  }
  const hashed = new Set(commits.filter(({ hash }) => hash).map(({ subject }) => subject));
  const kept = commits.filter(({ hash, subject }) => hash || !hashed.has(subject));
  return [...new Map(kept.map((commit, at) => [commit.hash?.slice(0, 7) ?? at, commit])).values()];
}
