import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";
import { fill } from "../support/fake_secrets.ts";
import { atEveryStep, withStub } from "../support/faults.ts";
import { filesIn, Fixture } from "../support/fixture.ts";
import { edited, failed, fakeToken, prompt, ran, reply, title } from "../support/rows.ts";

const OLD = { daysAgo: 31 };

/** Indexes a session, deletes its transcript, and lets the product notice. */
async function swept(f, rows = [prompt("bagel trouble"), reply("Boil it first.")], id = undefined) {
  const session = f.write(rows, { ...OLD, id });
  await f.history.refresh();
  fs.rmSync(session.file);
  await f.history.refresh();
  return session;
}

function rewrite(file, change) {
  fs.writeFileSync(file, zlib.gzipSync(change(zlib.gunzipSync(fs.readFileSync(file)).toString())));
}

Deno.test("a history swept in part answers as it did before", async () => {
  using f = new Fixture();
  const sessions = Array.from({ length: 8 }, (_, at) => {
    const options = { daysAgo: 5 + at * 10 };
    const rows = [
      prompt(`oven ${at} is cold`),
      failed("heat", `E${at}: no gas`),
      edited("/a/gas.ts", "off", "on"),
      reply("Lit."),
      title(`Oven ${at}`),
    ];
    const main = f.write(rows, options);
    return { ...main, agent: f.writeSubagent(main.id, [reply(`valve ${at} was shut`)], options) };
  });
  const answers = async () => {
    const requests = [{ query: "oven cold" }, { query: "valve 6" }, { query: "E5: no gas" }, { file: "gas.ts" }, {}];
    const all = [
      await Promise.all(requests.map((request) => f.hits(request.query, { ...request, limit: 20 }))),
      await Promise.all(sessions.map(async ({ id }) => [(await f.history.session(id)).value, await f.contents(id)])),
    ];
    return JSON.stringify(all, (key, value) => key === "archived" || key === "resumeCommand" ? undefined : value);
  };
  const before = await answers();
  for (const { file, agent } of sessions.slice(3)) [file, agent.file].forEach((gone) => fs.rmSync(gone));
  assert.equal(await answers(), before);
  assert.equal((await f.history.status()).value.archivedSessions, 5);
  await f.history.refresh({ rebuild: true });
  assert.equal(await answers(), before);
});

Deno.test("an old transcript that only moved is not archived", async () => {
  using f = new Fixture();
  const { file } = f.write([prompt("bagel")], OLD);
  await f.history.refresh();
  fs.renameSync(path.dirname(file), path.join(f.projects, "elsewhere"));
  assert.deepEqual([(await f.hits("bagel")).length, filesIn(f.layout.archive)], [1, []]);
});

Deno.test("archiving can be turned off, which is remembered and takes nothing away", async () => {
  using f = new Fixture();
  const kept = await swept(f);
  await f.open({ CLAUDE_REMIND_ARCHIVE: "off" }).refresh();
  await swept(f, [prompt("pretzel")]);
  assert.deepEqual([await f.found("bagel"), await f.found("pretzel")], [[kept.id], []]);
  await f.open({ CLAUDE_REMIND_ARCHIVE: "on" }).refresh();
  const again = await swept(f, [prompt("scone")]);
  assert.deepEqual(await f.found("scone"), [again.id]);
});

for (const isNoticed of [true, false]) {
  Deno.test(`a new file under a swept id is merged by message id (sweep noticed: ${isNoticed})`, async () => {
    using f = new Fixture();
    const rows = [prompt("one"), reply("two")];
    const { id, file } = f.write(rows, OLD);
    await f.history.refresh();
    fs.rmSync(file);
    if (isNoticed) await f.history.refresh();
    f.write([rows[1], prompt("three")], { id });
    assert.deepEqual(await f.contents(id), ["one", "two", "three"]);
    const { value } = await f.history.session(id);
    assert.deepEqual([value.messageCount, value.archived, (await f.hits("two")).length], [3, false, 1]);
    fs.rmSync(file);
    assert.deepEqual(await f.contents(id), ["one", "two", "three"]);
  });
}

Deno.test("a swept transcript that is replaced by an earlier state of itself loses nothing", async () => {
  using f = new Fixture();
  const rows = [prompt("one"), reply("two")];
  const { id } = f.write(rows, OLD);
  await f.history.refresh();
  f.write([rows[0], prompt("three")], { id });
  assert.deepEqual(await f.contents(id), ["one", "two", "three"]);
});

