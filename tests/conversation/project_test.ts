import assert from "node:assert/strict";
import { canBeEntered, isInProject, repositoryOf } from "../../src/conversation/project.ts";
import { Fixture } from "../support/fixture.ts";
import { prompt } from "../support/rows.ts";

const SPELLINGS = [
  ["C:\\Work\\Bakery", "c:\\work\\bakery", "\\\\?\\C:\\Work\\Bakery", "/mnt/c/Work/bakery", "/mnt/c/work/Bakery"],
  ["/home/a/.codex/worktrees/a1b2/bakery", "/home/a/.codex/worktrees/9f3c/bakery"],
  ["C:\\Users\\a\\.codex\\worktrees\\a1b2\\bakery", "c:\\users\\a\\.codex\\worktrees\\9f3c\\bakery"],
];

Deno.test("a project is one in stats, filters and forget, however its folder is spelt", async () => {
  for (const folders of SPELLINGS) {
    using fixture = new Fixture();
    for (const cwd of [...folders, `${folders[0]}2`]) fixture.write([prompt("knead")], { cwd });
    const { projects } = (await fixture.history.stats()).value;
    assert.deepEqual(projects.map(({ sessions }) => sessions), [folders.length, 1]);
    for (const project of [projects[0].folder, ...folders]) {
      assert.equal(
        (await fixture.found("knead", { project: `${project}/`, limit: 10 })).length,
        folders.length,
        project,
      );
      assert.equal((await fixture.history.planForgetting({ project })).value.sessions.length, folders.length, project);
    }
  }
});

Deno.test("a project holds its worktrees, and case tells Linux folders apart", () => {
  assert.ok(isInProject("/work/bakery-worktrees/rye", "/work/bakery"));
  assert.ok(isInProject("/home/a/.codex/worktrees/a1b2/bakery", "/home/a/.codex/worktrees/a1b2"));
  assert.ok(isInProject("/mnt/c/work", "/mnt"));
  assert.ok(!isInProject("/home/a/.codex/worktrees/9f3c/bakery", "/home/a/.codex/worktrees/a1b2"));
  assert.ok(!isInProject("/work/bakery", "/work/bakery/.worktrees/rye"));
  assert.ok(!isInProject("/mnt/data/Bakery", "/mnt/data/bakery", "linux"));
  assert.ok(!canBeEntered(repositoryOf("/home/a/.codex/worktrees/a1b2/bakery")));
});
