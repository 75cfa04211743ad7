import type { Task } from "./task.ts";

const MEGABYTE = 1024 * 1024;
/** Less than this is done sooner on the calling thread than a worker starts. */
export const INLINE_BYTES = 8 * MEGABYTE;
const LARGEST_BATCH = 256 * MEGABYTE;
/** What a file costs besides its bytes. */
const FILE_COST = 32 * 1024;

export function weightOf(tasks: Task[]): number {
  return tasks.reduce((sum, task) => sum + task.bytes + FILE_COST, 0);
}

/**
 * Cuts tasks into batches, each of which becomes a commit. The first are small, so that the newest history is
 * searchable soon; later ones are large, for few segments; the last are even, so that all threads finish together.
 * `threads` is 0 when the calling thread does the work, which must then never be held up for long.
 */
export function batchesOf(tasks: Task[], threads: number): Task[][] {
  const batches: Task[][] = [];
  let remaining = weightOf(tasks);
  let room = 0;
  for (const task of tasks) {
    if (room <= 0) {
      const growing = 2 * INLINE_BYTES * 4 ** Math.floor(batches.length / threads);
      const even = Math.max(remaining / (threads * 1.5), 2 * INLINE_BYTES);
      room = threads === 0 ? INLINE_BYTES : Math.min(growing, even, LARGEST_BATCH);
      batches.push([]);
    }
    batches.at(-1)!.push(task);
    room -= task.bytes + FILE_COST;
    remaining -= task.bytes + FILE_COST;
  }
  return batches;
}
