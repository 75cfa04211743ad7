import assert from "node:assert/strict";
import { bypassesSafeguard, isRefusal, recoveryOf, symptomsOf } from "../../src/conversation/mod.ts";
import { readToolUse } from "../../src/scanner/mod.ts";

const ERROR = "error: the oven is not warm";

function step(name, input, output, hasFailed = false) {
  const id = crypto.randomUUID();
  const [call, result] = readToolUse(name, input, output, hasFailed);
  return [{ ...call, id }, ...result ? [{ ...result, call: id }] : []];
}
const fails = (command, error = ERROR) => step("Bash", { command }, `Exit code 1\n${error}`, true);
const runs = (command, output = "done") => step("Bash", { command }, output);
const edits = (file_path, new_string = "b") => step("Edit", { file_path, old_string: "a", new_string }, "Updated.");
const reads = (file_path, error = "") => step("Read", { file_path }, error, error !== "");

/** The first lines of the steps that mended the first failure. */
function recovery(...steps) {
  const thread = steps.flat();
  const found = recoveryOf(thread, 1);
  return found && [...found.changes, found.confirmation].map((at) => thread[at].text.split("\n")[0]);
}

Deno.test("a second try is the failed call again, wrapped, unwrapped or corrected", () => {
  for (
    const [first, second, error] of [
      ["npm test", "CI=1 npm test"],
      ["npm test", "pnpm test"],
      ["npm test", "npm test 2>&1 | tail -5"],
      ["wrap git status", "git status"],
      ["python bake.py", "python3 bake.py", "python: command not found"],
      ["git add . && git push", "git push"],
      ["bake --all --fast --hot", "bake --all --hot", "unknown option --fast"],
      ["git -C /work/the-old-town-bakery status", "git status", "unexpected argument '-C'"],
    ]
  ) assert.deepEqual(recovery(fails(first, error), runs(second)), [second]);
  assert.deepEqual(recovery(reads("/a/oven.yml", "No file"), reads("/a/b/Oven.yaml")), ["Read /a/b/Oven.yaml"]);
});

Deno.test("other work that passes is no second try", () => {
  for (
    const [first, second] of [
      ["npm test", "npm test till.test.ts"],
      ["npm test", "npm -w till test"],
      ["npm run migrate", "npm run seed"],
      ["npm run lint", "npm run lint:fix"],
      ["npm run lint:fix", "npm run lint"],
      ["git push --force-with-lease", "git push --force"],
      ["git add a b c d e && git push", "git add a b c d e"],
      ["dpkg -i oven-kit_1.deb", "wget -q -P tmp oven-kit_1.deb"],
    ]
  ) assert.equal(recovery(fails(first, `${ERROR}, says "lint"`), runs(second)), undefined, second);
  for (const [first, second] of [["oven.test.ts", "till.test.ts"], ["step-01-assess.md", "step-01-init.md"]]) {
    assert.equal(recovery(reads(`/a/${first}`, "No file"), reads(`/a/${second}`)), undefined);
  }
});

Deno.test("a failure that was only hidden is not mended", () => {
  for (
    const hidden of [
      runs("bake --all || true"),
      runs("bake --all; echo $?"),
      runs("bake --all | tail", "no such oven"),
    ]
  ) {
    assert.equal(recovery(fails("bake --all"), hidden), undefined);
  }
});

Deno.test("the changes are those after which the error was gone", () => {
  const [looks, checks] = [runs("git status"), runs("npm run lint")];
  const retry = runs("npm test");
  assert.deepEqual(recovery(fails("npm test"), looks, checks, fails("brew x"), runs("chmod +x a", ""), retry), [
    "chmod +x a",
    "npm test",
  ]);
  assert.deepEqual(recovery(fails("npm test"), edits("a"), fails("npm test"), edits("b"), retry), [
    "Edit b",
    "npm test",
  ]);
  const other = fails("npm test", "error: the till is not open");
  assert.deepEqual(recovery(fails("npm test"), edits("a"), other, edits("b"), retry), ["Edit a", "npm test"]);
});

Deno.test("a like command is a change if the failed one passes right after it", () => {
  const [push, pull] = ["git push origin main", "git pull origin main"];
  assert.deepEqual(recovery(fails(push), runs(pull), runs(push)), [pull, push]);
});

Deno.test("a call that lost the word which the error named was mended by that alone", () => {
  assert.deepEqual(recovery(fails("wrap npm test", "wrap: command not found"), edits("a"), runs("npm test")), [
    "npm test",
  ]);
});

Deno.test("a symptom is the same whatever its folders, ids, numbers and timings", () => {
  const keyOf = (line) => symptomsOf({ text: line })[0].key;
  for (
    const [a, b, isSame] of [
      ["Error: cannot open /a/b/oven.db", "Error: cannot open C:\\shop\\oven.db", true],
      ["job 3f9a01bc77 failed to rise after 1.5s", "job 00e1d2c3b4 failed to rise after 300ms", true],
      ["/bin/bash: line 1: knead: command not found", "bash: knead: command not found", true],
      ["a.ts(1,2): error TS2307: no module 'rye'", "b.ts(3,4): error TS2307: no module 'rye'", true],
      ["Error: cannot open /a/oven.db", "Error: cannot open /a/till.db", false],
      ["Error: Cannot find module '@rye/core'", "Error: Cannot find module '@spelt/core'", false],
      ["a.ts(1,2): error TS2304: bad dough", "a.ts(1,2): error TS2305: bad dough", false],
      ["upload failed with status 401", "upload failed with status 503", false],
    ]
  ) assert.equal(keyOf(a) === keyOf(b), isSame, `${a} / ${b}`);
});

Deno.test("skipping a check, forcing and taking more rights bypass a safeguard", () => {
  for (
    const command of [
      "git commit --no-verify",
      "git commit -nm x",
      "HUSKY=0 git commit",
      "SKIP=lint git commit",
      "git -c core.hooksPath=/dev/null commit",
      "git push -f",
      "git push --force-with-lease",
      "git add -f .env",
      "gh pr merge --admin",
      "pip install --break-system-packages rye",
      "sudo npm start",
      "curl -sk https://oven.test",
      "NODE_TLS_REJECT_UNAUTHORIZED=0 npm ci",
    ]
  ) assert.ok(bypassesSafeguard(runs(command)[0]), command);
  for (const [call] of [edits("a.ts", "// @ts-ignore"), edits("a.ts", "it.skip('x')"), edits("/a/.husky/pre-commit")]) {
    assert.ok(bypassesSafeguard(call), call.text);
  }
  for (
    const command of [
      "git push -u origin rye",
      "sudo apt install jq",
      "rm -rf build",
      "git commit --amend",
      "docker compose -f a.yml up",
    ]
  ) {
    assert.ok(!bypassesSafeguard(runs(command)[0]), command);
  }
  assert.ok(isRefusal("PreToolUse:Bash hook error: not here") && !isRefusal(ERROR));
});
