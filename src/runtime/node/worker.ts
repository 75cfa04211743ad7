// Runs jobs as a thread, or as a process of its own.
import process from "node:process";
import { parentPort } from "node:worker_threads";
import { VERSION } from "../../base/mod.ts";
import { type Job, serveJob } from "../../sync/mod.ts";

const parent = process.ppid;

function post(claudeRemind: unknown): void {
  const message = { claudeRemind };
  if (parentPort) parentPort.postMessage(message);
  // Nobody is left to commit the work of a process whose parent was killed.
  else if (process.ppid !== parent) process.exit();
  else process.send!(message, undefined, undefined, (error) => error && process.exit());
}

// An update may have put another release's worker in place of this one's.
if (process.argv[2] !== VERSION) process.exit(2);
process.on("disconnect", () => process.exit());
(parentPort ?? process).on("message", (job: Job) => serveJob(job, post));
