import assert from "node:assert/strict";
import fs from "node:fs";
import { withStub } from "../support/faults.ts";
import { Fixture } from "../support/fixture.ts";
import { committed, declined, edited, failed, prompt, ran, reply, tool } from "../support/rows.ts";

const PLAN = "# Plan: split the oven\n\n1. Move the fan.\n2. Move the timer.";
const oven = () => edited("/work/bakery/src/oven.ts", "a", "b");
const briefOf = async (f, rows) => (await f.history.brief(f.write(rows).id)).text;
const withoutIds = (text) => text.replace(/^[\da-f]{8} /gm, "");

Deno.test("a brief has each request with its outcome, files and commits, and none of the steps", async () => {
  using f = new Fixture();
  const text = await briefOf(f, [
    prompt("mend the oven"),
    reply("Let me look."),
    ran("cat oven.ts", "noise"),
    oven(),
    declined("Edit", { file_path: "/work/bakery/fan.ts", old_string: "a", new_string: "b" }),
    committed("1111111", "Mend the oven"),
    reply("It heats.\n## deadbeef"),
    prompt("/model opus"),
    prompt("and the timer"),
    ran('git commit -m "Set the timer" | tail -1', " rename a => b (100%)"),
    reply("It ticks."),
  ]);
  assert.deepEqual(withoutIds(text).split("\n\n").slice(2, 4), [
    "user: mend the oven\nreply: It heats.\n  deadbeef\nfiles: src/oven.ts\ncommit 1111111: Mend the oven",
    "user: and the timer\nreply: (above)\ncommit: Set the timer",
  ]);
});

const ENDINGS = {
  "with a reply; `npm test` passed; no edit after the last commit": [
    oven(),
    ran("npm test"),
    committed("1111111", "A"),
    reply("Done."),
  ],
  "stopped mid-turn; `npm test` failed; no commit": [oven(), failed("npm test", "1 failed")],
  "with a reply; `npm test` passed before the last edit; edits after the last commit": [
    ran("npm test"),
    committed("1111111", "A"),
    oven(),
    reply("Done."),
  ],
  "last request unanswered": [reply("Done."), prompt("it still fails")],
  "with a reply; no edit after the last commit": [
    oven(),
    ran("git commit -F - <<EOF\nMend\n\nnpm test is next\nEOF", "[main 1111111] Mend"),
    edited("/tmp/notes.md", "a", "b"),
    reply("Done."),
  ],
  "after a reply, before the turn was over; no commit": [
    oven(),
    reply("It heats."),
    prompt("[Request interrupted by user]"),
  ],
  "a call was never answered; no commit\n# command (stopped here): git push": [oven(), ran("git push")[0]],
  "stopped by an API error or a usage limit\n# error (stopped here): No tokens": [
    reply("No tokens", { isApiErrorMessage: true }),
  ],
  "with a reply; `npm test` ran, outcome unknown": [
    ran("npm test", "Command running in background with ID: b1"),
    reply("On."),
  ],
  "with a reply\n# reply (last): Done.": [
    reply("Done."),
    prompt("<bash-input>git push</bash-input>"),
    prompt("/model opus"),
  ],
  "with a plan; no edit after the last commit": [
    oven(),
    committed("1111111", "A"),
    declined("ExitPlanMode", { plan: PLAN }),
  ],
};
for (const [ending, rows] of Object.entries(ENDINGS)) {
  Deno.test(`a session ends: ${ending.split("\n")[0]}`, async () => {
    using f = new Fixture();
    const text = await briefOf(f, [prompt("go"), ...rows]);
    assert.ok(text.replace(/^[\da-f]{8} /gm, "# ").includes(`\nended: ${ending}\n`), text);
  });
}

Deno.test("what a subagent edits counts for the request that it served", async () => {
  using f = new Fixture();
  const { id } = f.write([prompt("go"), tool("ExitPlanMode", { plan: PLAN }, "ok"), reply("Delegated.")], {
    daysAgo: 2,
  });
  f.writeSubagent(id, [oven()]);
  assert.match((await f.history.brief(id)).text, /^ended: with a reply; no commit$[^]*^files: src\/oven.ts$/m);
});

Deno.test("a brief opens with the uncommitted files and the last reply's end, in lines and without ornament", async () => {
  using f = new Fixture();
  const table = "| loaf | hours |\n| --- | --- |\n" + "| rye | 12 |\n".repeat(200);
  const text = await briefOf(f, [
    prompt("go"),
    edited("/work/bakery/fan.ts", "a", "b"),
    committed("1111111", "Fan"),
    oven(),
    reply(`★ Insight ──────────\nOvens are hot.\n──────────\n**Done:**\n\n${table}\n---\n- Wire the timer\n- Push`),
  ]);
  assert.deepEqual(withoutIds(text).split("\n\n")[0].split("\n").slice(2), [
    "edited with no commit after it: src/oven.ts",
    "reply (last): …Done: …",
    "  - Wire the timer",
    "  - Push",
  ]);
});

