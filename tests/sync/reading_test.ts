import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { disk } from "../../src/base/disk.ts";
import { ownRoot } from "../../src/scanner/adapters.ts";
import { inUrgentOrder } from "../../src/sync/plan_tasks.ts";
import { withStub } from "../support/faults.ts";
import { DAY, filesIn, Fixture } from "../support/fixture.ts";
import { prompt, reply } from "../support/rows.ts";

/** Each fills most of a part, and five of them a block of the transcript. */
const long = (count) => Array.from({ length: count }, (_, at) => reply(`w${at}x ${"lorem ipsum ".repeat(5_000)}`));

async function bytesWritten(work) {
  let total = 0;
  await withStub(
    disk,
    "create",
    (real, file, content, ...rest) => (total += content.length, real(file, content, ...rest)),
    work,
  );
  return total;
}

async function partsRead(work) {
  let count = 0;
  await withStub(
    fs,
    "readFileSync",
    (real, file, ...rest) => (count += Number(/\d{6}-\w+\.jsonl\.gz$/.test(file)), real(file, ...rest)),
    work,
  );
  return count;
}

Deno.test("a first build takes what is about to be swept, and then the newest", () => {
  using f = new Fixture();
  const root = ownRoot(f.configDir);
  const order = () =>
    inUrgentOrder(
      [200, 1, 28, 10, 40].map((age) => ({ age, mtime: Date.now() - age * DAY, place: { root } })),
      [root],
      "newest",
    )
      .map(({ age }) => age);
  assert.deepEqual(order(), [28, 40, 200, 1, 10]);
  f.setSweepDays(365);
  assert.deepEqual(order(), [28, 40, 1, 10, 200]);
});

Deno.test("a read that pauses in a very long transcript goes on to its end", async () => {
  using f = new Fixture();
  const session = f.write([prompt("bagel")]);
  fs.truncateSync(session.file, 257 * 1024 * 1024);
  fs.appendFileSync(session.file, "\n");
  session.append(prompt("scone"));
  assert.deepEqual(await f.contents(session.id), ["bagel", "scone"]);
});

Deno.test("an append reads only the parts sealed since the last one, and still skips a row that stands in one", async () => {
  using f = new Fixture();
  const rows = long(12);
  const session = f.write(rows);
  await f.history.refresh();
  session.append(prompt("one"));
  await f.history.refresh();
  session.append(rows[0], prompt("two"));
  assert.ok(await partsRead(() => f.history.refresh()) <= 1);
  assert.deepEqual((await f.contents(session.id)).slice(12), ["one", "two"]);
});

Deno.test("an append among many sessions does not write all their entries again", async () => {
  using f = new Fixture();
  const [first] = Array.from({ length: 200 }, (_, at) => f.write([prompt(`scone ${at}`)]));
  await f.history.refresh();
  first.append(prompt("bagel"));
  assert.ok(await bytesWritten(() => f.history.refresh()) < 10_000);
  assert.deepEqual((await f.open().search({ query: "bagel" })).value.map((hit) => hit.sessionId), [first.id]);
  fs.truncateSync(filesIn(f.layout.segments).find((file) => file.endsWith(".entries")), 100);
  assert.equal((await f.open().status()).value.sessions, 200);
});

Deno.test("a touched transcript, or a longer copy of it, is not stored again; one edited in its middle is", async () => {
  using f = new Fixture();
  const session = f.write(long(20));
  await f.history.refresh();
  const sealed = () =>
    filesIn(f.layout.store).filter((file) => !file.endsWith("head.jsonl.gz")).sort().slice(0, 8).map((file) =>
      fs.statSync(file).mtimeMs
    );
  const replace = (change) => {
    const copy = path.join(f.home, "copy");
    fs.writeFileSync(copy, change(fs.readFileSync(session.file, "utf8")));
    fs.renameSync(copy, session.file);
  };
  for (const file of filesIn(f.layout.store)) fs.utimesSync(file, 1, 1);
  fs.utimesSync(session.file, new Date(), new Date());
  await f.history.refresh();
  replace((text) => text + session.lines([prompt("bagel")]));
  assert.deepEqual([await f.found("bagel"), sealed()], [[session.id], Array(8).fill(1_000)]);
  for (const [from, to] of [["w7x", "qqq"], ["w19x", "zzzz"]]) {
    replace((text) => text.replace(from, to));
    assert.deepEqual(await f.found(to), [session.id]);
  }
});

Deno.test("a damaged part of a live record is mended before its transcript is swept", async () => {
  using f = new Fixture();
  const session = f.write([prompt("bagel"), ...long(4)], { daysAgo: 31 });
  await f.history.refresh();
  fs.truncateSync(filesIn(f.layout.store).sort()[0]);
  await f.open().refresh({ auditMs: Infinity });
  fs.rmSync(session.file);
  assert.deepEqual([await f.found("bagel"), await f.notes("bagel")], [[session.id], ""]);
});
