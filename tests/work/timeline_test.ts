import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { printed, test } from "../cli/fake_terminal.ts";
import { committed, prompt, ran, reply } from "../support/rows.ts";

function tries(fixture) {
  return ["a longer proof", "less water", "more yeast"].map((attempt, at) =>
    fixture.write([
      prompt(`the bagels still sink, so please try ${attempt}`),
      committed(`abc123${at}`, `Float the bagels with ${attempt}`),
      reply(`The bagels got ${attempt}.`),
      prompt("now sweep the floor of the whole shop"),
      committed(`def456${at}`, "Sweep"),
      ran("gh pr create --fill", `https://github.com/example/bakery/pull/${at + 7}`),
      reply("Swept."),
    ], { daysAgo: 9 - at }).id
  );
}

test("a timeline has each session's request, reply, commit and pull request, oldest first", async (fixture) => {
  const ids = tries(fixture);
  const { stdout } = await printed(fixture, ["search", "--timeline", "bagels sink"]);
  assert.deepEqual(stdout.match(/(?<=^## )\w+/gm), ids.map((id) => id.slice(0, 8)));
  assert.match(
    stdout,
    /\(PR 7\)\n\w+ user: .*longer proof\ncommit abc1230: Float.*\n\w+ reply: The bagels got a longer/,
  );
  assert.doesNotMatch(stdout, /Sweep|Swept/);
  assert.deepEqual(await fixture.found("bagels sink", { timeline: true }), ids);
});

test("a timeline of many long sessions stays within 7,500 bytes", async (fixture) => {
  for (let at = 0; at < 30; at++) {
    fixture.write([prompt(`bagels ${at} ${"sink ".repeat(99)}`), reply(`bagels ${at} ${"발효 ".repeat(99)}`)]);
  }
  const bytes = Buffer.byteLength((await printed(fixture, ["log", "bagels"])).stdout);
  assert.ok(bytes > 6_000 && bytes <= 7_500, `${bytes}`);
});
