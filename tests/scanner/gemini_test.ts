import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { AgentFolder, CWD, gemini, linesOf } from "../support/agents.ts";
import { Fixture } from "../support/fixture.ts";

const { call, file, message } = gemini;
const [ID, OTHER] = [crypto.randomUUID(), crypto.randomUUID()];
const asJson = (chat) => JSON.stringify(chat, null, 2);

async function withRows(fixture, rows) {
  const root = new AgentFolder(fixture, "gemini");
  root.write("tmp/bakery/.project_root", CWD);
  root.write(file(ID), [{ sessionId: ID }, rows]);
  await root.add();
  return root;
}

const draft = message("gemini", "Let me");
const shell = (command, output) => call("run_shell_command", { command }, { output });
const READINGS = {
  "only what was typed is a prompt": [[
    message("user", [{ text: "<session_context>\nUse tabs" }]),
    message("user", [{ text: "You are an agent…" }], { displayContent: [{ text: "/init" }] }),
    message("user", [{ text: "fix @a.ts" }, { text: "\n--- Content from referenced files ---" }, { text: "code" }]),
    message("user", [{ functionResponse: { response: { output: "again" } } }]),
    message("user", "<hook_context>Be brief</hook_context>\n\nand b.ts"),
    message("user", "System: Please continue."),
    message("info", "An update is available"),
    message("gemini", [{ text: "Hmm", thought: true }, { text: "Fixed" }]),
  ], ["prompt: /init", "prompt: fix @a.ts", "prompt: and b.ts", "reply: Fixed"]],
  "the last row of a message wins, in the place of its first": [
    [draft, message("error", "Quota"), { ...draft, content: "Let me look" }, { $set: { messages: [draft] } }],
    ["reply: Let me look", "error: Quota"],
  ],
  "an exit code tells an error": [[
    shell("make", "<untrusted_context>\nOutput: no rule\nExit Code: 2\nProcess Group PGID: 5\n</untrusted_context>"),
    shell("make a", "Command: make a\nDirectory: (root)\nOutput: ok\nError: (none)\nExit Code: 0\nSignal: (none)"),
    call("run_shell_command", { command: "rm a" }, { error: "[Operation Cancelled] Reason: no" }, "cancelled"),
  ], ["command: make", "error: Exit code 2\nno rule", "command: make a", "output: ok", "command: rm a"]],
  "edits have their files, and what was read or recalled is left out": [[
    call("replace", { file_path: "a.ts", old_string: "1", new_string: "2" }, { error: "No match" }, "error"),
    call("read_file", { file_path: "/b.ts" }, { output: "code" }),
    call("mcp_claude-remind_remind_search", { query: "a" }, { output: "walrus" }),
  ], [`edit: replace ${CWD}/a.ts\n2\n[replaced:]\n1`, "error: No match", "tool: read_file /b.ts"]],
  "a compaction gives its summary, and doubles nothing": [
    [message("user", "bake"), message("user", "<state_snapshot>So far</state_snapshot>"), message("user", "bake")],
    ["prompt: bake", "summary: So far"],
  ],
};

for (const [name, [rows, expected]] of Object.entries(READINGS)) {
  Deno.test(`Gemini: ${name}`, async () => {
    using fixture = new Fixture();
    assert.deepEqual(await (await withRows(fixture, rows)).said(ID), expected);
  });
}

Deno.test("Gemini: a session has its title, todos and rewinds, and is resumed in its folder", async () => {
  using fixture = new Fixture();
  const wrong = message("user", "wrong");
  const todos = call("write_todos", { todos: [{ description: "Bake", status: "pending" }] }, { output: "Saved" });
  const root = await withRows(fixture, [message("user", "walrus"), wrong, { $rewindTo: wrong.id }, todos, {
    $set: { summary: "Rye" },
  }]);
  const [{ aiTitle, resumeCommand }] = await fixture.hits("walrus");
  assert.equal(aiTitle, "Rye");
  assert.match(resumeCommand, new RegExp(`${CWD}.*gemini --resume ${ID}`));
  assert.deepEqual((await root.messages(ID)).map((it) => !!it.rewound), [false, true, false, false]);
  assert.deepEqual((await root.session(ID)).openTodos, ["Bake"]);
});

Deno.test("Gemini: a .json file keeps its messages while it is half written, and when a resume copies it", async () => {
  using fixture = new Fixture();
  const root = new AgentFolder(fixture, "gemini");
  const [name, chat] = [file(ID).slice(0, -1), { sessionId: ID, messages: [message("user", "walrus")] }];
  root.write(name, asJson(chat), 2);
  await root.add();
  const [first] = await root.messages(ID);
  root.write(name, asJson(chat).slice(0, 40), 2);
  assert.deepEqual(await root.messages(ID), [first]);
  root.write(name, asJson(chat), 2);
  root.write(file(ID), [{ sessionId: ID }, chat.messages, message("user", "more")]);
  const [again, ...rest] = await root.messages(ID);
  assert.deepEqual([again, rest.length], [first, 1]);
});

