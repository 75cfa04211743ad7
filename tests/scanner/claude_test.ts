import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import { Fixture } from "../support/fixture.ts";
import { edited, failed, fakeToken, prompt, queued, ran, reply, title, tool } from "../support/rows.ts";

async function contentsOf(...rows) {
  using f = new Fixture();
  return await f.contents(f.write(rows).id);
}

async function summaryOf(...rows) {
  using f = new Fixture();
  return (await f.history.session(f.write(rows).id)).value;
}

Deno.test("what a person typed is kept in every form it takes", async () => {
  assert.deepEqual(
    await contentsOf(
      queued("while you are at it"),
      queued([{ type: "text", text: "in blocks" }]),
      prompt(
        "<command-message>fix</command-message>\n<command-name>/fix</command-name>\n<command-args>the oven</command-args>",
      ),
      prompt("<bash-input>make loaves</bash-input>"),
      prompt("<system_instruction>be brief</system_instruction>\nthen this"),
      prompt("what does the <system-reminder> tag mean?"),
      tool(
        "Read",
        {},
        "The user doesn't want to proceed. To tell you how, the user said:\nuse rye\n\nNote: The user's next message may hold more.",
        {
          failed: true,
        },
      )[1],
    ),
    [
      "while you are at it",
      "in blocks",
      "/fix the oven",
      "! make loaves",
      "then this",
      "what does the <system-reminder> tag mean?",
      "use rye",
    ],
  );
});

Deno.test("injected text, thinking, file reads and our own calls are no messages", async () => {
  assert.deepEqual(
    await contentsOf(
      prompt("a skill's body", { isMeta: true }),
      prompt("<ide_selection>lines</ide_selection>"),
      prompt("<local-command-stdout>Set model</local-command-stdout>"),
      prompt("<command-name>/clear</command-name>\n<command-args></command-args>"),
      prompt("[Request interrupted by user]"),
      { ...prompt("a copy"), type: "progress" },
      { type: "assistant", message: { content: [{ type: "thinking", thinking: "hmm" }] } },
      tool("mcp__any__remind_message", { sessionId: "x" }, "recalled text"),
      ran("claude-remind search oven", "recalled text"),
      ...["brief last", "log", "lessons", "restore a.ts"].flatMap((it) => ran(`claude-remind ${it}`, "recalled text")),
      ran("cd /work\n  claude-remind search oven", "recalled text"),
      tool("Read", { file_path: "/work/bakery/oven.ts" }, "the file's text"),
    ),
    ["Read /work/bakery/oven.ts"],
  );
});

Deno.test("results are paired with calls by id, also across an append", async () => {
  using f = new Fixture();
  const [read, readResult] = tool("Read", { file_path: "/a" }, "file text");
  const [run, runResult] = ran("date", "Friday");
  const session = f.write([read, run]);
  await f.history.refresh();
  session.append(runResult, readResult);
  assert.deepEqual(await f.contents(session.id), ["Read /a", "date", "Friday"]);
});

Deno.test("long output keeps its start, its end and the failures between, and marks the cut", async () => {
  const noise = (from) => Array.from({ length: 400 }, (_, at) => `step ${from + at} had no error`).join("\n");
  const [, output] = await contentsOf(
    ran("make", `opening\n${noise(0)}\npanic: dough overflow\n${noise(400)}\nclosing`),
  );
  assert.match(output, /^opening\n[^]*characters cut[^]*panic: dough overflow[^]*closing$/);
  assert.ok(output.length < 4_000);
});

Deno.test("a secret is removed before a cut can split it, and from every field", async () => {
  using f = new Fixture();
  const token = fakeToken();
  const shifts = Array.from(
    { length: 12 },
    (_, at) => ran("cat", `${"x ".repeat(525 + at * 3)}${token} ${"y ".repeat(3000)}`),
  );
  const { id } = f.write([
    prompt(`use ${token}`, { gitBranch: `fix/${token}` }),
    title(`rotate ${token}`),
    ...shifts,
    edited(`/work/${token}/a.ts`, token, `${token} again`),
    tool("mcp__db__connect", { options: { password: "vq83Lmw0Zr7x" } }, "connected"),
  ], { cwd: `/work/${token}` });
  const shown = JSON.stringify([
    await f.contents(id),
    await f.history.session(id),
    await f.history.search({ query: token }),
  ]);
  for (const text of [shown.toLowerCase(), f.storedText()]) {
    assert.ok(!text.includes(token.slice(4, 14).toLowerCase()) && !text.includes("vq83lmw0zr7x"));
  }
});

Deno.test("a repeated uuid counts once, and a row without one keeps its id", async () => {
  using f = new Fixture();
  const twice = prompt("once");
  const session = f.write([twice, queued("no uuid"), twice]);
  const read = async () =>
    (await f.history.messages({ sessionId: session.id })).value.messages.map((m) => m.messageUuid);
  const before = await read();
  session.append(twice);
  fs.rmSync(f.dataDir, { recursive: true });
  assert.equal(before.length, 2);
  assert.deepEqual(await read(), before);
});

