import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import vm from "node:vm";
import { unlessMissing } from "../errors.ts";

const folder = path.dirname(fileURLToPath(import.meta.url));
const program = path.join(folder, "node_main.cjs");

/** The program's bytecode, as the Node that built it compiled it. */
export const CODE_CACHE: string = path.join(folder, "node_main.cache");

/** Runs the bundled program. Any other version of V8 rejects the cache, and compiles the source as usual. */
export function launch(): vm.Script {
  const source = `(function (require, __dirname) {"use strict";${fs.readFileSync(program, "utf8")}\n})`;
  const cachedData = unlessMissing(() => fs.readFileSync(CODE_CACHE));
  const script = new vm.Script(source, { filename: program, cachedData });
  script.runInThisContext()(createRequire(program), folder);
  return script;
}
