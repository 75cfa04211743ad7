import assert from "node:assert/strict";
import { localDate } from "../../src/base/mod.ts";
import { printed, test } from "../cli/fake_terminal.ts";
import { DAY } from "../support/fixture.ts";
import { prompt, ran, reply } from "../support/rows.ts";

const day = (daysAgo) => localDate(Date.now() - daysAgo * DAY);
const text = async (fixture, ...args) => (await printed(fixture, ["search", "--format", "text", ...args])).stdout;

test("the last mention is that of the whole index within the filters", async (fixture) => {
  const first = fixture.write([prompt("rye starter"), reply("The rye starter is fed daily.")], { daysAgo: 30 });
  const last = fixture.write([prompt("and feed the rye starter twice")], { daysAgo: 20 });
  fixture.write([prompt("paint the door")], { daysAgo: 5 });
  const goesOn = `the project's history goes on to ${day(5)}`;
  assert.ok(
    (await text(fixture, "rye starter", "-n", "1")).includes(`${day(20)}, in ${last.id.slice(0, 8)}; ${goesOn}`),
  );
  assert.ok(
    (await text(fixture, "rye starter", "--until", day(25))).includes(`${day(30)}, in ${first.id.slice(0, 8)};`),
  );
});

test("the last mention is never older than a session that is shown as later", async (fixture) => {
  const asked = [prompt("the database tests fail, make them pass"), reply("Fixed the database tests with 127.0.0.1.")];
  fixture.write(asked, { daysAgo: 30 });
  fixture.write([prompt("drop 127.0.0.1, the database tests should use the unix socket"), reply("Done.")]);
  assert.match(
    await text(fixture, "how did we fix the database tests?"),
    new RegExp(`^Last mentioned ${day(1)}[^]*later`),
  );
});

test("a far better match in another project is named, and an equal one is not", async (fixture) => {
  fixture.write([prompt("always sift the spelt flour twice")], { cwd: "/work/mill" });
  fixture.write([prompt("order more flour")]);
  assert.match(await text(fixture, "sift spelt flour", "-p", "bakery"), /another project, \/work\/mill/);
  assert.doesNotMatch(await text(fixture, "flour", "-p", "bakery"), /another project/);
});

test("a heading names the pull request that the quoted work went into", async (fixture) => {
  const opened = (number) => ran("gh pr create --fill", `https://github.com/example/bakery/pull/${number}`);
  fixture.write([prompt("paint the door"), opened(7), reply("Done."), prompt("glaze the buns"), opened(8)]);
  assert.match(await text(fixture, "glaze buns"), /^## .*\(PR 8\)$/m);
});

test("a query reads only the matching parts of a message, or the matching messages", async (fixture) => {
  const filling = "The dough rests and little else happens.\n".repeat(300);
  const long = reply(`${filling}Bake at 230 degrees.\n${filling}`);
  const { id } = fixture.write([prompt("tell me the recipe"), long, prompt("and the glaze?"), reply("Egg wash.")]);
  const around = (await printed(fixture, ["show", id, long.uuid, "--query", "degrees"])).stdout;
  assert.ok(around.includes("230 degrees") && around.length < 3_000, `${around.length}`);
  assert.equal((await printed(fixture, ["show", id, "--query", "degrees", "--tail", "1"])).code, 2);
  const { messages } = (await fixture.history.messages({ sessionId: id, query: "glaze" })).value;
  assert.deepEqual(messages.map(({ content }) => content), ["and the glaze?"]);
});
