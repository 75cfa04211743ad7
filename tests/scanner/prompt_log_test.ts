import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { linesOf } from "../support/agents.ts";
import { DAY, Fixture } from "../support/fixture.ts";
import { childEnv, RUNTIMES, runToEnd } from "../support/process.ts";
import { fakeToken, prompt } from "../support/rows.ts";

const [GONE, OTHER] = [crypto.randomUUID(), crypto.randomUUID()];
let clock = Date.now() - 200 * DAY;
const typed = (sessionId, display, more = {}) => ({
  display,
  timestamp: clock += 1000,
  project: "/work/mill",
  sessionId,
  ...more,
});
const logOf = (fixture) => path.join(fixture.configDir, "history.jsonl");

async function withLog(fixture, rows, more = "") {
  fs.writeFileSync(logOf(fixture), linesOf(rows) + more);
  await fixture.history.addSource({ agent: "prompts" });
}

for (const [runtime, start] of Object.entries(RUNTIMES)) {
  Deno.test(`sources and status say what the prompt log would add, and it adds that (${runtime})`, () => {
    using fixture = new Fixture();
    const cli = (...args) => runToEnd([...start, ...args], { env: childEnv(fixture), cwd: fixture.home });
    assert.match(cli("sources", "add", "prompts").stderr, /has no history.jsonl/);
    const { id } = fixture.write([prompt("walrus")]);
    fs.writeFileSync(logOf(fixture), linesOf([typed(id, "walrus"), typed(GONE, "walrus"), typed(OTHER, "/exit")]));
    assert.match(cli("sources").stdout, /would add 1 session/);
    assert.match(cli("status").stdout, /1 more session; see claude-remind sources add prompts/);
    assert.match(cli("sources", "add", "prompts").stdout, /^Added prompts: .*1 session/);
    assert.doesNotMatch(cli("status").stdout, /sources add prompts/);
    const hits = JSON.parse(cli("search", "walrus", "--source", "prompts", "--json").stdout);
    assert.deepEqual(hits.map((hit) => [hit.sessionId, hit.project, hit.resumeCommand]), [[GONE, "/work/mill", null]]);
    assert.equal(cli("resume", GONE).code, 2);
  });
}

Deno.test("a session of the prompt log has its pastes and commands, redacted and audited", async () => {
  using fixture = new Fixture();
  await withLog(fixture, [
    typed(GONE, "why [Pasted text #1 +2 lines] and [Pasted text #2 +9 lines]", {
      pastedContents: { 1: { content: `$& ${fakeToken()}` }, 2: { contentHash: "ab" } },
    }),
    typed(OTHER, "rye"),
    typed(GONE, "/clear "),
    typed(GONE, "!make"),
  ]);
  const [first, ...rest] = await fixture.contents(GONE);
  assert.match(first, /^why \$& \[REDACTED.*\] and \[Pasted text #2 \+9 lines\]$/);
  assert.deepEqual(rest, ["! make"]);
  assert.ok(!fixture.storedText().includes(fakeToken().toLowerCase()));
  const audit = JSON.stringify((await fixture.history.secrets({ done: 0, total: 0 })).value.secrets);
  assert.deepEqual([audit.includes(GONE), audit.includes(OTHER)], [true, false]);
});

Deno.test("the prompt log's sessions follow its file, and are never archived", async () => {
  using fixture = new Fixture();
  const rows = [typed(GONE, "walrus one"), typed(OTHER, "narwhal")];
  await withLog(fixture, rows);
  const history = fixture.open({ CLAUDE_REMIND_ARCHIVE: "all" });
  await history.refresh();
  const line = linesOf([typed(GONE, "walrus two")]);
  for (const piece of [line.slice(0, 20), line.slice(20, -1), "\n"]) {
    fs.appendFileSync(logOf(fixture), piece);
    await fixture.history.refresh();
  }
  assert.deepEqual(await fixture.contents(GONE), ["walrus one", "walrus two"]);
  fs.writeFileSync(logOf(fixture), linesOf([{ ...rows[0], display: "walrus won" }]));
  assert.deepEqual([await fixture.contents(GONE), await fixture.found("narwhal")], [["walrus won"], []]);
  fs.rmSync(logOf(fixture));
  assert.deepEqual([await fixture.found("walrus"), await fixture.missing()], [[], []]);
  assert.doesNotMatch(fixture.storedText(), /walrus|narwhal/);
});

Deno.test("the prompt log gives way to a transcript, and to its archived record", async () => {
  using fixture = new Fixture();
  await withLog(fixture, [typed(GONE, "walrus")]);
  assert.deepEqual(await fixture.contents(GONE), ["walrus"]);
  const { file } = fixture.write([prompt("narwhal")], { id: GONE, daysAgo: 40 });
  assert.deepEqual(await fixture.contents(GONE), ["narwhal"]);
  fs.rmSync(file);
  await fixture.history.refresh({ rebuild: true });
  assert.deepEqual(await fixture.contents(GONE), ["narwhal"]);
});

Deno.test("what is forgotten does not come back through the prompt log", async () => {
  using fixture = new Fixture();
  await withLog(fixture, [typed(GONE, "walrus", { project: "/work/a" }), typed(OTHER, "walrus")]);
  for (const target of [{ session: GONE }, { project: "/work/mill" }]) {
    await fixture.history.forget((await fixture.history.planForgetting(target)).value);
  }
  fs.appendFileSync(logOf(fixture), linesOf([typed(GONE, "walrus"), typed(crypto.randomUUID(), "walrus")]));
  assert.deepEqual(await fixture.found("walrus"), []);
  assert.ok(!fixture.storedText().includes("walrus"));
});

Deno.test("a line of the prompt log that cannot be used is counted, and costs no other", async () => {
  using fixture = new Fixture();
  const joined = linesOf([typed(GONE, "walrus"), typed(OTHER, "narwhal")]).replace("\n", "");
  await withLog(fixture, [typed(undefined, "rye"), typed(GONE, 7)], `{"display":"cut\n${joined}`);
  const { value: { unknownRows, linesSkipped, sessions }, notes } = await fixture.history.status();
  assert.deepEqual(unknownRows.map(({ kind }) => kind).sort(), [
    "prompt without a session",
    "row in an unexpected shape",
  ]);
  assert.deepEqual([linesSkipped > 0, sessions, notes, await fixture.contents(OTHER)], [true, 2, [], ["narwhal"]]);
});

Deno.test("the prompts of a session that came to a forgotten project stay out once its transcript is gone", async () => {
  using fixture = new Fixture();
  await fixture.history.forget((await fixture.history.planForgetting({ project: "/work/acme" })).value);
  const { id, file } = fixture.write([prompt("walrus"), { type: "relocated", relocatedCwd: "/work/acme" }]);
  await withLog(fixture, [typed(id, "walrus"), typed(GONE, "hello"), typed(GONE, "walrus", { project: "/work/acme" })]);
  assert.deepEqual(await fixture.found("walrus"), []);
  fs.rmSync(file);
  assert.deepEqual(await fixture.found("walrus"), []);
  await fixture.history.refresh({ rebuild: true });
  assert.deepEqual(await fixture.found("walrus"), []);
  await fixture.history.undoForgetting({ project: "/work/acme" });
  assert.deepEqual((await fixture.found("walrus")).sort(), [id, GONE].sort());
});
