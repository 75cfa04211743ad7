// Gemini CLI writes a message again, whole, at each change. Mostly that is the last message, with another call or result.
// Such rows are read where the file was left: what they repeat has the ids that it had, and so is stored once. Only a
// row that changes what was stored makes it necessary to read the whole chat again.

import { hashText } from "../../base/mod.ts";
import { redact } from "../../redactor/mod.ts";
import { fieldsOf, type JsonRow, objectsIn, scanRows, textOfParts, wordOf } from "../jsonl/mod.ts";
import type { ReadSoFar } from "../adapter.ts";
import { hasEnded, isCompaction, RESTATING_MS, timeOf } from "./messages.ts";

interface ChatCursor {
  /** Hashes of the last messages' ids, the latest last. */
  recent?: number[];
  /** The `marksOf` the latest. */
  marks?: number[];
  /** A message from before this time is an old one, or one that a compaction restates. */
  newFrom?: number;
}

const MAX_RECENT = 32, MAX_MARKS = 64;

/** Notes what `revisesEarlier` must know of the messages that were just read. */
export function remember(cursor: ChatCursor, entries: JsonRow[]): void {
  for (const message of entries.filter(({ type }) => type)) {
    const [id, time] = [idOf(message), timeOf(message) + (isCompaction(message) ? RESTATING_MS : 0)];
    cursor.recent = [...cursor.recent?.filter((other) => other !== id) ?? [], id].slice(-MAX_RECENT);
    if (time > (cursor.newFrom ?? 0)) cursor.newFrom = time;
  }
  const last = entries.findLast(({ type }) => type);
  const marks = last && marksOf(last);
  // No message has the mark 0, so one with too many calls to keep track of is read anew.
  if (marks) cursor.marks = marks.length <= MAX_MARKS ? marks : [0];
}

/** Whether a row after `position` changes or takes back what was read before it. */
export function revisesEarlier({ file, position, cursor }: ReadSoFar): boolean {
  const { recent = [], marks = [], newFrom = 0 }: ChatCursor = cursor;
  const revises = (row: JsonRow): boolean => {
    if (row.$rewindTo || fieldsOf(row.$set ?? row).messages || isCompaction(row)) return true;
    if (!row.type || !row.id) return false;
    if (idOf(row) !== recent.at(-1)) return recent.includes(idOf(row)) || timeOf(row) < newFrom;
    const present = new Set(marksOf(row));
    return !marks.every((mark) => present.has(mark));
  };
  let isRevised = false;
  const scan = { file, position: structuredClone(position), shouldPause: (): boolean => isRevised };
  scanRows(scan, (row) => void (isRevised ||= revises(row)));
  return isRevised;
}

function idOf({ id }: JsonRow): number {
  return hashText(wordOf(id));
}

/** A hash for each thing that is stored of a message: its text, its calls, and how each has ended. */
function marksOf({ type, timestamp, content, displayContent, toolCalls }: JsonRow): number[] {
  const calls = objectsIn(toolCalls);
  const ends = calls.filter(hasEnded).map(({ id, status }) => [id, status]);
  const text = [content, displayContent].map((parts) => redact(textOfParts(parts)));
  return [[type, timestamp, ...text], ...calls.map(({ id, name }) => [id, name]), ...ends]
    .map((facts) => hashText(facts.map(wordOf).join(" ")));
}
