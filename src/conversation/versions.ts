// What one transcript tells of a file. Indexing stores a recorded file only where this gives another text, and `restore`
// gets the others back from here, so both must go through the same messages: all that touch the file, failed or not.

import type { FileVersion, Message } from "./message.ts";
import { replay } from "./replay.ts";
import { type Change, changesOf } from "./spans.ts";

/** The version that a message left. */
export function versionIn({ files }: Message, path: string): FileVersion | undefined {
  return files?.findLast((file) => file.path === path && !file.readIn);
}

export function changesTo(message: Message, path: string): Change[] {
  // A write from before store format 3 has no replay, and needs none.
  return changesOf(message).filter((change) => change.path === path)
    .map((change) => change.isWholeFile ? { ...change, replay: { how: "write" } } : change);
}

/** The file after one more message. Undefined for as long as no message has held it whole. */
export function fileAfter(file: string | undefined, message: Message, path: string): string | undefined {
  const { text, redirect } = versionIn(message, path) ?? {};
  if (text !== undefined && !redirect) return text;
  const changes = changesTo(message, path);
  const original = message.files?.find((it) => it.readIn && it.path === path)?.text;
  const start = changes.some(({ isWholeFile }) => isWholeFile) ? "" : original ?? file;
  return start === undefined ? start : replay(start, changes, message.tools?.[0]).text;
}
