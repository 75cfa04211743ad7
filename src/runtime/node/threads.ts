import type * as childProcess from "node:child_process";
import type { EventEmitter } from "node:events";
import os from "node:os";
import path from "node:path";
import process from "node:process";
import v8 from "node:v8";
import type * as workerThreads from "node:worker_threads";
import { VERSION } from "../../base/mod.ts";
import type { Threads } from "../../sync/mod.ts";

const WORKER = path.join(__dirname, "worker.js");
/** V8 spends a fifth of a first build on compiling, half of that on inlining, which only a search gains from. */
const BUILD_FLAGS = [
  "--semi-space-growth-factor=2",
  "--heap-growing-percent=50",
  "--max-inlined-bytecode-size-cumulative=150",
];

/** A module that the user preloads may send messages too. Those of a worker come in an envelope. */
function listen(worker: EventEmitter, ...[onMessage, onError]: Parameters<Threads["start"]>): void {
  worker.on("message", (sent) => sent?.claudeRemind && onMessage(sent.claudeRemind)).on("error", onError);
  worker.on("exit", (code, signal) => onError(new Error(`it ended early (${signal ?? code})`)));
}

const startThread: Threads["start"] = (...listeners) => {
  v8.setFlagsFromString(BUILD_FLAGS.join(" "));
  const worker = new (require("node:worker_threads") as typeof workerThreads).Worker(WORKER, { argv: [VERSION] });
  listen(worker, ...listeners);
  return { post: (job) => worker.postMessage(job), stop: () => void worker.terminate() };
};

const startProcess: Threads["start"] = (...listeners) => {
  const { fork } = require("node:child_process") as typeof childProcess;
  const child = fork(WORKER, [VERSION], {
    execArgv: BUILD_FLAGS,
    serialization: "advanced",
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  listen(child, ...listeners);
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
