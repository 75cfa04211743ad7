import { unlessDamaged } from "../base/mod.ts";
import type { Message } from "../conversation/mod.ts";
import { isPreview } from "../scanner/mod.ts";
import { type Entry, openRecord } from "../snapshot/mod.ts";
import { type DataWriter, recordFolder, RecordReader } from "../store/mod.ts";

export type KeyedEntry = [key: string, entry: Entry];

/** A restored copy keeps the ids but turns tool calls into shortened prose, which is no copy of them. */
export const nameOf = ({ id, kind }: Message): string => `${kind} ${id}`;

/** Tells whether some records of a session hold all the messages of another. Each is read once, and only if needed. */
export class Holders {
  #unread: KeyedEntry[] = [];
  /** By `nameOf` a message, for whole messages and for those that are only the preview of a saved output. */
  #whole = new Map<string, KeyedEntry>();
  #previews = new Map<string, KeyedEntry>();

  constructor(readonly writer: DataWriter) {}

  /** A damaged record holds nothing for sure, and its owner is told to remove it. */
  add(record: KeyedEntry): void {
    if (!record[1].isDamaged) this.#unread.push(record);
  }

  /** The records in which the messages of this one stand. Undefined if one stands in none, or the record is damaged. */
  of([key, { lastTs }]: KeyedEntry): Set<KeyedEntry> | undefined {
    const { layout, beat } = this.writer;
    if (lastTs && this.#unread.length + this.#whole.size === 0) return undefined;
    for (const record of this.#unread.splice(0)) {
      for (const message of openRecord(layout, ...record).messages(beat)) {
        (isPreview(message) ? this.#previews : this.#whole).set(nameOf(message), record);
      }
    }
    return unlessDamaged(() => {
      const holders = new Set<KeyedEntry>();
      for (const message of new RecordReader(recordFolder(layout, key)).messages(beat)) {
        const holder = this.#whole.get(nameOf(message)) ?? (isPreview(message) && this.#previews.get(nameOf(message)));
        if (!holder) return undefined;
        holders.add(holder);
      }
      return holders;
    });
  }
}
