import assert from "node:assert/strict";
import { failed, prompt, reply } from "../support/rows.ts";
import { bakery } from "./bakery.ts";

Deno.test("a miss is honest and short", async () => {
  using f = bakery();
  const { value, notes } = await f.history.search({ query: "how did we shard the cassandra page" });
  assert.match(notes.join("\n"), /Not in the history: "shard", "cassandra".\nOnly the query's common words matched/);
  assert.ok(value.length <= 3 && value.every((hit) => !hit.related));
  assert.match(await f.notes("rotser"), /"rotser" as "roster"/);
  assert.match(await f.notes("menu", { project: "nowhere" }), /Nothing matches within these filters/);
  assert.match(await f.notes("menu ".repeat(2_100)), /first 10,000 characters/);
  assert.equal(await f.notes("menu"), "");
});
Deno.test("a question that is half matched is doubted, also when its other wordings miss", async () => {
  using f = bakery();
  f.write([prompt("the sieve is torn")]);
  f.write([prompt("order more spelt")]);
  f.write([prompt("weevils again")]);
  assert.match(await f.notes("weevils spelt sieve"), /Only part of the query matched/);
  assert.match(await f.notes("weevils spelt sieve", { also: ["beetles in grain"] }), /Only part of the query matched/);
  assert.doesNotMatch(await f.notes("torn sieve"), /Only/);
});

Deno.test("a pasted error is new if its key line stands nowhere, however well the rest matches", async () => {
  using f = bakery();
  const trace = (line, folder) =>
    `Traceback (most recent call last):\n  File "/${folder}/ovens/schedule.py", line 8, in plan_batches\n` +
    `    trays = load_trays(kitchen_config, shift_roster)\n${line}`;
  f.write([failed("python bake.py", trace("KeyError: 'tray_count'", "srv")), reply("Added the count.")]);
  assert.doesNotMatch(await f.notes(trace("KeyError: 'tray_count'", "home")), /new|Only/);
  assert.match(await f.notes(trace("ZeroDivisionError: division by zero", "srv")), /seems new[^]*Only part/);
});

Deno.test("without a limit, hits far weaker than the first are left out", async () => {
  using f = bakery();
  const { id } = f.write([prompt("the marzipan page curls")]);
  assert.deepEqual(await f.found("marzipan page curls"), [id]);
  assert.equal((await f.found("marzipan page curls", { limit: 5 })).length, 5);
  assert.equal((await f.found("marzipan page curls", { offset: 1 })).length, 5);
});
