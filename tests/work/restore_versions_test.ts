import assert from "node:assert/strict";
import fs from "node:fs";
import { AgentFolder, codex, CWD, idAt, pi, qwen } from "../support/agents.ts";
import { Fixture } from "../support/fixture.ts";
import { declined, edited, failed, prompt, ran, reply, tool, wrote } from "../support/rows.ts";

const PATH = `${CWD}/oven.conf`;
const ID = idAt(0);
const PASSWORD = "Vr8kQn3xWp6tLm";

const recorded = ([call, result], toolUseResult) => [call, { ...result, toolUseResult }];
const editedFrom = (originalFile, oldString, newString, more = {}) =>
  recorded(edited(PATH, oldString, newString), { filePath: PATH, originalFile, oldString, newString, ...more });
const read = (content, totalLines = 2) =>
  recorded(tool("Read", { file_path: PATH }, "1→…"), { file: { content, startLine: 1, numLines: 2, totalLines } });

async function restored(f, more = {}) {
  const { value, notes } = await f.history.restore({ path: PATH, ...more });
  return [value?.content, notes.join("\n")];
}

async function sweep(f, file) {
  f.write([prompt("something newer")]);
  await f.history.refresh();
  fs.rmSync(file);
}

Deno.test("an original is stored once, is not searched, and outlives its transcript", async () => {
  using f = new Fixture();
  const rows = [editedFrom("heat 1\nrye\n", "1", "2"), editedFrom("heat 2\nrye\n", "2", "3")];
  await sweep(f, f.write(rows, { daysAgo: 40 }).file);
  assert.deepEqual(await restored(f), ["heat 3\nrye\n", ""]);
  assert.deepEqual(await f.found("rye"), []);
  assert.equal(f.storedText().split("rye").length - 1, 1);
});

Deno.test("a later original vouches for the file, whatever commands and other sessions did before it", async () => {
  using f = new Fixture();
  f.write([wrote(PATH, "heat 1\n"), ran("gofmt -w oven.conf"), editedFrom("heat 1\n", "1", "2")]);
  f.write([edited(PATH, "heat", "cold")], { daysAgo: 2 });
  assert.deepEqual(await restored(f), ["heat 2\n", ""]);
});

Deno.test("a file that was only read comes from its transcript, and is not stored", async () => {
  using f = new Fixture();
  f.write([wrote(PATH, "old\n")], { daysAgo: 50 });
  const { file } = f.write([read("rye\n"), read("part\n", 900)], { daysAgo: 40 });
  assert.deepEqual(await restored(f), ["rye\n", ""]);
  assert.ok(!f.storedText().includes("rye"));
  await sweep(f, file);
  assert.match((await restored(f)).join(), /^old\n,1 change seen in a read that is no longer stored/);
});

for (const isAppended of [false, true]) {
  Deno.test(`a read is the original of an edit that has none${isAppended ? ", across two readings" : ""}`, async () => {
    using f = new Fixture();
    const edit = edited(PATH, "CHANGEME", PASSWORD);
    const { file, append } = f.write([read('password = "CHANGEME"\n'), ...isAppended ? [] : edit], { daysAgo: 40 });
    await f.history.refresh();
    if (isAppended) append(...edit);
    fs.utimesSync(file, 1e9, 1e9);
    await sweep(f, file);
    assert.match((await restored(f))[0], /^password = "\[REDACTED:[\w-]+\]"\n$/);
    assert.ok(!f.storedText().includes(PASSWORD.toLowerCase()));
  });
}

Deno.test("a password leaves the store and the index when a late result shows its label", async () => {
  using f = new Fixture();
  const [call, result] = editedFrom('password = "CHANGEME"\n', "CHANGEME", PASSWORD);
  const { append } = f.write([prompt("go"), call]);
  await f.history.refresh();
  append(result);
  assert.deepEqual(await f.found(PASSWORD), []);
  assert.ok(!f.storedText().includes(PASSWORD.toLowerCase()));
});

Deno.test("both passwords are redacted when an edit swaps one for another, also if it is declined", async () => {
  using f = new Fixture();
  const next = [...PASSWORD].reverse().join("");
  const { append } = f.write([wrote(PATH, `port=5\nDB_PASSWORD=${PASSWORD}\n`)]);
  await f.history.refresh();
  append(declined("Edit", { file_path: PATH, old_string: `=${PASSWORD}`, new_string: `=${next}` }));
  await f.history.refresh();
  for (const secret of [PASSWORD, next]) assert.ok(!f.storedText().includes(secret.toLowerCase()));
});

Deno.test("the results of parallel edits reach their calls, though those fill several stored parts", async () => {
  using f = new Fixture();
  const filling = Array.from({ length: 6 }, (_, at) => wrote(`${CWD}/${at}.txt`, "rye ".repeat(9_000)));
  const steps = [editedFrom("heat 1\n", "1", "2"), ...filling];
  f.write([...steps.map(([call]) => call), ...steps.map(([, result]) => result)]);
  assert.deepEqual(await restored(f), ["heat 2\n", ""]);
});

