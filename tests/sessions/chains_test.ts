import assert from "node:assert/strict";
import { AgentFolder, codex, idAt } from "../support/agents.ts";
import { Fixture } from "../support/fixture.ts";
import { declined, prompt, reply, wrote } from "../support/rows.ts";

const PLAN = "# Plan: split the oven\n\n1. Move the fan.\n2. Move the timer.";
const SUMMARY = "This session is being continued from a previous conversation that ran out of context. The summary " +
  "below covers the earlier portion of the conversation.\n\nSummary:\nThe fan is moved.";
const carryOut = (plan, more = "") => prompt(`Implement the following plan:\n\n${plan}${more}`);
const pointingAt = (id) =>
  `\n\nIf you need specific details from before exiting plan mode, read the full transcript at: /a/${id}.jsonl`;
const start = [prompt("plan it"), reply("Thinking.")].map((row) => ({ ...row, timestamp: "2026-03-02T12:00:00.000Z" }));

/** The rows of a session, and those of the one that continues it, given the first one's id. */
const LINKS = {
  "a plan": [[declined("ExitPlanMode", { plan: PLAN })], () => [carryOut(PLAN, pointingAt("gone"))]],
  "a plan's file": [[wrote("/home/baker/.claude/plans/oven.md", PLAN)], () => [carryOut(PLAN)]],
  "a plan that the user rewrote": [[reply("Planned.")], (id) => [carryOut("# Other", pointingAt(id))]],
  "a summary": [[prompt(SUMMARY, { isCompactSummary: true })], () => [prompt(SUMMARY)]],
  "a fork that names its origin": [
    [],
    (sessionId) => [prompt("plan it", { forkedFrom: { sessionId, messageUuid: "a" } })],
  ],
  "a fork with the same rows": [[prompt("one way")], () => [...start, prompt("another way")]],
  "a fork that gave its rows new times": [[prompt("one way")], () => start.map(({ timestamp: _, ...row }) => row)],
};
for (const [name, [rows, nextRows]] of Object.entries(LINKS)) {
  Deno.test(`two sessions are linked by ${name}`, async () => {
    using f = new Fixture();
    const first = f.write([...start, ...rows], { daysAgo: 3 });
    const second = f.write([...nextRows(first.id), reply("Done.")], { daysAgo: 2 });
    const other = f.write([carryOut("# Plan: split the mixer"), declined("ExitPlanMode", { plan: PLAN })]);
    const links = async ({ id }) => {
      const { continues, continuedIn } = (await f.history.session(id)).value;
      return [continues, continuedIn];
    };
    assert.deepEqual(await Promise.all([first, second, other].map(links)), [
      [undefined, [second.id]],
      [first.id, undefined],
      [undefined, undefined],
    ]);
    assert.match(
      (await f.history.brief(first.id)).text,
      new RegExp(`^ended: continued in ${second.id.slice(0, 8)}`, "m"),
    );
  });
}

Deno.test("a fork in Codex names its origin", async () => {
  using f = new Fixture();
  const root = new AgentFolder(f, "codex");
  const [first, second] = [idAt(0), idAt(90)];
  root.write(codex.file(first), [codex.header(first), codex.prompt("one way")]);
  root.write(codex.file(second), [codex.header(second, { forked_from_id: first }), codex.prompt("another way")]);
  await root.add();
  assert.equal((await root.session(second)).continues, first);
});
