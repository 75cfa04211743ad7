import assert from "node:assert/strict";
import fs from "node:fs";
import process from "node:process";
import { disk } from "../../src/base/disk.ts";
import { Upkeep } from "../../src/mcp/upkeep.ts";
import { Lease } from "../../src/store/lease.ts";
import { connect } from "../support/client.ts";
import { withStub } from "../support/faults.ts";
import { DAY, filesIn, Fixture } from "../support/fixture.ts";
import { RUNTIMES } from "../support/process.ts";
import { prompt } from "../support/rows.ts";

const POSIX = { ignore: Deno.build.os === "windows" };

Deno.test("a server catches up without being called, writes nothing while nothing changes, and rests", async () => {
  using f = new Fixture();
  const session = f.write([prompt("bagel")]);
  const timers = new Map();
  let releases = 0;
  const hold = (real, run, delay) => delay >= 100 ? void timers.set(delay, run) : real(run, delay);
  await withStub(globalThis, "setTimeout", hold, async () => {
    new Upkeep(f.history, { warn: assert.fail, releaseMemory: () => releases++ });
    await timers.get(100)();
    await withStub(disk, "create", () => assert.fail("wrote"), timers.get(180_000));
    session.append(prompt("scone"));
    await timers.get(180_000)();
    await timers.get(30_000)();
  });
  assert.match(f.storedText(), /scone/);
  assert.deepEqual([releases, await f.found("scone")], [1, [session.id]]);
});

for (const [runtime, command] of Object.entries(RUNTIMES)) {
  Deno.test(`${runtime}: what a session gained is stored when Claude Code stops the server`, POSIX, async () => {
    using f = new Fixture();
    const session = f.write([prompt("bagel")]);
    await using server = await connect(command, f);
    await server.call("remind_search", { query: "bagel" });
    session.append(prompt("scone"));
    const old = new Date(Date.now() - 31 * DAY);
    fs.utimesSync(session.file, old, old);
    const closed = new Promise((resolve) => server.client.onclose = resolve);
    process.kill(server.pid, "SIGINT");
    process.kill(server.pid, "SIGTERM");
    await closed;
    fs.rmSync(session.file);
    assert.deepEqual(await f.found("scone"), [session.id]);
  });

  Deno.test(`${runtime}: only its owner can read what the server writes`, POSIX, async () => {
    using f = new Fixture();
    f.write([prompt("bagel")]);
    await using server = await connect(command, f);
    await server.call("remind_search", { query: "bagel" });
    const modes = (paths) => [...new Set(paths.map((target) => fs.statSync(target).mode & 0o777))];
    assert.deepEqual([modes(filesIn(f.dataDir)), modes([f.dataDir, f.layout.store, f.layout.segments])], [[0o600], [
      0o700,
    ]]);
  });
}

Deno.test("Gemini CLI gets an object as structured content, and other clients none", async () => {
  using f = new Fixture();
  for (const [name, expected] of [["gemini-cli-mcp-client", {}], ["claude-code", undefined]]) {
    await using server = await connect(RUNTIMES.node, f, name);
    assert.deepEqual((await server.call("remind_search", { query: "bagel" })).structuredContent, expected);
  }
});

Deno.test("a call that waits for a first build sends progress", async () => {
  using f = new Fixture();
  f.write([prompt("bagel")]);
  fs.mkdirSync(f.dataDir);
  const lease = Lease.tryAcquire(f.layout.lease);
  await using server = await connect(RUNTIMES.node, f);
  const reports = [];
  const onprogress = (report) => (reports.push(report), lease.release());
  await server.client.callTool({ name: "remind_search", arguments: { query: "bagel" } }, undefined, { onprogress });
  lease.release();
  assert.ok(reports[0].total > 0 && reports[0].progress === 0);
});
