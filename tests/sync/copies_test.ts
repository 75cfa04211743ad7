// Transcripts that are cut, moved and copied: nothing is lost, and nothing is stored or counted twice.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { AgentFolder, codex, cursor, idAt } from "../support/agents.ts";
import { withStub } from "../support/faults.ts";
import { DAY, filesIn, Fixture } from "../support/fixture.ts";
import { prompt, ran, reply } from "../support/rows.ts";

const recordsIn = (f) => filesIn(f.layout.profile).filter((file) => file.endsWith("head.jsonl.gz")).length;
const promptsIn = async (f) => (await f.history.stats()).value.projects.map(({ prompts }) => prompts);

function copyTo(f, folder, file) {
  const copy = path.join(f.projects, folder, path.basename(file));
  fs.mkdirSync(path.dirname(copy), { recursive: true });
  fs.writeFileSync(copy, fs.readFileSync(file));
  return copy;
}

for (
  const [mode, daysAgo, found, missing] of [["on", 1, 0, 1], ["on", 40, 1, 0], ["all", 1, 1, 0], ["off", 40, 0, 0]]
) {
  Deno.test(`archive ${mode}: what is cut from a transcript at ${daysAgo} days goes as a vanished one`, async () => {
    using f = new Fixture();
    await f.open({ CLAUDE_REMIND_ARCHIVE: mode }).refresh();
    const rows = [prompt("bagel"), reply("scone")];
    const { id } = f.write(rows, { daysAgo });
    await f.history.refresh();
    f.write([rows[0]], { id, daysAgo: 0 });
    assert.equal(await f.notes("bagel"), "");
    assert.deepEqual([(await f.found("scone")).length, (await f.missing()).length], [found, missing]);
    assert.equal(f.storedText().includes("scone"), mode !== "off");
    f.write(rows, { id, daysAgo: 0 });
    assert.deepEqual([await f.contents(id), recordsIn(f)], [["bagel", "scone"], 1]);
  });
}

Deno.test("what was cut is listed as such, stays out while the file grows, and is erased after 30 days", async () => {
  using f = new Fixture();
  const { id } = f.write([prompt("bagel")]);
  await f.history.refresh();
  const remade = f.write([prompt("scone")], { id });
  assert.equal((await f.history.missing({})).value[0].cut, true);
  remade.append(reply("muffin"));
  assert.deepEqual(await f.contents(id), ["scone", "muffin"]);
  await withStub(Date, "now", (real) => real() + 31 * DAY, () => f.history.refresh());
  assert.doesNotMatch(f.storedText(), /agel/);
});

Deno.test("a message that was reworded follows the file, also in the copy that keeps what was cut", async () => {
  using f = new Fixture();
  const rows = [prompt("qxprivate"), reply("scone")];
  const { id } = f.write(rows, { daysAgo: 40 });
  await f.history.refresh();
  f.write([prompt("bagel", { uuid: rows[0].uuid })], { id });
  assert.deepEqual(await f.contents(id), ["bagel", "scone"]);
  assert.doesNotMatch(f.storedText(), /private|privat/);
});

for (const order of ["original first", "backup first", "together", "backup after the sweep", "backup in its place"]) {
  Deno.test(`a swept session stays archived though a fresh backup was there for a while (${order})`, async () => {
    using f = new Fixture();
    const { id, file } = f.write([prompt("bagel")], { daysAgo: 40 });
    await f.history.refresh();
    const backup = copyTo(f, "backup", file);
    if (order === "backup after the sweep") {
      fs.renameSync(backup, `${backup}.away`);
      fs.rmSync(file);
      await f.history.refresh();
      fs.renameSync(`${backup}.away`, backup);
    }
    if (order === "backup in its place") fs.rmSync(file);
    await f.history.refresh();
    for (const gone of order === "backup first" ? [backup, file] : [file, backup]) {
      fs.rmSync(gone, { force: true });
      if (order !== "together") await f.history.refresh({ rebuild: order === "original first" });
    }
    assert.deepEqual([await f.found("bagel"), await f.missing(), recordsIn(f)], [[id], [], 1]);
  });
}

Deno.test("an archived session does not give way to a transcript made from its shortened copy", async () => {
  using f = new Fixture();
  const { id, file } = f.write([prompt("bagel"), ran("make")], { daysAgo: 40 });
  await f.history.refresh();
  fs.rmSync(file);
  await f.history.resume(id);
  const [copy] = filesIn(f.layout.restored);
  fs.writeFileSync(file, fs.readFileSync(copy, "utf8").replaceAll(',"restoredByClaudeRemind":true', ""));
  assert.deepEqual(await f.contents(id), ["bagel", "make", "done"]);
});

