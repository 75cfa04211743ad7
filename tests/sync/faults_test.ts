import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { disk } from "../../src/base/disk.ts";
import { contentHash } from "../../src/base/hash.ts";
import { History } from "../../src/history.ts";
import { isSameState } from "../../src/scanner/jsonl/open_file.ts";
import { Lease, renew } from "../../src/store/lease.ts";
import { atEveryStep, withStub } from "../support/faults.ts";
import { filesIn, Fixture } from "../support/fixture.ts";
import { prompt, reply } from "../support/rows.ts";

const refusal = (code) => Object.assign(new Error(`${code}: refused`), { code });

for (const mode of ["full disk", "kill"]) {
  Deno.test(`a ${mode} at any step of a commit or a merge leaves the last commit whole`, async () => {
    const steps = await atEveryStep(mode, async (f) => {
      const kept = f.write([prompt("bagel")]);
      const gone = f.write([prompt("pretzel")]);
      await f.history.refresh();
      f.write([prompt("second segment")]);
      await f.history.refresh();
      kept.append(reply("rye ".repeat(15_000)), reply("oat ".repeat(15_000)), reply("muffin"));
      fs.rmSync(gone.file);
      const added = f.write([prompt("scone")]);
      return async () => {
        const committed = f.withCorpus((corpus) => corpus.segments.postings("bagel").length);
        assert.equal(committed, 1);
        const found = [
          await f.found("bagel"),
          await f.found("muffin"),
          await f.found("scone"),
          await f.found("pretzel"),
        ];
        assert.deepEqual(found, [[kept.id], [kept.id], [added.id], []]);
        assert.ok(!f.storedText(f.layout.segments).includes("retzel"));
        assert.deepEqual([filesIn(f.layout.tmp), filesIn(f.layout.store).length], [[], 4]);
        assert.equal(filesIn(f.layout.segments).length, f.withCorpus((corpus) => corpus.segments.members.length));
      };
    });
    assert.ok(steps > 14, `only ${steps} steps`);
  });
}

Deno.test("on a full disk, a call answers from the last commit and says so", async () => {
  using f = new Fixture();
  const { id } = f.write([prompt("bagel")]);
  await f.history.refresh();
  f.write([prompt("bagel again")]);
  await withStub(disk, "create", () => {
    throw refusal("ENOSPC");
  }, async () => {
    assert.deepEqual(await f.found("bagel"), [id]);
    assert.match(await f.notes("bagel"), /out of date.*Free some space.*CLAUDE_REMIND_DIR/);
  });
  assert.equal((await f.found("bagel")).length, 2);
});

Deno.test("any stored file that is damaged or missing is made again within the call", async () => {
  const harms = [
    (file) => fs.rmSync(file),
    (file) => fs.truncateSync(file, fs.statSync(file).size >> 1),
    (file) => fs.writeFileSync(file, fs.readFileSync(file).map((byte, at) => at === 90 ? ~byte : byte)),
  ];
  using f = new Fixture();
  const { id } = f.write([prompt("bagel"), reply("rye ".repeat(15_000)), reply("oat ".repeat(15_000)), reply("end")]);
  const expected = await f.hits("bagel");
  for (const harm of harms) {
    for (let at = 0; at < filesIn(f.dataDir).length; at++) {
      harm(filesIn(f.dataDir).sort()[at]);
      const history = f.open();
      assert.deepEqual((await history.search({ query: "bagel" })).value, expected);
      assert.equal((await history.messages({ sessionId: id })).value.messages.length, 4);
      await history.refresh({ rebuild: true });
    }
  }
});

Deno.test("a damaged segment that only a merge reads is made again too", async () => {
  using f = new Fixture();
  f.write([prompt("bagel")]);
  await f.history.refresh();
  fs.truncateSync(filesIn(f.layout.segments)[0], 100);
  for (const word of ["scone", "muffin"]) {
    f.write([prompt(word)]);
    await f.history.refresh();
  }
  assert.equal((await f.found("bagel")).length, 1);
});

Deno.test("an index.json of another shape is replaced", async () => {
  using f = new Fixture();
  const { id } = f.write([prompt("bagel")]);
  fs.mkdirSync(f.dataDir);
  fs.writeFileSync(f.layout.manifest, JSON.stringify({ version: 3, index: { documentCount: 9 } }));
  assert.deepEqual(await f.found("bagel"), [id]);
});

Deno.test("an index of an older version is rebuilt, and one of a newer version is left to it", async () => {
  using f = new Fixture();
  const { id } = f.write([prompt("bagel")]);
  await f.history.refresh();
  const claimVersion = (madeWith) => {
    const body = JSON.stringify({ [f.settings().profile]: { madeWith, entries: { "store/x": 1 } } });
    const opening = `{"format":"claude-remind-index","version":1,"checksum":"${contentHash([body])}"`;
    fs.writeFileSync(f.layout.manifest, `${opening},"profiles":${body}}\n`);
  };
  claimVersion("0/1");
  assert.deepEqual(await f.found("bagel"), [id]);
  claimVersion("999/1");
  await assert.rejects(f.found("bagel"), /A newer version.*Restart or upgrade/);
});

