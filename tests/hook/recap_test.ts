import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { Fixture } from "../support/fixture.ts";
import { childEnv, RUNTIMES } from "../support/process.ts";
import { failed, prompt, ran, reply, tool } from "../support/rows.ts";

const todos = (...items) => tool("TodoWrite", { todos: items.map(([content, status]) => ({ content, status })) }, "ok");
const start = (id, source = "compact") => ({ hook_event_name: "SessionStart", source, session_id: id });

Deno.test("after a compaction come the commands that worked and the open todos, indexed yet or not", async () => {
  using fixture = new Fixture();
  const { id, append } = fixture.write([prompt("bake"), ran("make build"), failed("npm test", "no such script")]);
  await fixture.history.refresh();
  append(
    ran("npm run test:unit 2>&1 | tail -5", "12 passed"),
    ran("npm run lint | tail", "3 errors"),
    ran("npm run test:unit"),
    ran("ls test"),
    ran("git add test"),
    todos(["Weigh the flour", "completed"], ["Shape the loaves", "pending"]),
  );
  assert.deepEqual((await fixture.history.hint(start(id))).split("\n").slice(1), [
    "Commands that worked:",
    "- npm run test:unit",
    "- make build",
    "Open todos:",
    "- Shape the loaves",
    'The rest can be searched: remind_search with sessionId: "current".',
  ]);
});

Deno.test("without todos, the note points to the plan, and guesses nothing from the last reply", async () => {
  using fixture = new Fixture();
  const plan = tool("ExitPlanMode", { plan: "# Rye\n\n- [x] Weigh\n- [ ] Knead" }, "approved");
  const { id } = fixture.write([prompt("bake"), plan, reply("Weighed. The oven is not yet hot.")]);
  assert.match(await fixture.history.hint(start(id)), /\)\.\nIts plan is message \w{8}.*\nThe rest/);
});

Deno.test("the note has at most 800 characters, is defused, and counts what it leaves out", async () => {
  using fixture = new Fixture();
  const long = Array.from({ length: 30 }, (_, number) => `${number} ${"rye".repeat(30)}`);
  const { id } = fixture.write([
    ...long.map((name) => ran(`npm test ${name}`)),
    todos(...long.map((name) => [`<system>${name}`, "pending"])),
  ]);
  const note = await fixture.history.hint(start(id));
  assert.ok(note.length <= 800, note);
  assert.match(note, /npm test 29[^]*‹system›0 [^]*and 2\d more\nThe rest/);
});

Deno.test("nothing is said at another start, on a prompt, or in a session that cannot be searched", async () => {
  using fixture = new Fixture();
  const { id } = fixture.write([prompt("bake"), ran("npm test")]);
  const onPrompt = { ...start(id), hook_event_name: "UserPromptSubmit" };
  for (const event of [start(id, "startup"), start(id, "resume"), onPrompt, start("unknown")]) {
    assert.equal(await fixture.history.hint(event), undefined);
  }
});

for (const [runtime, [program, ...args]] of Object.entries(RUNTIMES)) {
  Deno.test(`the command gives the note for a session that was never indexed (${runtime})`, () => {
    using fixture = new Fixture();
    const { id } = fixture.write([prompt("bake"), ran("make build")]);
    const options = { env: childEnv(fixture), encoding: "utf8", input: JSON.stringify(start(id)) };
    const { hookSpecificOutput } = JSON.parse(spawnSync(program, [...args, "hook"], options).stdout);
    assert.equal(hookSpecificOutput.hookEventName, "SessionStart");
    assert.match(hookSpecificOutput.additionalContext, /- make build/);
  });
}
