import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { inFolder } from "../../src/base/shell.ts";
import { AgentFolder, CWD, idAt, pi } from "../support/agents.ts";
import { Fixture } from "../support/fixture.ts";

const { call, entry, file, header, message, prompt, reply } = pi;
const [ID, OTHER] = [idAt(0), idAt(100)];
const RECORDED = new URL("../fixtures/agents/pi.jsonl", import.meta.url);

async function withRows(fixture, rows) {
  const root = new AgentFolder(fixture, "pi");
  root.write(file(ID), rows);
  await root.add();
  return root;
}

Deno.test("pi: a session that 1.10.0 wrote", async () => {
  using fixture = new Fixture();
  const root = await withRows(fixture, fs.readFileSync(RECORDED));
  assert.deepEqual((await root.said(ID)).map((text) => text.split("\n").slice(0, 2).join("|").slice(0, 60)), [
    "prompt: fix the oven",
    "reply: Looking.",
    "command: cat missing.txt",
    "error: Exit code 1|cat: missing.txt: No such file or directo",
    `edit: write ${CWD}/oven.ts|const heat = 180;`,
    "output: Successfully wrote to oven.ts",
    `edit: edit ${CWD}/oven.ts|heat = 220`,
    "output: Successfully replaced 1 block(s) in oven.ts.",
    `edit: edit ${CWD}/oven.ts|x`,
    "error: Could not find the exact text in oven.ts. The old tex",
    `tool: read ${CWD}/oven.ts`,
    "command: true",
    "output: (no output)",
    "reply: The oven is at 220 now.",
    "prompt: ! ls nothing",
    "error: Exit code 2|ls: cannot access 'nothing': No such file",
    "summary: The oven was set to 220.|",
    "prompt: /skill:knead second loaf",
    "reply: The oven is at 220 now.",
  ]);
  assert.equal((await root.session(ID)).aiTitle, "Oven heat");
  assert.equal(
    (await fixture.hits("oven"))[0].resumeCommand,
    inFolder(CWD, `pi --session ${ID}`, fixture.settings().shell),
  );
  assert.equal((await fixture.history.status()).value.unknownRows, undefined);
});

Deno.test("pi: going back in the tree is a rewind, with or without a summary", async () => {
  using fixture = new Fixture();
  const under = (parentId, id, row) => ({ ...row, parentId, id });
  const root = await withRows(fixture, [
    header(ID),
    under(null, "a", reply("Hello.")),
    under("a", "b", prompt("rye")),
    under("a", "c", prompt("spelt")),
    under("a", "d", entry("branch_summary", { summary: "Spelt failed." })),
    under("d", "e", prompt("oats")),
  ]);
  const standing = (await root.messages(ID)).filter(({ rewound }) => !rewound);
  assert.deepEqual(standing.map(({ content }) => content), ["Hello.", "Spelt failed.", "oats"]);
});

Deno.test("pi: attached files, hidden messages and our own calls are left out", async () => {
  using fixture = new Fixture();
  const root = await withRows(fixture, [
    header(ID),
    prompt('<file name="/a.txt">\nflour\n</file>\nwhy is <file name="b">this</file> here'),
    entry("custom_message", { content: "Be brief.", display: false }),
    entry("custom_message", { content: "The oven is hot.", display: true }),
    call("mcp", { tool: "memory_remind_search" }, "recalled"),
    message({ role: "assistant", content: [], stopReason: "error", errorMessage: "Overloaded" }),
  ]);
  assert.deepEqual(await root.said(ID), [
    'prompt: @/a.txt why is <file name="b">this</file> here',
    "summary: The oven is hot.",
    "error: Overloaded",
  ]);
});

Deno.test("pi: a fork's copies are found once, and a subagent belongs to its parent", async () => {
  using fixture = new Fixture();
  const asked = prompt("walrus");
  const root = await withRows(fixture, [header(ID), asked]);
  root.write(file(OTHER), [
    header(OTHER, { parentSession: `/x/${file(ID)}`, timestamp: "2026-06-01T00:00:00Z" }),
    asked,
  ]);
  root.write(file(ID).replace(".jsonl", "/ab12/run-0/session.jsonl"), [header(idAt(5)), reply("narwhal")]);
  assert.deepEqual([await fixture.found("walrus"), await fixture.found("narwhal")], [[ID], [ID]]);
});

Deno.test("pi: its folder can be named at any level, or be moved by its variable", async () => {
  for (const named of ["", "agent", "agent/sessions", undefined]) {
    using fixture = new Fixture();
    const root = new AgentFolder(fixture, "pi");
    root.write(named === undefined ? `flat/${path.basename(file(ID))}` : `agent/${file(ID)}`, [prompt("walrus")]);
    const history = fixture.open({ PI_CODING_AGENT_SESSION_DIR: path.join(root.folder, "flat") });
    await history.addSource({ agent: "pi", folder: named === undefined ? named : path.join(root.folder, named) });
    assert.deepEqual(await fixture.found("walrus"), [ID]);
    await assert.rejects(
      history.addSource({ agent: "pi", folder: fixture.configDir, name: "b" }),
      /has no transcripts/,
    );
  }
});
