import path from "node:path";
import { disk, move, randomName, unlessMissing } from "../base/mod.ts";
import { keyAfter } from "./keys.ts";
import { type Layout, recordFolder } from "./layout.ts";
import { type LeaseTicket, renew } from "./lease.ts";
import type { Action } from "./life.ts";

/** Changes the data folder. Before each step it checks that the lease is still held, and shows that its holder lives. */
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
    move(from, to, this.layout.platform);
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
    const target = newKey ? recordFolder(this.layout, newKey) : this.#scratchName();
    // A record that has left in the meantime was dealt with by another process.
    if (newKey || action === "erase") unlessMissing(() => this.move(recordFolder(this.layout, key), target));
    if (action === "erase") disk.remove(target);
    return newKey;
  }

  /** Whatever a crash leaves there is cleared by the next writer. */
  #scratchName(): string {
    return path.join(this.layout.tmp, randomName());
  }
}
