import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { disk } from "../../src/base/disk.ts";
import { atEveryStep, withStub } from "../support/faults.ts";
import { DAY, filesIn, Fixture } from "../support/fixture.ts";
import { fakeToken, prompt, reply } from "../support/rows.ts";

/** Indexes a session that says "bagel", and deletes its transcript. */
async function vanished(f, daysAgo, options = {}) {
  const session = f.write([prompt("bagel")], { daysAgo, ...options });
  await f.history.refresh();
  fs.rmSync(session.file);
  return session;
}

async function fateOf(f, id) {
  if ((await f.found("bagel")).includes(id)) return "archived";
  return (await f.missing()).includes(id) ? "missing" : f.storedText().includes("agel") ? "hidden" : "erased";
}

const later = (days, body) => withStub(Date, "now", (real) => real() + days * DAY, body);

for (
  const [mode, setting, daysAgo, fate] of [
    ["on", undefined, 27.1, "archived"],
    ["on", undefined, 26.9, "missing"],
    ["on", 10, 9.1, "archived"],
    ["on", 10, 8.9, "missing"],
    ["on", 365, 27.1, "archived"],
    ["on", 0, 2, "missing"],
    ["on", "5", 6, "missing"],
    ["all", undefined, 0, "archived"],
    ["off", undefined, 2, "erased"],
    ["off", undefined, 40, "erased"],
  ]
) {
  Deno.test(`archive ${mode}, cleanupPeriodDays ${JSON.stringify(setting)}: gone at ${daysAgo} days is ${fate}`, async () => {
    using f = new Fixture();
    f.setSweepDays(setting);
    await f.open({ CLAUDE_REMIND_ARCHIVE: mode }).refresh();
    assert.equal(await fateOf(f, (await vanished(f, daysAgo)).id), fate);
  });
}

Deno.test("a missing session is in no reply and no segment, is told of once, and can be recovered", async () => {
  using f = new Fixture();
  const { id } = await vanished(f, 2);
  assert.match(await f.notes("scone"), /1 session.*recover.*forget/);
  assert.doesNotMatch(await f.notes("scone"), /recover/);
  await assert.rejects(f.history.session(id), /No session/);
  assert.doesNotMatch(f.storedText(f.layout.segments), /agel/);
  assert.equal((await f.history.status()).value.missingSessions, 1);
  fs.rmSync(f.layout.manifest);
  await assert.rejects(f.history.missing({ sessionId: "zz", recover: true }), /No missing session/);
  const { value } = await f.history.missing({ sessionId: id.slice(0, 8), recover: true });
  assert.deepEqual([value[0].name, await fateOf(f, id), await f.missing()], ["bagel", "archived", []]);
});

Deno.test("a missing session is erased after 30 days, or at once by forget", async () => {
  using f = new Fixture();
  const { id } = await vanished(f, 2);
  await f.history.refresh();
  assert.equal(await later(29.9, () => fateOf(f, id)), "missing");
  assert.equal(await later(30.1, () => fateOf(f, id)), "erased");
  const other = await vanished(f, 2);
  await f.history.forget((await f.history.planForgetting({ session: other.id })).value);
  assert.equal(await fateOf(f, other.id), "erased");
});

Deno.test("a clock that was behind does not shorten the 30 days", async () => {
  using f = new Fixture();
  const { id } = await vanished(f, 40);
  await later(-3_000, () => f.history.refresh());
  assert.equal(await later(29, () => fateOf(f, id)), "missing");
  f.write([prompt("scone")], { daysAgo: 0 });
  const other = await vanished(f, 40);
  await later(-20, () => f.history.refresh());
  assert.equal(await later(29, () => fateOf(f, other.id)), "missing");
});