Deno.test("Gemini: subagents of both layouts are part of their parent's session", async () => {
  using fixture = new Fixture();
  const root = await withRows(fixture, [message("user", "bake")]);
  root.write(`tmp/bakery/chats/${ID}/${OTHER}.jsonl`, [
    { sessionId: OTHER, kind: "subagent" },
    message("gemini", "okapi"),
  ]);
  const older = { sessionId: ID, kind: "subagent", messages: [message("user", "narwhal")] };
  root.write("tmp/bakery/chats/session-2026-05-14T12-05-0.json", asJson(older));
  assert.deepEqual([await fixture.found("okapi"), await fixture.found("narwhal")], [[ID], [ID]]);
  assert.deepEqual(await root.said(ID), ["prompt: bake"]);
});

for (const [cwd, inner] of [["/work/my bakery", "/src/a.ts"], ["C:\\work\\new", "\\tests\\a.ts"]]) {
  Deno.test(`Gemini: the hashed project ${cwd} is told by a path in one of its chats`, async () => {
    using fixture = new Fixture();
    const root = new AgentFolder(fixture, "gemini");
    const projectHash = createHash("sha256").update(cwd).digest("hex");
    const write = (sessionId, said) => root.write(file(sessionId, projectHash), [{ sessionId, projectHash }, said]);
    write(ID, message("user", "walrus"));
    write(OTHER, call("write_file", { file_path: "a.ts", content: "" }, { output: `Wrote to:\n${cwd}${inner}.` }));
    await root.add();
    assert.equal((await fixture.hits("walrus"))[0].project, cwd);
  });
}

Deno.test("Gemini: the caller is the chat that ends in a waiting call of ours", async () => {
  using fixture = new Fixture();
  const asking = call("mcp_claude-remind_remind_search", { query: "walrus" }, undefined, "scheduled");
  const root = await withRows(fixture, [message("user", "walrus here"), asking]);
  const other = root.write(file(OTHER), [{ sessionId: OTHER }, message("user", "walrus there"), asking]);
  fs.appendFileSync(other, linesOf([message("gemini", "Found")]));
  const options = { client: { clientName: "gemini-cli-mcp-client" } };
  const { value } = await fixture.history.search({ query: "walrus" }, options);
  assert.deepEqual(value.map((hit) => hit.sessionId), [OTHER]);
  assert.equal((await fixture.history.session("current", options)).value.sessionId, ID);
});

Deno.test("Gemini: rows that revise a chat after it was read give what reading it anew gives", async () => {
  const [first, second] = ["a", "b"].map((name) =>
    call("run_shell_command", { command: name }, { output: name }).toolCalls[0]
  );
  const [asked, answer, later] = [message("user", "bake"), message("gemini", "Let me"), message("user", "more")];
  const waiting = (call) => ({ ...call, status: "scheduled", result: undefined });
  const steps = [
    asked,
    answer,
    { ...answer, content: "Let me see." },
    { ...answer, content: "Let me see.", toolCalls: [waiting(first), waiting(second)] },
    { ...answer, content: "Let me see.", toolCalls: [first, second] },
    later,
    { ...asked, content: "bake rye" },
    { $rewindTo: later.id },
    message("gemini", "[The previous response was interrupted before it completed.]"),
  ];
  using fixture = new Fixture();
  const root = await withRows(fixture, []);
  const stored = async (root) => (await root.messages(ID)).map((it) => JSON.stringify(it)).sort();
  for (const [at, row] of steps.entries()) {
    fs.appendFileSync(`${root.folder}/${file(ID)}`, linesOf([row]));
    using fresh = new Fixture();
    const expected = await stored(await withRows(fresh, steps.slice(0, at + 1)));
    const withoutPlace = (lines) => lines.map((line) => line.replace(/"index":\d+/, "")).sort();
    assert.deepEqual(withoutPlace(await stored(root)), withoutPlace(expected), `row ${at}`);
  }
  assert.equal((await root.messages(ID)).length, 7);
});

Deno.test("Gemini: a .json file with too many values is refused by name", async () => {
  using fixture = new Fixture();
  const root = await withRows(fixture, [message("user", "walrus")]);
  root.write("tmp/bakery/chats/session-huge.json", `{"messages":[${"{},".repeat(600_000)}{}]}`);
  assert.match(await fixture.notes("walrus"), /session-huge.json \(it has more than a million JSON values\)/);
});
