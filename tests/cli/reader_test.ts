import assert from "node:assert/strict";
import { edited, failed, fakeToken, prompt, ran, reply, title, tool } from "../support/rows.ts";
import { printed, start, test, widest } from "./fake_terminal.ts";

const turns = (count) =>
  Array.from(
    { length: count },
    (_, at) => [prompt(`bake loaf ${at}`), ...ran(`oven ${at}`, `crust ${at}`), reply("Baked.")],
  )
    .flat();

async function reading(fixture, rows, more = [], options = {}) {
  const session = fixture.write([title("Baking day"), ...rows]);
  const reader = start(fixture, ["show", session.id, ...more], options);
  await reader.shows(/q leave/);
  return { ...reader, ...session };
}

async function leave({ stdin, exit }) {
  stdin.write("q");
  assert.equal(await exit, 0);
}

test("show prints what fits the screen, and opens no reader for a pipe", async (fixture) => {
  const { id } = fixture.write(turns(30));
  const short = await printed(fixture, ["show", id, "--tail", "4"], { isCaptured: false });
  assert.match(short.stdout, /^prompt[^]*bake loaf 29[^]*crust 29[^]*Baked/);
  const piped = await printed(fixture, ["show", id]);
  assert.equal(piped.stdout.match(/crust/g).length, 30);
  assert.ok(!(short.stdout + piped.stdout).includes("\x1b"));
});

test("the reader scrolls, and jumps from prompt to prompt and to either end", async (fixture) => {
  const reader = await reading(fixture, turns(30));
  assert.match(reader.frame(), /^ prompt.*\r\n +bake loaf 0[^]*Baking day +1\/120/);
  assert.match(await reader.press("j"), /^ +bake loaf 0/);
  assert.match(await reader.press("]]"), /^ prompt.*\r\n +bake loaf 2\r/);
  assert.match(await reader.press("["), /^ prompt.*\r\n +bake loaf 1\r/);
  const before = reader.frame();
  assert.doesNotMatch(await reader.press(" "), /loaf 1\r/);
  assert.equal(await reader.press("b"), before);
  const end = await reader.press("G");
  assert.match(end, /bake loaf 29[^]* end /);
  assert.equal(await reader.press(" "), end);
  assert.match(await reader.press("]]]]"), /No later prompt/);
  assert.match(await reader.press("g"), /bake loaf 0/);
  assert.match(await reader.press("?"), /previous prompt/);
  await reader.press("x");
  await leave(reader);
});

test("calls are folded with their own results, and open one by one or all at once", async (fixture) => {
  const [mix, mixed] = ran("mix", "dough"), [heat, cold] = failed("heat", "no gas");
  const reader = await reading(fixture, [prompt("go"), mix, heat, cold, mixed, ...turns(9)]);
  assert.match(reader.frame(), /▸ \$ mix\r\n ▸ \$ heat · failed\r/);
  assert.match(await reader.press("o"), /▾ \$ mix[^]*dough[^]*▸ \$ heat/);
  assert.doesNotMatch(await reader.press("t"), /dough|no gas/);
  assert.match(await reader.press("t"), /dough[^]*▾ \$ heat[^]*no gas/);
  await leave(reader);
});

test("a search finds text in folded output, goes on and back, and says when nothing matches", async (fixture) => {
  const reader = await reading(fixture, [...turns(30), reply("It is **well** risen (really).")]);
  assert.match(await reader.press("/CRUST 2\r"), /› +│ crust 2\r/);
  assert.match(await reader.press("n"), /› +│ crust 20\r/);
  assert.match(await reader.press("N"), /› +│ crust 2\r/);
  assert.match(await reader.press("/is well risen (\r"), /› +It is well risen/);
  assert.match(await reader.press("/zeppelin\r"), /No match for zeppelin/);
  await leave(reader);
});

test("Markdown and diffs are drawn, and recalled text cannot steer the terminal", async (fixture) => {
  const text =
    "A **firm** `crumb` &#x202e; <http://a.test/%1b%07> \x07\u202e\x1b[2J\n\n- one\n  - two\n\n| a | bb |\n|-|-|\n| ccc | d |";
  const reader = await reading(fixture, [reply(text), edited("/work/bakery/a.ts", "cold", "warm"), ...turns(9)]);
  assert.match(await reader.press("o"), /A firm crumb[^]*• one\r\n +• two[^]*a {4}bb[^]*ccc {2}d[^]*Edit a\.ts/);
  for (const part of ["\x1b[1mfirm", "\x1b[31m-cold", "\x1b[32m+warm"]) {
    assert.ok(reader.painted().includes(part), part);
  }
  for (const control of ["\x1b[2J", "\x07", "\u202e"]) assert.ok(!reader.stdout.text.includes(control));
  await leave(reader);
});

