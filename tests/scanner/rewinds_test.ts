import assert from "node:assert/strict";
import fc from "fast-check";
import { solvedHint } from "../../src/conversation/totals.ts";
import { Fixture } from "../support/fixture.ts";
import { failed, fakeToken, prompt, queued, ran, reply, title } from "../support/rows.ts";
import { chained, queue, readRows, slashCommand } from "./reading.ts";

const rewoundOf = (...rows) => readRows(rows).rewound;
const under = ({ uuid }) => ({ parentUuid: uuid });

Deno.test("a prompt under the parent of an earlier one throws away all between them", () => {
  const fork = { type: "system", subtype: "turn_duration", uuid: "fork" };
  const start = [prompt("why slow"), reply("The join."), fork];
  assert.deepEqual(
    rewoundOf(start, prompt("drop it"), reply("Dropped."), prompt("more"), prompt("page it", under(fork)), reply("Ok")),
    ["drop it", "Dropped.", "more"],
  );
  assert.deepEqual(
    rewoundOf(start, slashCommand("simplify"), reply("Cut."), prompt("b", under(fork)), prompt("c", under(fork))),
    ["/simplify", "Cut.", "b"],
  );
  assert.deepEqual(rewoundOf(prompt("a"), reply("A."), prompt("b", { parentUuid: null })), ["a", "A."]);
});

Deno.test("other forks of the tree are no rewinds", () => {
  const [root, asked] = [reply("Ready."), prompt("go")];
  const [[first, firstResult], [second, secondResult]] = [ran("make a"), ran("make b")];
  const orphan = (text) => prompt(text, { parentUuid: null });
  const shapes = {
    "parallel calls": [asked, first, second, { ...firstResult, ...under(first) }, {
      ...secondResult,
      ...under(second),
    }],
    "a row written twice": [root, asked, reply("Done."), { ...asked, ...under(root) }],
    "a parent never written": [root, asked, reply("Done."), prompt("next", { parentUuid: "lost" })],
    "a compaction": [asked, reply("Done."), prompt("So far", { parentUuid: null, isCompactSummary: true })],
    "a lost chain": [asked, reply("Done."), prompt("more"), reply("More."), orphan("next")],
    "rows without parents": [orphan("a"), reply("A.", { parentUuid: null }), orphan("b")],
    "local commands": [
      root,
      prompt("<bash-input>ls</bash-input>"),
      slashCommand("model", "x", under(root)),
      prompt("b", under(root)),
    ],
    "inline subagents": [root, ...["a", "b"].map((text) => prompt(text, { isSidechain: true, ...under(root) }))],
  };
  for (const [shape, rows] of Object.entries(shapes)) assert.deepEqual(rewoundOf(rows), [], shape);
});

Deno.test("a branch that goes on in another window was not thrown away", () => {
  const [root, tip] = [reply("Ready."), reply("One.")];
  assert.deepEqual(rewoundOf(root, prompt("a"), tip, prompt("b", under(root)), prompt("a again", under(tip))), []);
});

Deno.test("a rewound turn has no part in how a session went", () => {
  const fork = reply("The join.");
  const thrownAway = [prompt("drop it"), failed("make", "no rule"), reply("Dropped.")];
  const { summary } = readRows([prompt("why slow"), fork, thrownAway, prompt("page it", under(fork)), reply("Paged.")]);
  assert.deepEqual([summary.messageCount, summary.errorCount, solvedHint(summary)], [8, 0, "likely"]);
  const edited = readRows([prompt("drop it"), reply("Dropped."), prompt("it is broken", { parentUuid: null })]).summary;
  assert.deepEqual(
    [edited.firstUserText, edited.lastAssistantText, solvedHint(edited)],
    ["it is broken", undefined, "unknown"],
  );
});

Deno.test("a turn is marked when its rewind comes after it was stored, parts back", async () => {
  using f = new Fixture();
  const fork = reply("The join.");
  const bulk = ["rye ", "oat ", "nut "].map((word) => reply(word.repeat(15_000)));
  const session = f.write(chained(prompt("why slow"), fork, prompt("drop it"), bulk));
  await f.history.refresh();
  session.append(prompt("page it", under(fork)));
  const { messages } = (await f.history.messages({ sessionId: session.id, pageSize: Infinity })).value;
  assert.deepEqual(messages.map(({ rewound }) => rewound ?? false), [false, false, true, true, true, true, false]);
});

Deno.test("a cursor does not grow with the session", () => {
  const turns = Array.from({ length: 2_000 }, (_, at) => {
    const fork = reply("Done.");
    return [queue("enqueue", `a${at}`), prompt(`a${at}`), fork, prompt("b"), prompt("c", under(fork))];
  });
  assert.ok(JSON.stringify(readRows(turns).cursor).length < 1_000);
});

Deno.test("reading in steps gives what reading at once gives, wherever the steps end", () => {
  const text = fc.constantFrom("go", "stop", "still broken", "that works", `use ${fakeToken()}`);
  const someRow = fc.nat(30).map((number) => `row${number}`);
  const step = fc.oneof(
    text.map((it) => [prompt(it)]),
    fc.tuple(text, fc.option(someRow)).map(([it, parentUuid]) => [prompt(it, { parentUuid })]),
    fc.tuple(text, someRow).map(([it, parentUuid]) => [reply(it, { parentUuid })]),
    text.map((it) => [reply(it)]),
    text.map((it) => [queued(it)]),
    text.map((it) => failed("make", it)),
    text.map((it) => [title(it)]),
    fc.tuple(text, someRow).map(([summary, leafUuid]) => [{ type: "summary", summary, leafUuid }]),
    text.map((it) => [queue("enqueue", it)]),
    fc.tuple(fc.constantFrom("remove", "dequeue", "popAll"), fc.option(text, { nil: undefined, freq: 2 }))
      .map((it) => [queue(...it)]),
  );
  const seen = { rewinds: 0, absorbed: 0 };
  fc.assert(
    fc.property(
      fc.array(step, { minLength: 1, size: "medium" }),
      fc.array(fc.nat(), { size: "medium" }),
      (steps, cuts) => {
        const rows = steps.flat().map((row, at) => row.uuid ? { ...row, uuid: `row${at}` } : row);
        const whole = readRows(rows);
        assert.deepEqual(readRows(rows, cuts), whole);
        seen.rewinds += whole.rewound.length;
        seen.absorbed += whole.prompts.length >
          rows.filter((row) => row.attachment || typeof row.message?.content === "string").length;
      },
    ),
    { seed: 22, numRuns: 200 },
  );
  assert.ok(seen.rewinds > 50 && seen.absorbed > 20);
});

Deno.test("a session with many rewinds has each of them marked", () => {
  const turns = Array.from({ length: 50 }, (_, at) => [
    prompt(`kept ${at}`, { uuid: `k${at}` }),
    prompt(`gone ${at}`),
    prompt(`instead ${at}`, { parentUuid: `k${at}` }),
  ]);
  assert.deepEqual(readRows(turns).rewound, turns.map((_, at) => `gone ${at}`));
});
