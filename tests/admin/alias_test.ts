import assert from "node:assert/strict";
import fs from "node:fs";
import { printed, test } from "../cli/fake_terminal.ts";
import { prompt } from "../support/rows.ts";

const run = (fixture, line) => printed(fixture, line.split(" "));
function renamed(fixture) {
  fixture.write([prompt("bake the rolls")]);
  return fixture.write([prompt("sift the spelt")], { cwd: "/work/mill" }).id;
}

test("an alias makes two folders one project, survives a rebuild, and can be lifted", async (fixture) => {
  const id = renamed(fixture);
  assert.equal((await run(fixture, "alias mill bakery")).stdout, "/work/mill → /work/bakery\n");
  await run(fixture, "index --rebuild");
  assert.deepEqual(await fixture.found("spelt", { project: "bakery" }), [id]);
  assert.equal((await fixture.found("rolls", { project: "/work/mill/" })).length, 1);
  assert.deepEqual((await fixture.history.stats()).value.projects.map(({ sessions }) => sessions), [2]);
  await run(fixture, "alias --undo mill");
  assert.deepEqual(await fixture.found("spelt", { project: "bakery" }), []);
});

test("aliases cannot form a circle", async (fixture) => {
  await run(fixture, "alias /a /b");
  await run(fixture, "alias /b /c");
  for (const line of ["alias /c /a", "alias /d /d", "alias /d /d/e"]) {
    assert.match((await run(fixture, line)).stderr, /would make a circle/, line);
  }
  assert.equal(fixture.history.aliases().length, 2);
});

test("what was forgotten through an alias stays so when the alias is lifted", async (fixture) => {
  renamed(fixture);
  for (const line of ["alias mill bakery", "forget -y -p /work/bakery", "alias --undo mill", "index --rebuild"]) {
    assert.equal((await run(fixture, line)).code, 0, line);
  }
  assert.deepEqual(await fixture.found("spelt"), []);
  await run(fixture, "forget --undo -p /work/bakery");
  assert.deepEqual([(await fixture.found("rolls")).length, await fixture.found("spelt")], [1, []]);
});

test("a damaged list of aliases is named, and not replaced", async (fixture) => {
  await run(fixture, "alias /a /b");
  fs.writeFileSync(fixture.layout.aliasList, "{");
  assert.match((await run(fixture, "alias /c /d")).stderr, /aliases.json, is damaged/);
  assert.equal(fs.readFileSync(fixture.layout.aliasList, "utf8"), "{");
});
