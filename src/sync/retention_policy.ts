// The ages and times that the table of a record's life goes by.

import { DAY_MS } from "../base/mod.ts";
import type { ArchiveMode } from "../config.ts";
import { adapterOf, type Root } from "../scanner/mod.ts";
import type { Entry } from "../snapshot/mod.ts";

/** Claude Code's default. A longer setting does not count, since any project that lacks it sweeps all at this age. */
const MAX_SWEEP_DAYS = 30;
/** Leaves room for clocks that differ. */
const SWEEP_AGE_SHARE = 0.9;
/** A file that changed further in the future shows that the clock was once ahead, and not that it is behind now. */
const MAX_LAG_MS = 30 * DAY_MS;

/** What holds for one root's records. Plain data, so that it can be sent to a worker thread. */
export interface Retention {
  mode: ArchiveMode;
  isNeverArchived?: boolean;
  /** A transcript that was last written at or before this time may have been swept. */
  oldBefore: number;
  /** The time at which a record is set aside. It is later than the clock's if a file shows the clock to be behind. */
  now: number;
}

/** By the root's name. */
export function retentionsOf(roots: Root[], mode: ArchiveMode, entries: Map<string, Entry>): Map<string, Retention> {
  // Unlike a file's mtime, the time of its last change cannot be set, so it shows what the clock has read before.
  let now = Date.now();
  for (const { changed } of entries.values()) if (changed > now && changed < Date.now() + MAX_LAG_MS) now = changed;
  return new Map(roots.map((root) => {
    const { sweepDays, isNeverArchived } = adapterOf(root);
    const oldBefore = Date.now() - SWEEP_AGE_SHARE * Math.min(sweepDays?.(root) ?? Infinity, MAX_SWEEP_DAYS) * DAY_MS;
    return [root.name, { mode: isNeverArchived ? "off" : mode, isNeverArchived, oldBefore, now }];
  }));
}

/** When the 30 days of a record that is set aside start. Never, if the clock is far behind the file's last change. */
export function missingSince({ changed }: Pick<Entry, "changed">, retention: Retention | undefined): number {
  return changed > Date.now() + MAX_LAG_MS ? Infinity : retention?.now ?? Date.now();
}

/**
 * Tells whether a transcript may be swept at any moment: it is near the age that is set, or near the default one. One
 * that has lived to twice the default shows that the longer setting holds.
 */
export function sweepTest(root: Root): (mtime: number) => boolean {
  const days = adapterOf(root).sweepDays?.(root);
  return (mtime) => {
    const age = (Date.now() - mtime) / DAY_MS / SWEEP_AGE_SHARE;
    return days !== undefined && (age >= days || (age >= MAX_SWEEP_DAYS && age < 2 * MAX_SWEEP_DAYS));
  };
}
