// A rewind leaves a paginated file as it is, and goes on in another: rollout-<time>-<thread>_<continuation>.jsonl.

import { groupBy } from "../../base/mod.ts";
import { isPacked, unpackedBlocks, unreadableReason, withOpenFile } from "../jsonl/mod.ts";
import type { TranscriptPlace } from "../adapter.ts";

interface Rollout {
  thread: string;
  /** Empty for a thread's first file. These ids sort by time. */
  continuation: string;
}

const IDS = /([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?:_([\da-f-]{36}))?\.jsonl(?:\.zst)?$/;
const HEAD_BYTES = 1024 * 1024;
const BASE_END = /"end_ordinal_exclusive": ?(\d+)/;
const rollouts = new WeakMap<TranscriptPlace, Rollout>();

export function rolloutOf(place: TranscriptPlace): Rollout {
  let rollout = rollouts.get(place);
  if (!rollout) {
    const [, thread = "", continuation = ""] = IDS.exec(place.path) ?? [];
    rollouts.set(place, rollout = { thread, continuation });
  }
  return rollout;
}

/** Gives the paths of the files that went on from a file, if there are any. */
export function continuationsAmong(places: TranscriptPlace[]): (place: TranscriptPlace) => string[] | undefined {
  const byThread = groupBy(places.filter((place) => rolloutOf(place).continuation), (place) => rolloutOf(place).thread);
  return (place) => {
    const { thread, continuation } = rolloutOf(place);
    const later = byThread.get(thread)?.filter((other) => rolloutOf(other).continuation > continuation);
    return later?.length ? later.map(({ path }) => path).sort() : undefined;
  };
}

/** Each later file's first row says up to which ordinal it keeps the thread. One that is unreadable is reported on its own. */
export function firstRewoundOrdinal(laterFiles: string[]): number {
  const ends = laterFiles.filter((path) => unreadableReason(path) === undefined).map((path) =>
    withOpenFile(path, (file) => {
      const [head] = isPacked(path) ? unpackedBlocks(file, () => {}) : [file.bytes(0, HEAD_BYTES)];
      return Number(BASE_END.exec(String(head).split("\n", 1)[0])?.[1] ?? Infinity);
    })
  );
  return Math.min(...ends);
}
