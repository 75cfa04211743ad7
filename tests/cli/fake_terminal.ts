// Runs the command line in this process, with streams that stand in for a terminal.
import assert from "node:assert/strict";
import { once } from "node:events";
import process from "node:process";
import { PassThrough } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import stringWidth from "string-width";
import { run } from "../../src/cli/run.ts";
import { Fixture } from "../support/fixture.ts";

export const test = (name, body) =>
  Deno.test(name, { sanitizeOps: false, sanitizeResources: false }, async () => {
    using fixture = new Fixture();
    await body(fixture);
  });

export function start(fixture, args, { columns = 80, rows = 24, env = {}, isCaptured = false } = {}) {
  const output = (isTTY) => {
    const stream = Object.assign(new PassThrough(), { text: "" }, isTTY && { isTTY, columns, rows });
    return stream.setEncoding("utf8").on("data", (text) => stream.text += text);
  };
  const stdin = Object.assign(new PassThrough(), { isTTY: true, setRawMode: (raw) => stdin.isRaw = raw });
  const [stdout, stderr] = [output(!isCaptured), output(true)];
  const host = { args, platform: process.platform, cwd: fixture.home, stdin, stdout, stderr, onSignal() {} };
  const exit = run({ ...host, realPath: (folder) => folder, env: (name) => ({ ...fixture.env, ...env })[name] });
  // `show` draws on stdout, and all else on stderr.
  const drawn = args[0] === "show" ? stdout : stderr;
  const painted = () => drawn.text.split("\x1b[H").at(-1);
  const frame = () => stripVTControlCharacters(painted());
  const shows = async (pattern) => {
    while (!pattern.test(frame())) {
      await once(drawn, "data", { signal: AbortSignal.timeout(30_000) })
        .catch(() => assert.fail(`No ${pattern} in:\n${frame()}`));
    }
  };
  /** Types, and gives the next frame. */
  const press = async (keys) => {
    const redrawn = once(drawn, "data");
    stdin.write(keys);
    await redrawn;
    return frame();
  };
  const resize = (size) => Object.assign(drawn, size).emit("resize");
  return { stdin, stdout, stderr, exit, painted, frame, shows, press, resize };
}

export const widest = (text) => Math.max(...text.split(/\r?\n/).map((line) => stringWidth(line)));

/** What a command prints into a pipe, or with `isCaptured: false` on a terminal. */
export async function printed(fixture, args, options = {}) {
  const { exit, stdout, stderr } = start(fixture, args, { isCaptured: true, env: { NO_COLOR: "1" }, ...options });
  return { code: await exit, stdout: stdout.text, stderr: stderr.text };
}
