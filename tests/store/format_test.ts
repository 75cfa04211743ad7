import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { changesOf, commandOf } from "../../src/conversation/spans.ts";
import { SessionReader } from "../../src/snapshot/session_reader.ts";
import { withStub } from "../support/faults.ts";
import { Fixture } from "../support/fixture.ts";
import { prompt } from "../support/rows.ts";

const id = (number) => `0000000${number}-0000-4000-8000-000000000000`;

/** A fixture is what a release wrote. Never change one: a new format gets a new one. */
function withData(name, hasIndex) {
  const f = new Fixture();
  f.configDir = path.join(f.home, ".claude");
  f.projects = path.join(f.configDir, "projects");
  fs.cpSync(new URL(`../fixtures/${name}`, import.meta.url), f.dataDir, { recursive: true });
  if (!hasIndex) fs.rmSync(f.layout.manifest, { force: true });
  return f;
}

function storedMessages(f, sessionId) {
  return f.withCorpus(({ catalog }) => [...new SessionReader(f.layout).messages(catalog.get(sessionId))]);
}

for (const hasIndex of [true, false]) {
  Deno.test(`a data folder of format 1 opens whole, ${hasIndex ? "with" : "without"} its index`, async () => {
    using f = withData("data_v1", hasIndex);
    f.write([prompt("forgotten scone")], { id: id(3) });
    f.write([prompt("forgotten muffin")], { cwd: "/work/private" });

    assert.deepEqual(await f.contents(id(1)), [
      "the bagels sink",
      "make bagels",
      "Exit code 1\nBuoyancyError: too dense",
      "Edit /work/bakery/proof.ts\n90\n[replaced:]\n30",
      "The file has been updated.",
      "rye ".repeat(15_000) + "one",
      "oat ".repeat(15_000) + "two",
      "Proof them for 90 minutes.",
      "added after resuming",
    ]);
    const { value, notes } = await f.history.session(id(1));
    assert.deepEqual(
      [value.aiTitle, value.cwd, value.gitBranch, value.files, value.errorCount, value.archived, notes],
      ["Sinking bagels", "/work/bakery", "main", ["/work/bakery/proof.ts"], 1, true, []],
    );
    const [edit] = storedMessages(f, id(1)).filter(({ kind }) => kind === "edit");
    assert.deepEqual(changesOf(edit), [{
      path: "/work/bakery/proof.ts",
      added: "90",
      removed: "30",
      replay: undefined,
      isWholeFile: false,
    }]);
    assert.deepEqual(await f.found("kettle"), [id(1)]);
    assert.deepEqual((await f.hits("pretzel")).map((hit) => [hit.sessionId, hit.archived]), [[id(2), true]]);
    assert.deepEqual(await f.found("scone muffin"), []);
  });

  Deno.test(`a data folder of format 2 opens whole, ${hasIndex ? "with" : "without"} its index`, async () => {
    using f = withData("data_v2", hasIndex);
    f.write([prompt("forgotten scone")], { id: id(3) });
    // The missing session's 30 days must not be over.
    await withStub(
      Date,
      "now",
      () => Date.UTC(2026, 11, 31),
      () => f.history.missing({ sessionId: id(2), recover: true }),
    );

    const messages = storedMessages(f, id(1));
    assert.deepEqual(messages.filter(({ rewound }) => rewound).map(({ text }) => text), ["add lead", "Added."]);
    assert.deepEqual([messages.length, messages.filter(({ cut }) => cut).length, commandOf(messages[1])], [
      14,
      1,
      "make bagels",
    ]);
    assert.deepEqual(messages.flatMap(changesOf).map(({ added, removed }) => [added, removed]), [["90", "30"], [
      "\tfloat test \n\n",
      "",
    ]]);
    const found = async (word) => (await f.hits(word)).map(({ sessionId, source }) => [sessionId, source]);
    assert.deepEqual(await Promise.all(["pretzel", "muffin", "crumpet", "scone"].map(found)), [
      [[id(2), undefined]],
      [[id(4), "laptop"]],
      [[id(5), "laptop"]],
      [],
    ]);
    assert.equal((await f.history.status()).value.archiveMode, "all");
  });
}

Deno.test("a data folder of format 4 restores an edited file from its original, and has its alias", async () => {
  using f = withData("data_v4", false);
  fs.mkdirSync(f.projects, { recursive: true });
  const { value, notes } = await f.history.restore({ path: "/work/bakery/oven.conf" });
  assert.deepEqual([value.content, notes], ["fan on\nheat 2\n", []]);
  assert.deepEqual(await f.found("heat", { project: "shop" }), [id(1)]);
  assert.deepEqual((await f.history.lessons({})).value.corrections.map(({ text }) => text), [
    "never heat it beyond two",
  ]);
});

// Both hold one archived session with the same rows: a plan, todos, a quiet commit, and a file that is written and edited.
for (const [name, content, warning] of [["data_v2_work", "heat 1\n", /an old record/], ["data_v3", "heat 2\n", /^$/]]) {
  Deno.test(`${name} has its plan, todos and commit, and restores what it can`, async () => {
    using f = withData(name, true);
    fs.mkdirSync(f.projects, { recursive: true });
    const { value: { plan, todos, turns } } = await f.history.brief(id(1));
    assert.deepEqual([plan.text.split("\n").at(-1), todos], ["1. Heat the oven.", ["Bake", "Sell"]]);
    assert.deepEqual(turns[0].commits, [{ hash: "1111111", subject: "Heat" }]);
    const { value, notes } = await f.history.restore({ path: "/work/bakery/oven.conf" });
    assert.equal(value.content, content);
    assert.match(notes.join(), warning);
  });
}
