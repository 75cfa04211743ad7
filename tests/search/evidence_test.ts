import assert from "node:assert/strict";
import fc from "fast-check";
import { excerpt } from "../../src/search/excerpt.ts";
import { Fixture } from "../support/fixture.ts";
import { edited, failed, prompt, ran, reply, tool } from "../support/rows.ts";
import { bakery, times } from "./bakery.ts";

const chatter = (count, name = "Shelf") =>
  times(
    count,
    (at) => `${name} ${at} was dusted, its jars were turned to face the front, and the floor below it was swept.`,
  )
    .join("\n");
const evidenceOf = (hit) => hit.related?.map(({ text }) => text).join("\n") ?? "";

Deno.test("an error comes with the change, the rerun that passed and the explanation, though turns lie between", async () => {
  using f = new Fixture();
  f.write([
    prompt("ship it"),
    failed("npm run bake", "TrayOverflowError: 13 trays at /tmp/a81c/oven.js:10:3"),
    reply("Shall I go on?"),
    prompt("yes"),
    ran("cat limits.toml", "…"),
    edited("/work/bakery/limits.toml", "max = 12", "max = 24"),
    ran("npm run bake", "ok"),
    reply("The new rack holds twice as many."),
  ]);
  const [hit] = await f.hits("TrayOverflowError: 19 trays at /tmp/77fe/oven.js:52:9");
  assert.equal(hit.hasError, true);
  assert.deepEqual(hit.related.slice(-3).map(({ text }) => text), [
    "Edit limits.toml\nmax = 24\n[replaced:]\nmax = 12",
    "npm run bake",
    "The new rack holds twice as many.",
  ]);
  assert.equal((await f.hits("TrayOverflowError", { format: "compact" }))[0].related, undefined);
});

Deno.test("a decision comes with the later reply that reversed it", async () => {
  using f = new Fixture();
  f.write([
    prompt("which store for the orders?"),
    reply("We keep orders in SQLite."),
    ...times(30, (at) => [prompt(`next task ${at}`), reply(`Task ${at} is done.`)]),
    prompt("it locks up"),
    reply("I switched to Postgres instead of SQLite."),
  ]);
  const shown = JSON.stringify((await f.hits("which store for orders"))[0]);
  assert.ok(shown.includes("keep orders in SQLite") && shown.includes("switched to Postgres"));
});

Deno.test("a decision comes with the later session in its folder that changed it", async () => {
  using f = new Fixture();
  f.write([prompt("which store for the orders?"), reply("We keep orders in SQLite.")], { daysAgo: 9 });
  const later = f.write([prompt("it locks up"), reply("I switched to Postgres instead of SQLite.")], { daysAgo: 5 });
  f.write([reply("I replaced SQLite with Redis.")], { cwd: "/work/other" });
  f.write([reply("The SQLite notes are in the wiki instead.")]);
  const [{ related }] = await f.hits("which store for orders");
  assert.deepEqual([related.at(-1).sessionId, related.at(-1).text], [
    later.id,
    "I switched to Postgres instead of SQLite.",
  ]);
  assert.equal(related[0].sessionId, undefined);
});

Deno.test("an edit comes with its last version", async () => {
  using f = new Fixture();
  f.write([
    prompt("the crust burns"),
    edited("/work/bakery/oven.toml", "heat = 260", "heat = 240"),
    prompt("still too dark"),
    edited("/work/bakery/oven.toml", "fan = false", "fan = true"),
    edited("/work/bakery/oven.toml", "heat = 240", "heat = 215"),
  ]);
  const shown = evidenceOf((await f.hits("crust burns"))[0]);
  assert.ok(shown.includes("heat = 215") && !shown.includes("fan"));
});

Deno.test("a tight room goes to the conclusion and not to the narration", async () => {
  using f = new Fixture();
  const conclusion =
    "The tins were still wet, and steam lifted each base. They dry on the top shelf overnight from today.";
  f.write([
    prompt("why do the flans leak?"),
    ...times(
      12,
      (at) => reply(`Let me look at why the flans leak in tin ${at}, and then at the notes that the night shift left.`),
    ),
    reply(conclusion),
    reply("Anything else?"),
  ]);
  assert.ok(evidenceOf((await f.hits("flans leak", { limit: 1 }))[0]).includes(conclusion));
});

Deno.test("evidence goes on where the snippet ends, and does not repeat it", async () => {
  using f = new Fixture();
  f.write([reply(times(60, (at) => `praline${at} is sold out.`).join(" "))]);
  const [hit] = await f.hits("sold out");
  const words = `${hit.snippet} ${evidenceOf(hit)}`.match(/praline\d+/g);
  assert.deepEqual(words, times(60, (at) => `praline${at}`));
});

