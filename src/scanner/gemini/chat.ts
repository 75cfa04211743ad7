import { isObject } from "../../base/mod.ts";
import { countingUnknown } from "../common/mod.ts";
import { fieldsOf, type JsonRow, objectsIn, parseDocument, scanRows } from "../jsonl/mod.ts";
import type { Reading } from "../adapter.ts";

/** A file's content, once the last row of each message has taken the place of its first. */
export interface Chat {
  header: JsonRow;
  /** Messages, and `{$rewindTo}` rows where they stood. */
  entries: JsonRow[];
}

const countUnknown = countingUnknown("lastUpdated");

/** Of a `.jsonl` file, it reads the rows from where it was left. */
export function readChat(reading: Reading): Chat {
  const header: JsonRow = {};
  const entries = new Map<unknown, JsonRow>();
  const take = (row: JsonRow): void => {
    if (row.$rewindTo || row.type) return void entries.set(row.id ?? row, row);
    if (!(row.$set ?? row.$patch ?? row.sessionId ?? row.messages)) {
      return countUnknown(reading.sink, Object.keys(row)[0]);
    }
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
