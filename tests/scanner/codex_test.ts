import assert from "node:assert/strict";
import fs from "node:fs";
import zlib from "node:zlib";
import { AgentFolder, codex, CWD, idAt, linesOf, TIME } from "../support/agents.ts";
import { filesIn, Fixture } from "../support/fixture.ts";

const { call, event, file, header, message, pagedPrompt, prompt, reply, row, turn } = codex;
const [ID, OTHER] = [idAt(0), idAt(30)];
const exited = (code, text) => `Chunk ID: 1\nWall time: 1 seconds\nProcess exited with code ${code}\nOutput:\n${text}`;
const scripted = (text) => [{ text: "Script completed\nWall time 0.1 seconds\nOutput:\n" }, { text }];
const PATCH = "*** Begin Patch\n*** Update File: oven.conf\n@@\n fan=on\n-heat=1\n+heat=2\n*** End Patch";

async function withRows(fixture, rows) {
  const root = new AgentFolder(fixture, "codex");
  root.write(file(ID), [header(ID), rows]);
  await root.add();
  return root;
}

const READINGS = {
  "injected text is no prompt": [[
    message("developer", "rules"),
    message("user", "# AGENTS.md instructions for /work\nUse tabs"),
    prompt("# Context from my IDE setup:\n\n## Open tabs:\n- a.ts\n\n## My request for Codex:\nbake it"),
    reply('Done.\n\n::git-commit{cwd="/work"}\n\n<oai-mem-citation>\nMEMORY.md:1\n</oai-mem-citation>'),
  ], ["prompt: bake it", "reply: Done."]],
  "like messages in a row both stay": [[prompt("go on"), prompt("go on")], ["prompt: go on", "prompt: go on"]],
  "an exit code tells an error, in each of its forms": [[
    call("exec_command", { cmd: "make" }, exited(2, "no rule")),
    call("shell_command", { command: "make a" }, "Exit code: 0\nWall time: 0 seconds\nOutput:\nExit code: 3"),
    call("shell", { command: ["bash", "-lc", "make b"] }, '{"output":"burnt","metadata":{"exit_code":1}}'),
  ], [
    "command: make",
    "error: Exit code 2\nno rule",
    "command: make a",
    "output: Exit code: 3",
    "command: make b",
    "error: Exit code 1\nburnt",
  ]],
  "a patch is an edit of its files, also through the shell": [[
    call("apply_patch", PATCH, "apply_patch verification failed: no such lines"),
    call("shell", { command: ["apply_patch", "*** Begin Patch\n*** Add File: /a.txt\n+rye\n*** End Patch"] }, ""),
  ], [
    `edit: apply_patch ${CWD}/oven.conf\nheat=2\n[replaced:]\nheat=1`,
    "error: apply_patch verification failed: no such lines",
    "edit: shell /a.txt\nrye\n",
  ]],
  "a slow command's output goes on without its polls": [[
    call("exec_command", { cmd: "make" }, "Chunk ID: 1\nProcess running with session ID 7\nOutput:\nmixing"),
    call("write_stdin", { session_id: 7, chars: "" }, "Chunk ID: 2\nProcess running with session ID 7\nOutput:\n"),
    call("write_stdin", { session_id: 7, chars: "" }, exited(0, "panic: too hot")),
  ], ["command: make", "output: mixing", "error: panic: too hot"]],
  "a script is the commands and patches in it": [[
    call(
      "exec",
      `const p = ${JSON.stringify(PATCH)}; // don't\nawait tools.apply_patch(p);\n` +
        `text(JSON.stringify(await tools.exec_command({ cmd: 'echo \\'a\\' && make', workdir: "/x" })))`,
      "Script running with cell ID 4\nWall time 1 seconds\nOutput:\n",
    ),
    call("wait", { cell_id: "4" }, scripted('{"exit_code":2,"output":"no rule"}')),
  ], [
    `edit: apply_patch ${CWD}/oven.conf\nheat=2\n[replaced:]\nheat=1`,
    "command: echo 'a' && make",
    "error: Exit code 2\nno rule",
  ]],
  "an event tells that a script's command failed": [
    call("exec", 'text((await tools.exec_command({cmd:"make"})).output)', scripted("no rule"))
      .toSpliced(1, 0, event("item_completed", { item: { type: "CommandExecution", id: "inner", exit_code: 2 } })),
    ["command: make", "error: no rule"],
  ],
  "our own calls are left out, under each of their names": [[
    prompt("recall"),
    call("remind_search", { query: "a" }, "walrus", { namespace: "mcp__claude_remind" }),
    call("claude-remind__remind_message", {}, "walrus"),
    call("exec", "text(await tools.mcp__claude_remind__remind_search({query: 'a'}))", scripted("walrus")),
    call(
      "exec_command",
      { cmd: "claude-remind search a" },
      "Chunk ID: 1\nProcess running with session ID 7\nOutput:\n",
    ),
    call("write_stdin", { session_id: 7 }, exited(0, "walrus")),
  ], ["prompt: recall"]],
  "an answer to a question and a command that the user ran are prompts": [[
    call("request_user_input", {}, '{"answers":{"flour":{"answers":["Rye"]}}}'),
    message(
      "user",
      "<user_shell_command>\n<command>\nls\n</command>\n<result>\nExit code: 0\nOutput:\nbun\n</result>\n</user_shell_command>",
    ),
  ], ["tool: request_user_input", "prompt: Rye", "prompt: ! ls", "output: bun"]],
};