Deno.test("what cannot be read is named, kept, and read once it can be", async () => {
  using f = new Fixture();
  const session = f.write([prompt("bagel")]);
  await f.history.refresh();
  session.append(reply("muffin"));
  for (
    const [call, target] of [["openSync", session.file], ["readdirSync", path.dirname(session.file)], [
      "readdirSync",
      f.projects,
    ]]
  ) {
    const refuse = (real, file, ...rest) => {
      if (file === target) throw refusal("EACCES");
      return real(file, ...rest);
    };
    await withStub(fs, call, refuse, async () => {
      const { value, notes } = await f.open().search({ query: "bagel" });
      assert.deepEqual(value.map((hit) => [hit.sessionId, hit.archived]), [[session.id, undefined]]);
      assert.ok(notes[0].startsWith(`Cannot read ${target} (EACCES`), notes[0]);
    });
  }
  assert.deepEqual([await f.found("muffin"), await f.notes("muffin")], [[session.id], ""]);
});

Deno.test("a stored file that cannot be opened is made again, and an archived one costs only itself", async () => {
  using f = new Fixture();
  const { id } = f.write([prompt("bagel")]);
  const old = f.write([prompt("bagel again")], { daysAgo: 40 });
  await f.history.refresh();
  fs.rmSync(old.file);
  await f.history.refresh();
  const locked = [...filesIn(f.layout.segments), ...filesIn(f.layout.archive)];
  const refuse = (real, file, ...rest) => {
    if (locked.includes(file)) throw refusal("EACCES");
    return real(file, ...rest);
  };
  await withStub(fs, "openSync", refuse, () =>
    withStub(fs, "readFileSync", refuse, async () => {
      assert.deepEqual(await f.found("bagel"), [id]);
      assert.match(await f.notes("bagel"), /damaged or unreadable/);
    }));
  await f.history.refresh({ rebuild: true });
  assert.equal((await f.found("bagel")).length, 2);
});

Deno.test("a data folder that cannot be used is named, with the way out", async () => {
  using f = new Fixture();
  const { file } = f.write([prompt("bagel")]);
  fs.writeFileSync(path.join(f.home, "plain"), "");
  for (const folder of [path.join(f.home, "plain", "data"), path.join(path.dirname(file), "data"), f.configDir]) {
    await assert.rejects(f.open({ CLAUDE_REMIND_DIR: folder }).search({ query: "bagel" }), /CLAUDE_REMIND_DIR/);
  }
  assert.deepEqual(filesIn(f.configDir), [file]);
});

Deno.test("files that are not ours are left alone in the data folder", async () => {
  using f = new Fixture();
  f.write([prompt("bagel")]);
  fs.mkdirSync(f.layout.tmp, { recursive: true });
  fs.writeFileSync(path.join(f.layout.tmp, "notes.txt"), "mine");
  await f.history.refresh();
  assert.deepEqual(fs.readdirSync(f.layout.tmp), ["notes.txt"]);
});

Deno.test("a stale lease is taken over, and its old holder can no longer commit", () => {
  using f = new Fixture();
  const file = path.join(f.home, "lease");
  const first = Lease.tryAcquire(file);
  assert.equal(Lease.tryAcquire(file), undefined);
  fs.utimesSync(file, 1, 1);
  const second = Lease.tryAcquire(file);
  assert.throws(() => renew(first.ticket), /took over/);
  first.release();
  renew(second.ticket);
  second.release();
  assert.ok(!fs.existsSync(file));
});