Deno.test("subagents are found through their parent and stay out of its pages, in all three layouts", async () => {
  using f = new Fixture();
  const { id } = f.write([prompt("look around"), reply("inline crumpet", { isSidechain: true })]);
  f.writeSubagent(id, [prompt("brief"), reply("nested scone"), reply("over")]);
  f.writeSubagent(id, [reply("flat muffin")], { name: "agent-0a1b.jsonl" });
  assert.deepEqual(await f.contents(id), ["look around"]);
  for (const word of ["crumpet", "scone", "muffin"]) assert.deepEqual(await f.found(word), [id]);
  const [{ messageUuid }] = await f.hits("scone");
  const { value } = await f.history.messages({ sessionId: id, messageUuid });
  assert.deepEqual([value.total, value.messages.map((m) => m.content)], [1, ["brief", "nested scone", "over"]]);
});

Deno.test("the user's title wins, and an old summary counts only in the session of its leaf", async () => {
  const leaf = prompt("hello");
  const summary = (text, leafUuid) => ({ type: "summary", summary: text, leafUuid });
  assert.equal(
    (await summaryOf(leaf, { type: "custom-title", customTitle: "Mine" }, title("Generated"))).aiTitle,
    "Mine",
  );
  assert.equal((await summaryOf(summary("Ours", leaf.uuid), summary("Theirs", "elsewhere"), leaf)).aiTitle, "Ours");
});

Deno.test("a session ends cleanly only on a finished reply", async () => {
  const ends = async (...rows) => (await summaryOf(prompt("go"), ...rows)).endedCleanly;
  assert.equal(await ends(reply("Done.")), true);
  assert.equal(await ends(reply("Done."), ran("ls")[0]), false);
  assert.equal(await ends(ran("ls")[0], reply("Listing.")), false);
  assert.equal(await ends(ran("ls")[0], prompt("never mind"), reply("Done.")), true);
  assert.equal(await ends(reply("Half"), prompt("[Request interrupted by user]")), false);
  assert.equal(await ends(reply("API Error: 529", { isApiErrorMessage: true })), false);
});

Deno.test("a failure behind a pipe is an error; a declined call and a quoted error are not", async () => {
  const errors = async (rows) => (await summaryOf(rows)).errorCount;
  assert.equal(await errors(ran("go test | tail", "--- FAIL: TestRise (0.1s)")), 1);
  assert.equal(await errors(ran("cat old.log", "--- FAIL: TestRise (0.1s)")), 0);
  assert.equal(
    await errors(tool("Bash", { command: "rm x" }, "The user doesn't want to proceed.", { failed: true })),
    0,
  );
  assert.equal((await summaryOf(prompt("go"), failed("make", "no rule"), reply("Done."))).solvedHint, "unknown");
  assert.equal((await summaryOf(prompt("go"), reply("Done."))).solvedHint, "likely");
});

Deno.test("a transcript reads the same however an editor saves it again", async () => {
  const savers = [
    (text) => "\ufeff" + text.replaceAll("\n", "\r\n"),
    (text) => text.replaceAll("\n", "\r"),
    (text) => "\n" + text.replaceAll("\n", "\n\n  \n"),
    (text) => text.trimEnd(),
  ];
  using f = new Fixture();
  for (const resave of savers) {
    assert.deepEqual(await f.contents(f.write([prompt("crème 烤箱"), reply("a\u2028b 😀")], { resave }).id), [
      "crème 烤箱",
      "a\u2028b 😀",
    ]);
  }
});

Deno.test("a file in another encoding or format is named, and its stored text is kept", async () => {
  const utf16 = (text) => Buffer.from("\ufeff" + text, "utf16le");
  const indented = (text) => JSON.stringify([JSON.parse(text)], null, 2) + "\n";
  for (const resave of [utf16, indented]) {
    using f = new Fixture();
    const { id, file } = f.write([prompt("hello")]);
    await f.history.refresh();
    fs.writeFileSync(file, resave(fs.readFileSync(file, "utf8")));
    assert.ok((await f.notes("hello")).includes(`${file} (it has no readable row)`));
    assert.deepEqual(await f.contents(id), ["hello"]);
  }
});

Deno.test("bad and oversized lines cost only themselves, and are counted", async () => {
  using f = new Fixture();
  const session = f.write([prompt("before")]);
  fs.appendFileSync(session.file, `not json\n${"x".repeat(33 * 1024 * 1024)}`);
  await f.history.refresh();
  fs.appendFileSync(session.file, "still the long line\n");
  session.append(reply("after"));
  assert.deepEqual(await f.contents(session.id), ["before", "after"]);
  assert.match(
    (await f.history.session(session.id)).notes.join(),
    /Skipped 1 line over 32 MB.*1 line could not be parsed/,
  );
});

