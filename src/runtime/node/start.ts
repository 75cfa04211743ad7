// Runs the bundled program from the bytecode that the build saved for this Node, or else from its source.

import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import vm from "node:vm";

const PROGRAM = path.join(__dirname, "program.js");
/** V8 takes the bytecode of another build of Node for its own, and crashes. So the name tells which build it is for. */
export const BYTECODE: string = path.join(
  __dirname,
  `${process.version}-${fs.statSync(process.execPath).size}.bytecode`,
);

export function start(): vm.Script {
  const source = `(function (require, module, __dirname) {${fs.readFileSync(PROGRAM, "utf8")}\n})`;
  const cachedData = fs.existsSync(BYTECODE) ? fs.readFileSync(BYTECODE) : undefined;
  const script = new vm.Script(source, { filename: PROGRAM, cachedData });
  script.runInThisContext()(require, {}, __dirname);
  return script;
}