Deno.test("a session in two sources counts once, and so does its subagent", async () => {
  using f = new Fixture();
  using laptop = new Fixture();
  const [rows, aside] = [[prompt("bagel"), reply("scone")], [prompt("knead"), reply("muffin")]];
  const { id } = f.write(rows);
  laptop.write(rows, { id });
  f.writeSubagent(id, aside.slice(0, 1), { daysAgo: 2 });
  laptop.writeSubagent(id, aside);
  await f.history.addSource({ agent: "claude", folder: laptop.configDir, name: "laptop" });
  assert.equal((await f.history.status()).value.messages, 4);
  assert.deepEqual((await f.history.session(id)).value.subagents.map(({ messageCount }) => messageCount), [2]);
});

Deno.test("a swept session that another source held outlives that source", async () => {
  using f = new Fixture();
  using laptop = new Fixture();
  const rows = [prompt("bagel"), reply("scone"), prompt("muffin")];
  const { id, file } = f.write(rows, { daysAgo: 40 });
  laptop.write(rows, { id, daysAgo: 41 });
  await f.history.addSource({ agent: "claude", folder: laptop.configDir, name: "laptop" });
  assert.deepEqual(await promptsIn(f), [2]);
  fs.rmSync(file);
  await f.history.removeSource("laptop");
  assert.deepEqual(await f.found("bagel"), [id]);
});

Deno.test("what a Codex fork copied counts once in every kind of search", async () => {
  using f = new Fixture();
  const root = new AgentFolder(f, "codex");
  const [parent, fork] = [idAt(0), idAt(30)];
  const rows = [codex.header(parent), codex.turn(1), ...codex.prompt("walrus")];
  root.write(codex.file(parent), rows);
  const copied = [codex.header(fork, { forked_from_id: parent }), ...rows];
  root.write(codex.file(fork), copied.map((row) => ({ ...row, timestamp: "2026-05-14T12:00:30.000Z" })));
  await root.add();
  const lists = [
    await f.hits("walrus"),
    await f.hits("walrus", { exact: true }),
    await f.hits(undefined, { kind: ["prompt"] }),
  ];
  assert.deepEqual([...lists.map(({ length }) => length), ...await promptsIn(f)], [1, 1, 1, 1]);
});

for (
  const [event, readsEach] of [["renamed", 2], ["copied and deleted", 2], ["deleted beside a copy", 5], ["swept", 3]]
) {
  Deno.test(`subagents that are ${event} cost a few reads each, however many they are`, async () => {
    using f = new Fixture();
    const { id, file } = f.write([prompt("bagel")], { daysAgo: 40 });
    for (let at = 0; at < 40; at++) f.writeSubagent(id, [reply(`scone ${at}`)], { daysAgo: 40 });
    await f.history.refresh();
    const [from, to] = [path.dirname(file), path.join(f.projects, "moved")];
    const segments = filesIn(f.layout.segments).filter((name) => name.endsWith(".seg"));
    if (event === "renamed") fs.renameSync(from, to);
    if (event.includes("cop")) fs.cpSync(from, to, { recursive: true });
    if (event === "deleted beside a copy") await f.history.refresh();
    const agents = filesIn(path.join(from, id));
    for (const gone of event === "swept" ? agents.slice(20) : filesIn(from)) fs.rmSync(gone);
    let reads = 0;
    const counting = (real, name, ...rest) => (reads += Number(String(name).endsWith(".gz")), real(name, ...rest));
    await withStub(fs, "readFileSync", counting, () => f.history.refresh());
    assert.ok(reads <= readsEach * 41, `${reads} reads`);
    assert.deepEqual([(await f.hits("scone", { exact: true, limit: 50 })).length, recordsIn(f)], [40, 41]);
    if (event === "renamed") assert.ok(segments.every((segment) => fs.existsSync(segment)));
  });
}

Deno.test("a session in two files scores the same in whichever order they were indexed", async () => {
  const rows = [prompt("bagel dough"), reply("Boil the bagel."), prompt("bagel again")]
    .map((row, at) => ({ ...row, timestamp: `2026-05-0${at + 1}T12:00:00.000Z` }));
  const [id, other] = [crypto.randomUUID(), crypto.randomUUID()];
  const scores = async (order) => {
    using f = new Fixture();
    const writers = [
      () => f.write(rows.slice(0, 1), { id, name: `../a/${id}.jsonl` }),
      () => f.write(rows, { id, name: `../b/${id}.jsonl` }),
      () => f.write([prompt("a bagel", { uuid: other, timestamp: rows[0].timestamp })], { id: other }),
    ];
    for (const at of order) await (writers[at](), f.history.refresh());
    return (await f.hits("bagel dough")).map(({ sessionId, messageUuid, score }) => [sessionId, messageUuid, score]);
  };
  const first = await scores([0, 1, 2]);
  for (const order of [[1, 0, 2], [0, 2, 1], [2, 1, 0]]) assert.deepEqual(await scores(order), first);
});

