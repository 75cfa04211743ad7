// Another program holds a file, as virus scanners and backup tools do on Windows. The faults are injected into `node:fs`.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { disk } from "../../src/base/disk.ts";
import { Lease, renew } from "../../src/store/lease.ts";
import { withStub } from "../support/faults.ts";
import { filesIn, Fixture } from "../support/fixture.ts";
import { prompt } from "../support/rows.ts";

const CALLS = ["mkdirSync", "openSync", "readFileSync", "renameSync", "rmdirSync", "unlinkSync", "utimesSync"];

/** Runs `body` while each call for which `isHeld(call, ...paths)` fails with `code`. Returns the waits, which take no time. */
async function whileHeld(code, isHeld, body) {
  const real = { ...fs }, waits = [];
  for (const call of CALLS) {
    fs[call] = (...args) => {
      if (isHeld(call, ...args)) throw Object.assign(new Error(`${code}: refused`), { code });
      return real[call](...args);
    };
  }
  try {
    await withStub(Atomics, "wait", (_real, _array, _at, _value, ms) => waits.push(ms), body);
  } finally {
    for (const call of CALLS) fs[call] = real[call];
  }
  return waits;
}

const forget = async (history, session) => history.forget((await history.planForgetting({ session })).value);

for (const code of ["EBUSY", "EPERM"]) {
  Deno.test(`indexing, archiving, resuming and forgetting work though every call first meets ${code}`, async () => {
    using f = new Fixture();
    const swept = f.write([prompt("bagel")], { daysAgo: 40 });
    const unwanted = f.write([prompt("pretzel")]);
    const refused = new Set(), calls = new Set();
    const everyOtherTry = (call, file) => {
      // A folder is deleted file by file, and each attempt starts again at its top.
      const isDeletion = ["unlinkSync", "rmdirSync"].includes(call);
      const key = `${call} ${file}`;
      if (!String(file).startsWith(f.home) || (isDeletion ? refused.has(key) : refused.delete(key))) return false;
      return refused.add(key) && calls.add(call);
    };
    await whileHeld(code, everyOtherTry, async () => {
      await f.history.refresh();
      await fs.promises.rm(swept.file);
      await sleep(300);
      assert.deepEqual((await forget(f.history, unwanted.id)).notes, []);
      assert.match((await f.history.resume(swept.id)).value.command, /restored/);
      const { value, notes } = await f.open().search({ query: "bagel" });
      assert.deepEqual([value.map((hit) => [hit.sessionId, hit.archived]), notes], [[[swept.id, true]], []]);
    });
    assert.deepEqual([...calls].sort(), CALLS);
    assert.doesNotMatch(f.storedText(), /retzel/);
    assert.deepEqual([filesIn(f.layout.tmp), fs.existsSync(f.layout.lease)], [[], false]);
  });

  Deno.test(`a file that stays held with ${code} is named, and no other data folder is advised`, async () => {
    using f = new Fixture();
    f.write([prompt("bagel")]);
    await f.history.refresh();
    const session = f.write([prompt("muffin")]);
    await whileHeld(code, (call, _, to) => call === "renameSync" && to === f.layout.manifest, async () => {
      const notes = await f.notes("bagel");
      assert.match(notes, /another program.*index\.json.*Try again/);
      assert.doesNotMatch(notes, /CLAUDE_REMIND_DIR/);
    });
    assert.deepEqual(await f.found("muffin"), [session.id]);
  });
}

Deno.test("a forget that a held record stops says so, and the next call finishes it", async () => {
  using f = new Fixture();
  const { id } = f.write([prompt("pretzel")]);
  await f.history.refresh();
  const isRecord = (call, from) => call === "renameSync" && from.startsWith(f.layout.store);
  await whileHeld("EPERM", isRecord, () => assert.rejects(forget(f.history, id), /another program.*Try again/));
  assert.deepEqual(await f.found("pretzel"), []);
  assert.doesNotMatch(f.storedText(), /retzel/);
});

Deno.test("an archived session that is held is not taken for damaged", async () => {
  using f = new Fixture();
  const { id, file } = f.write([prompt("bagel")], { daysAgo: 40 });
  await f.history.refresh();
  fs.rmSync(file);
  await f.history.refresh();
  const isArchived = (call, file) => call === "readFileSync" && file.startsWith(f.layout.archive);
  await whileHeld("EBUSY", isArchived, () => assert.rejects(f.history.refresh({ rebuild: true }), /another program/));
  assert.deepEqual([await f.found("bagel"), await f.notes("bagel")], [[id], ""]);
});

Deno.test("a file that stays held is waited for once, and any other fault not at all", async () => {
  using f = new Fixture();
  const file = path.join(f.home, "held");
  fs.writeFileSync(file, "");
  const waitsOn = (code) => whileHeld(code, () => true, () => assert.throws(() => disk.remove(file), { code }));
  assert.deepEqual(await waitsOn("EROFS"), []);
  assert.equal((await waitsOn("EBUSY")).length, 7);
  assert.deepEqual(await waitsOn("EBUSY"), []);
  disk.touch(file);
  assert.equal((await waitsOn("EBUSY")).length, 7);
});

Deno.test("a lease that was held for a while goes on beating, and releasing a held one is no failure", async () => {
  using f = new Fixture();
  const file = path.join(f.home, "lease");
  let beat;
  const lease = await withStub(
    globalThis,
    "setInterval",
    (_, tick) => void (beat = tick),
    () => Lease.tryAcquire(file),
  );
  await sleep(300);
  await whileHeld("EBUSY", (call) => call === "utimesSync", () => renew(lease.ticket));
  await withStub(globalThis, "clearInterval", () => assert.fail("stopped"), () => whileHeld("EBUSY", () => true, beat));
  fs.utimesSync(file, 1, 1);
  beat();
  assert.equal(Lease.tryAcquire(file), undefined);

  await whileHeld("EBUSY", (call) => call === "unlinkSync", () => lease.release());
  fs.utimesSync(file, 1, 1);
  Lease.tryAcquire(file).release();
  assert.ok(!fs.existsSync(file));
});
