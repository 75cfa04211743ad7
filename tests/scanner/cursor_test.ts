import assert from "node:assert/strict";
import { AgentFolder, cursor, CWD } from "../support/agents.ts";
import { Fixture } from "../support/fixture.ts";

const { file, prompt, reply } = cursor;
const [ID, OTHER] = [crypto.randomUUID(), crypto.randomUUID()];

Deno.test("Cursor: a chat has its prompts, calls, time and folder", async () => {
  using fixture = new Fixture();
  const root = new AgentFolder(fixture, "cursor");
  root.write(file(ID), [
    { role: "user", message: { content: [{ type: "text", text: "<rules>Use tabs</rules>" }] } },
    prompt("walrus", "<timestamp>Sunday, May 17, 2026, 10:24 PM (UTC+5:30)</timestamp>\n"),
    reply("Looking.\n\n[REDACTED]", ["Shell", { command: "make" }], ["Shell", { command: "make" }]),
    reply("[REDACTED]", ["Write", { path: `${CWD}/a.ts`, contents: "1" }]),
    reply("", ["CallMcpTool", { server: "memory", toolName: "remind_search" }], ["memory-remind_message", {}]),
    reply("Done"),
  ]);
  await root.add();
  assert.deepEqual(await root.said(ID), [
    "prompt: walrus",
    "reply: Looking.",
    "command: make",
    "command: make",
    `edit: Write ${CWD}/a.ts\n1`,
    "reply: Done",
  ]);
  const [{ ts, project, solvedHint }] = await fixture.hits("walrus");
  assert.deepEqual([ts, project, solvedHint], ["2026-05-17T16:54:00.000Z", CWD, "likely"]);
  const { value, notes } = await fixture.history.resume(ID);
  assert.deepEqual([value.command, value.cwd], [`cursor-agent --resume ${ID}`, CWD]);
  assert.match(notes.join(), /begun in Cursor's CLI/);
});

Deno.test("Cursor: an edit without a path is not taken for one of the project's folder", async () => {
  using fixture = new Fixture();
  const root = new AgentFolder(fixture, "cursor");
  root.write(file(ID), [prompt(`see ${CWD}/a.ts`), reply("", ["StrReplace", { old_string: "", new_string: "1" }])]);
  await root.add();
  assert.equal((await root.said(ID))[1], "edit: StrReplace (unnamed)\n1");
});

Deno.test("Cursor: a chat in plain text reads like one in rows", async () => {
  using fixture = new Fixture();
  const root = new AgentFolder(fixture, "cursor");
  const text = "user:\n<user_query>\nwalrus\n</user_query>\n\nassistant:\n[Thinking] Hmm\nLooking.\n" +
    "[Tool call] Shell\n  command: make\n  description: Build\n\n[Tool result] Shell\n\n" +
    "[Tool call] Write\n  path: /a.yml\n  contents: user:\n  name: ann\nuser:\n  path: b\n\nassistant:\nDone\n";
  root.write(`projects/work-bakery/agent-transcripts/${ID}.txt`, text.replaceAll("\n", "\r\n"));
  await root.add();
  assert.deepEqual(await root.said(ID), [
    "prompt: walrus",
    "reply: Looking.",
    "command: make\n# Build",
    "edit: Write /a.yml\nuser:\n  name: ann\nuser:\n  path: b",
    "reply: Done",
  ]);
});

Deno.test("Cursor: what two chats open with comes once, and a subagent is part of its parent", async () => {
  using fixture = new Fixture();
  const root = new AgentFolder(fixture, "cursor");
  root.write(file(ID), [prompt("walrus")]);
  root.write(file(OTHER), [prompt("walrus"), reply("Yes")]);
  root.write(`projects/work-bakery/agent-transcripts/${ID}/subagents/a.jsonl`, [reply("okapi")]);
  await root.add();
  assert.deepEqual([(await fixture.hits("walrus")).length, await fixture.found("okapi")], [1, [ID]]);
});

Deno.test("Cursor: todos that a call does not name stay open", async () => {
  using fixture = new Fixture();
  const root = new AgentFolder(fixture, "cursor");
  const todos = ["Knead", "Bake"].map((content) => ({ id: content, content, status: "pending" }));
  const change = { merge: true, todos: [{ id: "Knead", status: "completed" }] };
  root.write(file(ID), [prompt("walrus"), reply("", ["TodoWrite", { todos }], ["TodoWrite", change])]);
  await root.add();
  assert.deepEqual((await root.session(ID)).openTodos, ["Bake"]);
});
