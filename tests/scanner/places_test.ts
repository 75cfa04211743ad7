import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { identifyTranscript } from "../../src/scanner/claude/adapter.ts";
import { Fixture } from "../support/fixture.ts";
import { fakeToken, prompt, reply } from "../support/rows.ts";

const POSIX = { ignore: Deno.build.os === "windows" };
const COPY_ENDINGS = [
  ".orphaned-1767225600000-ab12",
  ".sync-conflict-20260101-120000-ABCDEFG",
  " (dev's conflicted copy 2026-01-01)",
  " (1)",
  " 2",
  "-LAPTOP-7",
];

const movedTo = (relocatedCwd) => ({ type: "relocated", relocatedCwd });
const inWorktreeOf = (originalCwd) => ({ type: "worktree-state", worktreeSession: { originalCwd } });
const resumptionOf = async (f, { id }) => (await f.history.resume(id)).value;
const recordsOf = (f) =>
  fs.readdirSync(path.join(f.dataDir, "profiles"), { recursive: true })
    .filter((name) => name.endsWith("head.jsonl.gz")).map((name) => path.basename(path.dirname(name)));

Deno.test("a copy beside a transcript belongs to its session, and neither loses nor doubles anything", async () => {
  for (const ending of COPY_ENDINGS) {
    using f = new Fixture();
    const [shared, nested] = [prompt("crumpet"), [reply("muffin")]];
    const { id } = f.write([shared, reply("here")]);
    f.write([shared, reply("scone")], { id, name: `${id}${ending}.jsonl`, daysAgo: 0.5 });
    for (
      const name of [`${id}/subagents/agent-1`, `${id}/subagents/agent-1${ending}`, `${id}${ending}/subagents/agent-1`]
    ) {
      f.writeSubagent(id, nested, { name: `${name}.jsonl` });
    }
    assert.deepEqual(await f.contents(id), ["crumpet", "here", "scone"], ending);
    for (const word of ["crumpet", "scone", "muffin"]) {
      assert.deepEqual((await f.hits(word)).map(({ sessionId }) => sessionId), [id], `${word} in ${ending}`);
    }
    assert.equal((await resumptionOf(f, { id })).command, `claude --resume ${id}`);
  }
});

Deno.test("the temporary files of sync tools are no transcripts", () => {
  const names = [
    ".syncthing.a.jsonl.tmp",
    "~syncthing~a.jsonl.tmp",
    "~syncthing~a.jsonl",
    ".a.jsonl.Xy12Zq",
    "._a.jsonl",
  ];
  assert.deepEqual(names.filter((name) => identifyTranscript(["projects", "-work", name])), []);
});

Deno.test("a session whose only file was set aside is resumed by its path", async () => {
  using f = new Fixture();
  const id = crypto.randomUUID();
  const { file } = f.write([prompt("crumpet")], { id, name: `${id}.orphaned-1-a.jsonl` });
  assert.ok((await resumptionOf(f, { id })).command.includes(file));
});

Deno.test("a set-aside transcript keeps the record's name and the forgetting that it had as a session of its own", async () => {
  using f = new Fixture();
  const { id } = f.write([prompt("crumpet")]);
  f.write([prompt("scone")], { id, name: `${id}.orphaned-1-a.jsonl` });
  await f.history.refresh();
  assert.deepEqual(recordsOf(f).map((name) => name.split(".")[0]).sort(), [id, `${id}_orphaned-1-a`]);

  f.write([prompt("muffin")], { id, name: `${id}.orphaned-2-b.jsonl` });
  const profile = path.dirname(f.layout.segments);
  fs.writeFileSync(
    path.join(profile, "forgotten.json"),
    JSON.stringify({ sessions: [`${id}.orphaned-2-b`], projects: [] }),
  );
  assert.deepEqual([await f.found("muffin"), await f.found("scone")], [[], [id]]);
});

Deno.test("a moved session has its new folder, and a filter matches either", async () => {
  using f = new Fixture();
  const { id } = f.write([prompt("crumpet"), movedTo("/work/mill"), reply("Moved.")]);
  assert.equal((await resumptionOf(f, { id })).cwd, "/work/mill");
  for (const project of ["mill", "bakery"]) assert.deepEqual(await f.found("crumpet", { project }), [id]);
});

Deno.test("the resume command enters a worktree, and its repository once it is gone", POSIX, async () => {
  using f = new Fixture();
  const repository = path.join(f.home, "dev's bakery");
  const [known, told] = [path.join(repository, ".claude/worktrees/rye"), path.join(f.home, "oat")];
  const sessions = {
    [known]: f.write([prompt("go")], { cwd: known }),
    [told]: f.write([prompt("go"), inWorktreeOf(repository), movedTo(told), movedTo(told)], { cwd: repository }),
  };
  for (const [worktree, session] of Object.entries(sessions)) {
    const { shellCommand, command } = await resumptionOf(f, session);
    const endsIn = () =>
      spawnSync("sh", ["-c", shellCommand.replace(command, "pwd")], { encoding: "utf8" }).output.join("");
    fs.mkdirSync(worktree, { recursive: true });
    assert.equal(endsIn(), `${worktree}\n`);
    fs.rmdirSync(worktree);
    assert.equal(endsIn(), `${repository}\n`);
  }
  const left = f.write([prompt("go"), inWorktreeOf("/work/bakery"), movedTo("/work/oat"), movedTo("/work/mill")]);
  assert.match((await resumptionOf(f, left)).shellCommand, /^cd \/work\/mill && claude/);
});

Deno.test("the resume command does not change to a folder whose name was redacted, and says so", async () => {
  using f = new Fixture();
  const { value, notes } = await f.history.resume(f.write([prompt("go")], { cwd: `/work/${fakeToken()}` }).id);
  assert.equal(value.shellCommand, value.command);
  assert.match(notes.join(), /does not change to it/);
});

Deno.test("a linked project folder is read once, whatever other links lead to it or in circles", POSIX, async () => {
  using f = new Fixture();
  const [moved, plain] = [f.write([prompt("crumpet")]), f.write([prompt("scone")], { cwd: "/work/mill" })];
  const [folder, elsewhere] = [path.dirname(moved.file), path.join(f.home, "synced/bakery")];
  await f.history.refresh();
  fs.mkdirSync(path.dirname(elsewhere));
  fs.renameSync(folder, elsewhere);
  fs.symlinkSync(elsewhere, folder);
  const others = { twin: elsewhere, alias: path.dirname(plain.file), self: "self", up: f.projects, home: f.home };
  for (const [name, target] of Object.entries(others)) fs.symlinkSync(target, path.join(f.projects, name));
  fs.symlinkSync(elsewhere, path.join(elsewhere, "again"));
  moved.append(reply("muffin"));
  assert.deepEqual([await f.found("muffin"), await f.found("scone")], [[moved.id], [plain.id]]);
  assert.equal(recordsOf(f).length, 2);
  const status = JSON.stringify(await f.history.status());
  assert.ok(["twin", "self", "again"].every((name) => status.includes(name)), status);
});

Deno.test("a superseded transcript is part of its session", async () => {
  using fixture = new Fixture();
  const { id } = fixture.write([prompt("bake")]);
  fixture.write([prompt("walrus")], { id, name: `${id}.jsonl.superseded-1798268696443` });
  assert.deepEqual((await fixture.hits("walrus")).map((hit) => [hit.sessionId, hit.resumeCommand.endsWith(id)]), [[
    id,
    true,
  ]]);
});