Deno.test("here-documents are replayed, and count as edits in the log, the filter and the brief", async () => {
  using f = new Fixture();
  const long = "heat 1\n".repeat(900);
  const { id } = f.write([
    prompt("set it up"),
    ran(`cd sub && cat > ../oven.conf <<'EOF'\n${long}EOF`),
    ran("tee -a oven.conf <<EOF\nfan on\nEOF"),
    reply("Done."),
  ]);
  assert.deepEqual(await restored(f), [`${long}fan on\n`, ""]);
  assert.match((await f.history.log({ file: "oven.conf", kind: ["edit"], query: "fan" })).text, /\+ fan on/);
  assert.deepEqual(await f.found("", { file: "oven.conf" }), [id]);
  assert.deepEqual((await f.history.brief(id)).value.uncommitted, ["oven.conf"]);
});

const DOUBTS = {
  "a here-document that the shell expands": [ran("cat > oven.conf <<EOF\n$HOME\nEOF"), /not recorded to the letter/],
  "a here-document whose command failed": [failed("cat > oven.conf <<'A'\nx\nA", "denied"), /command that failed/],
  "an edit that the user altered": [editedFrom(null, "1", "2", { userModified: true }), /not recorded to the letter/],
  "a script that names the file": [ran("python3 - <<'A'\nopen('oven.conf', 'w')\nA"), /`python3 -`/],
  "a formatter": [ran("npm run format"), /`npm run format`/],
  "a reset": [ran("git reset --hard"), /`git reset --hard`/],
  "a pattern": [ran("sed -i s/a/b/ *.conf"), /`sed -i/],
  "the user's own command": [[prompt("<bash-input>vim oven.conf</bash-input>")], /`vim oven.conf`/],
};
for (const [name, [rows, note]] of Object.entries(DOUBTS)) {
  Deno.test(`restore warns of ${name}, in a later session`, async () => {
    using f = new Fixture();
    f.write([wrote(PATH, "heat 1\n")], { daysAgo: 2 });
    f.write(rows);
    assert.match((await restored(f))[1], note);
  });
}

Deno.test("restore does not warn of commands that cannot have changed the file", async () => {
  using f = new Fixture();
  const commands = [
    "git add oven.conf",
    "pytest oven.conf",
    "sed -i s/a/b/ lib/oven.conf",
    "rm -rf dist",
    "git stash list",
  ];
  f.write([wrote(PATH, "heat 1\n"), ...commands.map((command) => ran(command))], { daysAgo: 2 });
  f.write([ran("git reset --hard && rm oven.conf")], { cwd: "/work/cafe" });
  assert.deepEqual(await restored(f), ["heat 1\n", ""]);
});

Deno.test("of two edits in one row, each has its own outcome", async () => {
  using f = new Fixture();
  const [call, result] = edited(PATH, "a", "A");
  const [second, refusal] = declined("Edit", { file_path: PATH, old_string: "b", new_string: "B" });
  call.message.content.push(...second.message.content);
  f.write([wrote(PATH, "ab"), call, result, refusal]);
  assert.equal((await restored(f))[0], "Ab");
});

const [qwenCall, qwenResult] = qwen.call("edit", { file_path: PATH, old_string: "a", new_string: "b" }, "ok");
qwenResult.toolCallResult.resultDisplay = { originalContent: "  a\n", newContent: "  b\n" };
const swap = [{ oldText: "a", newText: "b" }, { oldText: "b", newText: "c" }];
const patch = "apply_patch <<'A'\n*** Begin Patch\n*** Add File: ../oven.conf\n+a\n*** End Patch\nA";
const AGENTS = {
  qwen: [qwen.file(ID), [qwenCall, qwenResult], "  b\n"],
  pi: [pi.file(ID), [
    pi.header(ID),
    pi.call("read", { path: "oven.conf" }, "a b"),
    pi.call("read", { path: "oven.conf", offset: 2 }, "b"),
    pi.call("edit", { path: "oven.conf", edits: swap }, "ok"),
  ], "b c"],
  codex: [codex.file(ID), [
    codex.header(ID),
    codex.call("exec_command", { cmd: patch, workdir: `${CWD}/sub` }, "Success."),
  ], "a\n"],
};
for (const [agent, [file, rows, content]] of Object.entries(AGENTS)) {
  Deno.test(`a file comes back from what ${agent} records of it`, async () => {
    using f = new Fixture();
    const root = new AgentFolder(f, agent);
    root.write(file, rows);
    await root.add();
    assert.deepEqual(await restored(f), [content, ""]);
  });
}

Deno.test("a folder's files are named from it, none leaves it, and one note names those in doubt", async () => {
  using f = new Fixture();
  f.write([
    ...["src/a.ts", "src/lib/ü.ts", "src/../outside.ts", "src/..\\..\\x", "srcs/b.ts"].map((it) =>
      wrote(`${CWD}/${it}`, "x")
    ),
    edited(`${CWD}/src/only-edited.ts`, "a", "b"),
    ran("gofmt -w src/a.ts"),
  ]);
  for (const request of [{ path: `${CWD}/src/`, absolutePath: `${CWD}/src/` }, { path: "src/" }]) {
    const { value, notes } = await f.history.restoreFolder(request);
    assert.deepEqual(value.map(({ name }) => name), ["a.ts", "lib/ü.ts"]);
    assert.match(notes.join("\n"), /^1 of 2 files may differ.*: a\.ts\.\nLeft out.*only-edited\.ts/m);
  }
});
