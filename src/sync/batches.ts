import type { Task } from "./task.ts";

const MEGABYTE = 1024 * 1024;
/** Less than this is done sooner on the calling thread than a worker starts. */
export const INLINE_BYTES = 16 * MEGABYTE;
const FIRST_BATCH = 12 * MEGABYTE;
const MAX_BATCH_BYTES = 336 * MEGABYTE;
/** What a file costs besides its bytes. */
const FILE_COST = 32 * 1024;

export function weightOf(tasks: Task[]): number {
  return tasks.reduce((sum, task) => sum + task.bytes + FILE_COST, 0);
}

/**
 * Cuts tasks into batches, each of which becomes a commit. Each thread's first is small, so that the newest history is
 * searchable soon. The others are large, for few segments, and even, so that the threads finish together.
 * `threads` is 0 when the calling thread does the work, which must then never be held up for long.
 */
export function batchesOf(tasks: Task[], threads: number): Task[][] {
  const batches: Task[][] = [];
  let remaining = weightOf(tasks);
  const rounds = Math.ceil(remaining / MAX_BATCH_BYTES / threads);
  let room = 0;
  for (const task of tasks) {
    if (room <= 0) {
      const even = remaining / Math.max((rounds + 1) * threads - batches.length, 1);
      room = threads === 0 ? INLINE_BYTES : batches.length < threads ? Math.min(even, FIRST_BATCH) : even;
      batches.push([]);
    }
    batches.at(-1)!.push(task);
    room -= weightOf([task]);
    remaining -= weightOf([task]);
  }
  return batches;
}
