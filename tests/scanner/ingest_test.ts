import assert from "node:assert/strict";
import fs from "node:fs";
import { changesOf, commandOf } from "../../src/conversation/spans.ts";
import { CLAUDE_CODE } from "../../src/scanner/claude/adapter.ts";
import { Fixture } from "../support/fixture.ts";
import { edited, fakeToken, prompt, ran, title, tool } from "../support/rows.ts";
import { readRows } from "./reading.ts";

const written = (content) => tool("Write", { file_path: "/work/oven.py", content }, "File created");

Deno.test("a written file comes back from the store exactly", async () => {
  using f = new Fixture();
  const files = [
    "",
    " \n\n",
    "\ufeffa\r\n\tb \r\n",
    "half \ud83d pair \0\u2028",
    "[replaced:]\nx",
    "abc\n".repeat(16_000),
  ];
  const { id } = f.write(files.flatMap(written));
  const stored = (await f.contents(id)).filter((text) => text !== "File created");
  assert.deepEqual(stored, files.map((content) => `Write /work/oven.py\n${content}`));
  for (const content of files) {
    const [message] = readRows(written(content)).messages;
    assert.deepEqual(changesOf(message).map(({ path, added, isWholeFile }) => [path, added, isWholeFile]), [[
      "/work/oven.py",
      content,
      true,
    ]]);
    assert.equal(message.cut, undefined);
  }
});

Deno.test("a file that lost anything but a secret says so", () => {
  const isCut = (content) => readRows(written(content)).messages[0].cut === true;
  assert.deepEqual(
    ["a".repeat(64_001), "echo '\x1b[31mred'", `\x1b[1m${fakeToken()}`, "echo '\\033[31mred'", fakeToken()].map(isCut),
    [true, true, true, false, false],
  );
});

Deno.test("a command is told from its description, and an edit's new text from the old", () => {
  const call = tool("Bash", { command: "make\n# all", description: "Build it" }, "ok");
  const [command, , edit] = readRows([call, edited("/a", "keep\nold", "keep\nnew")]).messages;
  assert.equal(commandOf(command), "make\n# all");
  const [{ path, added, removed, replay }] = changesOf(edit);
  assert.deepEqual([path, added, removed, replay.before], ["/a", "keep\nnew", "old", "keep\nold"]);
});

Deno.test("a todo list is kept whole, where other tools' input is cut", () => {
  const todos = Array.from({ length: 200 }, (_, at) => ({ content: `knead loaf ${at}`, status: "pending" }));
  const isCut = (name) => readRows(tool(name, { todos }, "ok")).messages[0].cut === true;
  assert.deepEqual(["TodoWrite", "Other"].map(isCut), [false, true]);
});

Deno.test("secrets are counted as they are stored: once each, and not for quoted markers", () => {
  const token = fakeToken();
  const count = (...rows) => Object.values(readRows(rows).secrets).reduce((sum, it) => sum + it, 0);
  const twice = prompt(`use ${token} or ${fakeToken(2)}`);
  assert.equal(count(twice, twice), 2);
  assert.equal(count(prompt(`it says ${readRows([twice]).texts[0]}`)), 0);
  assert.equal(count(edited("/a", `${token}\nold`, `${token}\nnew`)), 1);
  assert.equal(count(tool("Read", { file_path: "/a" }, token), title(token), title(token)), 0);
  assert.equal(count(ran("env", `${"a\n".repeat(2_000)}${token}\n${"b\n".repeat(2_000)}${token}`)), 1);
});

Deno.test("the count of secrets reaches the status, and grows with an append", async () => {
  using f = new Fixture();
  const session = f.write([prompt(`use ${fakeToken()}`)]);
  await f.history.refresh();
  session.append(prompt(`or ${fakeToken(2)}`));
  assert.deepEqual((await f.history.status()).value.secretsRemoved, { "github-token": 2 });
});

Deno.test("rows tell who ran a session, and which pull requests it opened", () => {
  const link = { type: "pr-link", prUrl: "https://example.com/bakery/pull/7" };
  const summaryOf = (entrypoint) => readRows([prompt("go", { entrypoint }), link, link]).summary;
  assert.deepEqual(["sdk-ts", "cli"].map((it) => summaryOf(it).isProgram), [true, undefined]);
  assert.deepEqual(summaryOf("cli").pullRequests, [link.prUrl]);
  const resumed = [prompt("go", { entrypoint: "cli" }), prompt("on", { entrypoint: "sdk-cli" })];
  assert.equal(readRows(resumed).summary.isProgram, undefined);
});

Deno.test("a source's new version reads live transcripts again, once, and leaves the archive alone", async () => {
  using f = new Fixture();
  const [live, swept] = [f.write([prompt("crumpet")]), f.write([prompt("scone")], { daysAgo: 40 })];
  await f.history.refresh();
  fs.rmSync(swept.file);
  const { read, version } = CLAUDE_CODE;
  const reads = [];
  CLAUDE_CODE.version++;
  CLAUDE_CODE.read = (reading) => (reads.push([reading.place.path, reading.position.offset]), read(reading));
  try {
    for (const history of [f.history, f.open()]) await history.refresh();
    assert.deepEqual(await f.contents(swept.id), ["scone"]);
    assert.deepEqual(reads, [[live.file, 0]]);
  } finally {
    Object.assign(CLAUDE_CODE, { read, version });
  }
});
