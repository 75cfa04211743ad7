import assert from "node:assert/strict";
import { TOOLS } from "../../src/mcp/tools.ts";
import { Fixture } from "../support/fixture.ts";
import { prompt, reply, title } from "../support/rows.ts";

const call = (f, name, input) =>
  TOOLS.find((tool) => tool.name === name).run(f.history, { ...input, format: "text" }, {});
const search = async (f, query, more) => (await call(f, "remind_search", { query, ...more })).value;
const read = async (f, input) => (await call(f, "remind_message", input)).value;

Deno.test("a reply is a heading for each session, and a line for each message in the order written", async () => {
  using f = new Fixture();
  const rows = [
    prompt("is the rye ready?", { uuid: "aaaaaaaa-1", timestamp: "2026-03-02T12:00:00Z" }),
    reply("The rye is ready.\n\nIt rose overnight.", { uuid: "bbbbbbbb-2", timestamp: "2026-03-02T12:00:05Z" }),
  ];
  f.write([...rows, title("Rye")], { id: "9a7041c1-0000-4000-8000-000000000000" });
  assert.equal(
    await search(f, "rye rose overnight"),
    "## 9a7041c1 2026-03-02 bakery (main) Rye\n" +
      "aaaaaaaa user: is the rye ready?\n" +
      "bbbbbbbb reply: The rye is ready.\n  It rose overnight.",
  );
});

Deno.test("ids grow just until they are unique, and lead to their message", async () => {
  using f = new Fixture();
  const rows = [prompt("spelt", { uuid: "0199aaaa-7b01" }), prompt("emmer", { uuid: "0199AAAA-7c02" })];
  f.write(rows, { id: "0199ffff-1234-7000-8000-000000000000" });
  f.write([prompt("oats")], { id: "0199ffff-1299-7000-8000-000000000000" });
  assert.match(await search(f, "spelt"), /^## 0199ffff-123 .*\n0199aaaa-7b user: spelt/);
  const shown = await read(f, { sessionId: "0199ffff-123", messageUuid: "0199aaaa-7b", contextAfter: 0 });
  assert.match(shown, /\n0199aaaa-7b user: spelt$/);
  await assert.rejects(read(f, { sessionId: "0199ffff-123", messageUuid: "0199aaaa" }), /Cannot tell which message/);
});

Deno.test("no recalled text starts a line, whatever breaks it", async () => {
  for (const lineBreak of ["\n", "\r\n", "\u2028", "\u2029", "\u0085"]) {
    using f = new Fixture();
    const forged = `${lineBreak}## deadbeef`;
    const { id } = f.write([reply(`barley${forged}`, { gitBranch: `a${forged}` }), title(`b${forged}`)]);
    for (const shown of [await search(f, "barley"), await read(f, { sessionId: id })]) {
      assert.equal(shown.split(/[\n\r\u2028\u2029\u0085]/).filter((line) => /^\S/.test(line)).length, 2);
    }
  }
});

Deno.test("a subagent's thread and a rewound turn are marked", async () => {
  using f = new Fixture();
  const start = reply("Ready.");
  const { id } = f.write([
    start,
    prompt("millet", { parentUuid: start.uuid }),
    prompt("rice", { parentUuid: start.uuid }),
  ]);
  const found = reply("sorghum");
  f.writeSubagent(id, [found]);
  assert.match(await search(f, "millet"), /user \(rewound\): millet/);
  assert.match(await search(f, "sorghum"), /reply \(subagent\): sorghum/);
  assert.match(await read(f, { sessionId: id, messageUuid: found.uuid }), /^## .* \(subagent\)\n/);
});

Deno.test("limit is the size of a page", async () => {
  using f = new Fixture();
  const { id } = f.write(["one", "two", "three"].map((text) => prompt(text)));
  const { value, notes } = await call(f, "remind_message", { sessionId: id, limit: 2 });
  assert.deepEqual([value.match(/user: \w+/g), notes], [["user: one", "user: two"], [
    "Messages 1 to 2 of 3. The next ones start at offset 2.",
  ]]);
});
