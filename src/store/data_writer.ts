import path from "node:path";
import { disk, namesIn, randomName, unlessMissing } from "../base/mod.ts";
import { keyAfter, statusOfKey } from "./keys.ts";
import { type Layout, recordFolder } from "./layout.ts";
import { type LeaseTicket, renew } from "./lease.ts";
import type { Action } from "./life.ts";
import { type Head, partFile, PIN_FILE } from "./record.ts";

/** Changes the data folder. Before each step it checks that the lease is still held, and renews it. */
export class DataWriter {
  constructor(readonly layout: Layout, readonly ticket: LeaseTicket) {}

  /** Long work that writes nothing calls this as it goes. Throws if the lease was lost. */
  beat = (): void => renew(this.ticket);

  makeFolder(folder: string): void {
    this.beat();
    disk.makeFolder(folder);
  }

  /** After a crash, the file holds all of the old content or all of the new. */
  replace(file: string, content: string | Uint8Array, durable = false): void {
    const draft = this.#scratchName();
    disk.create(draft, content, durable);
    this.move(draft, file);
  }

  move(from: string, to: string): void {
    this.beat();
    disk.rename(from, to);
  }

  remove(target: string): void {
    this.beat();
    disk.remove(target);
  }

  /**
   * Moves or erases a record as the table of its life says, and returns its new key if it has one. One rename does it,
   * so after a crash the record is whole or gone. `since` is when the days of a record that is set aside start.
   */
  carryOut(action: Action, key: string, since = Date.now()): string | undefined {
    const newKey = keyAfter(key, action, since);
    const folder = recordFolder(this.layout, key);
    // A record that has left in the meantime was dealt with by another process.
    unlessMissing(() => {
      if (newKey && statusOfKey(key) === "live") this.#flush(folder);
      if (newKey) this.move(folder, recordFolder(this.layout, newKey));
      else if (action === "erase") this.move(folder, this.#scratchName());
    });
    return newKey;
  }

  pin(key: string): void {
    this.replace(path.join(recordFolder(this.layout, key), PIN_FILE), "", true);
  }

  /** Removes what an earlier version of a record, or a writer that was killed, left in its folder. */
  removeStrayParts(folder: string, { parts }: Head): void {
    const names = namesIn(folder).filter((name) => name !== PIN_FILE);
    if (names.length === parts.length) return;
    const wanted = new Set(parts.map((_, index) => partFile(parts, index)));
    for (const name of names) if (!wanted.has(name)) this.remove(path.join(folder, name));
  }

  /** A live record is not flushed when it is written, since its transcript can make it again. */
  #flush(folder: string): void {
    for (const name of namesIn(folder)) {
      this.beat();
      disk.flush(path.join(folder, name));
    }
    // Windows cannot open a folder.
    if (this.layout.platform !== "win32") disk.flush(folder);
  }

  /** What lies there is deleted at the end of a pass, or after a crash by the next one. */
  #scratchName(): string {
    return path.join(this.layout.tmp, randomName());
  }
}
