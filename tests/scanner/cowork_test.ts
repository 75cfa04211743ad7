import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { ADAPTERS, usualFolderOf } from "../../src/scanner/mod.ts";
import { AgentFolder } from "../support/agents.ts";
import { connect } from "../support/client.ts";
import { Fixture } from "../support/fixture.ts";
import { childEnv, RUNTIMES, runToEnd } from "../support/process.ts";
import { prompt, tool } from "../support/rows.ts";

const ID = crypto.randomUUID();
const TASK = "local-agent-mode-sessions/account/organization/local_1";

for (const [runtime, start] of Object.entries(RUNTIMES)) {
  Deno.test(`Cowork: a task has its title, prompts and commands, and no resume command (${runtime})`, () => {
    using fixture = new Fixture();
    const desktop = new AgentFolder(fixture, "cowork", path.join(fixture.home, "desktop"));
    desktop.write(`${TASK}.json`, JSON.stringify({ title: "Walrus invoices" }));
    desktop.write(`${TASK}/audit.jsonl`, [prompt("narwhal")]);
    desktop.write(`${TASK}/outputs/projects/p/notes.jsonl`, [prompt("narwhal")]);
    desktop.write(`${TASK}/.claude/projects/p/${ID}.jsonl`, [
      prompt("<uploaded_files>\n<file>a.csv</file>\n</uploaded_files>\n\nsum them", { entrypoint: "local-agent" }),
      tool("mcp__workspace__bash", { command: "make" }, "no rule", { failed: true }),
    ]);
    const cli = (...args) => runToEnd([...start, ...args], { env: childEnv(fixture), cwd: fixture.home });
    assert.match(cli("sources", "add", "cowork", fixture.configDir).stderr, /holds no history of Claude Cowork/);
    const added = cli("sources", "add", "cowork", desktop.folder);
    assert.deepEqual([/1 session/.test(added.stdout), added.stderr], [true, ""]);
    const hits = JSON.parse(cli("search", "walrus narwhal", "--json").stdout);
    assert.deepEqual(hits.map(({ sessionId, resumeCommand }) => [sessionId, resumeCommand]), [[ID, null]]);
    const { messages } = JSON.parse(cli("show", ID, "--json").stdout);
    assert.deepEqual(messages.map(({ kind, content }) => `${kind}: ${content}`), [
      "prompt: sum them",
      "command: make",
      "error: no rule",
    ]);
  });
}

Deno.test("Cowork: a sandboxed server asks to be restarted for a new task, and keeps what another process read of it", async () => {
  using fixture = new Fixture();
  const desktop = new AgentFolder(fixture, "cowork");
  desktop.write(`${TASK}/.claude/projects/p/${ID}.jsonl`, [prompt("walrus")]);
  await desktop.add();
  await using server = await connect(RUNTIMES.deno, fixture);
  const search = (query) => server.call("remind_search", { query });
  assert.doesNotMatch((await search("walrus")).notes, /restart/);
  desktop.write(`${TASK}2/.claude/projects/p/${crypto.randomUUID()}.jsonl`, [prompt("narwhal")]);
  // The system tells of a new folder a moment later.
  for (let tries = 1; !/local_12.*must be restarted/.test((await search("narwhal")).notes); tries++) {
    assert.ok(tries < 100);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  await fixture.history.refresh();
  assert.deepEqual([(await search("narwhal")).value.length, await fixture.missing()], [1, []]);
});

for (const [runtime, start] of Object.entries(RUNTIMES)) {
  Deno.test(`Cowork: a task of either kind belongs to the chosen folder, or else to Cowork's (${runtime})`, () => {
    using fixture = new Fixture();
    const desktop = new AgentFolder(fixture, "cowork", path.join(fixture.home, "desktop"));
    const tasks = [TASK, `${TASK}2`, TASK.replace("local_1", "agent/local_ditto_3")];
    for (const task of tasks) {
      const rows = [prompt("sum them", { cwd: `/Claude/${task}/outputs` })];
      desktop.write(`${task}/.claude/projects/p/${crypto.randomUUID()}.jsonl`, rows);
    }
    desktop.write(`${tasks[2]}.json`, JSON.stringify({ userSelectedFolders: ["/work/taxes"] }));
    const cli = (...args) => runToEnd([...start, ...args], { env: childEnv(fixture), cwd: fixture.home });
    cli("sources", "add", "cowork", desktop.folder);
    assert.deepEqual(JSON.parse(cli("stats", "--json").stdout).projects.map((it) => [it.folder, it.sessions]), [
      ["/Claude/local-agent-mode-sessions", 2],
      ["/work/taxes", 1],
    ]);
  });
}

Deno.test("Cowork: an install from the Microsoft Store is found", () => {
  using fixture = new Fixture();
  const cowork = ADAPTERS.find(({ agent }) => agent === "cowork");
  const usual = () => usualFolderOf(cowork, { ...fixture.settings(), platform: "win32" });
  assert.equal(usual(), path.join(fixture.home, "AppData/Roaming/Claude/local-agent-mode-sessions"));
  const stored = "AppData/Local/Packages/Claude_abc/LocalCache/Roaming/Claude/local-agent-mode-sessions";
  fs.mkdirSync(path.join(fixture.home, stored), { recursive: true });
  assert.equal(usual(), path.join(fixture.home, stored));
});
