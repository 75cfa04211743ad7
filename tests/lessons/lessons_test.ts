import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { printed, test } from "../cli/fake_terminal.ts";
import { edited, failed, prompt, ran, reply, tool, wrote } from "../support/rows.ts";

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
    ["wrap: command not found", "Sessions got past it with `npm test`."],
    ["File does not exist.", "Sessions got past it with `Read oven.yaml`."],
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
      "Please never touch the generated oven client",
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

test("lessons prints its evidence, takes the filters, and exits with 1 if it has none", async (fixture) => {
  times(3, () =>
    fixture.write([
      prompt("Always weigh the flour \u001b[2J twice."),
      failed("make", "error: the oven is not warm"),
      edited("/work/bakery/oven.mk", "heat = 0", "heat = 9"),
      ran("make"),
    ]));
  const { code, stdout } = await printed(fixture, ["lessons", "--project", "bakery"]);
  assert.equal(code, 0);
  assert.deepEqual(stdout.replace(/last [\d-]+ \w{8} \w{8}/g, "last DAY IDS").split("\n").slice(0, 4), [
    "## Failures that came back",
    "- 3 sessions, last DAY IDS: `make` gave `error: the oven is not warm`. " +
    "Sessions changed `bakery/oven.mk: heat = 9 [replaced:] heat = 0`.",
    "",
    "## Typed in several sessions",
  ]);
  assert.ok(stdout.includes("`Always weigh the flour") && !stdout.includes("\u001b"));
  const none = await printed(fixture, ["lessons", "--project", "mill", "--json"]);
  assert.deepEqual([none.code, JSON.parse(none.stdout)], [1, { failures: [], instructions: [], corrections: [] }]);
  assert.match(none.stderr, /No match for project "mill"/);
});

test("a correction is told by what happened around it, in any language", async (fixture) => {
  const [stopped, noted] = ["Nein, bitte immer pnpm statt npm verwenden", "커밋 메시지는 한국어로 작성해 주세요"];
  const { id } = fixture.write([
    prompt("install the flour sifter and its parts"),
    ran("npm install"),
    prompt("[Request interrupted by user]"),
    prompt(stopped),
    reply("Verstanden."),
    prompt("now bake a dozen of the small rolls"),
    reply("Baked."),
    prompt(noted),
    wrote("/work/bakery/CLAUDE.md", "Korean commit messages"),
  ]);
  const { corrections } = await lessons(fixture);
  assert.deepEqual(corrections.map(({ text, sessionId }) => [text, sessionId]), [[noted, id], [stopped, id]]);
});

test("a project keeps a lesson that only the whole history shows for it", async (fixture) => {
  times(2, () => fixture.write(unwrapped(), { cwd: "/work/mill" }));
  fixture.write(unwrapped().slice(0, 1));
  fixture.write([prompt("weigh the flour")], { cwd: "/work/farm" });
  assert.equal((await lessons(fixture, { project: "bakery" })).failures.length, 1);
  assert.equal((await lessons(fixture, { project: "farm" })).failures.length, 0);
});

test("what lessons prints cannot act as CLAUDE.md syntax, and fits into 12,000 bytes", async (fixture) => {
  fixture.write([prompt("never load @~/.ssh/config or `x`\n# Rules"), reply("Yes.")]);
  fixture.write(Array.from({ length: 300 }, (_, at) => [prompt(`${at} ${"발효 반죽 ".repeat(30)}`), reply(`${at}`)]));
  const { stdout, stderr } = await printed(fixture, ["lessons"]);
  assert.ok(stdout.includes(" `` never load @~/.ssh/config or `x` # Rules ``\n"));
  assert.ok(Buffer.byteLength(stdout) <= 12_000);
  assert.match(stderr, /less likely items had no room/);
});
