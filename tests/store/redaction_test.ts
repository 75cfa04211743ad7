// Wherever in a row a secret stands, it is not stored.
import assert from "node:assert/strict";
import fs from "node:fs";
import zlib from "node:zlib";
import { AgentFolder, codex, copilot, cursor, gemini, idAt, pi, qwen, TIME } from "../support/agents.ts";
import { filesIn, Fixture } from "../support/fixture.ts";
import { edited, failed, fakeToken, prompt, queued, ran, reply, title, tool } from "../support/rows.ts";

const SECRET = fakeToken();
const isStored = (f) => f.storedText().includes(SECRET.slice(4).toLowerCase());

const claudeRows = (word = "") =>
  [
    { type: "summary", summary: "Of another session", leafUuid: "elsewhere" },
    prompt("bake", {
      cwd: `/work/bakery${word}`,
      gitBranch: `rye${word}`,
      parentUuid: "p",
      forkedFrom: { messageUuid: "m" },
    }),
    ran("make"),
    failed("make test", "no gas"),
    edited(`/work/oven${word}`, "off", "on"),
    tool("Read", { file_path: `/work/gas${word}` }, "gas"),
    tool("TodoWrite", { todos: [{ content: `knead${word}`, status: "pending" }] }, "ok"),
    tool("ExitPlanMode", { plan: `# Bake${word}` }, "ok"),
    queued("and scones"),
    { type: "queue-operation", operation: "enqueue", content: "and buns" },
    reply(`Baked.${word}`),
    title(`Baking${word}`),
    { type: "custom-title", customTitle: `Rye${word}` },
    { type: "pr-link", prUrl: `https://example.com/a/b/pull/1${word}` },
    { type: "relocated", relocatedCwd: `/work/mill${word}` },
    { type: "worktree-state", worktreeSession: { originalCwd: `/work/all${word}` } },
  ].flat();

const TRANSCRIPTS = {
  claude: [(id) => `projects/-work/${id}.jsonl`, claudeRows()],
  codex: [codex.file, [
    codex.header(idAt(0)),
    codex.turn(1),
    codex.prompt("bake"),
    codex.call("shell", { command: "make" }, "done"),
    codex.reply("Baked."),
  ]],
  gemini: [(id) => gemini.file(id, id), [
    { sessionId: idAt(0), summary: "Baking" },
    gemini.message("user", "bake"),
    gemini.call("write_file", { file_path: "oven", content: "on" }, { output: "done" }),
  ]],
  copilot: [copilot.file, [copilot.start(), copilot.prompt("bake"), copilot.call("bash", { command: "make" }, "done")]],
  cursor: [cursor.file, [cursor.prompt("bake"), cursor.reply("Baking.", ["Shell", { command: "make" }])]],
  pi: [pi.file, [
    pi.header(idAt(0), { parentSession: "/sessions/earlier.jsonl" }),
    pi.prompt("bake"),
    pi.call("bash", { command: "make" }, "done"),
    pi.call("edit", { path: "oven", oldText: "off", newText: "on" }, "done"),
    pi.message({ role: "bashExecution", command: "ls", output: "oven" }),
    pi.entry("session_info", { name: "Baking" }),
    pi.entry("compaction", { summary: "Baked so far." }),
    pi.reply("Baked."),
  ]],
  qwen: [qwen.file, [
    qwen.prompt("bake", { parentUuid: "p", forkedFrom: { sessionId: "s", messageUuid: "m" } }),
    qwen.call("run_shell_command", { command: "make" }, "done"),
    qwen.call("edit", { file_path: "oven", old_string: "off", new_string: "on" }, "done"),
    qwen.system("custom_title", { customTitle: "Baking" }),
    qwen.reply("Baked."),
  ]],
  cowork: [(id) => `account/team/local_1/.claude/projects/-work/${id}.jsonl`, claudeRows()],
};

/** A copy of the value for each string in it, with the secret after that string, and one with it in that string's place. */
function planted(value) {
  if (typeof value === "string") return [`${value} ${SECRET}`, SECRET];
  if (value === null || typeof value !== "object") return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    planted(inner).map((changed) =>
      Array.isArray(value) ? value.with(Number(key), changed) : { ...value, [key]: changed }
    )
  );
}