Deno.test("a transcript that is replaced by an older copy of itself loses nothing", async () => {
  using f = new Fixture();
  const rows = [prompt("bagel"), reply("scone")];
  const { id } = f.write(rows);
  await f.history.refresh();
  f.write([rows[0]], { id, daysAgo: 2 });
  assert.deepEqual([await f.contents(id), await f.missing()], [["bagel"], [id]]);
  await f.history.missing({ recover: true });
  assert.deepEqual(await f.contents(id), ["bagel", "scone"]);
});

Deno.test("a session that is live in one root keeps its archived subagents when it leaves another", async () => {
  using f = new Fixture();
  using laptop = new Fixture();
  const rows = [prompt("bagel")];
  const { id } = f.write(rows);
  const files = [f.writeSubagent(id, [reply("pretzel")], { daysAgo: 40 }).file, laptop.write(rows, { id }).file];
  await f.history.addSource({ agent: "claude", folder: laptop.configDir, name: "laptop" });
  for (const file of files) {
    fs.rmSync(file);
    assert.deepEqual(await f.found("pretzel"), [id]);
  }
});

Deno.test("removing a source that cannot be reached leaves its sessions to be recovered", async () => {
  using f = new Fixture();
  using laptop = new Fixture();
  const { id } = laptop.write([prompt("bagel")]);
  await f.history.addSource({ agent: "claude", folder: laptop.configDir, name: "laptop" });
  fs.rmSync(laptop.configDir, { recursive: true });
  assert.match((await f.history.removeSource("laptop")).notes.join(), /recover/);
  assert.equal(await fateOf(f, id), "missing");
});

Deno.test("a clock that is behind while a source is removed does not shorten the 30 days", async () => {
  using f = new Fixture();
  using laptop = new Fixture();
  const { id } = laptop.write([prompt("bagel")]);
  await f.history.addSource({ agent: "claude", folder: laptop.configDir, name: "laptop" });
  fs.rmSync(laptop.configDir, { recursive: true });
  await later(-3_000, () => f.history.removeSource("laptop"));
  assert.equal(await later(29, () => fateOf(f, id)), "missing");
});

Deno.test("the newest file decides for the whole session", async () => {
  using f = new Fixture();
  const main = f.write([prompt("bagel")], { daysAgo: 31 });
  const agent = f.writeSubagent(main.id, [reply("pretzel")], { daysAgo: 2 });
  await f.history.refresh();
  for (const { file } of [main, agent]) fs.rmSync(file);
  assert.deepEqual([await f.found("bagel pretzel"), await f.missing()], [[], [main.id]]);
});

Deno.test("a subagent swept ahead of its parent goes missing with it, and comes back with it", async () => {
  using f = new Fixture();
  const main = f.write([prompt("bagel")]);
  const agent = f.writeSubagent(main.id, [reply("pretzel")], { daysAgo: 31 });
  await f.history.refresh();
  fs.rmSync(agent.file);
  assert.deepEqual((await f.hits("pretzel")).map((hit) => hit.archived), [undefined]);
  const away = path.join(f.home, "away");
  fs.renameSync(main.file, away);
  assert.deepEqual(await f.found("pretzel"), []);
  fs.renameSync(away, main.file);
  assert.deepEqual([await f.found("pretzel"), await f.contents(main.id), await f.missing()], [
    [main.id],
    ["bagel"],
    [],
  ]);
  assert.equal(filesIn(f.layout.archive).length, 1);
});

Deno.test("an emptied transcript has vanished, and what is written to it later joins the old text", async () => {
  using f = new Fixture();
  const session = f.write([prompt("bagel")]);
  await f.history.refresh();
  fs.truncateSync(session.file);
  assert.equal(await fateOf(f, session.id), "missing");
  session.append(prompt("scone"));
  assert.deepEqual(await f.contents(session.id), ["bagel", "scone"]);
});

