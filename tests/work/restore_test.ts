import assert from "node:assert/strict";
import { AgentFolder, codex, copilot, cursor, CWD, gemini, idAt } from "../support/agents.ts";
import { Fixture } from "../support/fixture.ts";
import { declined, edited, fakeToken, linked, prompt, ran, reply, tool, wrote } from "../support/rows.ts";

const PATH = `${CWD}/oven.conf`;
const ID = idAt(0);

async function restored(f, more = {}) {
  const { value, notes } = await f.history.restore({ path: PATH, ...more });
  return { content: value?.content, notes: notes.join("\n") };
}

Deno.test("later edits are made again, literally, and across sessions", async () => {
  using f = new Fixture();
  const { id } = f.write([
    wrote(PATH, "stale\n"),
    wrote(PATH, "fan on\nheat 1\nfan on\n"),
    edited(PATH, "heat 1\n", "heat 1\ncost $& $1\n"),
    tool("Edit", { file_path: PATH, old_string: "on", new_string: "off", replace_all: true }, "ok"),
  ], { daysAgo: 3 });
  const edits = [{ old_string: "heat 1", new_string: "heat 2" }, { old_string: "heat 2\n", new_string: "" }];
  f.write([tool("MultiEdit", { file_path: PATH, edits }, "ok")]);
  const first = { content: "fan off\nheat 1\ncost $& $1\nfan off\n", notes: "" };
  assert.deepEqual(await restored(f), { content: "fan off\ncost $& $1\nfan off\n", notes: "" });
  assert.deepEqual(await restored(f, { sessionId: id }), first);
  assert.deepEqual(await restored(f, { until: "2d" }), first);
});

