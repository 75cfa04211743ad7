import assert from "node:assert/strict";
import { History } from "../../src/history.ts";
import { periodOf } from "../../src/search/filters/time.ts";
import { Fixture } from "../support/fixture.ts";
import { prompt } from "../support/rows.ts";

Deno.test("dates are read as people type them", () => {
  const saturday = new Date(2026, 2, 14, 15, 30);
  const day = (date) => ({ start: +new Date(2026, 2, date), end: new Date(2026, 2, date + 1) - 1 });
  const hoursBefore = (hours) => ({ start: saturday - hours * 3_600_000, end: saturday - hours * 3_600_000 });
  const periods = {
    "6h": hoursBefore(6),
    "3d": hoursBefore(72),
    "2 W": hoursBefore(336),
    "an hour ago": hoursBefore(1),
    "3 days  ago": day(11),
    "a week ago": day(7),
    "Monday": day(9),
    "thurs": day(12),
    "saturday": day(14),
    "last saturday": day(7),
  };
  for (const [typed, period] of Object.entries(periods)) assert.deepEqual(periodOf(typed, saturday), period, typed);
  for (const typed of ["3m", "ad", "s", "-2d"]) {
    assert.throws(() => periodOf(typed, saturday), /Cannot read .* 3 days ago/);
  }
});

/** A shop with a worktree, a blog, and a session that ran in the folder above both, outside any repository. */
function projects(f) {
  const write = (cwd, daysAgo, more) => f.write([prompt("crumb", more)], { cwd, daysAgo }).id;
  return {
    shop: write("/code/shop", 5),
    worktree: write("/code/shop.worktrees/cart", 4),
    above: write("/code", 3, { gitBranch: "HEAD" }),
    blog: write("/code/blog", 2),
  };
}

async function askFrom(f, folder, ask) {
  const history = new History(f.settings(), undefined, folder);
  try {
    return (await ask(history)).value;
  } finally {
    history.close();
  }
}

Deno.test("a dot is the repository with its worktrees, from anywhere in them", async () => {
  using f = new Fixture();
  const { shop, worktree } = projects(f);
  const found = async (folder) =>
    (await askFrom(f, folder, (history) => history.search({ project: "." }))).map((hit) => hit.sessionId);
  for (const folder of ["/code/shop", "/code/shop/src", "/code/shop.worktrees/cart", "/code/shop.worktrees/new"]) {
    assert.deepEqual(await found(folder), [worktree, shop], folder);
  }
  assert.deepEqual(await found("/code/fresh"), []);
});

Deno.test("a dot takes in the worktrees that a tool keeps elsewhere, but no other folder of the same name", async () => {
  using f = new Fixture();
  const folders = ["/code/shop", "/me/conductor/workspaces/shop/oslo", "/me/.codex/worktrees/a1b2/shop", "/other/shop"];
  const ids = folders.map((cwd, at) => f.write([prompt("crumb")], { cwd, daysAgo: at + 1 }).id);
  const hits = await askFrom(f, "/code/shop", (history) => history.search({ project: "." }));
  assert.deepEqual(hits.map((hit) => hit.sessionId), ids.slice(0, 3));
});

Deno.test("a dot is an error where the caller is unknown, whatever folder the server runs in", async () => {
  using f = new Fixture();
  projects(f);
  const asked = askFrom(f, "/code/shop", (history) => history.search({ project: "." }, { client: {} }));
  await assert.rejects(asked, /Cannot tell which project/);
});

Deno.test("last is the newest session of this project, or else of all", async () => {
  using f = new Fixture();
  const { worktree, blog } = projects(f);
  const last = async (folder) => (await askFrom(f, folder, (history) => history.session("last"))).sessionId;
  assert.deepEqual([await last("/code/shop"), await last("/elsewhere")], [worktree, blog]);
});
