import assert from "node:assert/strict";
import { AgentFolder, codex, copilot, cursor, gemini, idAt, pi, qwen } from "../support/agents.ts";
import { Fixture } from "../support/fixture.ts";
import { fakeToken, prompt } from "../support/rows.ts";

const ID = idAt(0);
const counted = async (fixture) =>
  (await fixture.history.status()).value.unknownRows?.map(({ source, kind, rows }) => `${rows} ${source}: ${kind}`);

Deno.test("status counts rows of unknown kinds and shapes across files and appends, and no bookkeeping", async () => {
  using fixture = new Fixture();
  const first = fixture.write([prompt("bake"), { type: "progress" }, { type: "api-request-sent" }]);
  assert.equal(await counted(fixture), undefined);
  first.append({ type: "hologram" }, { type: "user", message: { content: { words: "lost" } } }, prompt("walrus"));
  fixture.write([{ type: "hologram" }, prompt([{ type: "image" }])]);
  first.append(prompt([{ type: "smell" }]));
  assert.deepEqual(await counted(fixture), [
    "2 claude: hologram",
    "1 claude: user in an unexpected shape",
    "1 claude: block/smell",
  ]);
  assert.deepEqual(await fixture.found("walrus"), [first.id]);
});

Deno.test("the count holds no secret, and stays small", async () => {
  using fixture = new Fixture();
  fixture.write([{ type: fakeToken() }, ...Array.from({ length: 119 }, (_, at) => ({ type: `kind${at}` }))]);
  const counts = await counted(fixture);
  assert.deepEqual([counts.length, counts[0]], [21, "100 claude: other kinds"]);
  assert.ok(!fixture.storedText().includes(fakeToken().toLowerCase()));
});

const AGENTS = {
  codex: [codex.file(ID), [
    codex.header(ID),
    codex.event("token_count"),
    codex.item({ type: "reasoning" }),
    codex.row("hologram", {}),
    codex.event("hologram"),
    codex.item({ type: "hologram" }),
    codex.event("user_message", { message: 7 }),
  ], ["hologram", "event_msg/hologram", "response_item/hologram", "event_msg/user_message in an unexpected shape"]],
  copilot: [
    copilot.file(ID),
    [copilot.event("hook.start"), copilot.event("session.hologram"), copilot.prompt(null)],
    ["session.hologram", "user.message in an unexpected shape"],
  ],
  cursor: [cursor.file(ID), [{ type: "turn_ended" }, { role: "critic" }, {}], ["critic", "row without a kind"]],
  gemini: [gemini.file(ID), [
    { sessionId: ID },
    { $merge: {} },
    gemini.message("info", "hi"),
    gemini.message("critic", "hi"),
  ], ["$merge", "critic"]],
  pi: [pi.file(ID), [pi.entry("label"), pi.entry("hologram"), pi.message({ role: "critic" })], [
    "hologram",
    "message/critic",
  ]],
  qwen: [qwen.file(ID), [qwen.system("ui_telemetry"), qwen.system("hologram"), qwen.record("user")], [
    "system/hologram",
    "user in an unexpected shape",
  ]],
};

for (const [agent, [file, rows, kinds]] of Object.entries(AGENTS)) {
  Deno.test(`${agent}: unknown rows are counted by kind`, async () => {
    using fixture = new Fixture();
    const root = new AgentFolder(fixture, agent);
    root.write(file, rows);
    await root.add();
    assert.deepEqual(await counted(fixture), kinds.map((kind) => `1 ${agent}: ${kind}`));
  });
}
