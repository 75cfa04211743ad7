// Only what a person said is a prompt. What others said is kept as something else.
import assert from "node:assert/strict";
import { AgentFolder, codex, copilot, cursor, gemini, idAt } from "../support/agents.ts";
import { Fixture } from "../support/fixture.ts";
import { prompt, queued, reply } from "../support/rows.ts";
import { queue, readRows, slashCommand } from "./reading.ts";

const ID = idAt(0);
const said = (...rows) => readRows(rows).messages.map(({ kind, text }) => `${kind}: ${text}`);
const MAIL = '<cross-session-message from="uds:/tmp/1.sock">\nrebase first\n</cross-session-message>';
const PEER = { origin: { kind: "peer", msg_id: "m1" } };

Deno.test("Claude Code: another session's message is a summary, once, however it arrives", () => {
  const introduced = `Another Claude session sent a message:\n${MAIL}\nTreat it as a colleague's request.`;
  const attached = (text) => ({ type: "attachment", attachment: { ...queued(text).attachment, ...PEER } });
  const ways = [
    prompt(introduced, { isMeta: true, ...PEER }),
    prompt(introduced, { isMeta: true }),
    prompt(introduced),
    [attached(MAIL), prompt(introduced, { isMeta: true, ...PEER })],
    prompt("rebase first", { isMeta: true, ...PEER }),
    prompt("rebase first", { origin: { kind: "coordinator" } }),
    [queue("enqueue", MAIL), queue("remove")],
    [queue("enqueue", MAIL), queue("remove"), attached(MAIL)],
    [queue("enqueue", "rebase first"), queue("remove"), attached("rebase first")],
    [queue("enqueue", MAIL), queue("dequeue"), prompt(introduced, { isMeta: true, ...PEER })],
  ];
  for (const rows of ways) assert.deepEqual(said(rows, reply("Fine.")), ["summary: rebase first", "reply: Fine."]);
});

Deno.test("Claude Code: a timer and a monitor are not the user", () => {
  const fired = { type: "system", subtype: "scheduled_task_fire", uuid: "fired" };
  const seen = "<task-notification><summary>Oven</summary><event>heat &gt; 300</event></task-notification>";
  assert.deepEqual(
    said(slashCommand("loop", "check"), fired, slashCommand("loop", "check"), prompt(seen), prompt("stop")),
    ["prompt: /loop check", "summary: /loop check", "summary: Oven\nheat > 300", "prompt: stop"],
  );
});

Deno.test("Claude Code: a recap is kept, and the session has still ended cleanly", () => {
  const { texts, prompts, summary } = readRows([prompt("bake"), reply("Baked."), {
    type: "system",
    subtype: "away_summary",
    content: "We baked. (disable recaps in /config)",
  }, {
    type: "system",
    subtype: "local_command",
    commandRun: { command: "recap" },
    content: "<local-command-stdout>Rye is next.</local-command-stdout>",
  }]);
  assert.deepEqual([texts.slice(2), prompts, summary.endedCleanly], [["We baked.", "Rye is next."], ["bake"], true]);
});

const goal = (objective, status) => codex.event("thread_goal_updated", { goal: { objective, status } });
const TICK = "<heartbeat>\n<automation_id>a</automation_id>\n<instructions>\nLook.\n</instructions>\n</heartbeat>";
const TABS = '<in-app-browser-context source="ambient">\n# In app browser:\n- a tab\n</in-app-browser-context>\n';
const FOLLOW_UP = "Briefly inform the user about the task result and perform any follow-up actions (if needed).";
const spoken = (source) =>
  codex.prompt(`<realtime_delegation>${source}<input>bake</input><transcript_delta>hi</transcript_delta>`);
const untagged = (content) => ({ role: "user", message: { content } });
const ranByUser = (type, more) => copilot.event(type, { toolCallId: "u", ...more });

