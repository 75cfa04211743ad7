import assert from "node:assert/strict";
import fs from "node:fs";
import { Fixture } from "../support/fixture.ts";
import { prompt, ran, reply, tool } from "../support/rows.ts";
import { bakery, times } from "./bakery.ts";

/** Turns of about 100 words that match no question. */
const chores = (count) => times(count, (at) => reply(`Chore ${at}: ${"sweep mop dust wipe rinse ".repeat(20)}`));

/** Each question has a right session, which is the older one, and a rival that a simpler ranking prefers. */
const QUESTIONS = [
  {
    by: "a rare word over two common ones",
    query: "oven page stollen",
    right: [reply("The stollen is wrapped.")],
    rival: [reply("The oven page is up.")],
  },
  {
    by: "all the words in one exchange over two in one message",
    query: "rye starter smells acetone",
    right: [prompt("the rye is off"), reply("Is it the starter?"), prompt("it smells"), reply("That is acetone.")],
    rival: [prompt("order a rye starter")],
  },
  {
    by: "words near each other over words far apart",
    query: "custard curdles whisk",
    right: [reply("custard"), reply("curdles"), reply("whisk"), ...chores(20)],
    rival: [reply("custard"), ...chores(10), reply("curdles"), ...chores(10), reply("whisk")],
  },
  {
    by: "a session that is about it over one that mentions it",
    query: "marzipan",
    right: times(4, () => [reply("Roll the marzipan."), ...chores(8)]),
    rival: [reply("Roll the marzipan."), ...chores(35)],
  },
  {
    by: "what was said over what was printed",
    query: "pretzel lye",
    right: [prompt("dip each pretzel in lye")],
    rival: [ran("tail log", "pretzel lye")],
  },
  {
    by: "words that stand together over words in other sentences",
    query: "yeast bloom",
    right: [reply("Let the yeast bloom. Then wait. Then mix.")],
    rival: [reply("Let the yeast sit. Then wait. Then bloom.")],
  },
  {
    by: "talk for a question about a reason",
    query: "why did we drop the quince tart",
    right: [reply("Nobody bought the quince tart, so we drop it.")],
    rival: [ran("drop quince tart", "drop quince tart: ok")],
  },
  {
    by: "a command for a question about one",
    query: "what is the command for the glaze report",
    right: [ran("make glaze report")],
    rival: [reply("The glaze report is ready for you.")],
  },
  {
    by: "talk over the bulk of a written file",
    query: "nougat humidity",
    right: [reply("Nougat weeps in humidity.")],
    rival: [
      tool("Write", { file_path: "/a.csv", content: times(1_500, (at) => `nougat,${at},humidity`).join("\n") }, "ok"),
    ],
  },
];

Deno.test("every question of the ranking set finds its session first", async () => {
  using f = new Fixture();
  for (let at = 0; at < 30; at++) f.write([prompt(`oven ${at} needs a page`), ...chores(1)]);
  const ids = QUESTIONS.map(({ right, rival }) => [f.write(right, { daysAgo: 9 }).id, f.write(rival).id]);
  const missed = [];
  for (const [at, { by, query }] of QUESTIONS.entries()) if ((await f.found(query))[0] !== ids[at][0]) missed.push(by);
  assert.deepEqual(missed, []);
});

Deno.test("of two messages, the one with the rarer word is the hit", async () => {
  using f = new Fixture();
  const rare = reply("The stollen is wrapped.");
  f.write([...times(30, (at) => [reply(`Oven ${at} has a page.`), ...chores(1)]), ...chores(9), rare]);
  assert.equal((await f.hits("oven page stollen"))[0].messageUuid, rare.uuid);
});

Deno.test("a session's own message is the hit before its subagent's", async () => {
  using f = new Fixture();
  const own = reply("The fondant cracked at dawn.");
  const { id } = f.write([own]);
  f.writeSubagent(id, [reply("The fondant cracked.")]);
  assert.equal((await f.hits("fondant cracked"))[0].messageUuid, own.uuid);
});

Deno.test("the original beats its summary, bulk output and a template", async () => {
  using f = bakery();
  const { id } = f.write([reply("The levain needs eight hours.")], { daysAgo: 9 });
  f.write([prompt("The levain needs eight hours.", { isCompactSummary: true })]);
  f.write([ran("tail log", "levain ".repeat(60))]);
  for (let at = 0; at < 20; at++) f.write([prompt("Follow the checklist and mind the levain before you commit.")]);
  assert.equal((await f.found("levain"))[0], id);
});

Deno.test("among equals, solved comes first, and then newer", async () => {
  using f = bakery();
  const write = (daysAgo, last) => f.write([prompt("mixer jams"), reply("Try this."), prompt(last)], { daysAgo }).id;
  const [unsolved, old, recent] = [write(1, "not fixed"), write(5, "it works"), write(3, "it works")];
  assert.deepEqual(await f.found("mixer"), [recent, old, unsolved]);
});

