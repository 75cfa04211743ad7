import assert from "node:assert/strict";
import { nameOf } from "../../src/conversation/name.ts";
import { repositoryOf } from "../../src/conversation/project.ts";
import { emptyTally, tallyMessage } from "../../src/conversation/totals.ts";

function summaryAfter(...prompts) {
  const summary = { ...emptyTally(), endedCleanly: true };
  for (const text of prompts) tallyMessage(summary, { id: text, ts: "2026", role: "user", kind: "prompt", text });
  return summary;
}

Deno.test("a session without a title goes by its first request, less the lead-in", () => {
  for (
    const [prompts, name] of [
      [
        ["Implement the following plan:\n\n# Plan: Page the tapir list\n\n## Context\nIt is slow."],
        "Page the tapir list",
      ],
      [["Hey Claude, can you please split\nthe  importer?"], "split the importer?"],
      [["[Image #1] the header overlaps"], "the header overlaps"],
      [["/model opus", "hi", "continue", "rename the walrus", "thanks"], "rename the walrus"],
      [["/menu", "rye bread"], "/menu rye bread"],
      [["/menu"], "/menu"],
      [["/review 12"], "/review 12"],
      [["/model/schema.ts is stale"], "/model/schema.ts is stale"],
      [[".env is not loaded"], ".env is not loaded"],
      [["表を出力して"], "表を出力して"],
      [["**Bug:** see [@notes.md](file:///code/notes.md)\n```sh\nls src/**\n```"], "Bug: see @notes.md ls src/**"],
      [["/effort high"], "Untitled session"],
    ]
  ) assert.equal(nameOf(summaryAfter(...prompts)), name);
  assert.equal(nameOf({ ...summaryAfter("rename it"), aiTitle: "Walrus", customTitle: "Mine" }), "Mine");
});

Deno.test("a settings command is not the first prompt", () => {
  assert.equal(summaryAfter("/effort high", "split the service").firstUserText, "split the service");
});

Deno.test("a record of store format 1 is named by the prompts that its summary holds", () => {
  const old = { ...summaryAfter(), lastUserText: "add paging" };
  assert.equal(nameOf({ ...old, firstUserText: "Please fix the build" }), "fix the build");
  assert.equal(nameOf({ ...old, firstUserText: "/model opus" }), "add paging");
  assert.equal(nameOf({ ...summaryAfter(), lastAssistantText: "The list is paged." }), "The list is paged.");
});

Deno.test("a worktree's path tells its repository", () => {
  for (
    const [folder, repository] of [
      ["/code/shop/.claude/worktrees/paging", "/code/shop"],
      ["/code/shop/.claude/worktrees/a/.claude/worktrees/b/api", "/code/shop"],
      ["/code/shop/.worktrees/paging", "/code/shop"],
      ["/code/shop/.git/wt/feat/paging", "/code/shop"],
      ["/code/shop-worktrees/paging", "/code/shop"],
      ["/code/shop.worktrees/paging", "/code/shop"],
      ["C:\\code\\shop\\.claude\\worktrees\\paging", "C:\\code\\shop"],
      ["/home/dev/conductor/workspaces/shop/lima/api", "/home/dev/conductor/workspaces/shop"],
      ["/code/worktrees/shop", "/code/worktrees/shop"],
      ["/code/git-worktrees", "/code/git-worktrees"],
    ]
  ) assert.equal(repositoryOf(folder), repository);
});
