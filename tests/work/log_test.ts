import assert from "node:assert/strict";
import { TOOLS } from "../../src/mcp/tools.ts";
import { DAY, Fixture } from "../support/fixture.ts";
import { localDate } from "../../src/base/time.ts";
import { committed, declined, edited, failed, prompt, ran, reply, title, tool } from "../support/rows.ts";

const search = async (f, input) => {
  const { value, notes } = await TOOLS[0].run(f.history, { ...input, format: "text" }, {});
  return { text: value.replace(/^(## )?[\da-f]{8} /gm, "$1"), notes: notes.join("\n") };
};
const on = (day, ...rows) =>
  rows.flat().map((row) => ({ ...row, timestamp: new Date(`2026-03-0${day}T12:00`).toISOString() }));

Deno.test("a log tells requests, commits, pull requests and what is unfinished, by project and day", async () => {
  using f = new Fixture();
  const pull = "https://github.com/example/bakery/pull/4";
  f.write([
    on(1, prompt("before the period"), committed("0000000", "Too early")),
    on(2, prompt("mend the oven"), prompt("commit"), committed("1111111", "Mend the oven")),
    on(4, prompt("now ship it to them"), ran("gh pr create", pull), reply("Shipped.")),
    title("Oven"),
  ]);
  f.write([on(3, prompt("grind the beans"), failed("npm test", "1 failed"))], { cwd: "/work/cafe" });
  assert.deepEqual((await search(f, { since: "2026-03-02" })).text.split("\n"), [
    "# bakery 2026-03-04",
    "## (main) Oven (1 more request)",
    "on 2026-03-02:",
    "user: mend the oven",
    "commit 1111111: Mend the oven",
    "on 2026-03-04:",
    "user: now ship it to them",
    `pull request: ${pull}`,
    "",
    "# cafe 2026-03-03",
    "## (main) grind the beans",
    "unfinished: stopped mid-turn; `npm test` failed",
  ]);
});

Deno.test("a log has every commit, and a JSON listing says that it has not", async () => {
  using f = new Fixture();
  f.write([prompt("ship"), ...Array.from({ length: 18 }, (_, at) => committed(`a1b2c${10 + at}`, `Part ${at}`))]);
  assert.equal((await search(f, { since: "3d" })).text.match(/^commit /gm).length, 18);
  assert.match(await f.notes("", { since: "3d" }), /commits are left out/);
  f.write([prompt("ship"), committed("1111111", "One"), reply("Done.")], { cwd: "/work/cafe" });
  assert.equal(await f.notes("", { since: "3d", project: "cafe" }), "");
});

Deno.test("thirty sessions take about 11 KB", async () => {
  using f = new Fixture();
  for (let at = 0; at < 30; at++) {
    const turn = (_, turn) => [prompt(`Task ${at}.${turn}: ${"knead it well ".repeat(20)}`), reply("Kneaded.")];
    f.write([...Array.from({ length: 9 }, turn), committed(`a1b2c${10 + at}`, `Bake loaf ${at}`), reply("Done.")]);
  }
  const { text } = await f.history.log({ since: "1w" });
  assert.equal(text.match(/^## .*\(\d more requests\)$/gm).length, 30);
  assert.ok(text.length < 12_500, String(text.length));
});

Deno.test("what a reply has no room for goes to the next page, or is said to be cut", async () => {
  using f = new Fixture();
  for (const daysAgo of [1, 2]) f.write([prompt("ship"), committed("1111111", "Bake"), reply("Done.")], { daysAgo });
  assert.deepEqual((await f.history.log({ maxLength: 150 })).notes, ["1 more from offset 1."]);
  assert.match((await f.history.log({ maxLength: 30 })).notes.join(), /cut short/);
});

Deno.test("a chain is one item, and a program's runs are counted", async () => {
  using f = new Fixture();
  const plan = "# Split the oven\n\n1. Move the fan.";
  const first = f.write([prompt("plan the split"), declined("ExitPlanMode", { plan })], { daysAgo: 1.0001 });
  f.write([prompt(`Implement the following plan:\n\n${plan}`), committed("1111111", "Split"), reply("Split.")]);
  for (let run = 0; run < 3; run++) f.write([prompt("review the diff", { entrypoint: "sdk-cli" })]);
  const { text } = await search(f, {});
  assert.deepEqual(text.split("\n").slice(0, 2), [
    `# bakery ${localDate(Date.now() - DAY)}`,
    `## (main) plan the split (after ${first.id.slice(0, 8)})`,
  ]);
  assert.deepEqual([text.match(/^## /gm).length, text.includes("unfinished")], [1, false]);
  assert.match(text, /3 runs by a program/);
});

Deno.test("an item without a commit has its closing reply, and projects of one name stay apart", async () => {
  using f = new Fixture();
  f.write([prompt("why so slow"), reply("Let me look."), ran("ls"), reply("The **fan** is off.\nTurn it on.")]);
  f.write([prompt("grind"), reply("Ground.")], { cwd: "/home/bakery", daysAgo: 2 });
  assert.match(
    (await search(f, {})).text,
    /^# \/work\/bakery .*\n.*\nreply: The fan is off.\n {2}Turn it on.\n\n# \/home\/bakery /,
  );
});

const LATER = {
  "other work": [true, "why is the logo blurred?", 1],
  "the same plan file": [false, "finish @docs/plans/oven.md", 1],
  "the same pull request": [false, "look at PR #41 again", 1],
  "a start within minutes": [false, "go on", 2.999],
};
for (const [name, [isOpen, request, daysAgo]] of Object.entries(LATER)) {
  Deno.test(`work that was cut off ${isOpen ? "stays unfinished after" : "is taken up by"} ${name}`, async () => {
    using f = new Fixture();
    f.write([prompt("carry out docs/plans/oven.md for PR 41"), failed("npm test", "1 failed")], { daysAgo: 3 });
    f.write([prompt(request), reply("Done.")], { daysAgo });
    assert.equal((await search(f, {})).text.includes("unfinished"), isOpen);
  });
}

Deno.test("what was cut off after a period is not unfinished in it", async () => {
  using f = new Fixture();
  f.write([on(2, prompt("mend the oven"), reply("Mended.")), on(4, prompt("and the fan"), failed("npm test", "no"))]);
  assert.doesNotMatch((await search(f, { until: "2026-03-03" })).text, /unfinished/);
  assert.match((await search(f, { until: "2026-03-04" })).text, /unfinished/);
});

Deno.test("a file's history keeps to its room, and says where it goes on", async () => {
  using f = new Fixture();
  f.write([prompt("go"), ...Array.from({ length: 9 }, (_, at) => edited("/work/bakery/a.ts", "a", `b${at}`))]);
  const { text, notes } = await f.history.log({ file: "a.ts", kind: ["edit"], maxLength: 170 });
  assert.deepEqual([text.match(/\+ b\d/g), notes], [["+ b6", "+ b7", "+ b8"], ["Older changes from offset 3."]]);
});

Deno.test("a file's history has each change under its request, and a query picks among them", async () => {
  using f = new Fixture();
  const net = "/work/bakery/src/net.ts";
  f.write([
    prompt("uploads time out in the far region"),
    reply("Shall I raise the limit?"),
    prompt("yes"),
    edited(net, "host\nttl = 60", "host\nttl = 3600"),
    prompt("now rename the host in the page too"),
    tool("Edit", { file_path: net, old_string: "hots", new_string: "server" }, "Not found.", { failed: true }),
    edited("/work/bakery/web/page.ts", "host", "server"),
  ]);
  const lines = async (input) => (await search(f, { kind: ["edit"], ...input })).text.split("\n").slice(1);
  const ttl = [
    "user: uploads time out in the far region",
    "user: yes",
    "edit: src/net.ts",
    "  - ttl = 60",
    "  + ttl = 3600",
  ];
  const rename = "user: now rename the host in the page too";
  assert.deepEqual(await lines({ file: "net.ts" }), [
    ...ttl,
    rename,
    "edit (failed): src/net.ts",
    "  - hots",
    "  + server",
  ]);
  assert.deepEqual(await lines({ file: "net.ts", query: "TTL = 3600" }), ttl);
  assert.deepEqual(await lines({ file: "web" }), [rename, "edit: web/page.ts", "  - host", "  + server"]);
  assert.match(
    (await search(f, { kind: ["edit"], file: "net.ts", query: "host" })).notes,
    /in none of the file's 2 changes/,
  );
});

Deno.test("after /branch and /fork, the log has the newest session's title, and only its origins before it", async () => {
  using f = new Fixture();
  const [first, second] = [on(1, prompt("bake the rye"), reply("Baked.")), on(2, prompt("glaze it"), reply("Glazed."))];
  const root = f.write([title("Rye"), first]);
  const copies = first.map((row) => ({ ...row, forkedFrom: { sessionId: root.id, messageUuid: row.uuid } }));
  const branch = f.write([
    copies,
    { type: "custom-title", customTitle: "Rye (Branch)" },
    second,
    on(4, reply("More.")),
  ]);
  const notice = { type: "queue-operation", operation: "enqueue", content: "<task-notification><fork-source>" };
  const fork = f.write([title("Rye (Fork)"), notice, copies, second]);
  const [rootId, branchId, forkId] = [root, branch, fork].map(({ id }) => id.slice(0, 8));
  assert.match((await search(f, {})).text, new RegExp(`Rye .Branch. .after ${rootId}, beside ${forkId}[,)]`));
  fork.append(on(5, prompt("slice it"), reply("Sliced.")));
  assert.match((await search(f, {})).text, new RegExp(`Rye .Fork. .after ${branchId} ${rootId}[,)]`));
  const { sharers } = (await f.history.planForgetting({ session: root.id })).value;
  assert.deepEqual(sharers.map(({ sessionId }) => sessionId).sort(), [branch.id, fork.id].sort());
});
