import assert from "node:assert/strict";
import fs from "node:fs";
import { inFolder } from "../../src/base/shell.ts";
import { AgentFolder, CWD, qwen } from "../support/agents.ts";
import { Fixture } from "../support/fixture.ts";

const { call, file, prompt, reply, system } = qwen;
const [ID, OTHER] = [crypto.randomUUID(), crypto.randomUUID()];
const RECORDED = new URL("../fixtures/agents/qwen.jsonl", import.meta.url);

async function withRows(fixture, rows) {
  const root = new AgentFolder(fixture, "qwen");
  root.write(file(ID), rows);
  await root.add();
  return root;
}

Deno.test("Qwen Code: a session that 0.24.4 wrote", async () => {
  using fixture = new Fixture();
  const root = await withRows(fixture, fs.readFileSync(RECORDED));
  assert.deepEqual((await root.said(ID)).map((text) => text.split("\n")[0].slice(0, 40).trim()), [
    "prompt: fix the oven",
    "reply: Looking.",
    "command: cat missing.txt",
    "error: Exit code 1",
    `edit: write_file ${CWD}/proof.ts`,
    "output: Successfully created and wrote t",
    `tool: read_file ${CWD}/proof.ts`,
    `edit: edit ${CWD}/proof.ts`,
    `output: The file: ${CWD}/proof.ts`,
    `edit: edit ${CWD}/proof.ts`,
    "error: Failed to edit, 0 occurrences fou",
    "tool: todo_write id: 1",
    'error: Tool "todo_write" is a built-in t',
    "tool: agent description: look",
    "summary: The oven is at 220 now.",
    "command: true",
    "reply: The oven is at 220 now.",
    "summary: The oven was set to 220.",
    "prompt: second, see @note.txt",
    "reply: The oven is at 220 now.",
  ]);
  const [{ resumeCommand, gitBranch }] = await fixture.hits("oven");
  assert.deepEqual([resumeCommand, gitBranch], [inFolder(CWD, `qwen -r ${ID}`, fixture.settings().shell), "main"]);
  assert.equal((await fixture.history.status()).value.unknownRows, undefined);
});

Deno.test("Qwen Code: only what was typed or answered is a prompt", async () => {
  using fixture = new Fixture();
  const root = await withRows(fixture, [
    prompt("<system-reminder>Plan mode</system-reminder>bake"),
    prompt("[typed meanwhile] stop", { subtype: "mid_turn_user_message", systemPayload: { displayText: "stop" } }),
    prompt("check the oven", { subtype: "cron" }),
    prompt("Continue towards the goal", { subtype: "goal_runtime" }),
    system("slash_command", { phase: "invocation", rawCommand: "/goal bake more" }),
    system("slash_command", { phase: "invocation", rawCommand: "/compress" }),
    call("tool_call", { name: "mcp__memory__remind_search", arguments: {} }, "recalled"),
    call("ask_user_question", {}, "User has provided the following answers:\n\n**Flour**: Rye"),
    call("run_shell_command", { command: "make" }, "Command: make\nDirectory: (root)\nOutput: no rule\nExit Code: 2"),
    system("custom_title", { customTitle: "Bread" }),
  ]);
  assert.deepEqual(await root.said(ID), [
    "prompt: bake",
    "prompt: stop",
    "summary: check the oven",
    "prompt: /goal bake more",
    "tool: ask_user_question",
    "prompt: **Flour**: Rye",
    "command: make",
    "error: Exit code 2\nno rule",
  ]);
  assert.equal((await root.session(ID)).aiTitle, "Bread");
});

Deno.test("Qwen Code: a rewind to the very start, a fork, a subagent and a chat that is put away", async () => {
  using fixture = new Fixture();
  const asked = prompt("walrus", { uuid: "a", parentUuid: null });
  const rows = [
    asked,
    prompt("rye", { uuid: "b", parentUuid: "a" }),
    system("rewind", {}, { uuid: "c", parentUuid: null }),
    prompt("oats", { parentUuid: "c" }),
  ];
  const root = await withRows(fixture, rows);
  assert.deepEqual((await root.messages(ID)).map(({ rewound }) => rewound), [true, true, undefined]);
  root.write(file(OTHER), [{ ...rows[3], forkedFrom: { sessionId: ID } }]);
  root.write(`projects/-work-bakery/subagents/${ID}/agent-a.jsonl`, [reply("narwhal")]);
  fs.rmSync(`${root.folder}/${file(ID)}`);
  root.write(file(`archive/${ID}`), rows);
  assert.equal((await fixture.hits("oats")).length, 1);
  assert.deepEqual([await fixture.found("narwhal"), await fixture.missing()], [[ID], []]);
});
