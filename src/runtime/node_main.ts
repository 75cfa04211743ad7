import os from "node:os";
import path from "node:path";
import process from "node:process";
import { Worker } from "node:worker_threads";
import { run } from "../cli/run.ts";
import { unlessMissing } from "../errors.ts";
import type { Threads } from "../indexer/pool.ts";
import { signalsOf } from "./signals.ts";

/** Given by node_launch.ts. */
declare const __dirname: string;

const threads: Threads = {
  cores: os.availableParallelism(),
  start(onMessage, onError) {
    const worker = new Worker(path.join(__dirname, "node_worker.js"));
    worker.on("message", onMessage).on("error", onError);
    return { post: (job) => worker.postMessage(job), stop: () => void worker.terminate() };
  },
};

const cleanUps: (() => void)[] = [];
for (const [signal, exit] of signalsOf(process.platform)) {
  process.on(signal, () => {
    for (const cleanUp of cleanUps) cleanUp();
    process.exit(exit);
  });
}

run({
  args: process.argv.slice(2),
  env: (name) => process.env[name],
  platform: process.platform,
  cwd: unlessMissing(() => process.cwd()),
  sandboxed: false,
  get stdin() {
    return process.stdin;
  },
  stdout: process.stdout,
  stderr: process.stderr,
  threads,
  onSignal: (cleanUp) => cleanUps.push(cleanUp),
}).then((code) => process.exit(code));
