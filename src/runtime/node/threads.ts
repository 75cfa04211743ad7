import type * as childProcess from "node:child_process";
import os from "node:os";
import path from "node:path";
import process from "node:process";
import v8 from "node:v8";
import type * as workerThreads from "node:worker_threads";
import type { Threads } from "../../sync/mod.ts";

const WORKER = path.join(__dirname, "worker.js");
/** V8 spends a fifth of a first build on compiling, half of that on inlining, which only a search gains from. */
const BUILD_FLAGS = [
  "--semi-space-growth-factor=2",
  "--heap-growing-percent=50",
  "--max-inlined-bytecode-size-cumulative=150",
];

const startThread: Threads["start"] = (onMessage, onError) => {
  v8.setFlagsFromString(BUILD_FLAGS.join(" "));
  const worker = new (require("node:worker_threads") as typeof workerThreads).Worker(WORKER);
  worker.on("message", onMessage).on("error", onError);
  return { post: (job) => worker.postMessage(job), stop: () => void worker.terminate() };
};

const startProcess: Threads["start"] = (onMessage, onError) => {
  const { fork } = require("node:child_process") as typeof childProcess;
  const child = fork(WORKER, {
    execArgv: BUILD_FLAGS,
    serialization: "advanced",
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  child.on("message", onMessage).on("error", onError);
  child.on("exit", (code, signal) => onError(new Error(`A process that was indexing ended early (${signal ?? code})`)));
  return { post: (job) => child.send(job), stop: () => void child.kill("SIGKILL") };
};

/**
 * Linux's allocator keeps about 50 MB of what finished threads have freed, so there the work goes to processes. Electron,
 * in which Claude Desktop runs a server, cannot be relied on to start one.
 */
export const threads: Threads = {
  cores: os.availableParallelism(),
  start: process.platform === "linux" && !process.versions.electron ? startProcess : startThread,
};