Deno.test("a transcript that is seen with a hole between its two ends loses nothing", async () => {
  using f = new Fixture();
  const padding = () => reply("dough ".repeat(1_000));
  const { id, file } = f.write([padding(), prompt("bagel"), padding()], { daysAgo: 40 });
  await f.history.refresh();
  const lines = fs.readFileSync(file, "utf8").split("\n");
  fs.writeFileSync(file, lines.with(1, "\0".repeat(lines[1].length)).join("\n"));
  assert.deepEqual(await f.found("bagel"), [id]);
});

for (const daysAgo of [1, 40]) {
  Deno.test(`a message that is reworded after a cut at ${daysAgo} days follows the file too`, async () => {
    using f = new Fixture();
    const rows = [prompt("qxprivate"), reply("scone")];
    const { id } = f.write(rows, { daysAgo });
    await f.history.refresh();
    f.write([rows[0]], { id });
    await f.history.refresh();
    f.write([prompt("bagel", { uuid: rows[0].uuid })], { id });
    await f.history.missing({ recover: true });
    assert.deepEqual(await f.contents(id), ["bagel", "scone"]);
    assert.doesNotMatch(f.storedText(), /privat/);
  });
}

Deno.test("a swept session does not give way to a damaged copy in the archive", async () => {
  using f = new Fixture();
  const rows = [prompt("bagel")];
  const { id, file } = f.write(rows, { daysAgo: 40 });
  await f.history.refresh();
  fs.rmSync(file);
  await f.history.refresh();
  const [damaged] = filesIn(f.layout.archive);
  fs.truncateSync(damaged, fs.statSync(damaged).size - 4);
  f.write(rows, { id, daysAgo: 40 });
  await f.history.refresh({ rebuild: true });
  fs.rmSync(file);
  assert.match(await f.notes("bagel"), /Remove that folder/);
  fs.rmSync(path.dirname(damaged), { recursive: true });
  assert.deepEqual(await f.contents(id), ["bagel"]);
});

const SAYING = {
  codex: [codex.file, (text) => [codex.header(idAt(0)), codex.turn(1), codex.prompt(text), codex.reply(text)]],
  cursor: [cursor.file, (text) => [cursor.prompt(text), cursor.reply(text)]],
};

for (const [agent, [fileOf, saying]] of Object.entries(SAYING)) {
  Deno.test(`a transcript of ${agent}, whose rows have no ids, is not taken for edited when it is made anew`, async () => {
    using f = new Fixture();
    const root = new AgentFolder(f, agent);
    root.write(fileOf(idAt(0)), saying("bagel"), 40);
    await root.add();
    root.write(fileOf(idAt(0)), saying("crumpet"));
    assert.deepEqual((await f.contents(idAt(0))).sort(), ["bagel", "bagel", "crumpet", "crumpet"]);
  });
}

Deno.test("a subagent that lost its first rows counts each message once", async () => {
  using f = new Fixture();
  const { id } = f.write([prompt("bagel")], { daysAgo: 40 });
  const { file } = f.writeSubagent(id, [prompt("knead"), reply("scone"), reply("muffin")], { daysAgo: 40 });
  await f.history.refresh();
  fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace(/.*\n/, ""));
  assert.equal((await f.history.status()).value.messages, 4);
});

Deno.test("a saved output whose file is gone outlives a transcript that is seen half-written", async () => {
  using f = new Fixture();
  const preview =
    "<persisted-output>\nOutput too large (37KB). Full output saved to: /x/tool-results/b7.txt\n\nPreview:";
  const { id, file } = f.write([prompt("bagel"), ran("make", preview)]);
  const saved = path.join(path.dirname(file), id, "tool-results", "b7.txt");
  fs.mkdirSync(path.dirname(saved), { recursive: true });
  fs.writeFileSync(saved, "crumpet");
  assert.deepEqual(await f.found("crumpet"), [id]);
  fs.rmSync(saved);
  const [, start, rest] = /(.*\n)([^]*)/.exec(fs.readFileSync(file, "utf8"));
  fs.writeFileSync(file, start);
  await f.history.refresh();
  fs.appendFileSync(file, rest);
  assert.deepEqual([await f.found("crumpet"), recordsIn(f)], [[id], 1]);
});