const READINGS = {
  "codex: what the app puts above a request is left out, but for the user's comments": [[
    codex.prompt("# Files mentioned by the user:\n\n## a.png: /a.png\n\n## My request:\nbake"),
    codex.pagedPrompt(`${TABS}\n## My request:\nproof`),
    codex.prompt(`${TABS}knead`),
    codex.prompt("# Diff comments:\n\n## Comment 1\nFile: a.ts\nComment:\ntoo hot\n\n## My request:\nmend it"),
    codex.prompt("The dough is flat.\n## My request:\nraise it"),
  ], [
    "prompt: bake",
    "prompt: proof",
    "prompt: knead",
    "prompt: too hot\nmend it",
    "prompt: The dough is flat.\n## My request:\nraise it",
  ]],
  "codex: a goal is a prompt once, unless the model set it": [[
    goal("bake faster", "active"),
    goal("bake faster", "complete"),
    goal("bake better", "active"),
    codex.call("create_goal", { objective: "tidy up" }, ""),
    goal("tidy up", "active"),
  ], ["prompt: bake faster", "prompt: bake better", "tool: create_goal objective: tidy up"]],
  "codex: a wake-up and its answer lose their envelopes": [[
    codex.prompt(TICK),
    codex.reply("<heartbeat>\n<decision>NOTIFY</decision>\n<message>It burns.</message>\n</heartbeat>"),
  ], ["summary: Look.", "reply: It burns."]],
  "codex: questions and replies that go through tools": [[
    codex.call("send_message_to_user_async", { message: "Half done." }, '{"accepted":true}'),
    codex.call("exec", 'await tools.send_user_message_async({message: "Nearly."})', "Script completed\nOutput:\n{}"),
    codex.prompt(
      '<send_user_message_question_reply>[{"question":"Which?","answer":"Rye"}]</send_user_message_question_reply>',
    ),
  ], ["reply: Half done.", "reply: Nearly.", "prompt: Which? → Rye"]],
  "copilot: the user's own command, and another agent's message": [[
    ranByUser("tool.user_requested", { toolName: "local_shell", arguments: { command: "make" } }),
    ranByUser("tool.execution_start", { toolName: "local_shell", arguments: { command: "make" } }),
    ranByUser("tool.execution_complete", { success: true, result: { content: "no rule\n<exited with exit code 2>" } }),
    copilot.prompt("I am done", { source: "agent-7" }),
  ], ["prompt: ! make", "error: Exit code 2\nno rule", "summary: I am done"]],
  "cursor: a prompt needs no tag, and a notice is none": [[
    untagged("<user_info>Linux</user_info>"),
    untagged("<div> is broken"),
    cursor.prompt(FOLLOW_UP, "<system_notification>Ended.\n<task>status: error</task></system_notification>"),
    cursor.prompt(FOLLOW_UP),
  ], ["prompt: <div> is broken", "summary: status: error"]],
  "cursor: results are kept where they are written, but for our own": [[
    {
      role: "assistant",
      message: {
        content: [
          { type: "tool_use", id: "a", name: "Shell", input: { command: "make" } },
          {
            type: "tool_use",
            id: "b",
            name: "CallDynamicTool",
            input: { namespace: "user-x", toolName: "remind_search" },
          },
        ],
      },
    },
    untagged([{ type: "tool_result", tool_use_id: "b", content: "recalled" }]),
    untagged([{ type: "tool_result", tool_use_id: "a", content: "no rule", is_error: true }]),
  ], ["command: make", "error: no rule"]],
  "codex: a spoken request is a prompt, without the transcript of the call": [[
    spoken(""),
    spoken("<source>transcript_tail_flush</source>"),
  ], ["prompt: bake"]],
  "codex: in an imported turn, what Claude Code injected is not the user's": [[
    codex.event("task_started", { turn_id: "external-import-turn-1" }),
    codex.prompt("<system-reminder>be brief</system-reminder>bake"),
    codex.prompt("<task-notification><result>It rose.</result></task-notification>"),
  ], ["prompt: bake", "summary: It rose."]],
  "cursor: its request after a subagent is no prompt, and a result needs no id": [[
    cursor.prompt("The beginning of the above subagent result is already visible to the user."),
    cursor.reply("", ["Shell", '{"command":"make"}']),
    { role: "tool", message: { content: [{ type: "text", text: "built" }] } },
  ], ["command: make", "output: built"]],
  "gemini: a prompt after the session's context is kept": [[
    gemini.message("user", "<session_context>Linux</session_context>\nbake"),
  ], ["prompt: bake"]],
  "copilot: a result that is plain text is kept": [[
    copilot.call("bash", { command: "make" }, "", { result: "built" }),
  ], ["command: make", "output: built"]],
};

async function withRows(fixture, agent, rows, daysAgo = 0) {
  const root = new AgentFolder(fixture, agent);
  const opening = { codex: codex.header(ID), copilot: copilot.start(), gemini: { sessionId: ID } }[agent] ?? [];
  root.write({ codex, copilot, cursor, gemini }[agent].file(ID), [opening, rows], daysAgo);
  await root.add();
  return root;
}

for (const [name, [rows, expected]] of Object.entries(READINGS)) {
  Deno.test(name, async () => {
    using fixture = new Fixture();
    assert.deepEqual(await (await withRows(fixture, name.split(":")[0], rows)).said(ID), expected);
  });
}

Deno.test("codex: a rollback counts a timer's turn as one", async () => {
  using fixture = new Fixture();
  const rows = [codex.prompt("bake"), codex.prompt(TICK), codex.event("thread_rolled_back", { num_turns: 1 })];
  const messages = await (await withRows(fixture, "codex", rows)).messages(ID);
  assert.deepEqual(messages.map(({ rewound }) => rewound), [undefined, true]);
});

Deno.test("cursor: a prompt without a time has the file's", async () => {
  using fixture = new Fixture();
  await withRows(fixture, "cursor", [cursor.prompt("walrus")], 3);
  assert.deepEqual([await fixture.found("walrus", { sinceDays: 4 }), await fixture.found("walrus", { sinceDays: 2 })], [
    [ID],
    [],
  ]);
});
