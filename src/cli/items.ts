// What the reader and the exports both make of a conversation.

import { shorten } from "../base/mod.ts";
import type { Kind, Message, Thread } from "../conversation/mod.ts";
import { callBefore, changesOf, commandOf, resultsAfter, stepOf } from "../conversation/mod.ts";
import { printableLine } from "./printable.ts";

const CALL_KINDS: Kind[] = ["command", "edit", "tool"];
const RESULT_KINDS: Kind[] = ["output", "error", "summary"];
const MAX_HEADLINE_LENGTH = 200;

/** A message, and if it is a tool call, what came back. */
export interface Item {
  message: Message;
  results: Message[];
}

/** A stretch of a message, and how it is to be shown. `typed` text is prose whose marks mean nothing. */
export interface Body {
  form: "markdown" | "typed" | "code" | "diff";
  text: string;
  /** What it is, where that is not plain: a file's path, "output" or "error". */
  caption?: string;
}

/** Where the item that shows this message stands: a result is shown with its call. */
export function itemPosition(thread: Thread, position: number): number {
  const at = thread.at(position).kind === "prompt" ? undefined : callBefore(thread, position);
  const isShownThere = at !== undefined && resultsShownAt(thread, at).some(({ id }) => id === thread.at(position).id);
  return isShownThere ? at : position;
}

function resultsShownAt(thread: Thread, position: number): Message[] {
  return CALL_KINDS.includes(thread.at(position).kind) ? resultsAfter(thread, position) : [];
}

/** Undefined for a result, which belongs to an earlier item. */
export function itemAt(thread: Thread, position: number): Item | undefined {
  const isOwn = itemPosition(thread, position) === position;
  return isOwn ? { message: thread.at(position), results: resultsShownAt(thread, position) } : undefined;
}

export function* itemsOf(thread: Thread): Generator<Item> {
  for (let position = 0; position < thread.length; position++) {
    const item = itemAt(thread, position);
    if (item) yield item;
  }
}

/** Prompts and replies are always shown. All else is folded to its headline at first. */
export function isTalk({ kind }: Message): boolean {
  return kind === "prompt" || kind === "reply";
}

export function hasFailed({ message, results }: Item): boolean {
  return message.kind === "error" || stepOf(message, results.at(-1)).outcome === "failed";
}

/** One printable line that stands for a message. Paths within `folder` are told from there. */
export function headline(message: Message, folder: string | undefined): string {
  const { kind, text } = message;
  const start = kind === "command" ? `$ ${commandOf(message)}` : kind === "edit" ? text.split("\n", 1)[0] : text;
  let line = start.slice(0, 10 * MAX_HEADLINE_LENGTH).replace(/\s+/g, " ").trim();
  if (folder && (kind === "edit" || kind === "tool")) line = line.replaceAll(` ${folder}/`, " ");
  return printableLine(shorten(RESULT_KINDS.includes(kind) ? `${kind}: ${line}` : line, MAX_HEADLINE_LENGTH));
}

/** What a reader must know of an item without opening it. */
export function remarksOn(item: Item): string[] {
  const { message, results } = item;
  return [
    hasFailed(item) && "failed",
    message.rewound && "rewound",
    [message, ...results].some(({ cut }) => cut) && "cut",
  ].filter((remark) => typeof remark === "string");
}

export function bodiesOf({ message, results }: Item): Body[] {
  return [...bodiesOfMessage(message), ...results.map((result) => ({ ...bodyOf(result), caption: result.kind }))];
}

function bodiesOfMessage(message: Message): Body[] {
  const changes = message.kind === "edit" ? changesOf(message) : [];
  if (changes.length === 0) return [bodyOf(message)];
  const signed = (sign: string, text: string): string[] =>
    text ? text.replace(/\r?\n$/, "").split("\n").map((line) => sign + line) : [];
  return changes.map(({ path, added, removed }) => (
    { form: "diff", text: [...signed("-", removed), ...signed("+", added)].join("\n"), caption: path }
  ));
}

/** Prompts hold pasted logs and code, which Markdown would garble. Only a fence or a subheading says that it is meant. */
function bodyOf({ kind, text }: Message): Body {
  if (kind === "prompt") return { form: /^(?:```|##+ )/m.test(text) ? "markdown" : "typed", text };
  if (kind === "reply" || kind === "summary") return { form: "markdown", text };
  return { form: kind === "output" && /^@@ -\d.* @@/m.test(text) ? "diff" : "code", text };
}

/** What a line of a diff does. */
export function changeIn(line: string): "added" | "removed" | undefined {
  return line.startsWith("+") ? "added" : line.startsWith("-") ? "removed" : undefined;
}
