import assert from "node:assert/strict";
import fs from "node:fs";
import { setImmediate } from "node:timers";
import fc from "fast-check";
import { filesIn, Fixture } from "../support/fixture.ts";
import { fakeToken, prompt, reply } from "../support/rows.ts";

Deno.test("an exact search agrees with a plain scan of the stored text", async () => {
  const pieces = [
    ..."run running Runs oven OVEN ovenDoor rye_bun caramelizations dying печь パン 빵 1 25 a C 烤 箱 é É ™ 😀".split(
      " ",
    ),
    ..."- . _ # ++ / ( ) * \\ :".split(" "),
    "crumb".repeat(18),
  ];
  const piece = fc.oneof(
    fc.constantFrom(...pieces),
    fc.constantFrom(...pieces),
    fc.constantFrom(" ", " ", "\n", " \t"),
  );
  const texts = fc.array(piece, { minLength: 5, maxLength: 900, size: "max" }).map((all) => all.join(""));
  using f = new Fixture();
  const { id } = f.write(fc.sample(texts, { numRuns: 45, seed: 1 }).map((text) => reply(text)));
  const stored = (await f.history.messages({ sessionId: id, pageSize: Infinity })).value.messages.reverse();
  const plain = (text) => text.toLowerCase().replace(/\s+/g, " ");
  const queries = fc.tuple(fc.constantFrom(...stored), fc.nat(), fc.integer({ min: 1, max: 40 }), fc.boolean())
    .map(([{ content }, at, length, isUpper]) => {
      const query = [...content].slice(at % content.length).slice(0, length).join("").trim();
      return isUpper ? query.toUpperCase() : query;
    }).filter(Boolean);
  await fc.assert(
    fc.asyncProperty(queries, async (query) => {
      const { value, notes } = await f.history.search({ query, exact: true, limit: 50, format: "compact" });
      const expected = stored.filter(({ content }) => plain(content).includes(plain(query)));
      assert.deepEqual(value.map((hit) => hit.messageUuid), expected.map((message) => message.messageUuid));
      assert.ok(value.every(({ snippet }) => snippet.length <= 400 && plain(snippet).includes(plain(query))));
      assert.match(notes[0], new RegExp(`in ${expected.length} message`));
    }),
    { numRuns: 400, seed: 2 },
  );
});

Deno.test("an exact search reads only the messages that can match, wherever in a word the text stands", async () => {
  using f = new Fixture();
  const { id } = f.write([reply(`overCaramelizations ${"x".repeat(1_000)}needle${"y".repeat(500)}`)]);
  const other = f.write([reply("a needle, a ration, and nothing else")]);
  await f.history.refresh();
  // A search that opened the other session would find it damaged, and store it anew.
  const files = filesIn(f.dataDir).filter((file) => file.includes(other.id) && file.endsWith(".gz"));
  for (const file of files) fs.writeFileSync(file, "damaged");
  for (const query of ["ramelizat", "ations x", "xneedley"]) {
    assert.deepEqual(await f.found(query, { exact: true }), [id]);
  }
  assert.deepEqual(files.map((file) => fs.readFileSync(file, "utf8")), ["damaged"]);
});

Deno.test("exact matches are counted once, paged, and filtered", async () => {
  using f = new Fixture();
  const rows = [1, 2, 3].map((day) => prompt(`tray.lock ${day}`, { timestamp: `2026-03-0${day}T12:00:00.000Z` }));
  const { id } = f.write([rows, reply("lock the tray")]);
  const fork = rows.map((row) => ({ ...row, uuid: crypto.randomUUID(), forkedFrom: { messageUuid: row.uuid } }));
  f.write(fork, { id: "00000000-0000-4000-8000-000000000000" });
  const find = async (more) => {
    const { value, notes } = await f.history.search({ query: "tray.lock", exact: true, ...more });
    assert.ok(value.every((hit) => hit.sessionId === id));
    return [...value.map((hit) => hit.snippet.at(-1)), ...notes];
  };
  assert.deepEqual(await find({ limit: 2 }), ["3", "2", "Found in 3 messages of 1 session.", "More from offset 2."]);
  assert.deepEqual(await find({ offset: 2 }), ["1", "Found in 3 messages of 1 session."]);
  assert.deepEqual(await find({ until: "2026-03-01T13:00Z" }), ["1", "Found in 1 message of 1 session."]);
});

Deno.test("an exact search can be cancelled once it has begun", async () => {
  using f = new Fixture();
  f.write([prompt("rye")]);
  const controller = new AbortController();
  const request = {
    query: "rye",
    get exact() {
      setImmediate(() => controller.abort());
      return true;
    },
  };
  await assert.rejects(f.history.search(request, { signal: controller.signal }), { name: "AbortError" });
});

Deno.test("an exact search says what is wrong with its query", async () => {
  using f = new Fixture();
  f.write([prompt(`rye ${fakeToken()}`)]);
  assert.match(await f.notes(" ", { exact: true }), /needs a query/);
  assert.match(await f.notes("rye", { exact: true, also: ["bun"] }), /Other wordings/);
  await assert.rejects(f.hits("a".repeat(10_001), { exact: true }), /10,000/);
  assert.match(await f.notes(fakeToken(), { exact: true }), /looks like a secret/);
  assert.match(await f.notes('"rye"', { exact: true }), /quotation marks/);
});

Deno.test("a long text must be there to its end", async () => {
  using f = new Fixture();
  const [{ id }] = ["rye", "bun"].map((end) => f.write([prompt("É\n".repeat(4_990) + end)]));
  assert.deepEqual(await f.found("é ".repeat(4_990) + "rye", { exact: true }), [id]);
});

Deno.test("of many exact matches, the newest come first wherever they are stored", async () => {
  using f = new Fixture();
  const days = [9, 12, 3, 14, 1, 7, 11, 2, 13, 5, 8, 4, 10, 6];
  for (const daysAgo of days) f.write([1, 2].map(() => prompt(`tray.lock ${daysAgo}`)), { daysAgo });
  const hits = await f.hits("tray.lock", { exact: true, limit: 3 });
  assert.deepEqual(hits.map(({ snippet }) => snippet), ["tray.lock 1", "tray.lock 1", "tray.lock 2"]);
});
