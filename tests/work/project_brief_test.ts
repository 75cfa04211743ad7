import assert from "node:assert/strict";
import { printed, test } from "../cli/fake_terminal.ts";
import { committed, edited, failed, prompt, ran, reply } from "../support/rows.ts";

test("a project's brief tells its work, what is unfinished, what passes, its files and corrections", async (fixture) => {
  fixture.write([
    prompt("mend the oven's thermostat"),
    edited("/work/bakery/oven.ts", "0", "12"),
    prompt("[Request interrupted by user]"),
    prompt("always run the linter before the tests"),
    ran("npm run lint", "ok"),
    ran("npm test", "9 passed"),
    committed("abc1234", "Mend the oven"),
    reply("Mended."),
  ], { daysAgo: 3 });
  const open = fixture.write([prompt("price the loaves by weight"), failed("npm test", "1 failed"), reply("Hm.")]);
  fixture.write([prompt("grind the rye"), ran("make", "ok"), reply("Ground.")], { cwd: "/work/bakery-mill" });
  const { value, text } = await fixture.history.projectBrief("bakery");
  assert.deepEqual(value.unfinished.map(({ sessionId }) => sessionId), [open.id]);
  assert.deepEqual(value.commands, [{ command: "npm run lint", sessions: 1 }]);
  assert.deepEqual(value.files, [{ path: "oven.ts", sessions: 1 }]);
  assert.deepEqual(value.corrections.map(({ text }) => text), ["always run the linter before the tests"]);
  assert.match(text, /^2 sessions in \/work\/bakery[^]*abc1234: Mend the oven/);
  assert.doesNotMatch(text, /rye/);
});

test("a project's brief stays within 8,000 characters, and an unknown project is an error", async (fixture) => {
  for (let at = 0; at < 30; at++) {
    fixture.write([
      prompt(`${at} ${"bake the loaves ".repeat(40)}`),
      ran(`npm test ${"x".repeat(100)}${at}`, "9 passed"),
      prompt("[Request interrupted by user]"),
      prompt(`${at} ${"never so hot ".repeat(40)}`),
    ]);
  }
  const { stdout } = await printed(fixture, ["brief", "--project", "bakery"]);
  assert.ok(stdout.length <= 8_000 && stdout.includes("# Newest corrections"), `${stdout.length}`);
  const none = await printed(fixture, ["brief", "--project", "mill"]);
  assert.deepEqual([none.code, /No session is of this project/.test(none.stderr)], [2, true]);
});
