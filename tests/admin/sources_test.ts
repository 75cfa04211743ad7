import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { printed } from "../cli/fake_terminal.ts";
import { AgentFolder, codex, cursor, CWD, gemini, idAt, linesOf, TIME } from "../support/agents.ts";
import { Fixture } from "../support/fixture.ts";
import { childEnv, RUNTIMES, runToEnd } from "../support/process.ts";
import { prompt } from "../support/rows.ts";

const [ID, OTHER] = [idAt(0), idAt(1)];
const thread = (id, text) => [codex.header(id), codex.prompt(text)];

for (const [runtime, start] of Object.entries(RUNTIMES)) {
  Deno.test(`a source is read from when it is added until it is removed (${runtime})`, () => {
    using fixture = new Fixture();
    const cli = (...args) => runToEnd([...start, ...args], { env: childEnv(fixture), cwd: fixture.home });
    const root = new AgentFolder(fixture, "codex");
    for (const id of [ID, OTHER]) root.write(codex.file(id), thread(id, `walrus ${id}`));
    assert.equal(cli("search", "walrus").code, 1);
    assert.match(cli("sources", "add", "codex").stdout, /^Added codex: .*2 sessions/);
    const { sources, available } = JSON.parse(cli("sources", "--json").stdout);
    assert.deepEqual(sources.map(({ name, sessions }) => [name, sessions]), [["claude", 0], ["codex", 2]]);
    assert.equal(available.map(({ agent }) => agent).join(" "), "copilot cowork cursor gemini pi prompts qwen");

    // The two ids share their first eight characters.
    const printed = [...cli("search", "walrus").stdout.matchAll(/claude-remind show (\S+) (\S+)/g)];
    const shown = printed.map(([, ...ids]) => JSON.parse(cli("show", ...ids, "--json").stdout).sessionId);
    assert.deepEqual(shown.sort(), [ID, OTHER]);

    assert.match(cli("sources", "remove", "codex").stdout, /2 live sessions/);
    assert.ok(!fixture.storedText().includes("walrus"));
    assert.equal(cli("search", "walrus").code, 1);
  });
}