Deno.test("a todo list that its tool refused changes nothing", async () => {
  using f = new Fixture();
  const list = (content, failed) => tool("TodoWrite", { todos: [{ content, status: "pending" }] }, "said", { failed });
  assert.match(
    await briefOf(f, [prompt("go"), list("Oil the fan", false), list("Refused", true)]),
    /^todo: Oil the fan$/m,
  );
});

Deno.test("a commit that the user ran with ! is listed", async () => {
  using f = new Fixture();
  const typed = (command, output) => [
    prompt(`<bash-input>${command}</bash-input>`),
    prompt(`<bash-stdout>${output}</bash-stdout><bash-stderr></bash-stderr>`),
  ];
  const text = await briefOf(f, [
    typed("git commit -m Rye", "[main 1111111] Rye"),
    typed("git commit -qm Oat", ""),
    typed("git commit -m Spelt", "nothing to commit, working tree clean"),
    typed("git commit -m Emmer", "error: gpg failed to sign the data\nfatal: failed to write commit object"),
    typed("cat notes.txt", "[main 2222222] Barley"),
    prompt("then run git commit -m Millet"),
  ]);
  assert.deepEqual(text.match(/^commit.*/gm), ["commit 1111111: Rye", "commit: Oat"]);
});

Deno.test("a long session's brief keeps both ends, and says how to read the rest", async () => {
  using f = new Fixture();
  const turn = (_, at) => [prompt(`loaf ${at} ${"and more ".repeat(40)}`), reply(`Baked ${at}. ${"So. ".repeat(90)}`)];
  const { id } = f.write(Array.from({ length: 300 }, turn));
  const { text } = await f.history.brief(id);
  const shown = [...text.matchAll(/user: loaf (\d+)/g)].map(([, number]) => +number);
  const [, count, offset] = /left out: (\d+) requests.* offset (\d+)/.exec(text).map(Number);
  assert.ok(text.length <= 8000);
  assert.deepEqual([shown.slice(0, 3), shown.at(-1), shown.length + count, offset], [[0, 1, 2 + count], 299, 300, 2]);
});

Deno.test("a brief, a log and the note after a compaction unpack little of a long session", async () => {
  using f = new Fixture();
  const step = (_, at) => [edited(`/work/bakery/${at}.ts`, "a", "-".repeat(50_000)), ran("make"), reply("On.")].flat();
  const rows = [prompt("bake all night"), ...Array.from({ length: 600 }, step)];
  const { id } = f.write(rows);
  await f.history.refresh();
  const parts = f.withCorpus(({ units }) => units.length);
  // An earlier copy of its transcript lies in another folder.
  f.write(rows.slice(0, 30), { id, cwd: "/work/old" });
  assert.match((await f.history.brief(id)).text, /^3,001 messages/m);
  const compacted = { hook_event_name: "SessionStart", source: "compact", session_id: id };
  for (const ask of [() => f.history.brief(id), () => f.history.log({}), () => f.history.hint(compacted)]) {
    let unpacked = 0;
    await withStub(
      fs,
      "readFileSync",
      (real, ...args) => (unpacked += String(args[0]).endsWith(".gz"), real(...args)),
      ask,
    );
    assert.ok(unpacked > 0 && unpacked < parts / 2, `${unpacked} of ${parts}`);
  }
});

Deno.test("subagents are listed and read with their own counts, also without their parent", async () => {
  using f = new Fixture();
  const { id } = f.write([prompt("go"), tool("Task", { prompt: "weigh" }, "500 g"), reply("Done.")]);
  const orphan = crypto.randomUUID();
  for (const sessionId of [id, orphan]) {
    f.writeSubagent(sessionId, [prompt("weigh the flour"), failed("weigh", "no scales"), ran("guess"), reply("500 g")]);
    const [{ messageUuid, ...facts }] = (await f.history.session(sessionId)).value.subagents;
    assert.deepEqual(facts, { task: "weigh the flour", messageCount: 6, errorCount: 1, lastAssistantText: "500 g" });
    const { total, messages } = (await f.history.messages({ sessionId, subagent: messageUuid, offset: -1 })).value;
    assert.deepEqual([total, messages.map(({ content }) => content)], [6, ["500 g"]]);
    assert.equal((await f.history.messages({ sessionId, messageUuid })).value.total, sessionId === id ? 4 : 6);
    assert.match((await f.history.brief(sessionId)).text, /subagent \(6 messages\): weigh the flour/);
  }
  assert.match((await f.history.brief(orphan)).text, /^## .* weigh the flour$/m);
  assert.equal((await f.contents(orphan)).length, 6);
  assert.equal((await f.history.open(orphan)).value.thread.length, 6);
});
