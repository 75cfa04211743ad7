// The worker in which the whole program runs under Deno.
import "./deno_env.ts";
import { run } from "../cli/run.ts";
import type { Threads } from "../indexer/pool.ts";
import { siblingModule } from "./deno_paths.ts";
import type { FromSandbox, Launch, ToSandbox, WorkerScope } from "./deno_protocol.ts";
import { openInput, openOutput } from "./deno_stdio.ts";
import type { Host } from "./host.ts";

const entry = self as unknown as WorkerScope<ToSandbox, FromSandbox>;
const cleanUps: (() => void)[] = [];

const threads: Threads = {
  cores: navigator.hardwareConcurrency,
  start(onMessage, onError) {
    // It inherits the sandbox's permissions.
    const worker = new Worker(siblingModule("./deno_worker", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => onMessage(data);
    worker.onerror = (event) => {
      event.preventDefault();
      onError(new Error(event.message));
    };
    return { post: (job) => worker.postMessage(job), stop: () => worker.terminate() };
  },
};

function hostFor(launch: Launch): Host {
  return {
    ...launch,
    env: (name) => Deno.env.get(name),
    sandboxed: true,
    stdin: openInput(),
    stdout: openOutput(Deno.stdout),
    stderr: openOutput(Deno.stderr),
    threads,
    onSignal: (cleanUp) => cleanUps.push(cleanUp),
  };
}

entry.onmessage = async ({ data }) => {
  if ("start" in data) return entry.postMessage({ exit: await run(hostFor(data.start)) });
  for (const cleanUp of cleanUps) cleanUp();
  entry.postMessage({ exit: data.stop });
  // Nothing more may run here, or work that the clean-up cut short would be reported as a failure.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
};
entry.postMessage("loaded");