Deno.test("what cannot be added or removed is refused with its cause, and changes nothing", async () => {
  using fixture = new Fixture();
  const [one, two, editor] = [["codex"], ["codex", path.join(fixture.home, "two")], ["cursor"]]
    .map(([agent, folder]) => new AgentFolder(fixture, agent, folder));
  for (const root of [one, two]) root.write(codex.file(ID), thread(ID, "walrus"));
  editor.write(cursor.file(ID), [cursor.prompt("walrus")]);
  fixture.write([prompt("walrus")]);
  await one.add();
  await one.add();
  for (
    const [request, cause] of [
      [{ agent: "aider" }, /Choose from claude, codex/],
      [{ agent: "gemini", folder: one.folder }, /has no tmp\//],
      [{ agent: "claude", folder: editor.folder, name: "b" }, /another agent's history/],
      [{ agent: "codex", folder: one.folder, name: "b" }, /read already, as the source codex/],
      [{ agent: "claude", folder: fixture.configDir, name: "b" }, /read already, as the source claude/],
      [{ agent: "codex", folder: two.folder }, /--name/],
      [{ agent: "codex", folder: two.folder, name: "../b" }, /A source's name/],
    ]
  ) await assert.rejects(fixture.history.addSource(request), cause);
  await assert.rejects(fixture.history.removeSource("claude"), /always read/);
  await assert.rejects(fixture.history.removeSource("b"), /These are: claude, codex/);
  assert.deepEqual((await fixture.history.sources()).value.sources.map(({ name }) => name), ["claude", "codex"]);
});

/** Another machine's Claude folder. `sync` replaces a transcript as sync tools do: by renaming a new file. */
async function laptopIn(fixture) {
  const root = new AgentFolder(fixture, "claude", path.join(fixture.home, "laptop"));
  const lines = ["one", "two", "three"].map((text) =>
    linesOf([{ ...prompt(`walrus ${text}`), cwd: CWD, timestamp: TIME }])
  );
  const file = path.join(root.folder, "projects", "-work-bakery", `${ID}.jsonl`);
  const sync = (text) => fs.renameSync(root.write(`projects/-work-bakery/.syncthing.${ID}.jsonl.tmp`, text), file);
  sync(lines[0] + lines[1]);
  await root.add("laptop");
  return { root, lines, sync };
}
const ALL = ["walrus one", "walrus two", "walrus three"];

Deno.test("a synced transcript that is replaced, or arrives half-way, loses and doubles nothing", async () => {
  using fixture = new Fixture();
  const { lines, sync } = await laptopIn(fixture);
  const whole = lines.join("");
  for (
    const [text, count] of [[whole.slice(0, 30), 2], [lines[0], 1], [whole.slice(0, -30), 2], [whole, 3], [lines[0], 1]]
  ) {
    sync(text);
    assert.deepEqual(await fixture.contents(ID), ALL.slice(0, count));
    assert.equal((await fixture.hits("walrus", { exact: true, limit: 10 })).length, count);
  }
  await fixture.history.missing({ recover: true });
  assert.deepEqual(await fixture.contents(ID), ALL);
});

Deno.test("a source that is away answers from what is stored, is named, and goes on when it is back", async () => {
  using fixture = new Fixture();
  const { root, lines, sync } = await laptopIn(fixture);
  fs.renameSync(root.folder, `${root.folder}-away`);
  assert.deepEqual([await fixture.found("walrus"), await fixture.missing()], [[ID], []]);
  assert.match(await fixture.notes("walrus"), /The source laptop cannot be reached/);
  fs.renameSync(`${root.folder}-away`, root.folder);
  sync(lines.join(""));
  assert.deepEqual([await fixture.contents(ID), await fixture.notes("walrus")], [ALL, ""]);
});

Deno.test("a session in two sources shows once, with all that either has", async () => {
  using fixture = new Fixture();
  const { lines, sync } = await laptopIn(fixture);
  fixture.write([], { id: ID, resave: () => lines[0] });
  sync(lines.join(""));
  assert.deepEqual(await fixture.contents(ID), ALL);
  assert.equal((await fixture.hits("walrus", { exact: true, limit: 10 })).length, 3);
  await fixture.history.removeSource("laptop");
  assert.deepEqual(await fixture.contents(ID), ["walrus one"]);
});

Deno.test("an added source's swept session is archived, outlives the source, and can be forgotten", async () => {
  using fixture = new Fixture();
  const root = new AgentFolder(fixture, "gemini");
  const write = (sessionId, text, daysAgo) =>
    root.write(gemini.file(sessionId, text), [{ sessionId }, gemini.message("user", text)], daysAgo);
  const files = [write(ID, "walrus", 31), write(OTHER, "narwhal", 1)];
  await root.add();
  for (const file of files) fs.rmSync(file);
  assert.deepEqual([await fixture.found("narwhal"), await fixture.missing()], [[], [OTHER]]);
  await fixture.history.removeSource("gemini");
  const [{ archived, source, resumeCommand }] = await fixture.hits("walrus");
  assert.deepEqual([archived, source, resumeCommand], [true, "gemini", null]);
  await fixture.history.forget((await fixture.history.planForgetting({ session: ID })).value);
  assert.ok(!fixture.storedText().includes("walrus"));
});

Deno.test("a forgotten session or project stays out, though only its rows name it", async () => {
  for (const target of [{ session: ID }, { project: CWD }]) {
    using fixture = new Fixture();
    const root = new AgentFolder(fixture, "codex");
    const file = root.write(codex.file(ID), thread(ID, "walrus"));
    await root.add();
    await fixture.history.forget((await fixture.history.planForgetting(target)).value);
    fs.appendFileSync(file, linesOf(codex.prompt("walrus again")));
    root.write(codex.file(OTHER), [
      codex.header(OTHER, { source: { subagent: "review" }, parent_thread_id: ID }),
      codex.reply("walrus"),
    ]);
    assert.deepEqual(await fixture.found("walrus"), []);
    assert.ok(!fixture.storedText().includes("walrus"));
  }
});

Deno.test("a session's id never becomes an option of its resume command", async () => {
  using fixture = new Fixture();
  const root = new AgentFolder(fixture, "codex");
  root.write(codex.file(ID), thread("--yolo", "walrus"));
  await root.add();
  fixture.write([prompt("walrus here")], { id: "--yolo2" });
  const commands = (await fixture.hits("walrus")).map(({ resumeCommand }) => String(resumeCommand)).sort();
  assert.deepEqual(commands, ["claude --resume='--yolo2'", "null"]);
  assert.match((await printed(fixture, ["search", "walrus"])).stdout, /show -- '--yolo' /);
  await assert.rejects(fixture.history.resume("--yolo"), /No command is known/);
});
