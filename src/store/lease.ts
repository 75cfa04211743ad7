import fs from "node:fs";
import { disk, errorCode, hashName, randomName, readIfPresent, readText } from "../base/mod.ts";

const HEARTBEAT_MS = 500;
/** The sandbox cannot ask whether a process lives, so a lease this old is taken over. */
const STALE_MS = 3_500;

export interface LeaseTicket {
  file: string;
  token: string;
}

export function isHeld({ file, token }: LeaseTicket): boolean {
  return readText(file) === token;
}

let lastTouch = -Infinity;

/** Shows that the holder lives, from any of its threads. Throws if the lease was lost. */
export function renew(ticket: LeaseTicket): void {
  if (!isHeld(ticket)) throw new Error("Another process took over the indexing");
  if (performance.now() - lastTouch < HEARTBEAT_MS / 2) return;
  bestEffort(() => disk.touch(ticket.file));
  lastTouch = performance.now();
}

/** The right to write to the data folder. One process has it at a time, and only while it has work. */
export class Lease {
  #heartbeat = setInterval(() => bestEffort(() => isHeld(this.ticket) && disk.touch(this.ticket.file)), HEARTBEAT_MS);

  private constructor(readonly ticket: LeaseTicket) {}

  /** Undefined while another process holds it. */
  static tryAcquire(file: string): Lease | undefined {
    const token = randomName();
    if (!createIfAbsent(file, token)) {
      const holder = readText(file);
      if (holder === undefined || !isStale(file)) return undefined;
      // Several processes may see the lease go stale. Only the one that creates this file takes it over.
      const claim = `${file}.${hashName(holder)}`;
      if (isStale(claim)) disk.remove(claim);
      if (!createIfAbsent(claim, token)) return undefined;
      if (readText(file) !== holder || !isStale(file)) return void disk.remove(claim);
      disk.rename(claim, file);
    }
    return new Lease({ file, token });
  }

  release(): void {
    clearInterval(this.#heartbeat);
    bestEffort(() => isHeld(this.ticket) && disk.remove(this.ticket.file));
  }
}

/**
 * A failed touch or deletion of the lease costs no work, so it stops none. The next heartbeat tries again, and at worst
 * the lease goes stale and is taken over, which its holder checks before every write.
 */
function bestEffort(change: () => unknown): void {
  try {
    change();
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
  }
}

function createIfAbsent(file: string, token: string): boolean {
  try {
    disk.create(file, token);
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    // On a full disk the file is made but stays empty, and would keep others waiting.
    if (errorCode(error) === "ENOSPC" && readText(file) === "") disk.remove(file);
    throw error;
  }
}

/** A time in the future counts too: the clock may have been set back. */
function isStale(file: string): boolean {
  const stats = readIfPresent(file, () => fs.lstatSync(file));
  return stats !== undefined && Math.abs(Date.now() - stats.mtimeMs) > STALE_MS;
}
