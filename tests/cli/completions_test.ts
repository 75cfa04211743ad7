import assert from "node:assert/strict";
import { Fixture } from "../support/fixture.ts";
import { childEnv, RUNTIMES, runToEnd } from "../support/process.ts";
import { printed } from "./fake_terminal.ts";

/** What Tab offers at the end of `line`. */
async function offered(line) {
  using f = new Fixture();
  const { stdout } = await printed(f, ["completions", "zsh", "--", ...line.split(" ")]);
  return stdout.split("\n").filter(Boolean).map((candidate) => candidate.split("\t")[0]);
}

Deno.test("every command that --help lists is completed", async () => {
  using f = new Fixture();
  const listed = (await printed(f, ["--help"])).stdout.split("Commands:")[1].split("\n\n")[0].match(/(?<=^ {2})\w+/gm);
  assert.ok(listed.length > 15);
  assert.deepEqual(await offered(""), listed);
});

Deno.test("commands, flags and their values are completed, each in its place", async () => {
  const expected = {
    "sta": ["stats", "status"],
    "help sec": ["secrets"],
    "--v": ["--version"],
    "index --r": ["--rebuild"],
    "search walrus --exp": ["--explain"],
    "export last --format ": ["markdown", "html"],
    "export last --format = h": ["html"],
    "show last -k pro": ["prompt"],
    "sources a": ["add"],
    "sources add code": ["codex"],
    "completions ": ["bash", "zsh", "fish"],
    // The shell offers file names for these.
    "sources add codex ": [],
    "search --project ": [],
    "restore s": [],
    "search -- --e": [],
  };
  for (const [line, words] of Object.entries(expected)) assert.deepEqual(await offered(line), words, line);
});

Deno.test("bash runs its script", { ignore: Deno.build.os === "windows" }, () => {
  using f = new Fixture();
  const script = `program=("$@"); claude-remind() { "\${program[@]}" "$@"; }
    eval "$(claude-remind completions bash)"
    COMP_WORDS=(claude-remind sta --json) COMP_CWORD=1; _claude_remind; printf '[%s]' "\${COMPREPLY[@]}"`;
  const { stdout } = runToEnd(["bash", "-c", script, "bash", ...RUNTIMES.node], { env: childEnv(f) });
  assert.equal(stdout, "[stats][status]");
});