Deno.test("a transcript with no readable row is named, and its stored text is kept", async () => {
  using f = new Fixture();
  const session = f.write([prompt("bagel")]);
  await f.history.refresh();
  fs.writeFileSync(session.file, new Uint8Array(400));
  const { value: [hit], notes } = await f.history.search({ query: "bagel" });
  assert.deepEqual([hit.sessionId, hit.resumeCommand], [session.id, null]);
  assert.ok(notes[0].includes(`${session.file} (it has no readable row)`), notes[0]);
  session.append(prompt("scone"));
  await f.history.missing({ recover: true });
  assert.deepEqual(await f.contents(session.id), ["bagel", "scone"]);
});

Deno.test("while the history folder is not there, nothing is decided, and a note says so", async () => {
  using f = new Fixture();
  const { id } = f.write([prompt("bagel")]);
  await f.history.refresh();
  fs.renameSync(f.projects, path.join(f.home, "away"));
  assert.deepEqual([await later(90, () => f.found("bagel")), await f.missing()], [[id], []]);
  assert.match(await f.notes("bagel"), /does not exist. Nothing is erased/);
});

Deno.test("preferences.json is read with a byte order mark, and named when it is damaged", async () => {
  using f = new Fixture();
  await f.history.refresh();
  fs.mkdirSync(f.layout.profile, { recursive: true });
  fs.writeFileSync(f.layout.preferences, '\ufeff{"archive": false}\r\n');
  assert.equal((await f.history.status()).value.archive, false);
  fs.writeFileSync(f.layout.preferences, '{"archive": fal');
  assert.match(await f.notes("bagel"), /preferences.json is damaged, so swept sessions are archived/);
});

Deno.test("forgetting a project never erases an archived session that it did not list", async () => {
  using f = new Fixture();
  const { id } = await vanished(f, 40);
  const { value: plan } = await f.history.planForgetting({ project: "/work/scratch" });
  await f.history.forget(plan);
  f.write([prompt("scone")], { id, cwd: "/work/scratch" });
  assert.deepEqual([plan.sessions, await f.contents(id)], [[], ["bagel"]]);
});

Deno.test("a project is matched by its real path and by its redacted name, and the list keeps no secret", async () => {
  using f = new Fixture();
  const secret = `/work/${fakeToken()}`;
  const [linked, redacted] = [f.write([prompt("bagel")]), f.write([prompt("scone")], { cwd: `${secret}/api` })];
  for (
    const [target, { id }] of [[{ project: "/link", realPath: "/work/bakery" }, linked], [
      { project: secret },
      redacted,
    ]]
  ) {
    const { value: plan } = await f.history.planForgetting(target);
    assert.deepEqual(plan.sessions.map(({ sessionId }) => sessionId), [id]);
    await f.history.forget(plan);
  }
  assert.deepEqual(await f.found("bagel scone"), []);
  assert.ok(!f.storedText().includes(fakeToken().toLowerCase()));
  await f.history.undoForgetting({ project: "/link", realPath: "/work/bakery" });
  assert.deepEqual(await f.found("bagel scone"), [linked.id]);
});

for (const place of ["shares with many others", "has to itself"]) {
  Deno.test(`a forgotten session's words and folder leave a segment that it ${place}`, async () => {
    using f = new Fixture();
    const { id } = f.write([prompt("qxbagel")], { cwd: "/work/qxhidden" });
    if (place === "has to itself") await f.history.refresh();
    for (let at = 0; at < 80; at++) f.write([prompt(`scone ${at}`)]);
    await f.history.refresh();
    assert.match(f.storedText(f.layout.segments), /bagel/);
    await f.history.forget((await f.history.planForgetting({ session: id })).value);
    assert.doesNotMatch(f.storedText(), /bagel|hidden/);
  });
}

Deno.test("recovering one session leaves the others missing", async () => {
  using f = new Fixture();
  const [one, other] = [await vanished(f, 2), await vanished(f, 2)];
  await f.history.missing({ sessionId: one.id, recover: true });
  assert.deepEqual(await f.missing(), [other.id]);
});