Deno.test("a restored copy is a chain of text rows, is never overwritten, and its additions are indexed", async () => {
  using f = new Fixture();
  const { id } = await swept(f, [prompt(`bagel ${fakeToken()}`), ran("boil", "done"), reply("Boiled.")]);
  const { value, notes } = await f.history.resume(id);
  const [file] = filesIn(f.layout.restored);
  assert.ok(value.command.includes(file) && notes.join().includes("shortened copy"));
  const rows = fs.readFileSync(file, "utf8").trim().split("\n").map((line) => JSON.parse(line));
  assert.deepEqual(rows.map((row) => row.parentUuid), [null, ...rows.slice(0, -1).map((row) => row.uuid)]);
  assert.match(
    rows.map((row) => row.message.content[0].text).join("|"),
    /^bagel \[REDACTED:[\w-]+\]\|\[Command\]\nboil\|.*\ndone\|Boiled.$/,
  );
  fs.appendFileSync(file, JSON.stringify({ ...prompt("now pretzels"), timestamp: new Date() }) + "\n");
  await f.history.resume(id);
  assert.deepEqual((await f.contents(id)).slice(3), ["Boiled.", "now pretzels"]);
  assert.equal((await f.hits("pretzel"))[0].archived, true);
  fs.rmSync(file);
  assert.deepEqual(await f.found("pretzel"), [id]);
});

for (const mode of ["full disk", "kill"]) {
  Deno.test(`a ${mode} at any step of a sweep loses nothing, and shows nothing that was deleted`, async () => {
    const steps = await atEveryStep(mode, async (f) => {
      const old = f.write([prompt("bagel")], OLD);
      const young = f.write([prompt("pretzel")]);
      const agents = [
        f.writeSubagent(old.id, [reply("scone")], OLD),
        f.writeSubagent(young.id, [reply("muffin")], OLD),
      ];
      await f.history.refresh();
      for (const { file } of [old, young, ...agents]) fs.rmSync(file);
      return async () => {
        assert.deepEqual([await f.found("bagel"), await f.found("scone"), await f.found("pretzel muffin")], [[old.id], [
          old.id,
        ], []]);
        assert.doesNotMatch(f.storedText(f.layout.segments), /retzel|uffin/);
        await f.history.missing({ recover: true });
        assert.deepEqual([await f.found("pretzel"), await f.found("muffin")], [[young.id], [young.id]]);
      };
    });
    assert.ok(steps > 10, `only ${steps} steps`);
  });
}

Deno.test("the archive survives a damaged index, another index format and another profile", async () => {
  using f = new Fixture();
  using other = new Fixture();
  const { id } = await swept(f);
  other.write([prompt("pretzel")]);
  const changes = [(text) => text.slice(0, 99), (text) => text.replace('"version":1', '"version":99')];
  for (const change of changes) {
    fs.writeFileSync(f.layout.manifest, change(fs.readFileSync(f.layout.manifest, "utf8")));
    assert.deepEqual((await f.open({ CLAUDE_CONFIG_DIR: other.configDir }).search({ query: "bagel" })).value, []);
    assert.deepEqual([await f.found("bagel"), await f.found("pretzel")], [[id], []]);
  }
});

Deno.test("an archive folder copied to another data folder is found there", async () => {
  using f = new Fixture();
  using other = new Fixture();
  const { id } = await swept(f);
  fs.cpSync(f.layout.archive, other.layout.archive, { recursive: true });
  assert.deepEqual(await other.contents(id), ["bagel trouble", "Boil it first."]);
});

Deno.test("a damaged archive file is kept, read as far as it goes, and reported", async () => {
  using f = new Fixture();
  const { id } = await swept(f, Array.from({ length: 200 }, (_, at) => reply(`note ${at} ${crypto.randomUUID()}`)));
  const [file] = filesIn(f.layout.archive);
  const damaged = fs.readFileSync(file).subarray(0, fs.statSync(file).size >> 1);
  fs.writeFileSync(file, damaged);
  const contents = await f.contents(id);
  assert.ok(contents.length > 50 && contents.length < 200 && contents[0].startsWith("note 0"));
  assert.match(await f.notes("note"), /Archived text is damaged/);
  assert.deepEqual(fs.readFileSync(file), damaged);
  fs.writeFileSync(file, "nothing is left");
  assert.match(await f.notes("note"), /Archived text is damaged/);
  assert.equal(fs.readFileSync(file, "utf8"), "nothing is left");
});

