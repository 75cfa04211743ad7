import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { readSettings } from "../../src/config.ts";
import { History } from "../../src/history.ts";
import { findLayout } from "../../src/store/profiles.ts";
import { Fixture } from "../support/fixture.ts";
import { prompt } from "../support/rows.ts";

const POSIX = { ignore: Deno.build.os === "windows" };

Deno.test("on macOS, another casing of the Claude folder finds the same profile and its archive", POSIX, async () => {
  using f = new Fixture();
  const { id, file } = f.write([prompt("bagel")], { daysAgo: 40 });
  await f.history.refresh();
  fs.rmSync(file);
  await f.history.refresh();
  const shouted = path.join(f.home, "CLAUDE");
  fs.renameSync(f.configDir, shouted);
  const settings = (platform, folder) =>
    readSettings((name) => ({ ...f.env, CLAUDE_CONFIG_DIR: folder })[name], platform);

  const history = new History(settings("darwin", shouted));
  const { value } = await history.search({ query: "bagel" }).finally(() => history.close());
  assert.deepEqual(value.map((hit) => [hit.sessionId, hit.archived]), [[id, true]]);
  assert.deepEqual(fs.readdirSync(f.layout.profiles), [f.layout.profileName]);
  assert.notEqual(findLayout(settings("darwin", `${shouted}2`)).profile, f.layout.profile);

  // Where each casing already has a profile, each keeps it.
  const second = findLayout(settings("linux", shouted)).profile;
  assert.notEqual(second, f.layout.profile);
  fs.mkdirSync(second);
  assert.equal(findLayout(settings("darwin", shouted)).profile, second);
});

Deno.test("a data folder is made private unless it holds the user's own files", POSIX, async () => {
  for (const [name, mode] of [[".DS_Store", 0o700], ["._.DS_Store", 0o700], [".directory", 0o700], ["notes", 0o755]]) {
    using f = new Fixture();
    f.write([prompt("bagel")]);
    fs.mkdirSync(f.dataDir);
    fs.chmodSync(f.dataDir, 0o755);
    fs.writeFileSync(path.join(f.dataDir, name), "");
    await f.history.refresh();
    assert.equal(fs.statSync(f.dataDir).mode & 0o777, mode, name);
  }
});

Deno.test("a file manager's file among the profiles is not listed as one", async () => {
  using f = new Fixture();
  f.write([prompt("bagel")]);
  await f.history.refresh();
  fs.writeFileSync(path.join(f.layout.profiles, ".DS_Store"), "");
  assert.deepEqual((await f.history.status()).value.otherProfiles, []);
});