test("the reader keeps its place and its bounds when the terminal is resized", async (fixture) => {
  const wide = reply(`${"> ".repeat(15)}${"酵母を温める 효모 ".repeat(30)}`);
  const reader = await reading(fixture, [...turns(5), prompt("the middle"), wide, ...turns(5)]);
  await reader.press("]]]]]");
  for (const [columns, rows] of [[20, 5], [200, 50], [41, 12]]) {
    reader.resize({ columns, rows });
    await reader.shows(new RegExp(`^(.*\\r\\n){${rows - 1}}.*$`));
    assert.match(reader.frame(), /^ prompt.*\r\n +the middle/);
    assert.ok(widest(reader.frame()) < columns, reader.frame());
  }
  await leave(reader);
});

test("the terminal is given back after q, Esc, Ctrl-C and the end of input", async (fixture) => {
  for (const key of ["q", "\x1b", "\x03", "/ab\x03", undefined]) {
    const { stdin, stdout, exit } = await reading(fixture, turns(9));
    assert.equal(stdin.isRaw, true);
    if (key) stdin.write(key);
    else stdin.end();
    assert.deepEqual([await exit, stdin.isRaw], [0, false]);
    assert.ok(stdout.text.endsWith("\x1b[?25h\x1b[?1049l"));
  }
});

test("a long session is read across its stored parts, also while it goes on", async (fixture) => {
  const filler = Array.from({ length: 40 }, (_, at) => reply(`${at} ${"rye ".repeat(12_000)}`));
  const reader = await reading(fixture, [...turns(9), ...filler, ...turns(30)]);
  reader.append(...turns(400));
  await fixture.history.refresh();
  assert.match(await reader.press("/crust 17\r"), /oven 17/);
  assert.match(await reader.press("G"), /bake loaf 29[^]* end /);
  await leave(reader);
});

test("Tab in pick reads at the hit, also in a subagent's thread, and q returns to the same query", async (fixture) => {
  const { id } = fixture.write([
    ...turns(20),
    ...ran("prove", `${"flour\n".repeat(60)}the levain is ripe`),
    ...turns(20),
  ]);
  fixture.writeSubagent(id, [prompt("find the banneton"), reply("On the shelf.")]);
  const pick = start(fixture, ["pick", "levain"], { isCaptured: true });
  await pick.shows(/Tab read/);
  pick.stdin.write("\t");
  await pick.shows(/› +│ the levain is ripe[^]*q leave/);
  assert.match(await pick.press("q"), /^Search: levain\r/);
  pick.stdin.write("\x15banneton\t");
  await pick.shows(/find the banneton[^]*On the shelf[^]*Subagent/);
  pick.stdin.write("q\r");
  assert.equal(await pick.exit, 0);
  assert.ok(pick.stdout.text.includes(id));
});

test("--raw gives a written file's bytes to a pipe, and warns of what is missing", async (fixture) => {
  const raw = async (content, options) => {
    const [write, receipt] = tool("Write", { file_path: "/work/bakery/a.txt", content }, "File created");
    return await printed(fixture, ["show", fixture.write([write, receipt]).id, write.uuid, "--raw"], options);
  };
  const content = "\tone \r\n\x07two\n[replaced:]\n\n";
  assert.deepEqual(await raw(content), { code: 0, stdout: content, stderr: "" });
  assert.ok(!(await raw(content, { isCaptured: false })).stdout.includes("\x07"));
  assert.match((await raw(`key ${fakeToken()}`)).stderr, /1 secret redacted/);
  assert.match((await raw("rye ".repeat(20_000))).stderr, /was cut/);
});

test("Ctrl-T in pick switches between all projects and this one", async (fixture) => {
  fixture.write([prompt("levain here")], { cwd: fixture.home });
  fixture.write([prompt("levain there")]);
  const pick = start(fixture, ["pick", "levain"], { isCaptured: true });
  await pick.shows(/^Search: levain[^]*1\/2/);
  pick.stdin.write("\x14");
  await pick.shows(/^Search this project: levain[^]*levain here[^]*1\/1/);
  pick.stdin.write("\x14");
  await pick.shows(/^Search: levain[^]*1\/2/);
  pick.stdin.write("\x1b");
  assert.equal(await pick.exit, 1);
});