for (const [name, [rows, expected]] of Object.entries(READINGS)) {
  Deno.test(`Codex: ${name}`, async () => {
    using fixture = new Fixture();
    assert.deepEqual(await (await withRows(fixture, rows)).said(ID), expected);
  });
}

Deno.test("Codex: a bare file gives its prompts, folder and time", async () => {
  using fixture = new Fixture();
  const root = new AgentFolder(fixture, "codex");
  const items = [
    message("user", `<environment_context>\n<cwd>${CWD}</cwd>`),
    message("user", "walrus"),
    message("assistant", "Hi"),
  ];
  root.write(file(ID), [{ id: ID, timestamp: TIME }, { record_type: "state" }, items.map((it) => it.payload)]);
  await root.add();
  assert.deepEqual(await root.said(ID), ["prompt: walrus", "reply: Hi"]);
  const [{ project, ts }] = await fixture.hits("walrus");
  assert.deepEqual([project, ts], [CWD, TIME]);
});

Deno.test("Codex: a session has its title, branch, open steps, plan and resume command", async () => {
  using fixture = new Fixture();
  const plan = [{ step: "Knead", status: "completed" }, { step: "Bake", status: "pending" }];
  const root = await withRows(fixture, [
    prompt("walrus"),
    call("update_plan", { plan }, "Plan updated"),
    reply("<proposed_plan>\nFirst the dough\n</proposed_plan>"),
  ]);
  for (const thread_name of ["Old name", "Rye loaves"]) {
    root.write("session_index.jsonl", [{ id: ID, thread_name: "First" }, { id: ID, thread_name }]);
    assert.equal((await fixture.hits("walrus"))[0].aiTitle, thread_name);
  }
  const [{ source, gitBranch, resumeCommand }] = await fixture.hits("walrus");
  assert.deepEqual([source, gitBranch, resumeCommand], ["codex", "main", `codex resume ${ID}`]);
  const { openTodos, planUuid } = await root.session(ID);
  assert.ok(planUuid);
  assert.deepEqual([openTodos, planUuid], [["Bake"], (await root.messages(ID)).at(-1).messageUuid]);
});

Deno.test("Codex: a file that is put away, compressed, unpacked and migrated keeps its messages, once", async () => {
  using fixture = new Fixture();
  const rows = (say) => [header(ID), turn(1), say("walrus"), reply("Yes")];
  const root = new AgentFolder(fixture, "codex");
  let old = root.write(file(ID), rows(prompt), 60);
  await root.add();
  const messages = await root.messages(ID);
  for (
    const [name, content] of [
      [file(ID, "archived_sessions"), rows(prompt)],
      [`${file(ID, "archived_sessions")}.zst`, zlib.zstdCompressSync(linesOf(rows(prompt)))],
      [file(ID), rows(pagedPrompt)],
    ]
  ) {
    const next = root.write(name, content, 60);
    assert.deepEqual(await root.messages(ID), messages);
    fs.rmSync(old);
    old = next;
    assert.deepEqual(await root.messages(ID), messages);
    assert.equal((await fixture.hits("walrus"))[0].resumeCommand.includes("unarchive"), name.includes("archived"));
  }
  assert.deepEqual([fixture.layout.archive, fixture.layout.missing].flatMap(filesIn), []);
});

Deno.test("Codex: a file whose header is broken is known by its name", async () => {
  using fixture = new Fixture();
  const root = new AgentFolder(fixture, "codex");
  root.write(file(ID), `{"type":"session_me\n${linesOf(prompt("walrus"))}`);
  await root.add();
  assert.deepEqual(await fixture.found("walrus"), [ID]);
});

Deno.test("Codex: a compressed file that is damaged is named", async () => {
  using fixture = new Fixture();
  const root = new AgentFolder(fixture, "codex");
  const damaged = root.write(`${file(ID)}.zst`, "these bytes are not compressed at all");
  await root.add();
  assert.ok((await fixture.notes("walrus")).includes(damaged));
});

Deno.test("Codex: what a fork copied is found once, and has the time of its turn", async () => {
  using fixture = new Fixture();
  const copied = [turn(1), prompt("walrus"), reply("Yes")];
  const root = await withRows(fixture, copied);
  root.write(file(OTHER), [header(OTHER, { forked_from_id: ID }), header(ID), copied, turn(31), prompt("narwhal")]);
  assert.deepEqual([await fixture.found("walrus"), await fixture.found("narwhal")], [[ID], [OTHER]]);
  assert.equal((await root.messages(OTHER))[0].ts, "2026-05-14T12:00:01.000Z");
});

