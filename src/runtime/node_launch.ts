import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import vm from "node:vm";
import { unlessMissing } from "../errors.ts";

/** The Node build is CommonJS, which Node loads sooner than a module, and whose bytecode it can cache. */
declare const __dirname: string;

const program = path.join(__dirname, "node_main.js");

/** The program's bytecode, as the Node that built it compiled it. */
export const CODE_CACHE: string = path.join(__dirname, "node_main.cache");

/** Runs the bundled program. Any other version of V8 rejects the cache, and compiles the source as usual. */
export function launch(): vm.Script {
  const source = `(function (require, __dirname) {"use strict";${fs.readFileSync(program, "utf8")}\n})`;
  const cachedData = unlessMissing(() => fs.readFileSync(CODE_CACHE));
  const script = new vm.Script(source, { filename: program, cachedData });
  script.runInThisContext()(createRequire(program), __dirname);
  return script;
}

/** What the package's command does. */
export function start(): void {
  launch();
  // V8 lets a heap grow severalfold before it collects, and one server runs in every open window.
  // A changed flag makes V8 reject code caches, so this comes after the program has loaded.
  createRequire(program)("node:v8").setFlagsFromString("--heap-growing-percent=30");
}
