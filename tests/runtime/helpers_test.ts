import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { Fixture } from "../support/fixture.ts";
import { childEnv, ROOT, RUNTIMES, runToEnd } from "../support/process.ts";
import { prompt, ran } from "../support/rows.ts";

const preloading = (code) => (dist) => {
  fs.writeFileSync(path.join(dist, "preload.js"), code);
  return { NODE_OPTIONS: `--require ${JSON.stringify(path.join(dist, "preload.js"))}` };
};

/** Each damages a copy of the build, and may give variables for its run. */
const TROUBLES = {
  "no helper can be started": [
    preloading(
      `require("child_process").fork = require("worker_threads").Worker = function () { throw Error("no"); };`,
    ),
    /working without a helper.*: no/,
  ],
  "the helper's file is gone": [(dist) => fs.rmSync(path.join(dist, "worker.js")), /working without a helper/],
  "a preloaded module talks to its parent": [preloading(`process.send?.("hi"); process.send?.({ result: 1 });`), /^$/],
  "the bytecode is damaged": [(dist) => {
    const file = path.join(dist, fs.readdirSync(dist).find((name) => name.endsWith(".bytecode")));
    fs.writeFileSync(file, fs.readFileSync(file).fill(0, 50_000, 300_000));
  }, /^$/],
};

for (const [trouble, [cause, told]] of Object.entries(TROUBLES)) {
  Deno.test(`a large first build under Node succeeds when ${trouble}`, () => {
    using fixture = new Fixture();
    const install = path.join(fixture.home, "npm");
    for (const name of ["bin.js", "dist"]) {
      fs.cpSync(path.join(ROOT, "npm", name), path.join(install, name), { recursive: true });
    }
    const unread = { type: "progress", data: "x".repeat(5_000_000) };
    for (let at = 0; at < 4; at++) fixture.write([prompt(`walrus ${at}`), unread, ran("ls")]);
    const env = childEnv(fixture, cause(path.join(install, "dist")));
    const { stdout, stderr } = runToEnd(
      [RUNTIMES.node[0], path.join(install, "bin.js"), "search", "walrus", "--json"],
      {
        env,
      },
    );
    assert.equal(JSON.parse(stdout).length, 4);
    assert.match(stderr, told);
  });
}