Deno.test("the snippet of a long message holds the match and fills most of its length, in every format", async () => {
  using f = new Fixture();
  const words = (from) => times(600, (at) => `crumb${from + at}`).join(" ");
  f.write([reply(`${words(0)} stollen ${words(600)}`)]);
  for (const [format, most] of [["compact", 400], ["detailed", 1_000], ["full", 2_000]]) {
    const [{ snippet }] = await f.hits("stollen", { format });
    assert.ok(
      snippet.includes("stollen") && snippet.length <= most && snippet.length > most / 2,
      `${format}: ${snippet}`,
    );
  }
});

Deno.test("a rewound message is found, but last in its session and never as evidence", async () => {
  using f = new Fixture();
  const start = reply("Ready.");
  const dropped = prompt("glaze glaze", { parentUuid: start.uuid });
  const kept = prompt("brush a thin glaze on each of the buns", { parentUuid: start.uuid });
  f.write([start, dropped, reply("The glaze is honey.", { parentUuid: dropped.uuid }), kept]);
  const hits = await f.hits("glaze", { limit: 5 });
  assert.deepEqual(hits.map(({ rewound }) => rewound), [undefined, true, true]);
  assert.deepEqual([hits[0].messageUuid, hits[0].related], [kept.uuid, undefined]);
});

Deno.test("a tight room goes to the lines that state the cause", async () => {
  using f = new Fixture();
  const cause = "The root cause was a damp sack, so the meringue fell; I replaced it with sugar from the sealed bin.";
  f.write([prompt("why does the meringue collapse?"), reply(`${chatter(18)}\n${cause}\n${chatter(18, "Rack")}`)]);
  const [hit] = await f.hits("why does the meringue collapse", { limit: 1 });
  assert.ok(evidenceOf(hit).includes(cause));
  assert.ok(evidenceOf(hit).length < 1_200);
});

const textOf = async (f, query, more) => (await f.history.searchText({ query, ...more })).text;

