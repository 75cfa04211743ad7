// Keys are terms that no text has: each starts with a control character, and says something about its message.

import { comparablePath } from "../base/mod.ts";
import {
  commitsMade,
  fingerprintOf,
  isPlan,
  mayCommit,
  pullRequestsOpened,
  receiptsIn,
  type Thread,
} from "../conversation/mod.ts";
import { termsOf, wordsOf } from "../index/mod.ts";

/** Messages that a session's summary is made from, and those where the branch is another than before. */
export type Landmark = "commit" | "pullRequest" | "plan" | "todo" | "branch";

export const BRANCH_PREFIX = "\u0003";
/** The least that git abbreviates a hash to. */
export const SHORT_HASH = 7;
/** Most sessions are on one of these, so the word tells nothing. */
const USUAL_BRANCHES = ["main", "master", "develop", "trunk", "HEAD"];

function key(prefix: string, text: string): string {
  return prefix + text.slice(0, 500).toWellFormed().replaceAll("\n", " ");
}

export function branchKey(name: string): string {
  return key(BRANCH_PREFIX, name);
}

export function commitKey(hash: string): string {
  return key("\u0004", hash.slice(0, SHORT_HASH).toLowerCase());
}

export function pullRequestKey(address: string): string {
  return key("\u0005", address.toLowerCase().replace(/^(?:https?:\/\/)?(?:www\.)?|\/$/g, ""));
}

/** The keys of a pull request that was opened: its address, and its number. */
export function pullRequestKeys(address: string): string[] {
  return [address, address.replace(/^.*\/(?=\d+\/?$)/, "")].map(pullRequestKey);
}

/** For a plan or a summary that a later session may open with. */
export function fingerprintKey(fingerprint: string): string {
  return key("\u0007", fingerprint);
}

export function landmarkKey(landmark: Landmark): string {
  return key("\u0006", landmark);
}

/**
 * The keys of one of a part's messages. A branch is named only where it starts, and holds until the next `branch`
 * landmark; each part starts with one. There its words are terms too, so that a query finds it.
 */
export function keysOf(part: Thread, position: number): string[] {
  const message = part.at(position);
  const { edited, read, branch = "" } = message;
  const keys: string[] = [];
  edited?.forEach((path) => keys.push(fileTerm("edited", path)));
  read?.forEach((path) => keys.push(fileTerm("read", path)));
  // A call and its result may be in two parts, so these keys may say too much. Whoever reads the message finds out.
  if (mayCommit(message)) {
    const commits = message.kind === "command" ? commitsMade(part, position) : receiptsIn(message);
    keys.push(landmarkKey("commit"), ...commits.flatMap(({ hash }) => hash ? commitKey(hash) : []));
  }
  for (const url of pullRequestsOpened(part, position, true)) {
    keys.push(...pullRequestKeys(url), landmarkKey("pullRequest"));
  }
  if (isPlan(message)) keys.push(landmarkKey("plan"));
  if (message.todos) keys.push(landmarkKey("todo"));
  const fingerprint = message.kind !== "prompt" && fingerprintOf(message);
  if (fingerprint) keys.push(fingerprintKey(fingerprint));
  if (position === 0 || part.at(position - 1).branch !== message.branch) {
    keys.push(landmarkKey("branch"));
    if (branch) keys.push(branchKey(branch));
    if (!USUAL_BRANCHES.includes(branch)) keys.push(...wordsOf(branch).flatMap(({ text }) => termsOf(text)));
  }
  return keys;
}

/** The term for a file that a tool touched. The path is reversed, so that its ending can be looked up as a prefix. */
export function fileTerm(use: "edited" | "read", path: string): string {
  const reversed = [...comparablePath(path).toWellFormed().replaceAll("\n", " ")].reverse().slice(0, 300).join("");
  return (use === "edited" ? "\u0001" : "\u0002") + reversed;
}

export function pathOfTerm(term: string): string {
  return [...term.slice(1)].reverse().join("");
}