Deno.test("removing a source leaves the text of a transcript without a readable row to be recovered", async () => {
  using f = new Fixture();
  using laptop = new Fixture();
  const { id, file } = laptop.write([prompt("bagel")]);
  await f.history.addSource({ agent: "claude", folder: laptop.configDir, name: "laptop" });
  fs.writeFileSync(file, new Uint8Array(400));
  await f.history.removeSource("laptop");
  assert.equal(await fateOf(f, id), "missing");
});

Deno.test("files that are dated in the future do not lengthen the 30 days", async () => {
  using f = new Fixture();
  f.write([prompt("scone")], { daysAgo: -3_000 });
  const sessions = [await vanished(f, 2), await vanished(f, -3_000)];
  assert.equal((await f.missing()).length, 2);
  for (const { id } of sessions) assert.equal(await later(30.1, () => fateOf(f, id)), "erased");
});

Deno.test("each Claude folder remembers its own archive mode, and one without takes the shared value", async () => {
  using f = new Fixture();
  const modeIn = async (folder, CLAUDE_REMIND_ARCHIVE?) =>
    (await f.open({ CLAUDE_CONFIG_DIR: path.join(f.home, folder), CLAUDE_REMIND_ARCHIVE }).status()).value.archiveMode;
  assert.deepEqual([await modeIn("work", "off"), await modeIn("home"), await modeIn("work")], ["off", "on", "off"]);
  fs.writeFileSync(f.layout.sharedPreferences, '{"archive": true, "all": true}');
  assert.deepEqual([await modeIn("home"), await modeIn("work")], ["all", "off"]);
  await modeIn("home", "all");
  fs.rmSync(f.layout.sharedPreferences);
  assert.equal(await modeIn("home"), "all");
});

Deno.test("what cannot be deleted stops nothing, is named, and goes once it can", async () => {
  using f = new Fixture();
  const session = f.write([prompt("scone")]);
  const { id } = f.write([prompt("bagel")]);
  const busy = (real, target) => {
    if (target.startsWith(f.layout.tmp)) throw Object.assign(new Error("EBUSY: locked"), { code: "EBUSY" });
    real(target);
  };
  await withStub(disk, "remove", busy, async () => {
    const { notes } = await f.history.forget((await f.history.planForgetting({ session: id })).value);
    assert.match(notes.join(), /may hold erased text/);
    session.append(reply("muffin"));
    assert.deepEqual(await f.found("muffin bagel"), [session.id]);
    assert.match(await f.notes("muffin"), /^Cannot delete .*tmp.*EBUSY/);
  });
  session.append(reply("pretzel"));
  assert.equal(await f.notes("pretzel"), "");
  assert.doesNotMatch(f.storedText(), /agel/);
});

Deno.test("a kill at any step of a missing session's return brings its subagent back too", async () => {
  await atEveryStep("kill", async (f) => {
    const rows = [prompt("bagel")];
    const { id, file } = f.write(rows);
    const subagent = f.writeSubagent(id, [reply("scone")]);
    await f.history.refresh();
    for (const gone of [file, subagent.file]) fs.rmSync(gone);
    await f.history.refresh();
    f.write(rows, { id });
    return async () => assert.deepEqual([await f.found("scone"), await f.missing()], [[id], []]);
  });
});

Deno.test("archived subagents stay when their parent vanishes young in one root and is archived from another", async () => {
  using f = new Fixture();
  using laptop = new Fixture();
  const { id, file } = f.write([prompt("bagel")]);
  const old = laptop.write([prompt("scone")], { id, daysAgo: 40 });
  const subagent = f.writeSubagent(id, [reply("pretzel")], { daysAgo: 40 });
  await f.history.addSource({ agent: "claude", folder: laptop.configDir, name: "laptop" });
  for (const files of [[subagent.file], [file, old.file]]) {
    for (const gone of files) fs.rmSync(gone);
    assert.deepEqual(await f.found("pretzel"), [id]);
  }
});
