// Runs jobs as a thread, or as a process of its own.
import process from "node:process";
import { parentPort } from "node:worker_threads";
import { type Job, serveJob } from "../../sync/mod.ts";

const parent = process.ppid;

function post(message: unknown): void {
  if (parentPort) parentPort.postMessage(message);
  // Nobody is left to commit the work of a process whose parent was killed.
  else if (process.ppid !== parent) process.exit();
  else process.send!(message, undefined, undefined, (error) => error && process.exit());
}

(parentPort ?? process).on("message", (job: Job) => serveJob(job, post));
