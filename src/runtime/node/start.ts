// Runs the bundled program from the bytecode that the build made for this Node, or else from its source.

import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import v8 from "node:v8";
import vm from "node:vm";

const PROGRAM = path.join(__dirname, "program.js");

/** V8 takes the bytecode of another build of Node for its own, and crashes. So the name tells which build it is for. */
function bytecodeFile(): string {
  return path.join(__dirname, `${process.version}-${fs.statSync(process.execPath).size}.bytecode`);
}

function compile(cachedData?: Uint8Array): vm.Script {
  const source = `(function (require, module, __dirname) {${fs.readFileSync(PROGRAM, "utf8")}\n})`;
  return new vm.Script(source, { filename: PROGRAM, cachedData });
}

export function start(): void {
  const file = bytecodeFile();
  compile(fs.existsSync(file) ? fs.readFileSync(file) : undefined).runInThisContext()(require, {}, __dirname);
}

/** Compiles every function now, which a start would otherwise do as it first meets each. */
export function writeBytecode(): void {
  v8.setFlagsFromString("--no-lazy");
  const script = compile();
  // Bytecode is accepted only under the flags that it was saved under.
  v8.setFlagsFromString("--lazy");
  fs.writeFileSync(bytecodeFile(), script.createCachedData());
}
