import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { Fixture } from "../support/fixture.ts";
import { childEnv, ROOT, RUNTIMES, runToEnd } from "../support/process.ts";
import { prompt } from "../support/rows.ts";
import { searchOnce } from "../support/search_once.ts";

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

  Deno.test(`${runtime}: alias takes a link for the folder that it leads to`, () => {
    using fixture = new Fixture();
    const [link, mill] = ["link", "mill"].map((name) => path.join(fixture.home, name));
    fs.mkdirSync(link);
    turnIntoLink(link, mill);
    const { stdout } = runToEnd([...command, "alias", link, "/work/bakery", "--json"], { env: childEnv(fixture) });
    assert.deepEqual(JSON.parse(stdout).map(({ folder }) => folder), [fs.realpathSync(mill)]);
  });
}

Deno.test("the smoke test fails for a program that is no server", () => {
  using fixture = new Fixture();
  const { code, stderr } = smoke(fixture, [RUNTIMES.node[0], "-e", "process.stdin.once('data', () => process.exit())"]);
  assert.equal(code, 1);
  assert.match(stderr, /did not answer initialize/);
});
