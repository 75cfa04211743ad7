// Agents change their formats without notice. A row that a reader cannot use is counted, and costs nothing but itself.

import type { EventSink } from "../events.ts";
import { fieldsOf, isPacked, type JsonRow, type RowHandler, scanPacked, scanRows, wordOf } from "../jsonl/mod.ts";
import type { Reading } from "../adapter.ts";

/** Hands over the rows of a JSON Lines file from where it was left. Returns whether the end was reached. */
export function readRows(reading: Reading, onRow: RowHandler): boolean {
  const scan = isPacked(reading.place.path) ? scanPacked : scanRows;
  return scan(reading, (row, start, end) => tryRow(reading.sink, row, () => onRow(row, start, end)));
}

/** Counts the row if `read` finds a value of the wrong type or size in it. Any other failure is not the row's. */
export function tryRow(sink: EventSink, row: JsonRow, read: () => void): void {
  try {
    read();
  } catch (error) {
    if (!(error instanceof TypeError || error instanceof RangeError)) throw error;
    const kind = [row.type ?? row.role, fieldsOf(row.payload).type].map(wordOf).filter(Boolean).join("/");
    sink.emit({ type: "unknown", kind: `${kind || "row"} in an unexpected shape` });
  }
}

/**
 * Makes the last resort of a reader: it counts a row, unless its kind is among `bookkeeping`. Those are separated by
 * white space, and a `*` in one stands for any text. `prefix` says what it is a kind of, as in `block/`.
 */
export function countingUnknown(bookkeeping: string, prefix = ""): (sink: EventSink, kind: unknown) => void {
  const names = bookkeeping.trim().split(/\s+/).map((name) => name.replaceAll(".", "\\.").replace("*", ".*"));
  const known = new RegExp(`^(?:${names.join("|")})$`);
  return (sink, kind) => {
    if (!known.test(wordOf(kind))) sink.emit({ type: "unknown", kind: prefix + wordOf(kind) || "row without a kind" });
  };
}
