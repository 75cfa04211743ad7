import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { printed, test } from "../cli/fake_terminal.ts";
import { withStub } from "../support/faults.ts";
import { Fixture } from "../support/fixture.ts";
import { prompt, reply } from "../support/rows.ts";

async function forget(f, target) {
  const { value: plan } = await f.history.planForgetting(target);
  await f.history.forget(plan);
  return plan;
}

const idsOf = (sessions) => sessions.map(({ sessionId }) => sessionId).sort();

Deno.test("a server in whose folders nothing else changed erases what is forgotten", async () => {
  using f = new Fixture();
  const { id } = f.write([prompt("bagel")]);
  await f.history.refresh();
  // A folder's listing is kept only once the folder has been quiet for a while.
  await withStub(Date, "now", (real) => real() + 3_000, async () => {
    await f.history.refresh();
    await f.history.refresh();
    fs.writeFileSync(f.layout.forgetList, JSON.stringify({ sessions: [id], projects: [] }));
    await f.history.refresh();
  });
  assert.doesNotMatch(f.storedText(), /agel/);
});

Deno.test("forgetting a project takes its missing sessions, and those that were moved out of it", async () => {
  using f = new Fixture();
  const moved = (text) => f.write([prompt(text), { type: "relocated", relocatedCwd: "/work/mill" }]);
  const sessions = [f.write([prompt("bagel")]), moved("pretzel"), moved("muffin")];
  await f.history.refresh();
  for (const { file } of sessions.slice(0, 2)) fs.rmSync(file);
  const plan = await forget(f, { project: "/work/bakery" });
  assert.deepEqual(idsOf(plan.sessions), sessions.map(({ id }) => id).sort());
  assert.doesNotMatch(f.storedText(), /agel|retzel|uffin/);
});

test("forgetting a project lists and erases the subagents that ran there, and leaves their session", async (f) => {
  const { id } = f.write([prompt("bagel")]);
  const there = (text) => f.writeSubagent(id, [reply(text, { cwd: "/work/mill" })], { daysAgo: 40 });
  const [swept] = [there("pretzel"), there("muffin"), f.writeSubagent(id, [reply("scone")])];
  await f.history.refresh();
  fs.rmSync(swept.file);
  const { stdout, stderr } = await printed(f, ["forget", "--project", "/work/mill", "--yes"]);
  assert.match(stderr + stdout, new RegExp(`only the subagents[^]*${id}[^]*subagents of 1 more`));
  assert.doesNotMatch(f.storedText(), /retzel|uffin/);
  assert.deepEqual([await f.found("bagel"), await f.found("scone")], [[id], [id]]);
});

test("part of a project's name is refused, and a folder without sessions is forgotten with a hint", async (f) => {
  f.write([prompt("bagel")], { cwd: "/code/acme/skills" });
  const forgetting = (folder) => printed(f, ["forget", "--project", folder, "--yes"]);
  for (const part of ["skills", "/code/acme/ski"]) {
    assert.match((await forgetting(part)).stderr, /nothing was forgotten.*\/code\/acme\/skills/);
  }
  for (const folder of ["/code/acme/ski/", "/code/skilsl"]) {
    assert.match((await forgetting(folder)).stderr, /nearest\s+folders\s+are:\s+\/code\/acme\/skills/);
  }
  assert.equal((await f.history.status()).value.forgotten.projects.length, 2);
});

test("forget takes the last session, and names another profile that holds it too", async (f) => {
  using work = new Fixture();
  using other = new Fixture();
  const { id } = f.write([prompt("bagel")]);
  work.write([prompt("bagel")], { id });
  other.write([prompt("scone")]);
  for (const { configDir } of [work, other]) await f.open({ CLAUDE_CONFIG_DIR: configDir }).refresh();
  const { stderr } = await printed(f, ["forget", "last", "--yes"]);
  const names = ({ home }) => stderr.replaceAll("\n", "").includes(path.basename(home));
  assert.deepEqual([names(work), names(other), await f.found("bagel")], [true, false, []]);
});

Deno.test("a subagent that later runs in a forgotten project stays out, and its parent stays in", async () => {
  using f = new Fixture();
  const { id } = f.write([prompt("bagel")]);
  await f.history.forget((await f.history.planForgetting({ project: "/work/mill" })).value);
  f.writeSubagent(id, [prompt("scone", { cwd: "/work/mill" })]);
  for (const rebuild of [false, true]) {
    await f.history.refresh({ rebuild });
    assert.deepEqual([await f.found("bagel"), await f.found("scone")], [[id], []]);
  }
});
