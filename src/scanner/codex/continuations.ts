// A rewind leaves a paginated file as it is, and goes on in another: rollout-<time>-<thread>_<continuation>.jsonl.

import { groupBy, remembering } from "../../base/mod.ts";
import { isPacked, unpackedBlocks, unreadableReason, withOpenFile } from "../jsonl/mod.ts";
import type { TranscriptPlace } from "../adapter.ts";

const IDS = /([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?:_([\da-f-]{36}))?\.jsonl(?:\.zst)?$/;
const HEAD_BYTES = 1024 * 1024;
const BASE_END = /"end_ordinal_exclusive": ?(\d+)/;

/** The ids in a file's name. `continuation` is empty for a thread's first file, and sorts by time. */
export const rolloutOf: (place: TranscriptPlace) => { thread: string; continuation: string } = remembering((place) => {
  const [, thread = "", continuation = ""] = IDS.exec(place.path) ?? [];
  return { thread, continuation };
}, new WeakMap());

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