Deno.test("a file from a newer version is left untouched, and a note says so", async () => {
  using f = new Fixture();
  await swept(f);
  const [file] = filesIn(f.layout.archive);
  rewrite(file, (text) => text.replace(/"version":\d+/, '"version":99'));
  const bytes = fs.readFileSync(file);
  assert.match(await f.notes("bagel"), /A newer version of claude-remind wrote/);
  await f.history.refresh({ rebuild: true });
  assert.deepEqual(fs.readFileSync(file), bytes);
});

Deno.test("what was stored under older rules is redacted again", async () => {
  using f = new Fixture();
  const { id } = await swept(f, [prompt("key SLIPPED"), title("about SLIPPED")]);
  f.write([prompt("live SLIPPED")]);
  await f.history.refresh();
  for (const file of filesIn(f.layout.profile).filter((name) => name.endsWith(".gz"))) {
    rewrite(file, (text) => text.replaceAll("SLIPPED", fakeToken()).replace(/"rules":\d+/, '"rules":0'));
  }
  fs.rmSync(f.layout.manifest);
  assert.match((await f.contents(id))[0], /^key \[REDACTED/);
  assert.ok(!f.storedText().includes(fakeToken().slice(4).toLowerCase()));
});

Deno.test("an output is redacted with its command, when it is read and when it is redacted again", async () => {
  using f = new Fixture();
  const [key, digest] = [1, 2].map((seed) => fill("‹hex 32›", seed));
  const rowsWith = (output) => [
    ran("cat master.key", output),
    ran("cat REVISION", digest),
    prompt("<bash-input>cat master.key</bash-input>"),
    prompt(`<bash-stdout>${output}</bash-stdout>`),
  ];
  const old = await swept(f, rowsWith("SLIPPED"));
  for (const file of filesIn(f.layout.archive)) {
    rewrite(file, (text) => text.replaceAll("SLIPPED", key).replace(/"rules":\d+/, '"rules":0'));
  }
  fs.rmSync(f.layout.manifest);
  for (const { id } of [old, f.write(rowsWith(key))]) {
    const outputs = (await f.contents(id)).filter((_, at) => at % 2 === 1);
    assert.deepEqual(outputs, ["[REDACTED:secret]", digest, "[REDACTED:secret]"]);
  }
  assert.ok(!f.storedText().includes(key));
});

Deno.test("forgetting a project erases its sessions, archive and copies, and holds after a rebuild", async () => {
  using f = new Fixture();
  const old = await swept(f);
  await f.history.resume(old.id);
  const live = f.write([prompt("pretzel")], { cwd: "/work/bakery/api" });
  f.writeSubagent(live.id, [reply("muffin")], { cwd: "/tmp/worktree" });
  const other = f.write([prompt("scone")], { cwd: "/work/bakery2" });
  const { value: plan } = await f.history.planForgetting({ project: "/work/bakery" });
  assert.deepEqual(plan.sessions.map(({ sessionId }) => sessionId), [live.id, old.id]);
  await f.history.forget(plan);
  for (const rebuild of [false, true]) {
    live.append(reply("pretzel again"));
    await f.history.refresh({ rebuild });
    assert.deepEqual(await f.found("bagel pretzel muffin scone"), [other.id]);
    assert.doesNotMatch(f.storedText(), /agel|retzel|uffin/);
  }
  await f.history.undoForgetting({ project: "/work/bakery/" });
  assert.deepEqual([await f.found("pretzel"), await f.found("muffin")], [[live.id], [live.id]]);
});

Deno.test("a damaged forget list stops indexing and is not replaced", async () => {
  using f = new Fixture();
  const { id } = f.write([prompt("bagel")]);
  await f.history.forget((await f.history.planForgetting({ session: id })).value);
  fs.writeFileSync(f.layout.forgetList, "{");
  await assert.rejects(f.found("bagel"), /forgotten.json, is damaged/);
  assert.equal(fs.readFileSync(f.layout.forgetList, "utf8"), "{");
});

Deno.test("a running server keeps its own choice about archiving, and does not undo a later one", async () => {
  using f = new Fixture();
  const running = f.open({ CLAUDE_REMIND_ARCHIVE: "on" });
  await running.refresh();
  await f.open({ CLAUDE_REMIND_ARCHIVE: "off" }).refresh();
  assert.deepEqual([(await running.status()).value.archive, (await f.history.status()).value.archive], [true, false]);
});

Deno.test("an untouched restored copy follows the archive, and a file without messages does not hide it", async () => {
  using f = new Fixture();
  const session = await swept(f);
  await f.history.resume(session.id);
  await swept(f, [prompt("later on")], session.id);
  fs.writeFileSync(session.file, session.lines([title("Only a title")]));
  const [copy] = filesIn(f.layout.restored);
  assert.ok((await f.history.resume(session.id)).value.command.includes(copy));
  assert.match(fs.readFileSync(copy, "utf8"), /bagel trouble[^]*later on/);
});

Deno.test("a restored copy of a long session keeps its start and its end, and says what is left out", async () => {
  using f = new Fixture();
  const { id } = await swept(f, Array.from({ length: 2_500 }, (_, at) => prompt(`n${at}`)));
  await f.history.resume(id);
  assert.match(
    fs.readFileSync(filesIn(f.layout.restored)[0], "utf8"),
    /^.*"n0.*500 messages are left out.*\n.*"n501"[^]*"n2499"/,
  );
});

Deno.test("an archive file that is missing is reported", async () => {
  using f = new Fixture();
  const { id } = await swept(f);
  fs.rmSync(filesIn(f.layout.archive)[0]);
  assert.match(await f.notes("bagel"), /Archived text is damaged/);
  await assert.rejects(f.history.resume(id), /cannot be resumed/);
});

Deno.test("a forgotten project's subagent stays out when its parent and the index are gone", async () => {
  using f = new Fixture();
  const parent = f.write([prompt("bagel")]);
  f.writeSubagent(parent.id, [reply("muffin")], { cwd: "/tmp/worktree" });
  await f.history.forget((await f.history.planForgetting({ project: "/work/bakery" })).value);
  [parent.file, f.layout.manifest].forEach((file) => fs.rmSync(file));
  assert.deepEqual(await f.found("muffin"), []);
});

Deno.test("a damaged record under older rules is redacted on its way out, title and paths too", async () => {
  using f = new Fixture();
  const filler = Array.from({ length: 200 }, () => reply(crypto.randomUUID()));
  const { id } = await swept(f, [prompt("key SLIPPED"), edited("/a/SLIPPED", "", "x"), title("on SLIPPED"), ...filler]);
  const [file] = filesIn(f.layout.archive);
  rewrite(
    file,
    (text) =>
      text.replaceAll("SLIPPED", fakeToken()).replace(/"spans":\[.*?\]\],?/g, '"side":false,').replaceAll(",}", "}"),
  );
  fs.truncateSync(file, fs.statSync(file).size >> 1);
  await f.history.refresh({ rebuild: true });
  const { value } = await f.history.session(id);
  for (const text of [value.aiTitle, value.files[0], (await f.contents(id))[0]]) assert.match(text, /REDACTED/);
  assert.ok(!JSON.stringify([value, await f.contents(id)]).includes(fakeToken()));
});

