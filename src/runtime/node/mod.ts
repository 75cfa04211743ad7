// The Node entry. It is bundled as CommonJS, which is what V8 can keep as bytecode, and so has `require`.
import type * as inspector from "node:inspector/promises";
import process from "node:process";
import v8 from "node:v8";
import { realPath, unlessMissing } from "../../base/mod.ts";
import { run } from "../../cli/mod.ts";
import { CleanUps, signalsOf } from "../signals.ts";
import { threads } from "./threads.ts";

/** In a large nursery, dead buffers pile up, and their memory never goes back to the system. */
const SMALL_NURSERY = "--semi-space-growth-factor=1";

// V8 lets a heap grow severalfold before it collects, and one server runs in every open window.
const V8_FLAGS = `--heap-growing-percent=50 ${SMALL_NURSERY}`;
// A changed flag makes V8 reject the bytecode of Node's own modules, so this waits until they are loaded.
setTimeout(() => v8.setFlagsFromString(V8_FLAGS), 0);

/** V8 keeps the heap of a process that has gone quiet. Its inspector, spoken to within the process, can have it shrunk. */
async function releaseMemory(): Promise<void> {
  v8.setFlagsFromString(SMALL_NURSERY);
  const session = new (require("node:inspector/promises") as typeof inspector).Session();
  session.connect();
  await session.post("HeapProfiler.collectGarbage");
  session.disconnect();
}

const cleanUps = new CleanUps();
for (const [signal, exit] of signalsOf(process.platform)) {
  process.on(signal, () => cleanUps.run().finally(() => process.exit(exit)));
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
  releaseMemory,
  realPath,
  onSignal: cleanUps.add,
}).then((code) => process.exit(code));
