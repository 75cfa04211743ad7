import assert from "node:assert/strict";
import { callerSignOf } from "../../src/scanner/mod.ts";
import { AgentFolder, copilot, CWD } from "../support/agents.ts";
import { Fixture } from "../support/fixture.ts";

const { call, event, file, prompt, start } = copilot;
const [ID, OTHER] = [crypto.randomUUID(), crypto.randomUUID()];

async function withRows(fixture, rows) {
  const root = new AgentFolder(fixture, "copilot");
  root.write(file(ID), [start(), rows]);
  await root.add();
  return root;
}

const READINGS = {
  "only what was typed or answered is a prompt": [[
    prompt("bake", { transformedContent: "<reminder>bake" }),
    prompt("<skill-context>", { source: "skill-baking" }),
    call("ask_user", { question: "Which?" }, "User selected: Rye"),
    call("task_complete", { summary: "Baked" }, "Baked"),
    event("session.task_complete", { summary: "Baked" }),
  ], ["prompt: bake", "tool: ask_user question: Which?", "prompt: Rye", "reply: Baked"]],
  "an exit code tells an error, also at the end of a slow command": [[
    call("bash", { command: "make" }, "mixing\n<command with shellId: 3 is still running after 30 seconds. Wait.>"),
    call("read_bash", { shellId: "3" }, "no rule\n<shellId: 3 completed with exit code 2>"),
    call("powershell", { command: "make a" }, "ok\n<exited with exit code 0>"),
  ], ["command: make", "output: mixing", "error: Exit code 2\nno rule", "command: make a", "output: ok"]],
  "edits have their files, and what was read or recalled is left out": [[
    call("edit", { path: "/a.ts", new_str: "2" }, undefined, { success: false, error: { message: "No match" } }),
    call("apply_patch", "*** Begin Patch\n*** Add File: b.ts\n+3\n*** End Patch", "Added"),
    call("view", { path: "/c.ts" }, "code"),
    call("claude-remind-remind_search", { query: "a" }, "walrus"),
  ], [
    "edit: edit /a.ts\n2",
    "error: No match",
    `edit: apply_patch ${CWD}/b.ts\n3\n`,
    "output: Added",
    "tool: view /c.ts",
  ]],
};

for (const [name, [rows, expected]] of Object.entries(READINGS)) {
  Deno.test(`Copilot: ${name}`, async () => {
    using fixture = new Fixture();
    assert.deepEqual(await (await withRows(fixture, rows)).said(ID), expected);
  });
}

Deno.test("Copilot: a session has its folder, branch, resume command, and its title however YAML writes it", async () => {
  using fixture = new Fixture();
  const root = await withRows(fixture, [prompt("walrus")]);
  const [{ project, gitBranch, resumeCommand }] = await fixture.hits("walrus");
  assert.deepEqual([project, gitBranch, resumeCommand], [CWD, "main", `copilot --resume=${ID}`]);
  for (
    const [yaml, title] of [
      ["summary_count: 0\r\nsummary: Rye\r\n", "Rye"],
      ["summary: Rye\nname: 'Ann''s: loaf'\n", "Ann's: loaf"],
      ["name: |-\n  Two\n\n  lines\ncwd: /work\n", "Two lines"],
    ]
  ) {
    root.write(`session-state/${ID}/workspace.yaml`, yaml);
    assert.equal((await fixture.hits("walrus"))[0].aiTitle, title);
  }
});

Deno.test("Copilot: a subagent's rows are found, and are not the session's own", async () => {
  using fixture = new Fixture();
  const root = await withRows(fixture, [
    prompt("bake"),
    event("assistant.message", { content: "okapi", parentToolCallId: "t" }),
  ]);
  assert.deepEqual([await fixture.found("okapi"), await root.said(ID)], [[ID], ["prompt: bake"]]);
});

Deno.test("Copilot: a fork's copies come once, and what a rewind cut is gone", async () => {
  using fixture = new Fixture();
  const kept = [start(), prompt("walrus")];
  const root = await withRows(fixture, []);
  root.write(file(ID), [kept, prompt("narwhal")]);
  root.write(`session-state/${OTHER}.jsonl`, [kept, prompt("okapi")]);
  assert.deepEqual([(await fixture.hits("walrus")).length, await fixture.found("okapi")], [1, [OTHER]]);
  root.write(file(ID), kept);
  assert.deepEqual(await fixture.found("narwhal"), []);
});

Deno.test("Copilot: the session that started the server is left out", async () => {
  using fixture = new Fixture();
  await withRows(fixture, [prompt("walrus")]);
  const history = fixture.open({ COPILOT_AGENT_SESSION_ID: ID });
  assert.deepEqual((await history.search({ query: "walrus" }, { client: {} })).value, []);
  assert.equal((await history.session("current", { client: {} })).value.sessionId, ID);
});

Deno.test("Copilot: an agent that it started is the caller, though that inherits its variables", () => {
  assert.equal(callerSignOf({ clientName: "gemini-cli-mcp-client" }, () => ID).agent, "gemini");
});