Deno.test("while another process writes, a call runs out of patience or is cancelled", async () => {
  using f = new Fixture();
  const { id } = f.write([prompt("bagel")]);
  fs.mkdirSync(f.dataDir);
  const lease = Lease.tryAcquire(f.layout.lease);
  const { value, notes } = await f.history.search({ query: "bagel" }, { patienceMs: 20 });
  assert.deepEqual(value, []);
  assert.match(notes.join(), /still indexing \(0% done/);
  await assert.rejects(f.history.session(id, { patienceMs: 20 }), /still indexing/);
  const cancel = new AbortController();
  const cancelled = f.history.search({ query: "bagel" }, { signal: cancel.signal });
  await sleep(10);
  cancel.abort(new Error("cancelled"));
  await assert.rejects(cancelled, /cancelled/);
  lease.release();
  assert.deepEqual(await f.found("bagel"), [id]);
});

Deno.test("a call that finds nothing changed writes nothing", async () => {
  using f = new Fixture();
  const { id } = f.write([prompt("bagel")]);
  await f.history.refresh();
  await withStub(disk, "create", () => assert.fail("wrote"), async () => {
    assert.deepEqual((await f.open().search({ query: "bagel" })).value.map((hit) => hit.sessionId), [id]);
  });
});

Deno.test("a change time in whole seconds, as Deno gives it, equals the same time from Node", () => {
  const state = (changed) => ({ size: 1, mtime: 5, changed });
  assert.deepEqual([7_000, 7_421, 7_420, 8_000].map((time) => isSameState(state(7_421), state(time))), [
    true,
    true,
    false,
    false,
  ]);
});

Deno.test("folders that have long been quiet are not listed again, and a change in them is still seen", async () => {
  using f = new Fixture();
  const [first, second] = [f.write([prompt("bagel")]), f.write([prompt("pretzel")])];
  await f.history.refresh();
  await withStub(Date, "now", (real) => real() + 3_000, async () => {
    await f.history.refresh();
    await withStub(fs, "readdirSync", () => assert.fail("listed"), () => f.history.refresh());
    first.append(reply("muffin"));
    assert.deepEqual(await f.found("muffin"), [first.id]);
  });
  // A folder's time must move on for its change to show, and some file systems count in whole seconds.
  await sleep(1_100);
  fs.rmSync(second.file);
  const third = f.write([prompt("scone")]);
  assert.deepEqual([await f.found("pretzel"), await f.found("scone")], [[], [third.id]]);
});

Deno.test("a writer that loses its lease at any step changes nothing from then on", async () => {
  for (let lossAt = 1;; lossAt++) {
    using f = new Fixture();
    const long = (word) => [reply(`${word} `.repeat(15_000)), reply(`${word}y `.repeat(12_000)), reply("end")];
    const [rewritten, swept, deleted] = [1, 40, 1].map((daysAgo) => f.write(long("rye"), { daysAgo }));
    await f.history.refresh();
    f.write(long("oat"), { id: rewritten.id });
    for (const { file } of [swept, deleted]) fs.rmSync(file);

    const lasting = () =>
      filesIn(f.dataDir).filter((file) => !file.startsWith(f.layout.tmp)).map((file) => [file, fs.statSync(file).ino]);
    let step = 0, atLoss;
    const thenMaybeLose = (real, ...args) => {
      real(...args);
      if (!fs.existsSync(f.layout.lease) || ++step !== lossAt) return;
      fs.writeFileSync(f.layout.lease, "another's");
      atLoss = lasting();
    };
    const history = f.open();
    await withStub(
      disk,
      "rename",
      thenMaybeLose,
      () => withStub(disk, "remove", thenMaybeLose, () => history.refresh({ patienceMs: 1 })),
    );
    await sleep(10);
    history.close();
    if (!atLoss) return assert.ok(lossAt > 8, `only ${lossAt} steps`);
    assert.deepEqual(lasting(), atLoss, `step ${lossAt}`);
  }
});

Deno.test("comparing a renamed project's records, which writes nothing for long, keeps the lease fresh", async () => {
  using f = new Fixture();
  const { file } = f.write(Array.from({ length: 12 }, (_, at) => reply(`${at} `.repeat(30_000))));
  await f.history.refresh();
  fs.renameSync(path.dirname(file), path.join(f.projects, "renamed"));
  let partsRead = 0, longestRun = 0;
  const count = (real, target, ...rest) => {
    partsRead = target === f.layout.lease ? 0 : partsRead + Number(String(target).endsWith(".gz"));
    longestRun = Math.max(longestRun, partsRead);
    return real(target, ...rest);
  };
  await withStub(fs, "readFileSync", count, () => f.history.refresh());
  assert.ok(longestRun > 0 && longestRun <= 2, `${longestRun} parts were read without a heartbeat`);
});

Deno.test("a build that fails after its caller has stopped waiting is logged", async () => {
  using f = new Fixture();
  f.write([prompt("bagel")]);
  fs.mkdirSync(f.dataDir);
  const lease = Lease.tryAcquire(f.layout.lease);
  const warning = Promise.withResolvers();
  const history = new History(f.settings(), { warn: warning.resolve });
  await history.search({ query: "bagel" }, { patienceMs: 1 });
  await withStub(disk, "rename", () => {
    throw refusal("ENOSPC");
  }, async () => {
    lease.release();
    assert.match(await warning.promise, /Indexing failed.*Free some space/);
  });
});

Deno.test("on a full disk, a swept session has no resume command", async () => {
  using f = new Fixture();
  const { file } = f.write([prompt("bagel")], { daysAgo: 31 });
  await f.history.refresh();
  fs.rmSync(file);
  const [hit] = await withStub(disk, "create", () => {
    throw refusal("ENOSPC");
  }, () => f.hits("bagel"));
  assert.deepEqual([hit.resumeCommand, hit.archived], [null, true]);
});

Deno.test("a rebuild keeps what was stored of a transcript that cannot be read in the search", async () => {
  using f = new Fixture();
  const session = f.write([prompt("bagel")]);
  await f.history.refresh();
  session.append(reply("muffin"));
  const refuse = (real, file, ...rest) => {
    if (file === session.file) throw refusal("EACCES");
    return real(file, ...rest);
  };
  await withStub(fs, "openSync", refuse, async () => {
    await f.history.refresh();
    await f.history.refresh({ rebuild: true });
    assert.deepEqual(await f.found("bagel"), [session.id]);
    assert.match(await f.notes("bagel"), /Cannot read/);
  });
  assert.deepEqual(await f.found("muffin"), [session.id]);
});