Deno.test("a file that grew is read from where it was left", async () => {
  using f = new Fixture();
  const padding = () => reply("flour ".repeat(1000));
  const session = f.write([padding(), prompt("middle one"), padding()]);
  await f.history.refresh();
  // A change outside the fingerprinted ends shows whether the old bytes are read again.
  fs.writeFileSync(session.file, fs.readFileSync(session.file, "utf8").replace("middle one", "middle two"));
  session.append(reply("the end"));
  const contents = await f.contents(session.id);
  assert.deepEqual([contents[1], contents[3]], ["middle one", "the end"]);
});

Deno.test("a rewrite of the same length is noticed, and its old words leave the disk", async () => {
  using f = new Fixture();
  const session = f.write([prompt("pretzel")]);
  for (let at = 0; at < 9; at++) f.write([prompt(`other ${at}`)]);
  await f.history.refresh();
  fs.writeFileSync(session.file, fs.readFileSync(session.file, "utf8").replace("pretzel", "strudel"));
  assert.deepEqual(await f.found("strudel"), [session.id]);
  assert.ok(!f.storedText().includes("retzel"));
});

Deno.test("pages cross the parts of a long session", async () => {
  using f = new Fixture();
  const rows = Array.from({ length: 300 }, (_, at) => reply(`n${at} ${"dough ".repeat(200)}`));
  const { id } = f.write(rows);
  const ids = async (request) =>
    (await f.history.messages({ sessionId: id, ...request })).value.messages.map((m) => m.messageUuid);
  const uuids = rows.map((row) => row.uuid);
  assert.deepEqual(await ids({ offset: 130 }), uuids.slice(130, 180));
  assert.deepEqual(await ids({ offset: -3 }), uuids.slice(-3));
  assert.deepEqual(
    await ids({ messageUuid: uuids[150].slice(0, 13), contextBefore: 20, contextAfter: 20 }),
    uuids.slice(130, 171),
  );
  await assert.rejects(ids({ messageUuid: "" }), /Cannot tell which message/);
});

Deno.test("links, pipes and the memory folder are not history", { ignore: Deno.build.os === "windows" }, async () => {
  using f = new Fixture();
  using outside = new Fixture();
  const secret = outside.write([prompt("elsewhere")]);
  const { id, file } = f.write([prompt("here")]);
  const folder = path.dirname(file);
  f.write([prompt("elsewhere")], { name: "memory/notes.jsonl" });
  fs.symlinkSync(secret.file, path.join(folder, "link.jsonl"));
  fs.symlinkSync(outside.projects, path.join(folder, "linked"));
  assert.ok(new Deno.Command("mkfifo", { args: [path.join(folder, "pipe.jsonl")] }).outputSync().success);
  assert.deepEqual([await f.found("here"), await f.found("elsewhere")], [[id], []]);
});

Deno.test("typed text is kept on either side of what the client put in", async () => {
  assert.deepEqual(
    await contentsOf(
      prompt("<task-notification><summary>done</summary></task-notification>\nafter"),
      prompt('before <system-reminder id="1">injected</system-reminder>'),
      prompt("<task-notification><result>a report</result></task-notification>\nFull transcript available at: /t"),
    ),
    ["after", "before", "a report"],
  );
});

Deno.test("numbered rows from a known tool are output, not a file's text", async () => {
  assert.equal((await contentsOf(tool("mcp__db__query", {}, "1\trye\n2\toat"))).at(-1), "1\trye\n2\toat");
});

Deno.test("a long name over a long list is not multiplied", async () => {
  const [call] = await contentsOf(tool("Odd", { ["k ".repeat(5_000)]: Array(100_000).fill(1) }, "ok"));
  assert.ok(call.startsWith("Odd k k") && call.endsWith("item: 1"));
});

Deno.test("an edit in the middle of a grown file is seen when an editor saved it, or on a rebuild", async () => {
  using f = new Fixture();
  const session = f.write([reply("flour ".repeat(1000)), prompt("one"), reply("flour ".repeat(1000))]);
  const changed = (from, to) => fs.readFileSync(session.file, "utf8").replace(`"${from}"`, `"${to}"`) + "\n";
  await f.history.refresh();
  fs.writeFileSync(`${session.file}~`, changed("one", "two"));
  fs.renameSync(`${session.file}~`, session.file);
  assert.equal((await f.contents(session.id))[1], "two");
  fs.writeFileSync(session.file, changed("two", "six"));
  await f.history.refresh({ rebuild: true });
  assert.equal((await f.contents(session.id))[1], "six");
});

Deno.test("an appended row is known for a repeat even if its twin lies in a sealed part", async () => {
  using f = new Fixture();
  const twice = prompt("once");
  const session = f.write([twice, ...["rye ", "oat ", "nut "].map((word) => reply(word.repeat(15_000)))]);
  await f.history.refresh();
  session.append(twice, reply("new"));
  assert.deepEqual((await f.contents(session.id)).map((text) => text.slice(0, 4)), [
    "once",
    "rye ",
    "oat ",
    "nut ",
    "new",
  ]);
});