for (const [agent, [fileOf, rows]] of Object.entries(TRANSCRIPTS)) {
  Deno.test(`a secret in any string of any row of ${agent} is not stored`, async () => {
    using f = new Fixture();
    const root = new AgentFolder(f, agent, `${f.home}/other`);
    planted(rows).forEach((variant, at) => root.write(fileOf(idAt(at)), variant));
    await root.add("other");
    assert.match(f.storedText(), /\[redacted:/);
    assert.ok(!isStored(f));
  });
}

Deno.test("a secret in any string of the prompt log, or in a Cowork task's title, is not stored", async () => {
  using f = new Fixture();
  const typed = (at) => ({
    display: "bake [Pasted text #1]",
    pastedContents: { 1: { type: "text", content: "rye" } },
    timestamp: Date.parse(TIME),
    project: "/work/mill",
    sessionId: idAt(at),
  });
  const log = new AgentFolder(f, "prompts", f.configDir);
  log.write("history.jsonl", planted(typed(0)).map((_, at) => planted(typed(at))[at]));
  await log.add();
  assert.match(f.storedText(), /bake rye \[redacted:/);
  const cowork = new AgentFolder(f, "cowork");
  cowork.write(TRANSCRIPTS.cowork[0](idAt(99)), [prompt("bake")]);
  cowork.write("account/team/local_1.json", [{ title: `Scones ${SECRET}` }]);
  await cowork.add();
  assert.match(f.storedText(), /scones \[redacted:/);
  assert.ok(!isStored(f));
});

for (const [folder, daysAgo] of [["archive", 40], ["missing", 1]]) {
  Deno.test(`every field of a record in ${folder}/ is redacted again when the rules change`, async () => {
    using f = new Fixture();
    const { file } = f.write(claudeRows("/SLIPPED"), { daysAgo });
    await f.history.refresh();
    fs.rmSync(file);
    await f.history.refresh();
    const [head] = filesIn(f.layout[folder]);
    // The secret is longer than the word that it replaces, so the spans would be wrong.
    const lines = zlib.gunzipSync(fs.readFileSync(head)).toString().replaceAll("SLIPPED", SECRET).trim().split("\n")
      .map((line) => JSON.stringify({ ...JSON.parse(line), spans: undefined }).replace(/"rules":\d+/, '"rules":0'));
    assert.match(lines[0], new RegExp(`pull/1/${SECRET}`));
    fs.writeFileSync(head, zlib.gzipSync(lines.join("\n") + "\n"));
    await f.history.refresh({ rebuild: true });
    assert.ok(!isStored(f));
  });
}

Deno.test("a record that was redacted again while its source was away still pairs a call with its result", async () => {
  using f = new Fixture();
  const [call, result] = failed("make", "no gas");
  const session = f.write([prompt("bake"), call]);
  await f.history.refresh();
  const [head] = filesIn(f.layout.store);
  const outdated = zlib.gunzipSync(fs.readFileSync(head)).toString().replace(/"rules":\d+/, '"rules":0');
  fs.writeFileSync(head, zlib.gzipSync(outdated));
  fs.renameSync(f.projects, `${f.projects}.away`);
  await f.history.refresh({ rebuild: true });
  fs.renameSync(`${f.projects}.away`, f.projects);
  session.append(result);
  await f.history.refresh();
  assert.ok(f.storedText().includes(`"call":"${call.uuid}`));
});

Deno.test("a message's id does not depend on its secret, which could else be guessed from it", async () => {
  const idWith = async (secret) => {
    using f = new Fixture();
    const root = new AgentFolder(f, "codex");
    root.write(codex.file(idAt(0)), [codex.header(idAt(0)), codex.prompt(`use ${secret}`)]);
    await root.add();
    return (await root.messages(idAt(0)))[0].messageUuid;
  };
  assert.equal(await idWith(fakeToken(1)), await idWith(fakeToken(2)));
});
