import assert from "node:assert/strict";
import { checkOf, faultOf, stepAt } from "../../src/conversation/step.ts";
import { fromFormat3 } from "../../src/store/format_3.ts";
import { Fixture } from "../support/fixture.ts";
import { declined, edited, failed, prompt, ran, reply, tool } from "../support/rows.ts";

async function threadOf(rows) {
  using f = new Fixture();
  const { thread } = (await f.history.open(f.write(rows.flat()).id)).value;
  return Array.from({ length: thread.length }, (_, at) => thread.at(at));
}
const STARTED = "Command running in background with ID: b1.";
const news = (status) => `<task-notification>\n<task-id>b1</task-id>\n<status>${status}</status>\n</task-notification>`;
const talk = Array.from({ length: 60 }, (_, at) => reply(`Waiting ${at}.`));

const CHECKS = {
  "passed: in silence": [ran("npm test", "")],
  "passed: with an error in its log": [ran("npm test", "Error: the oven is cold")],
  "passed: by its output, behind a pipe": [ran("npm test | tail", "12 passed")],
  "passed: before a push that failed": [failed("npm test && git push", "12 passed\nfatal: no remote")],
  "passed: in the background": [ran("npm test", STARTED), prompt(news("completed"))],
  "failed: by its exit code": [failed("cd api && npm test", "12 passed")],
  "failed: by its output, behind a pipe": [ran("npm test | tail", "Tests: 3 failed, 2 passed")],
  "failed: long after it went to the background": [ran("npm test", STARTED), talk, prompt(news("failed"))],
  "failed: by news in the queue": [ran("npm test", STARTED), {
    type: "queue-operation",
    operation: "enqueue",
    content: news("failed"),
  }],
  "failed: with its result written first": [failed("npm test", "no").reverse()],
  "unknown: with its exit code and output hidden": [ran("npm test > /dev/null; true", "")],
  "unknown: in the background": [ran("npm test", STARTED)],
  "unknown: in the background, behind a pipe": [ran("npm test | tail", STARTED), prompt(news("completed"))],
  "unknown: killed": [ran("npm test", STARTED), prompt(news("killed"))],
  "unknown: with news that a tool printed": [ran("npm test", STARTED), ran("cat notes", news("completed"))],
  "unknown: timed out": [failed("npm test", "Command timed out after 2m")],
  "unknown: cancelled": [tool("Bash", { command: "npm test" }, "Sibling tool call errored", { failed: true })],
  "unknown: where another program may have failed": [failed("./setup.sh && npm test", "fatal: no database")],
};
for (const [name, rows] of Object.entries(CHECKS)) {
  Deno.test(`a check's outcome is ${name}`, async () => {
    assert.deepEqual(checkOf(stepAt(await threadOf(rows), 0)), { command: "npm test", outcome: name.split(":")[0] });
  });
}

Deno.test("each of many edits at once finds its result, and a declined one has none", async () => {
  const calls = Array.from({ length: 45 }, (_, at) => edited("/a", `a${at}`, "b"));
  const thread = await threadOf([
    declined("Edit", { file_path: "/a", old_string: "a", new_string: "b" }),
    ...calls.map(([call]) => call),
    ...calls.map(([, result]) => result),
  ]);
  assert.deepEqual([0, 1, 45].map((at) => faultOf(stepAt(thread, at))), [
    "declined or never ended",
    undefined,
    undefined,
  ]);
});

Deno.test("an archived command that went to the background has not passed", () => {
  const call = { id: "a", kind: "command", text: "npm test" };
  assert.equal(stepAt([call, fromFormat3({ call: "a", kind: "output", text: STARTED })], 0).outcome, "unknown");
});
