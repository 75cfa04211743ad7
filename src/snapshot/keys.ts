// Keys are terms that no text has: each starts with a control character, and says something about its message.

import { comparablePath } from "../base/mod.ts";
import {
  ANSWER_MARK,
  commitsMade,
  fingerprintOf,
  isPlan,
  mayCommit,
  programsOf,
  pullRequestsOpened,
  receiptsIn,
  sweptPaths,
  symptomsOf,
  type Thread,
} from "../conversation/mod.ts";
import { termsOf, wordsOf } from "../index/mod.ts";

/**
 * Messages that a session's summary is made from, those where the branch is another than before, and commands that may
 * change files without naming them.
 */
export type Landmark = "commit" | "pullRequest" | "plan" | "todo" | "edit" | "stop" | "branch" | "sweep";

/** The least that git abbreviates a hash to. */
export const SHORT_HASH = 7;
const INDEXED_SYMPTOMS = 3;
/** Most sessions are on one of these, so the word tells nothing. */
export const USUAL_BRANCHES = ["main", "master", "develop", "trunk", "HEAD"];

const plain = (text: string): string => text.toWellFormed().replaceAll("\n", " ");
const key = (prefix: string, text: string): string => prefix + plain(text.slice(0, 500));
/** A path is reversed, so that its ending can be looked up as a prefix. */
const fileKey = (prefix: string, path: string): string =>
  prefix + [...plain(comparablePath(path))].reverse().slice(0, 300).join("");

/** Makes the key of each kind. */
export const KEYS = {
  edited: (path: string): string => fileKey("\u0001", path),
  read: (path: string): string => fileKey("\u0002", path),
  branch: (name: string): string => key("\u0003", name),
  commit: (hash: string): string => key("\u0004", hash.slice(0, SHORT_HASH).toLowerCase()),
  pullRequest: (address: string): string =>
    key("\u0005", address.toLowerCase().replace(/^(?:https?:\/\/)?(?:www\.)?|\/$/g, "")),
  landmark: (landmark: Landmark): string => key("\u0006", landmark),
  /** For a plan or a summary that a later session may open with. */
  fingerprint: (fingerprint: string): string => key("\u0007", fingerprint),
  /** For a line of an error that may say what is wrong. */
  symptom: (symptomKey: string): string => key("\u0008", symptomKey),
};

/** The keys of a pull request that was opened: its address, and its number. */
export function pullRequestKeys(address: string): string[] {
  return [address, address.replace(/^.*\/(?=\d+\/?$)/, "")].map(KEYS.pullRequest);
}

/**
 * The keys of one of a part's messages. A branch is named only where it starts, and holds until the next `branch`
 * landmark; each part starts with one. There its words are terms too, so that a query finds it.
 */
export function keysOf(part: Thread, position: number): string[] {
  const message = part.at(position);
  const { kind, text, edited, read, branch = "" } = message;
  const keys: string[] = [];
  edited?.forEach((path) => keys.push(KEYS.edited(path)));
  read?.forEach((path) => keys.push(KEYS.read(path)));
  // A call and its result may be in two parts, so these keys may say too much. Whoever reads the message finds out.
  if (mayCommit(message)) {
    const commits = message.kind === "command" ? commitsMade(part, position) : receiptsIn(message);
    keys.push(KEYS.landmark("commit"), ...commits.flatMap(({ hash }) => hash ? KEYS.commit(hash) : []));
  }
  for (const url of pullRequestsOpened(part, position, true)) {
    keys.push(...pullRequestKeys(url), KEYS.landmark("pullRequest"));
  }
  if (edited) keys.push(KEYS.landmark("edit"));
  if (programsOf(message).some((program) => sweptPaths(program).length > 0)) keys.push(KEYS.landmark("sweep"));
  // Before store format 4, only what was typed on declining a call could be told.
  const isDeclining = kind === "prompt" && message.call && !text.includes(ANSWER_MARK);
  if (message.stops || isDeclining) keys.push(KEYS.landmark("stop"));
  if (kind === "error" || kind === "prompt") {
    keys.push(...symptomsOf(message).slice(0, INDEXED_SYMPTOMS).map(({ key }) => KEYS.symptom(key)));
  }
  if (isPlan(message)) keys.push(KEYS.landmark("plan"));
  if (message.todos) keys.push(KEYS.landmark("todo"));
  const fingerprint = message.kind !== "prompt" && fingerprintOf(message);
  if (fingerprint) keys.push(KEYS.fingerprint(fingerprint));
  if (position === 0 || part.at(position - 1).branch !== message.branch) {
    keys.push(KEYS.landmark("branch"));
    if (branch) keys.push(KEYS.branch(branch));
    if (!USUAL_BRANCHES.includes(branch)) keys.push(...wordsOf(branch).flatMap(({ text }) => termsOf(text)));
  }
  return keys;
}

/** The path that an `edited` or `read` key stands for. */
export function pathOfTerm(term: string): string {
  return [...term.slice(1)].reverse().join("");
}