Deno.test("a stored message of an unknown kind is damage, and the rest is read", async () => {
  using f = new Fixture();
  const { id } = await swept(f);
  rewrite(filesIn(f.layout.archive)[0], (text) => text.replace('"kind":"reply"', '"kind":"song"'));
  fs.rmSync(f.layout.manifest);
  assert.deepEqual([await f.found("bagel boil"), await f.contents(id)], [[id], ["bagel trouble"]]);
  assert.match(await f.notes("bagel"), /damaged/);
});

Deno.test("what cannot be made again is flushed to the device", async () => {
  using f = new Fixture();
  const { id, file } = f.write([prompt("bagel")], OLD);
  await f.history.refresh();
  const flushesOf = async (work) => {
    let count = 0;
    await withStub(fs, "fsyncSync", (real, fd) => (count++, real(fd)), work);
    return count;
  };
  fs.rmSync(file);
  assert.equal(await flushesOf(() => f.history.refresh()), Deno.build.os === "windows" ? 1 : 2);
  assert.equal(await flushesOf(() => f.history.resume(id)), 1);
  const { value: plan } = await f.history.planForgetting({ session: id });
  assert.equal(await flushesOf(() => f.history.forget(plan)), 1);
});

Deno.test("a session that was archived and then went on is archived again, however young", async () => {
  using f = new Fixture();
  const { id } = await swept(f);
  const { file } = f.write([prompt("now the pretzels")], { id });
  await f.history.refresh();
  fs.rmSync(file);
  assert.deepEqual([await f.found("pretzels"), await f.missing()], [[id], []]);
});
