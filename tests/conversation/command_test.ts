import assert from "node:assert/strict";
import { actingPrograms, commandLineOf, programsIn } from "../../src/conversation/command.ts";

const ROLES = {
  "": [
    "cat old.log",
    "cd api && git log --oneline 2>&1 | head -5",
    "grep -rn 'a; make > b' src 2>/dev/null || echo none",
    "diff <(git ls-files) <(xxd .git/index) | head",
    'for file in *.log; do tail -1 "$file"; done',
    "git config --get core.editor 2>&1",
    "git -C ../api branch -a",
    "node --version",
    "cat <<'END'\nnpm test\nEND",
  ],
  check: [
    "npm test | tail",
    "CI=1 timeout 60 npx jest cart",
    "pnpm --filter cart test:unit",
    "uv run python -m pytest",
    "./gradlew test",
    "npm run format:check",
    "npx prettier --check .",
    "doppler run -- npm test",
    "bash -c 'cd api && go vet ./...'",
  ],
  build: ["make -j4", "cargo build --release"],
  install: ["cat package.json && npm install test", "sudo apt-get install -y jq", "python3 -m pip install rye"],
  format: ["npx prettier --write a.md", "npm run lint:fix", "npm run lint -- --fix", "gofmt -w ."],
  commit: ["git -c user.name=a commit -m 'npm test'", "wrap git commit -m Rye"],
  change: [
    "git add src tests",
    "mkdir tests",
    "echo rye >> .gitignore",
    "{ echo a; echo b; } > list",
    "sed -i 's|rye|oat|' oven.ts",
    "find . -name '*.pyc' -delete",
    "ls *.tmp | xargs rm",
    "pkill jest",
    "npm run test:reset",
  ],
  none: ["cat-feeder start", "./run.sh test", "npm run migrate test", "ssh host npm test", "echo 'unclosed"],
};
for (const [role, commands] of Object.entries(ROLES)) {
  Deno.test(`commands whose role is ${role || "only to look"}`, () => {
    for (const command of commands) {
      assert.equal(actingPrograms(programsIn(command)).map(({ role = "none" }) => role).join(), role, command);
    }
  });
}

Deno.test("only the programs that a zero exit code speaks for decide it", () => {
  const deciding = (line) => programsIn(line).filter((one) => one.decidesExit).map(({ words }) => words[0]).join("");
  const lines = ["a | b; c && d", "a || b && c", "a & b", "! a", "(a && b)", "if a; then b; fi", "a $(b)"];
  assert.deepEqual(lines.map(deciding), ["cd", "c", "b", "", "ab", "", "a"]);
});

Deno.test("a command is whole without what trims its output", () => {
  assert.equal(
    commandLineOf(programsIn(`A=1 make 2>&1 | grep -E "a;b" | tail -3 && make test`)),
    "A=1 make && make test",
  );
});

Deno.test("a command that nests too deeply is an unknown program", () => {
  for (const depth of [500, 20_000]) {
    assert.ok(programsIn(`echo ${"$(echo ".repeat(depth)}${")".repeat(depth)}`).some(({ role }) => !role));
  }
});
