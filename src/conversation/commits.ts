// The commits that a session made. They are read from stored text, so sessions archived long ago have them too.

import { onlyViews } from "./command.ts";
import type { Message, Thread } from "./message.ts";
import { commandOf } from "./spans.ts";
import { callOf, messagesAfter, resultOf } from "./turn.ts";

export interface Commit {
  /** Absent if no output shows it. */
  hash?: string;
  subject: string;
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
/** A command that ends by printing the new commit's hash alone. */
const ASKS_FOR_HEAD = /&& git rev-parse (?:--short )?HEAD$/;
const FILES_CHANGED = /^ \d+ files? changed/m;

/** A here-document or a quoted string: text in a command line that is not run. */
const LITERAL = /(?:"\$\(cat )?<<-? ?['"]?(\w+)['"]?[^]*?\n\s*\1\b(?:\s*\)")?|\\[^]|'[^']*'|"(?:\\[^]|[^"\\])*"/g;
const GIT_COMMIT = /\bgit(?: +-[Cc] +\S+| +--\S+)* +commit(?![\w-])(?:[^\n|;&\\]|\\[^])*/g;
const MESSAGE_OPTION =
  /(?:\s(?:-[a-zA-Z]*m|--message)[ =]*(?!\s*"?\$\()(?:\$?'\s*([^'\n]+)|"\s*((?:\\.|[^"\n])+)|([^\s'"]+))|<<-? ?\S+.*\n\s*(.+))/;

/** The subject of each commit that a command sets out to make. An amendment that keeps its message makes no new one. */
export function subjectsCommitted(command: string): string[] {
  if (!command.includes("commit")) return [];
  const blanked = command.replace(LITERAL, (literal) => "_".repeat(literal.length));
  return [...blanked.matchAll(GIT_COMMIT)].flatMap(({ 0: words, index }) => {
    if (/ --(?:dry-run|help)\b/.test(words)) return [];
    const subject = MESSAGE_OPTION.exec(command.slice(index, index + words.length))?.slice(1).find(Boolean);
    return subject?.replace(/\\(["`$])/g, "$1").trim() ?? (words.includes("--amend") ? [] : UNKNOWN_SUBJECT);
  });
}

/** The shell command of an agent's call, or of a prompt such as `! git push`. Empty for any other message. */
function commandIn(message: Message): string {
  if (message.kind === "command") return commandOf(message);
  return message.kind === "prompt" && message.text.startsWith("! ") ? message.text.slice(2) : "";
}

/** Whether `commitsMade` may find something at a message. It needs no other message to tell. */
export function mayCommit(message: Message): boolean {
  return subjectsCommitted(commandIn(message)).length > 0 || receiptsIn(message).length > 0;
}

/** What the user's own command printed is the next message, if it printed anything. */
function resultOfTyped(thread: Thread, position: number): Pick<Message, "kind" | "text"> {
  const [[, next] = []] = messagesAfter(thread, position, 1);
  return next?.kind === "output" || next?.kind === "error" ? next : { kind: "output", text: "" };
}

export function receiptLines(output: string): string[] {
  return output.includes("] ") ? output.match(RECEIPT) ?? [] : [];
}

export function receiptsIn({ kind, text }: Pick<Message, "kind" | "text">): Required<Commit>[] {
  if ((kind !== "output" && kind !== "error") || !text.includes("] ")) return [];
  return [...text.matchAll(RECEIPT)].map(([, hash, subject]) => ({ hash, subject: subject.trim() }));
}

/**
 * The commits that the message at `position` stands for. A commit belongs to the output that holds git's receipt for it.
 * Where `-q` or a pipe left none, it belongs to the command. One that is only shown in a log belongs to neither.
 */
export function commitsMade(thread: Thread, position: number): Commit[] {
  const message = thread.at(position);
  const printed = receiptsIn(message);
  if (printed.length > 0) {
    const command = message.call ? callOf(thread, position)?.text : position > 0 && commandIn(thread.at(position - 1));
    return command && !onlyViews(command) ? printed : [];
  }
  const subjects = subjectsCommitted(commandIn(message));
  if (subjects.length === 0 || message.unanswered) return subjects.map((subject) => ({ subject }));
  const result = (message.kind === "prompt" ? resultOfTyped : resultOf)(thread, position);
  if (!result) return [];
  const receipts = receiptsIn(result);
  if (receipts.length >= subjects.length) return [];
  const isRefused = REFUSAL.test(result.text);
  // A command may also fail after its commit, as in `git commit && git push`.
  const isMade = result.kind === "output" ? !isRefused : !isRefused && FILES_CHANGED.test(result.text);
  const asksForHead = isMade && subjects.length === 1 && ASKS_FOR_HEAD.test(commandIn(message));
  const head = asksForHead ? /^[\da-f]{7,40}$/m.exec(result.text)?.[0] : undefined;
  return subjects.filter((subject) => !receipts.some((receipt) => receipt.subject === subject)).flatMap((subject) => {
    const hash = isRefused ? undefined : hashShownLater(thread, position, subject) ?? head;
    return hash ? { hash, subject } : isMade ? { subject } : [];
  });
}

/** Looks for a log with the subject, up to the next attempt to commit under it. */
function hashShownLater(thread: Thread, position: number, subject: string): string | undefined {
  for (const [, message] of messagesAfter(thread, position, HASH_REACH)) {
    if (!message.text.includes(subject)) continue;
    if (subjectsCommitted(commandIn(message)).includes(subject)) break;
    if (message.kind !== "output" && message.kind !== "error") continue;
    for (const [, hash, line] of message.text.matchAll(LOG_ENTRY)) {
      if (line.replace(DECORATION, "").trim() === subject) return hash;
    }
  }
  return undefined;
}

/** Each commit once. One without a hash is taken for an attempt at another with its subject. */
export function distinctCommits<C extends Commit>(commits: C[]): C[] {
  const hashed = new Set(commits.filter(({ hash }) => hash).map(({ subject }) => subject));
  const kept = commits.filter(({ hash, subject }) => hash || !hashed.has(subject));
  return [...new Map(kept.map((commit, at) => [commit.hash?.slice(0, 7) ?? at, commit])).values()];
}