Deno.test("Codex: sessions that only open alike are both found", async () => {
  using fixture = new Fixture();
  (await withRows(fixture, prompt("walrus"))).write(file(OTHER), [header(OTHER), prompt("walrus")]);
  assert.deepEqual((await fixture.found("walrus")).sort(), [ID, OTHER]);
});

Deno.test("Codex: a subagent is part of its parent's session, less its copies; a guardian is not read", async () => {
  using fixture = new Fixture();
  const copied = [turn(1), prompt("walrus")];
  const root = await withRows(fixture, copied);
  const spawned = { forked_from_id: ID, source: { subagent: { thread_spawn: { parent_thread_id: ID } } } };
  root.write(file(OTHER), [header(OTHER, spawned), header(ID), copied, turn(31), reply("narwhal")]);
  const guardian = { parent_thread_id: ID, source: { subagent: { other: "guardian" } } };
  root.write(file(idAt(40)), [header(idAt(40), guardian), prompt("okapi")]);
  assert.deepEqual([await fixture.found("narwhal"), await fixture.found("okapi")], [[ID], []]);
  assert.equal(fixture.storedText(fixture.layout.store).split('"text":"walrus"').length, 2);
});

const rewoundIn = async (root) => (await root.messages(ID)).filter((it) => it.rewound).map((it) => it.content);

Deno.test("Codex: turns that were rolled back are marked, and a second rollback passes over them", async () => {
  using fixture = new Fixture();
  const back = event("thread_rolled_back", { num_turns: 1 });
  const root = await withRows(fixture, [prompt("a"), prompt("b"), reply("c"), prompt("d"), back, back, prompt("e")]);
  assert.deepEqual(await rewoundIn(root), ["b", "c", "d"]);
});

Deno.test("Codex: a paginated rewind marks the end of the earlier file", async () => {
  using fixture = new Fixture();
  const numbered = (rows, from) => rows.flat().map((it, at) => ({ ...it, ordinal: from + at }));
  const root = new AgentFolder(fixture, "codex");
  root.write(file(ID), numbered([header(ID), pagedPrompt("a"), pagedPrompt("b")], 0));
  await root.add();
  const history_base = { thread_id: ID, end_ordinal_exclusive: 3 };
  root.write(file(`${ID}_${OTHER}`), numbered([header(ID, { history_base }), pagedPrompt("a")], 3));
  assert.deepEqual([await root.said(ID), await rewoundIn(root)], [["prompt: a", "prompt: b", "prompt: a"], ["b"]]);
});

Deno.test("Codex: the calling thread is left out until it is compacted, and is the current one", async () => {
  using fixture = new Fixture();
  const root = await withRows(fixture, [prompt("narwhal"), row("compacted", { message: "" }), prompt("walrus")]);
  const source = { subagent: "review" };
  root.write(file(OTHER), [header(OTHER, { source, parent_thread_id: ID }), reply("okapi")]);
  const from = (threadId) => ({ client: { meta: { threadId } } });
  const count = async (query, threadId) => (await fixture.history.search({ query }, from(threadId))).value.length;
  assert.deepEqual([await count("walrus", ID), await count("narwhal", ID), await count("okapi", OTHER)], [0, 1, 0]);
  assert.equal((await fixture.history.session("current", from(OTHER))).value.sessionId, ID);
});

Deno.test("Codex: a session of `codex exec` ranks below a person's", async () => {
  using fixture = new Fixture();
  const root = await withRows(fixture, prompt("walrus"));
  for (const [program, person] of [[ID, OTHER], [OTHER, ID]]) {
    root.write(file(program), [header(program, { source: "exec" }), prompt("walrus")]);
    root.write(file(person), [header(person), prompt("walrus")]);
    assert.deepEqual(await fixture.found("walrus"), [person, program]);
  }
});

Deno.test("Codex: turns imported from Claude Code count only while their original is not stored or forgotten", async () => {
  using fixture = new Fixture();
  const original = crypto.randomUUID();
  const root = await withRows(fixture, [
    [event("task_started", { turn_id: "external-import-turn-1" }), prompt("walrus"), event("task_complete")],
    [turn(5), prompt("narwhal")],
  ]);
  const records = [{ source_path: `C:\\Users\\a\\.claude\\projects\\p\\${original}.jsonl`, imported_thread_id: ID }];
  root.write("external_agent_session_imports.json", JSON.stringify({ records }));
  assert.deepEqual(await fixture.found("walrus"), [ID]);
  fixture.write([{ type: "user", message: { content: "walrus" } }], { id: original });
  assert.deepEqual([await fixture.found("walrus"), await root.said(ID)], [[original], ["prompt: narwhal"]]);
  await fixture.history.forget((await fixture.history.planForgetting({ session: original })).value);
  assert.deepEqual(await fixture.found("walrus"), []);
  assert.ok(!fixture.storedText().includes("walrus"));
});
