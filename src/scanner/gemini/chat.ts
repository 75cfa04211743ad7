import { isObject } from "../../base/mod.ts";
import { countingUnknown } from "../common/mod.ts";
import { fieldsOf, type JsonRow, objectsIn, parseDocument, scanRows } from "../jsonl/mod.ts";
import type { Reading } from "../adapter.ts";

const countUnknown = countingUnknown("lastUpdated");

/**
 * The messages, each as its last row in the place of its first, and `{$rewindTo}` rows where they stood.
 * Of a `.jsonl` file, it reads the rows from where it was left.
 */
export function readChat(reading: Reading): { header: JsonRow; entries: JsonRow[] } {
  const header: JsonRow = {};
  const entries = new Map<unknown, JsonRow>();
  const take = (row: JsonRow): void => {
    if (row.$rewindTo || row.type) return void entries.set(row.id ?? row, row);
    const isOfChat = row.$set ?? row.$patch ?? row.sessionId ?? row.messages;
    if (!isOfChat) return countUnknown(reading.sink, Object.keys(row)[0]);
    const { messages, ...fields } = fieldsOf(row.$set ?? row);
    Object.assign(header, fields);
    // A list that replaces the messages restates some in a shortened form, and leaves out what was compacted.
    for (const message of objectsIn(messages)) {
      if (!message.type) countUnknown(reading.sink, undefined);
      else if (!entries.has(message.id)) entries.set(message.id ?? message, message);
    }
  };
  // A later row may take an earlier one's place, so the reading cannot pause half-way.
  const shouldPause = (bytesRead: number): boolean => (reading.shouldPause(bytesRead), false);
  if (reading.place.path.endsWith(".jsonl")) scanRows({ ...reading, shouldPause }, take);
  else {
    const chat = parseDocument(reading.file.text());
    reading.position.rows += Number(isObject(chat));
    if (isObject(chat)) take(chat);
  }
  return { header, entries: [...entries.values()] };
}
