import assert from "node:assert/strict";
import { recoveryOf } from "../../src/conversation/recovery.ts";
import { turnAfter } from "../../src/conversation/turn.ts";

const said = (kind) => ({ kind, text: "bake", role: kind === "prompt" ? "user" : "assistant" });

function run(text, kind, output = "") {
  const id = crypto.randomUUID();
  return [{ id, kind: "command", text }, { call: id, kind, text: output }];
}

Deno.test("a turn lasts until the next prompt that follows an answer", () => {
  const thread = ["prompt", "prompt", "reply", "edit", "prompt", "reply"].map(said);
  assert.deepEqual(turnAfter(thread, 0), { end: 3, edits: true, lastReply: [2] });
});

Deno.test("a rerun has passed once the same check ends without a failure", () => {
  const thread = [
    run("npm test", "error"),
    run("npm test till.test.ts", "output"),
    run("npm test", "error"),
    run("npm test | tail -1", "output", "2 failed"),
    run("cd api && npm test 2>&1 | tail", "output", "0 failed"),
  ].flat();
  assert.equal(recoveryOf(thread, 1).confirmation, 8);
});