Deno.test("a fork shows once, whichever way it copied, and outlives its twin", async () => {
  using f = bakery();
  const rows = [prompt("ganache split"), reply("Warm the ganache.")];
  const first = f.write(rows);
  const copy = (from) =>
    from.map((row) => ({ ...row, uuid: crypto.randomUUID(), forkedFrom: { messageUuid: row.uuid } }));
  const renamed = copy(rows);
  const sessions = [first, f.write(rows), f.write(renamed), f.write(copy(renamed))];
  for (let left = 4; left > 0; left--) {
    const found = await f.found("ganache");
    assert.equal(found.length, 1);
    fs.rmSync(sessions.find(({ id }) => id === found[0]).file);
  }
  assert.deepEqual(await f.found("ganache"), []);
});

Deno.test("a program's sessions go below a person's that matches as well, and are never hidden", async () => {
  using f = bakery();
  const { id } = f.write([ran("./bake", "DoughTimeout after 30s"), ...chores(9)]);
  const watch = (text) => f.write([prompt(text, { entrypoint: "sdk-ts" }), reply(`Noted: ${text}`)]).id;
  const watchers = times(8, (at) => watch(`step ${at} met DoughTimeout`));
  const [first, second] = await f.found("DoughTimeout");
  assert.ok(first === id && watchers.includes(second));
  f.write([ran("./bake", "no timeout")]);
  assert.ok((await f.found("DoughTimeout")).some((found) => watchers.includes(found)));
  const nightly = watch("the sesame page was rebuilt");
  assert.equal((await f.found("sesame page"))[0], nightly);
});

Deno.test("where the query names a project, the sessions of others count less", async () => {
  using f = bakery();
  for (const cwd of ["/work/pie-shop", "/clones/pie-shop", "/work/pizzeria"]) {
    f.write([prompt("a thin crust")], { cwd });
  }
  const lowered = async (query) =>
    (await f.hits(query, { explain: true, limit: 3 })).filter((hit) => /another project/.test(hit.explanation))
      .map((hit) => hit.project);
  assert.deepEqual([await lowered("thin crust in pie-shop"), await lowered("thin crust")], [["/work/pizzeria"], []]);
});

Deno.test("with a kind, a session's second message goes before another session's weaker one", async () => {
  using f = bakery();
  const { id } = f.write([prompt("never freeze the brioche"), reply("Noted."), prompt("again: do not freeze brioche")]);
  const weak = f.write([prompt("freeze the accounts for the audit, and then order more of the usual flour")]);
  const sessions = async (more) => (await f.hits("freeze brioche", { limit: 3, ...more })).map((hit) => hit.sessionId);
  assert.deepEqual([await sessions({ kind: ["prompt"] }), await sessions({})], [[id, id, weak.id], [id, weak.id, id]]);
});

Deno.test("a common word still decides among the leaders when it is too common to count everywhere", async () => {
  using f = new Fixture();
  const { id } = f.write([prompt("saffron"), reply("bun")], { daysAgo: 9 });
  f.write([prompt("saffron"), reply("tea")]);
  for (let at = 0; at < 110; at++) f.write([prompt(`tray ${at}`), ...times(100, () => reply("bun"))]);
  f.write(times(11_000, () => reply("ok")));
  assert.equal((await f.found("saffron tray bun"))[0], id);
});

Deno.test("a session's id puts it first without doubt, and the other words choose its hit", async () => {
  using f = bakery();
  const till = reply("The till is fixed.");
  const { id } = f.write([prompt("hello"), till]);
  const { value: [hit], notes } = await f.history.search({ query: `till in ${id}` });
  assert.deepEqual([hit.sessionId, hit.messageUuid], [id, till.uuid]);
  assert.doesNotMatch(notes.join(), /Only|Not in/);
});

Deno.test("within one session, every matching message is a hit", async () => {
  using f = bakery();
  const { id } = f.write([
    prompt("scone scone"),
    ...times(60, (at) => ran(`echo ${at}`, `scone ${"crumb ".repeat(80)}`)),
  ]);
  const pages = await Promise.all([0, 50].map((offset) => f.hits("scone", { sessionId: id, limit: 50, offset })));
  assert.equal(new Set(pages.flat().map((hit) => hit.messageUuid)).size, 61);
});

Deno.test("a hit explains where it stands, if asked", async () => {
  using f = bakery();
  f.write([prompt("the cooling rack sags")]);
  const [hit] = await f.hits('"cooling rack" menu', { also: ["sags"], explain: true });
  const lines = Object.fromEntries(hit.explanation);
  assert.match(lines.match, new RegExp(`^${hit.score.toFixed(1)} = session `));
  assert.deepEqual([lines.order, lines.also.split(" ")[0], lines["not here"].split(" ")[0]], [
    "holds the phrase",
    "sag",
    "menu",
  ]);
  assert.equal((await f.hits("rack"))[0].explanation, undefined);
});
