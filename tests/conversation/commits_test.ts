import assert from "node:assert/strict";
import { commitsMade, distinctCommits } from "../../src/conversation/commits.ts";
import { readRows } from "../scanner/reading.ts";
import { committed, declined, failed, ran, tool } from "../support/rows.ts";

Deno.test("a command tells the subjects that it commits", () => {
  const commands = {
    [`git add . && git commit -m "$(cat <<'EOF'\nSay "it's done"\n\nBody\nEOF\n)" | tail -1`]: ['Say "it\'s done"'],
    "git -C /a commit -q -F - <<'EOF'\nFrom stdin\n\ngit commit -m inner\nEOF": ["From stdin"],
    "git commit -qam 'One'; git commit --message=Two -m Body": ["One", "Two"],
    'git commit -m "Fix \\"the\\" fan\n\nBody"': ['Fix "the" fan'],
    'git commit -m "$MESSAGE"': ["(subject not recorded)"],
    "git commit -F message.txt": ["(subject not recorded)"],
    "git commit --dry-run -m No; git commit-tree abc": [],
    "echo 'git commit -m No'; git log --grep commit": [],
  };
  for (const [command, subjects] of Object.entries(commands)) {
    assert.deepEqual(
      commitsMade([{ kind: "command", text: command, unanswered: true }], 0).map((it) => it.subject),
      subjects,
      command,
    );
  }
});

const quiet = () => ran("git commit -qm Rye", "");
const noise = "checking the hooks\n".repeat(200);
const CASES = {
  "a later short log": [[quiet(), ran("git log --oneline", "2222222 Other\n1111111 (HEAD -> main) Rye")], [
    "1111111 Rye",
  ]],
  "a later long log": [[quiet(), ran("git show", "commit 1111111\nAuthor: A\nDate:   today\n\n    Rye\n")], [
    "1111111 Rye",
  ]],
  "its hash alone": [[ran("git commit -qm Rye && git rev-parse --short HEAD", "1111111")], ["1111111 Rye"]],
  "no hash at all": [[quiet()], ["? Rye"]],
  "a receipt in the middle of a long output": [[ran("git commit -m Rye", `${noise}[main 1111111] Rye\n${noise}`)], [
    "1111111 Rye",
  ]],
  "a failed push after it": [[failed("git commit -m Rye | tail -1 && git push", " 1 file changed\nfatal: no remote")], [
    "? Rye",
  ]],
  "a declined call": [[declined("Bash", { command: "git commit -m Rye" })], []],
  "a refusal behind a pipe": [[ran("git commit -m Rye | tail -1", "nothing to commit, working tree clean")], []],
  "a web page": [[tool("WebFetch", { url: "https://a.test" }, "[main 1111111] Rye")], []],
  "a script's output": [[ran("./demo.sh", "[main 1111111] Rye")], []],
  "a file printed beside it": [[ran("git commit -m Rye && cat old", "[main 1111111] Rye\n[main 2222222] Oat")], [
    "1111111 Rye",
  ]],
  "a cherry-pick": [[ran("git cherry-pick abc", "[main 1111111] Rye")], ["1111111 Rye"]],
  "a commit that runs on": [[ran("git commit -m Rye", "Command running in background with ID: b1")], []],
  "an amendment": [[committed("1111111", "Rye"), ran("git commit --amend --no-edit", "[main 2222222] Rye")], [
    "2222222 Rye",
  ]],
  "a quiet amendment": [[committed("1111111", "Rye"), ran("git commit -q --amend --no-edit", "")], ["? Rye"]],
  "a receipt where the output is cut": [[
    ran("git commit -m 'Rye and oat'", `${"x ".repeat(538)}\n[main 1111111] Rye and oat\n${noise}`),
  ], ["1111111 Rye and oat"]],
  "a second try": [[failed("git commit -m Rye", "lint failed"), quiet(), ran("git log", "1111111 Rye")], [
    "1111111 Rye",
  ]],
};
for (const [name, [rows, expected]] of Object.entries(CASES)) {
  Deno.test(`the commits made, with ${name}`, () => {
    const { messages } = readRows(rows.flat());
    const made = distinctCommits(messages.flatMap((_, position) => commitsMade(messages, position)));
    assert.deepEqual(made.map(({ hash = "?", subject }) => `${hash} ${subject}`), expected);
  });
}