Deno.test("edits that failed, were declined or were rewound are left out, and named where that is in doubt", async () => {
  using f = new Fixture();
  const change = (text) => ({ file_path: PATH, old_string: "a", new_string: text });
  const rows = linked(
    [prompt("start"), wrote(PATH, "a"), tool("Edit", change("failed"), "Read it first.", { failed: true })],
    [declined("Edit", change("declined")), declined("Write", { file_path: PATH, content: "no" }), reply("Done.")],
    [prompt("more"), edited(PATH, "a", "rewound"), reply("Done.")],
  );
  f.write([...rows, prompt("other", { parentUuid: rows.at(-5).uuid }), edited(PATH, "a", "kept")]);
  const { content, notes } = await restored(f);
  assert.equal(content, "kept");
  assert.match(notes, /^2 changes left out \(declined.*\n1 change left out \(rewound\).*$/);
});

Deno.test("a fork's copy of an edit is made once, and a clock that goes back changes no order", async () => {
  using f = new Fixture();
  const at = (second, rows) => rows.map((row) => ({ ...row, timestamp: `2026-03-02T12:00:0${second}.000Z` }));
  const rows = [at(3, wrote(PATH, "x")), at(2, edited(PATH, "x", "a")), at(5, edited(PATH, "a", "ab"))];
  f.write(rows);
  f.write([...rows, at(7, edited(PATH, "b", "bc"))]);
  assert.deepEqual(await restored(f), { content: "abc", notes: "" });
});

Deno.test("a fork's copy of a declined edit is named once", async () => {
  using f = new Fixture();
  const refused = declined("Edit", { file_path: PATH, old_string: "a", new_string: "b" });
  const rows = [wrote(PATH, "a"), refused];
  f.write(rows, { daysAgo: 2 });
  f.write(rows);
  assert.match((await restored(f)).notes, /^1 change left out \(declined/);
});

Deno.test("a deletion takes the line break after it, as it did in Claude Code", async () => {
  using f = new Fixture();
  f.write([wrote(PATH, "one\ntwo\nthree\n"), edited(PATH, "two", "")]);
  assert.deepEqual(await restored(f), { content: "one\nthree\n", notes: "" });
});

const DOUBTS = {
  "an edit whose text is not there": [[edited(PATH, "by hand", "x")], /1 change not applied \(the text/],
  "an edit that fits in two places": [[edited(PATH, "e", "E")], /first of several places/],
  "a secret": [[edited(PATH, "one", fakeToken())], /1 secret redacted/],
  "a file that was too long": [[wrote(PATH, "rye ".repeat(20_000))], /cut when stored/],
  "a notebook's cell": [[tool("NotebookEdit", { notebook_path: PATH, new_source: "x" }, "ok")], /cannot be replayed/],
  "a command that rewrites it": [
    [ran("cat oven.conf"), ran("sed -i s/a/b/ oven.conf")],
    /^1 command may have changed it since: \w+ \w+ `sed -i s\/a\/b\/ oven.conf`\.$/,
  ],
};
for (const [name, [rows, note]] of Object.entries(DOUBTS)) {
  Deno.test(`restore warns of ${name}`, async () => {
    using f = new Fixture();
    f.write([wrote(PATH, "one three\n"), ...rows]);
    assert.match((await restored(f)).notes, note);
  });
}

Deno.test("Windows line ends stay, though the edit has none", async () => {
  using f = new Fixture();
  f.write([wrote(PATH, "a\r\nb\r\n"), edited(PATH, "a\nb", "a\nc\nb")]);
  assert.equal((await restored(f)).content, "a\r\nc\r\nb\r\n");
});

Deno.test("a secret is stored neither in what an edit replaced nor in a todo", async () => {
  using f = new Fixture();
  const todos = [{ content: `rotate ${fakeToken(2)}`, status: "pending" }];
  f.write([edited(PATH, `a\n${fakeToken()}`, "b"), tool("TodoWrite", { todos }, "ok")]);
  await f.history.refresh();
  assert.match(f.storedText(), /"before":"a\\n\[redacted[^]*"text":"rotate \[redacted/);
  for (const token of [fakeToken(), fakeToken(2)]) assert.ok(!f.storedText().includes(token.toLowerCase()));
});

Deno.test("a path must name one file that was written whole", async () => {
  using f = new Fixture();
  f.write([wrote(PATH, "a"), wrote("/work/cafe/oven.conf", "b"), edited(`${CWD}/fan.conf`, "a", "b")]);
  await assert.rejects(restored(f, { path: "oven.conf" }), /bakery\/oven.conf, \/work\/cafe\/oven.conf/);
  assert.deepEqual(await restored(f, { path: "cafe/oven.conf" }), {
    content: "b",
    notes: "This is /work/cafe/oven.conf.",
  });
  assert.deepEqual(await restored(f, { path: "oven.conf", absolutePath: PATH }), { content: "a", notes: "" });
  assert.match((await restored(f, { path: "fan.conf" })).notes, /No whole version/);
  assert.match((await restored(f, { path: "ven.conf" })).notes, /^No session wrote/);
});

const patch = (...lines) => ["*** Begin Patch", ...lines, "*** End Patch"].join("\n");
const AGENTS = {
  codex: [codex.file(ID), [
    codex.header(ID),
    ...[
      patch("*** Add File: old.conf", "+[top]", "+heat 1", "+[bottom]", "+heat 1", "+gone"),
      patch("*** Update File: old.conf", "*** Move to: oven.conf", "@@ [bottom]", "-heat 1", "+heat 2"),
      patch("*** Update File: oven.conf", "@@", " [top] ", "+fan", "@@", "-gone", "*** End of File"),
    ].map((text) => codex.call("apply_patch", text, "Success.")),
  ], "[top] \nfan\nheat 1\n[bottom]\nheat 2\n"],
  gemini: [gemini.file(ID), [
    { sessionId: ID },
    gemini.call("write_file", { file_path: PATH, content: "a a" }, { output: "ok" }),
    gemini.call("replace", { file_path: PATH, old_string: "a", new_string: "b", expected_replacements: 2 }, {
      output: "ok",
    }),
  ], "b b"],
  copilot: [copilot.file(ID), [
    copilot.start(),
    copilot.call("create", { path: PATH, file_text: "a\nc\n" }, "ok"),
    copilot.call("str_replace_editor", { command: "insert", path: PATH, insert_line: 1, new_str: "b" }, "ok"),
    copilot.call("edit", { path: PATH, old_str: "c", new_str: "d" }, "ok"),
  ], "a\nb\nd\n"],
  cursor: [cursor.file(ID), [
    cursor.prompt("go"),
    cursor.reply("", ["Write", { path: PATH, contents: "a a" }]),
    cursor.reply("", ["StrReplace", { path: PATH, old_string: "a", new_string: "b", replace_all: true }]),
  ], "b b"],
};
for (const [agent, [file, rows, content]] of Object.entries(AGENTS)) {
  Deno.test(`the edits of ${agent} are made again`, async () => {
    using f = new Fixture();
    const root = new AgentFolder(f, agent);
    root.write(file, rows);
    await root.add();
    assert.deepEqual(await restored(f), { content, notes: "" });
  });
}

Deno.test("a fork that ends before an edit's result does not hide that edit", async () => {
  using f = new Fixture();
  const path = "/work/bakery/fan.ts";
  const rows = [prompt("go"), ...wrote(path, "slow\n"), ...edited(path, "slow", "fast")];
  f.write(rows.slice(0, -1), { daysAgo: 2 });
  f.write(rows);
  assert.equal((await f.history.restore({ path })).value.content, "fast\n");
});
