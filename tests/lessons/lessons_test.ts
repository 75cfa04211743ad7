import assert from "node:assert/strict";
import { printed, test } from "../cli/fake_terminal.ts";
import { edited, failed, prompt, ran, reply, tool } from "../support/rows.ts";

const missing = (name) => tool("Read", { file_path: `/work/bakery/${name}` }, "File does not exist.", { failed: true });
const read = (name) => tool("Read", { file_path: `/work/bakery/${name}` }, "text");
const unwrapped = () => [failed("wrap npm test", "wrap: command not found"), ran("npm test")];

function times(count, write) {
  return Array.from({ length: count }, (_, at) => write(at).id);
}

async function lessons(fixture, filters = {}) {
  return (await fixture.history.lessons(filters)).value;
}

async function instructions(fixture) {
  return (await lessons(fixture)).instructions.map(({ text, sessions }) => [text, sessions.length]);
}

test("a failure counts every session that met it, mended or not, and the most common comes first", async (fixture) => {
  times(3, () => fixture.write([missing("oven.yml"), read("oven.yaml"), reply("Read.")]));
  const mended = fixture.write(unwrapped(), { daysAgo: 9 });
  const met = times(3, (at) => fixture.write(unwrapped().slice(0, 1), { daysAgo: 2 + at }));
  const { failures } = await lessons(fixture);
  assert.deepEqual(failures.map(({ error, remedy }) => [error, remedy]), [
    ["wrap: command not found", "Use `npm test` instead."],
    ["File does not exist.", "Use `Read oven.yaml` instead."],
  ]);
  assert.deepEqual(failures[0].sessions, [...met, mended.id]);
  assert.equal(Math.round((Date.now() - Date.parse(failures[0].lastTs)) / 86_400_000), 2);
});

test("no lesson comes of two sessions, a fork's copies, other files, no remedy or a bypass", async (fixture) => {
  const copied = unwrapped();
  times(3, () => fixture.write(copied));
  fixture.write([...unwrapped(), ...unwrapped()]);
  for (const name of ["rye", "oat", "spelt"]) {
    fixture.write([missing(`${name}.yml`), read(`${name}.yaml`), reply("Read.")]);
    fixture.write([failed("make", "error: the oven is not warm")]);
    fixture.write([failed("git commit", "error: the gate refused it"), ran("git commit --no-verify")]);
  }
  assert.deepEqual((await lessons(fixture)).failures, []);
});

test("an instruction is one sentence with its small changes, and not its opposite", async (fixture) => {
  for (
    const text of [
      "Fix the till. Never touch the generated oven client.",
      "rename the mixer\n- never touch the generated oven client!",
      "/review the scales. Never touch the generated oven client.",
      "Please never edit the generated oven client",
      "Touch the generated oven client.",
    ]
  ) fixture.write([prompt(text)]);
  times(3, () => fixture.write([prompt("請一律使用繁體中文回答。")]));
  assert.deepEqual(await instructions(fixture), [["Never touch the generated oven client.", 4], [
    "請一律使用繁體中文回答。",
    3,
  ]]);
});

test("an instruction may hold code, a label or a semicolon", async (fixture) => {
  const texts = ["Note: run `bake({ hot: true })` first.", "Use pnpm with CI=1; never npm.", "Never push to main."];
  times(3, () => fixture.write(texts.flatMap((text) => [prompt(text), reply("Done.")])));
  assert.deepEqual((await instructions(fixture)).sort(), texts.sort().map((text) => [text, 3]));
});

test("assent, questions, routine requests, slash commands, pastes, plans and programs' prompts are no instructions", async (fixture) => {
  const typed = [
    "yes, go ahead and do that",
    "that works now",
    "Which oven is warm?",
    "what does the oven say",
    "Create a PR",
    "commit the changes and push to main",
    "go with option 2",
    "continue with the next one",
    "/review the whole bakery",
    "[oven] starting\nsize: 30\nWaiting for the warm oven",
    "```\nKeep the rye dough warm\n```",
    "Implement the following plan:\n\nBake the spelt loaves first.",
  ];
  times(3, (at) => {
    fixture.write([prompt("Bake one loaf and stop.", { entrypoint: "sdk-cli" })]);
    fixture.write([prompt(`Work on story ${at}.\nRead the recipe first.\nWeigh the flour.\nTick the boxes.`)]);
    return fixture.write(typed.flatMap((text) => [prompt(text), reply("Done.")]));
  });
  assert.deepEqual(await instructions(fixture), []);
});

test("lessons prints lines for CLAUDE.md, takes the filters, and exits with 1 if it has none", async (fixture) => {
  times(3, () =>
    fixture.write([
      prompt("Always weigh the flour \u001b[2J twice."),
      failed("make", "error: the oven is not warm"),
      edited("/work/bakery/oven.mk", "heat = 0", "heat = 9"),
      ran("make"),
    ]));
  const { code, stdout } = await printed(fixture, ["lessons", "--project", "bakery"]);
  assert.equal(code, 0);
  assert.deepEqual(stdout.replace(/last [\d-]+/g, "last DAY").split("\n").slice(0, 6), [
    "## Known failures",
    "",
    '- `make` can fail with "error: the oven is not warm". First change `bakery/oven.mk: heat = 9 [replaced:] heat = 0`.',
    "  <!-- 3 sessions; bakery; last DAY -->",
    "",
    "## Standing instructions",
  ]);
  assert.ok(stdout.includes("- Always weigh the flour") && !stdout.includes("\u001b"));
  const none = await printed(fixture, ["lessons", "--project", "mill", "--json"]);
  assert.deepEqual([none.code, JSON.parse(none.stdout)], [1, { failures: [], instructions: [] }]);
  assert.match(none.stderr, /No match for project "mill"/);
});