Deno.test("the user's objection and what came of it stand beside the answer that they overturned", async () => {
  using f = bakery();
  f.write([
    prompt("the loyalty points are lost on reload"),
    reply("I keep the loyalty points in a cookie, so that they survive a reload."),
    edited("/work/bakery/points.ts", "memory", "cookie"),
    prompt("I don't like that at all"),
    reply("Two other ways: the session, or the database."),
    prompt("the second"),
    edited("/work/bakery/points.ts", "cookie", "table"),
    reply("They live in a table."),
    prompt("commit and push it, then tidy the branches that are left over from last week"),
    reply("All branches were tidied."),
  ]);
  const shown = await textOf(f, "loyalty points lost on reload");
  assert.match(shown, /in a cookie[^]*I don't like that at all[^]*They live in a table/);
  assert.doesNotMatch(shown, /tidied/);
});

Deno.test("the newest word on a thing is shown and marked, however many older sessions match better", async () => {
  using f = bakery();
  for (let at = 0; at < 20; at++) {
    f.write(
      [prompt(`is TrayCounter used by the oven, take ${at}?`), reply(`TrayCounter is used by the oven (${at}).`)],
      {
        daysAgo: 25 - at / 2,
      },
    );
  }
  const { id } = f.write([prompt("tidy up"), reply("I removed TrayCounter; a scale tells now.")], { daysAgo: 2 });
  f.write([reply("I removed TrayCounter from the docs.")], { cwd: "/work/other" });
  const shown = await textOf(f, "is TrayCounter used by the oven");
  assert.match(shown, new RegExp(`## ${id.slice(0, 8)} .*\\(later\\)\\n\\w+ reply: I removed TrayCounter; a scale`));
  assert.ok(shown.match(/TrayCounter is used by the oven/g).length <= 2, "repeats take no room");
});

const CHANGES = {
  "a choice that a later session replaces": ["We use margarine as the fat.", "replace margarine with lard", /lard/],
  "a constant that a later session sets anew": ["The fat is capped by MAX_GRAMS.", "raise MAX_GRAMS to 120", /120/],
  "a name that the user later objects to": ["I buy the fat from Olsen.", "wait, Olsen has closed", /has closed/],
};
for (const [name, [decision, later, shown]] of Object.entries(CHANGES)) {
  Deno.test(`a later word needs none of the query's words: ${name}`, async () => {
    using f = bakery();
    f.write([prompt("settle the fat"), reply(decision)], { daysAgo: 9 });
    f.write([prompt(later), reply("Changed.")]);
    assert.match(await textOf(f, "which fat"), new RegExp(`\\(later\\)\\n.*${shown.source}.*\\n.*Changed`));
  });
}

Deno.test("an objection in any language comes with the reply that gives way to it", async () => {
  using f = bakery();
  f.write([
    prompt("the queue is slow"),
    edited("/q.ts", "a", "b"),
    reply("Added a broker."),
    prompt("eso está mal"),
    reply("Switched to files."),
  ]);
  assert.match(await textOf(f, "queue is slow"), /eso está mal\n.*Switched to files/);
});

Deno.test("a sentence typed under a pasted log is not drowned by the log", async () => {
  using f = bakery();
  const log = times(40, (at) => `INFO deploy staging step ${at} of the rollout finished`).join("\n");
  f.write([prompt(`${log}\nbtw ask me before you deploy to staging`)], { daysAgo: 9 });
  for (let at = 0; at < 4; at++) f.write([prompt(`${log}\nrun ${at}`), reply("Looks healthy.")]);
  assert.match(await textOf(f, "what did I say about deploying to staging"), /ask me before you deploy/);
});

Deno.test("the same few words in many sessions do not take every place", async () => {
  using f = bakery();
  for (let at = 0; at < 12; at++) f.write([prompt("run the migration"), reply("The migration ran.")]);
  f.write([edited("/work/bakery/CLAUDE.md", "# Rules", "A migration must be reversible")], { daysAgo: 9 });
  const shown = await textOf(f, "migration");
  assert.deepEqual([/reversible/.test(shown), shown.match(/user: run the migration/g).length <= 2], [true, true]);
});

Deno.test("a newer hit is marked later in its own project only", async () => {
  using f = bakery();
  f.write([prompt("kiln flue kiln flue")], { daysAgo: 9 });
  const [here, there] = ["/work/bakery/.worktrees/a", "/others/bakery"].map((cwd) =>
    f.write([prompt(`the kiln flue of ${cwd}`)], { cwd }).id
  );
  const marks = Object.fromEntries((await f.hits("kiln flue")).map(({ sessionId, later }) => [sessionId, later]));
  assert.deepEqual([marks[here], there in marks, marks[there]], [true, true, undefined]);
});

Deno.test("what only announces the next step is not shown, and a finding before it is", async () => {
  using f = bakery();
  f.write([
    prompt("the eclairs go soft"),
    ...["Now add the rack:", "Perfect! Let me check the tray.", "The filling is too wet. Let me thicken it:"]
      .flatMap((text) => [reply(text), edited("/work/bakery/eclair.md", "a", "b")]),
    reply("They stay crisp."),
  ]);
  const shown = await textOf(f, "eclairs go soft");
  assert.match(shown, /The filling is too wet[^]*They stay crisp/);
  assert.doesNotMatch(shown, /Now add|Let me|Perfect/);
});

Deno.test("a typed instruction and a write to CLAUDE.md are not drowned by pasted plans", async () => {
  using f = bakery();
  const plan = (n) => times(40, (at) => `${at}. Glaze batch ${n}.${at} with apricot, and check the glaze.`).join("\n");
  for (let n = 0; n < 14; n++) f.write([prompt(plan(n)), reply("Under way.")]);
  const typed = f.write([...times(50, (at) => prompt(`count tin ${at}`)), prompt("never glaze with apricot again")]);
  f.write([edited("/work/bakery/CLAUDE.md", "# Rules", "An apricot glaze needs a warning on the label")]);
  assert.equal((await f.found("apricot glaze", { kind: ["prompt"] }))[0], typed.id);
  const shown = await textOf(f, "what did I tell you about apricot glaze");
  for (const part of ["never glaze with apricot", "needs a warning"]) assert.ok(shown.includes(part), part);
});

Deno.test("an excerpt holds the match, fits, and ends inside no word or character", () => {
  const filler = fc.array(fc.constantFrom("knead", "fold", "rest", "\n", "👩‍🍳", "é́clair"), { maxLength: 80 });
  const whole = new Set(["knead", "fold", "rest", "👩‍🍳", "é́clair", "target", ""]);
  fc.assert(
    fc.property(filler, filler, fc.integer({ min: 40, max: 300 }), (before, after, length) => {
      const text = [...before, "target", ...after].join(" ");
      const shown = excerpt(text, length, { termWeights: new Map([["target", 1]]) });
      assert.ok(shown.includes("target") && shown.length <= length);
      assert.deepEqual(shown.split(/[\s…]+/).filter((word) => !whole.has(word)), []);
    }),
    { seed: 7, numRuns: 400 },
  );
});

Deno.test("an edit that failed is no evidence", async () => {
  using f = bakery();
  const input = { file_path: "/work/bakery/eclair.md", old_string: "a", new_string: "add lead" };
  f.write([
    prompt("the eclairs go soft"),
    tool("Edit", input, "Not found.", { failed: true }),
    edited(input.file_path, "a", "add starch"),
  ]);
  const [{ related }] = await f.hits("eclairs go soft");
  assert.deepEqual(related.filter(({ kind }) => kind === "edit").map(({ text }) => text.split("\n")[1]), [
    "add starch",
  ]);
});
