import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { Fixture } from "./support/fixture.ts";
import { childEnv, ROOT, RUNTIMES, runToEnd } from "./support/process.ts";
import { prompt } from "./support/rows.ts";
import { searchOnce } from "./support/search_once.ts";

/** Moves a folder away, and leaves a link in its place. */
function turnIntoLink(folder, target) {
  fs.renameSync(folder, target);
  fs.symlinkSync(target, folder, "junction");
}

function smoke(fixture, command) {
  return runToEnd([Deno.execPath(), "run", "-A", "scripts/smoke.ts", ...command], {
    cwd: ROOT,
    env: childEnv(fixture),
  });
}

for (const [runtime, command] of Object.entries(RUNTIMES)) {
  Deno.test(`${runtime}: the smoke test passes, which indexes on a worker thread`, () => {
    using fixture = new Fixture();
    const { code, stderr } = smoke(fixture, command);
    assert.equal(code, 0, stderr);
  });

  Deno.test(`${runtime}: a data folder is made with its parents, whatever is in their names`, () => {
    using fixture = new Fixture();
    const { id } = fixture.write([prompt("the walrus")]);
    const data = path.join(fixture.home, "a, b", "ç #%20", "data");
    assert.deepEqual(searchOnce(command, fixture, "walrus", { env: { CLAUDE_REMIND_DIR: data } }), [id]);
    assert.ok(fs.existsSync(path.join(data, "index.json")));
  });

  Deno.test(`${runtime}: the Claude folder, projects/ and the data folder may be links`, () => {
    using fixture = new Fixture();
    const { id } = fixture.write([prompt("the walrus")]);
    fs.mkdirSync(fixture.dataDir);
    for (const name of ["projects", "configDir", "dataDir"]) {
      turnIntoLink(fixture[name], path.join(fixture.home, `real-${name}`));
    }
    assert.deepEqual(searchOnce(command, fixture, "walrus"), [id]);
    assert.ok(fs.existsSync(path.join(fixture.home, "real-dataDir", "index.json")));
  });
}

Deno.test("the smoke test fails for a program that is no server", () => {
  using fixture = new Fixture();
  const { code, stderr } = smoke(fixture, [RUNTIMES.node[0], "-e", "process.stdin.once('data', () => process.exit())"]);
  assert.equal(code, 1);
  assert.match(stderr, /did not answer initialize/);
});

Deno.test("Node takes the build's code cache, and runs the same without one that it can use", () => {
  using f = new Fixture();
  const dist = path.join(f.home, "dist");
  fs.cpSync(path.join(ROOT, "npm", "dist"), dist, { recursive: true });
  const script = `console.error(require("./dist/node_launch.js").launch().cachedDataRejected);`;
  fs.writeFileSync(path.join(f.home, "try.cjs"), script);
  const run = () => runToEnd([RUNTIMES.node[0], path.join(f.home, "try.cjs"), "--version"], { env: childEnv(f) });
  const cached = run();
  fs.writeFileSync(path.join(dist, "node_main.cache"), "made by another version");
  assert.deepEqual([cached.code, cached.stderr], [0, "false\n"]);
  assert.deepEqual(run(), { ...cached, stderr: "true\n" });
});
