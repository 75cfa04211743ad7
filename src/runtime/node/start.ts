// Runs the bundled program from the bytecode that the build saved for this Node, or else from its source.

import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import vm from "node:vm";
import zlib from "node:zlib";

const PROGRAM = path.join(__dirname, "program.js");
const NODE_BUILD = `${process.version}-${fs.statSync(process.execPath).size}`;
/** V8 takes the bytecode of another build of Node for its own, and crashes. So the name tells which build it is for. */
export const BYTECODE: string = path.join(__dirname, `${NODE_BUILD}.bytecode`);

/** V8 crashes on damaged bytecode, so it is kept in an uncompressed gzip file, for the checksum. */
function savedBytecode(): Uint8Array | undefined {
  try {
    const file = fs.readFileSync(BYTECODE);
    return zlib.gunzipSync(file, { chunkSize: file.length });
  } catch {
    // Bytecode only saves time. The source does the same.
    return undefined;
  }
}

export function start(): vm.Script {
  const source = `(function (require, module, __dirname) {${fs.readFileSync(PROGRAM, "utf8")}\n})`;
  const script = new vm.Script(source, { filename: PROGRAM, cachedData: savedBytecode() });
  script.runInThisContext()(require, {}, __dirname);
  return script;
}
