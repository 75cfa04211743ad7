// A record's key is its folder's path in the profile. So the record's status outlives the index.

import { DAY_MS, randomName } from "../base/mod.ts";
import type { Action, RecordStatus } from "./life.ts";

const MISSING_DAYS = 30;

export function liveKey(name: string): string {
  return `store/${name}`;
}

export function statusOfKey(key: string): RecordStatus {
  if (key.startsWith("missing/")) return /\.cut\.\w+$/.test(key) ? "cut" : "missing";
  return key.startsWith("archive/") ? "archived" : "live";
}

/** The name that the record had while its transcript existed. */
export function recordNameOf(key: string): string {
  return key.slice(key.indexOf("/") + 1).split(".", 3).join(".");
}

/** `<id>.main` for the records of a session's own transcripts, and `<id>.agent` for those of its subagents. */
export function ownerOf(key: string): string {
  return recordNameOf(key).split(".", 2).join(".");
}

/** Where an action moves a record, if it does. One that is set aside counts its days from `since`. */
export function keyAfter(key: string, action: Action, since: number): string | undefined {
  const name = `${recordNameOf(key)}.${randomName()}`;
  if (action === "archive") return `archive/${name}`;
  if (action === "setAside") return `missing/${name}.${Math.floor(since)}`;
  return action === "setAsideCut" ? `missing/${name}.cut.${Math.floor(since)}` : undefined;
}

/** When a record that was set aside is erased. One whose name does not say is kept. */
export function expiryOf(key: string): number {
  return Number(/\.(\d{13})$/.exec(key)?.[1] ?? Infinity) + MISSING_DAYS * DAY_MS;
}
