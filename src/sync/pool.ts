import { setTimeout as sleep } from "node:timers/promises";
import { DamagedFileError, messageOf } from "../base/mod.ts";
import { type Job, type JobMessage, type JobResult, runJob } from "./jobs.ts";

/** A worker thread that hands each message to `serveJob`. */
export interface WorkerThread {
  post(job: Job): void;
  stop(): void;
}

/** How a runtime starts worker threads. */
export interface Threads {
  /** The number of processor cores. */
  cores: number;
  start(onMessage: (message: JobMessage) => void, onError: (error: Error) => void): WorkerThread;
}

/** Each thread costs about 100 MB while it works. */
const MAX_THREADS = 4;

export function threadCount({ cores }: Threads): number {
  return Math.max(1, Math.min(cores, MAX_THREADS));
}

export interface PoolOptions<J extends Job> {
  /** Without them, jobs run on the calling thread. */
  threads: Threads | undefined;
  signal: AbortSignal;
  onRead(bytes: number): void;
  onResult(job: J, result: JobResult): void;
}

/**
 * Runs jobs in about their order. What threads leave undone, because they cannot start or end early, is done on the
 * calling thread: a job is safe to run again, as after a crash. When it returns or throws, no thread is left.
 */
export async function runJobs<J extends Job>(jobs: J[], options: PoolOptions<J>): Promise<void> {
  const { threads, signal, onRead, onResult } = options;
  const queue = [...jobs];
  if (threads) await runOnThreads(queue, threads, options);
  for (const [index, job] of queue.entries()) {
    if (index > 0) await sleep(0);
    signal.throwIfAborted();
    onResult(job, await runJob(job, onRead));
  }
}

/** Takes the jobs that it has done out of `queue`. */
async function runOnThreads<J extends Job>(queue: J[], threads: Threads, options: PoolOptions<J>): Promise<void> {
  const { signal, onRead, onResult } = options;
  const started: WorkerThread[] = [];
  let onAbort = (): void => {};
  let isOver = false;
  const work = (): Promise<void> =>
    new Promise((resolve, reject) => {
      let job = queue.shift();
      let thread: WorkerThread | undefined;
      const giveUp = (error: unknown): void => {
        if (isOver || !job) return;
        console.error(`claude-remind: working without a helper process or thread, which failed: ${messageOf(error)}`);
        queue.unshift(job);
        job = undefined;
        thread?.stop();
        resolve();
      };
      const take = (message: JobMessage): void => {
        try {
          if (isOver || !job) return;
          if ("bytesRead" in message) return onRead(message.bytesRead);
          if ("failure" in message) throw revive(message.failure);
          const finished = job;
          if ((job = queue.shift())) thread!.post(job);
          onResult(finished, message.result);
          if (!job) resolve();
        } catch (error) {
          reject(error);
        }
      };
      try {
        started.push(thread = threads.start(take, giveUp));
        thread.post(job!);
      } catch (error) {
        giveUp(error);
      }
    });
  try {
    signal.throwIfAborted();
    const aborted = new Promise((_, reject) => signal.addEventListener("abort", onAbort = () => reject(signal.reason)));
    const workers = Array.from({ length: Math.min(threadCount(threads), queue.length) }, work);
    await Promise.race([aborted, Promise.all(workers)]);
  } finally {
    isOver = true;
    signal.removeEventListener("abort", onAbort);
    for (const thread of started) thread.stop();
  }
}

function revive({ message, code, damagedFile }: Extract<JobMessage, { failure: unknown }>["failure"]): Error {
  return Object.assign(damagedFile ? new DamagedFileError(damagedFile, "") : new Error(), { message, code });
}
