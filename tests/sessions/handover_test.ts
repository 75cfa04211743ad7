import assert from "node:assert/strict";
import { Fixture } from "../support/fixture.ts";
import { failed, prompt, ran, reply, tool } from "../support/rows.ts";

const summaryOf = async (f, rows) => (await f.history.session(f.write(rows).id)).value;
const list = (...todos) => tool("TodoWrite", { todos: todos.map(([content, status]) => ({ content, status })) }, "ok");
const create = (id, subject) => tool("TaskCreate", { subject }, `Task #${id} created successfully: ${subject}`);
const update = (taskId, change) => tool("TaskUpdate", { taskId, ...change }, `Updated task #${taskId}`);

Deno.test("open todos are the last list's, or what tasks add up to", async () => {
  using f = new Fixture();
  const todosAfter = async (...rows) => (await summaryOf(f, rows)).openTodos;
  const first = list(["Knead", "pending"], ["Proof", "pending"]);
  assert.deepEqual(await todosAfter(first, list(["Knead", "completed"], ["Bake", "in_progress"])), ["Bake"]);
  assert.equal(await todosAfter(first, list()), undefined);
  const aside = list(["A subagent's", "pending"]).map((row) => ({ ...row, isSidechain: true }));
  assert.deepEqual(await todosAfter(first, aside), ["Knead", "Proof"]);
  assert.deepEqual(
    await todosAfter(
      ...["Knead", "Proof", "Bake", "Sell"].map((subject, at) => create(at + 2, subject)),
      update("2", { status: "completed" }),
      update("3", { status: "deleted" }),
      update("4", { subject: "Bake hot", status: "in_progress" }),
    ),
    ["Bake hot", "Sell"],
  );
});

Deno.test("a todo's text is never taken for a field, and a list that is too long says so", async () => {
  using f = new Fixture();
  const tricky = list(["Return\nstatus: ok", "completed"], ["Knead\ntwice", "pending"], ["Sell", "completed"]);
  assert.deepEqual((await summaryOf(f, [tricky])).openTodos, ["Knead\ntwice"]);
  const todos = Array.from({ length: 3_001 }, (_, at) => [`Shape loaf ${at}`, at % 2 ? "pending" : "completed"]);
  const { value, notes } = await f.history.session(f.write([list(...todos)]).id);
  assert.deepEqual([value.openTodos.length, value.openTodos.at(-1)], [1_500, "Shape loaf 2999"]);
  assert.match(notes.join(), /may be missing/);
});

Deno.test("commits are those that the session made, not those that it looked at", async () => {
  using f = new Fixture();
  const { id } = f.write([
    ran("git commit -m Start", "[main (root-commit) 1111111] Start\n 1 file changed"),
    ran("git log --oneline", "2222222 Someone else's"),
    ran("git commit -qm 'Be quiet' && git log --oneline -2", "3333333 Be quiet\n1111111 Start"),
    failed("git commit -qm Refused; git log --oneline -1", "3333333 Be quiet"),
    failed("git commit -m Local && git push", "[detached HEAD 4444444] Local\nfatal: no remote"),
  ], { daysAgo: 2 });
  f.writeSubagent(id, [ran("git commit -m Help", "[side 5555555] Help")]);
  assert.deepEqual((await f.history.session(id)).value.commits.map(({ hash, subject }) => `${hash[0]} ${subject}`), [
    "1 Start",
    "3 Be quiet",
    "4 Local",
    "5 Help",
  ]);
});

Deno.test("a summary names pull requests, branches and the last plan", async () => {
  using f = new Fixture();
  const [pull, merge] = ["https://github.com/example/bakery/pull/4", "https://git.example/a/b/-/merge_requests/5"];
  const plan = tool("Write", { file_path: "/home/baker/.claude/plans/rye.md", content: "# Second" }, "ok");
  const first = tool("ExitPlanMode", { plan: "# First" }, "approved");
  const summary = await summaryOf(f, [
    first,
    plan,
    reply("Branched.", { gitBranch: "fix/rye" }),
    ran("gh pr create --fill", pull),
    ran("gh pr list", "https://github.com/example/bakery/pull/9"),
    ran("glab mr create", merge),
    { type: "pr-link", prUrl: pull },
  ]);
  assert.deepEqual(
    [summary.pullRequests, summary.branches, summary.planUuid],
    [[pull, merge], ["main", "fix/rye"], plan[0].uuid],
  );
  assert.equal((await summaryOf(f, [first, prompt("go")])).planUuid, first[0].uuid);
});

Deno.test("a rewound turn leaves no todo and no plan", async () => {
  using f = new Fixture();
  const rows = [
    [prompt("start"), list(["Knead", "pending"]), reply("Ready.")],
    [prompt("bake rye"), list(["Rye", "pending"]), tool("ExitPlanMode", { plan: "# Rye" }, "ok"), reply("Planned.")],
  ].flat(2).map((row, at, all) => ({ ...row, parentUuid: all[at - 1]?.uuid ?? null }));
  const { openTodos, planUuid } = await summaryOf(f, [...rows, prompt("bake wheat", { parentUuid: rows[3].uuid })]);
  assert.deepEqual([openTodos, planUuid], [["Knead"], undefined]);
});

Deno.test("a commit and a pull request are found where a part ends between the call and its result", async () => {
  using f = new Fixture();
  const pull = "https://github.com/example/bakery/pull/305";
  const long = (rows) => {
    rows[0].message.content.unshift({ type: "text", text: "麦".repeat(40_000) });
    return rows;
  };
  const { id } = f.write([long(ran("git commit -m Rye", "[main 1111111] Rye")), long(ran("gh pr create", pull))]);
  f.write([prompt("PR 305 is the PR with 305 lines, so review PR 305"), long(ran("gh pr list", pull))]);
  const { commits, pullRequests } = (await f.history.session(id)).value;
  assert.deepEqual([commits, pullRequests], [[{ hash: "1111111", subject: "Rye" }], [pull]]);
  for (const query of ["PR 305", "who opened pull request #305?"]) assert.equal((await f.found(query))[0], id);
});

Deno.test("a complaint counts when it is the answer to a question", async () => {
  using f = new Fixture();
  const hintAfter = async (question, answer) => {
    const asked = tool(
      "AskUserQuestion",
      { questions: [{ question }] },
      `User has answered: "${question}"="${answer}"`,
    );
    return (await summaryOf(f, [prompt("mend it"), asked, reply("I see.")])).solvedHint;
  };
  assert.equal(await hintAfter("How did it go?", "It still fails"), "unlikely");
  assert.equal(await hintAfter("Does it work now?", "No"), "unlikely");
  assert.equal(await hintAfter("Is it still broken?", "No"), "likely");
});
