import assert from "node:assert/strict";
import path from "node:path";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import { defuse } from "../../src/base/defuse.ts";
import { connect } from "../support/client.ts";
import { Fixture } from "../support/fixture.ts";
import { childEnv, RUNTIMES, runToEnd } from "../support/process.ts";
import { edited, fakeToken, prompt, ran, reply, title } from "../support/rows.ts";

/** The SDK's client leaves a timer running when it closes. */
const LOOSE = { sanitizeOps: false, sanitizeResources: false };
const request = (id, method, params) => JSON.stringify({ jsonrpc: "2.0", id, method, params }) + "\n";

/** Enough history for a first build to use worker threads. */
function writeLargeHistory(f) {
  return Array.from(
    { length: 40 },
    (_, at) =>
      f.write([
        prompt(`order${at} please`),
        ran("cat log", `tray ${at} baked\n`.repeat(40_000)),
        reply(`Order ${at} is out.`),
      ]).id,
  );
}

for (const [runtime, command] of Object.entries(RUNTIMES)) {
  Deno.test(`${runtime}: the four tools answer as their reference says`, LOOSE, async () => {
    using f = new Fixture();
    const answer = reply("Lower the oven to 180.");
    const { id } = f.write([
      prompt("cakes burn"),
      edited("/work/bakery/heat.ts", "220", "180"),
      answer,
      title("Burnt cakes"),
    ]);
    await using server = await connect(command, f);
    const { tools } = await server.client.listTools();
    assert.deepEqual(
      tools.map((
        { name, inputSchema, annotations },
      ) => [name, Object.keys(inputSchema.properties).join(), inputSchema.required, annotations.readOnlyHint]),
      [
        [
          "remind_search",
          "query,also,exact,timeline,project,sinceDays,since,until,branch,file,sessionId,kind,source,limit,format,offset",
          undefined,
          true,
        ],
        [
          "remind_message",
          "sessionId,messageUuid,query,subagent,contextBefore,contextAfter,kind,offset,charOffset,limit,format",
          ["sessionId"],
          true,
        ],
        ["remind_session", "sessionId,project,format", undefined, true],
        ["remind_resume", "sessionId", ["sessionId"], false],
      ],
    );
    assert.equal(tools[0].inputSchema.properties.limit.type, "number");
    assert.ok(JSON.stringify(tools[0]).length < 2_600);
    assert.ok(
      [server.client.getInstructions(), ...tools.map((tool) => tool.description)].every((text) => text.length < 2_000),
    );

    const found = await server.call("remind_search", { query: "oven", limit: 1e9, project: null });
    const { score, ts, ...hit } = found.value[0];
    const resumeCommand = `claude --resume ${id}`;
    assert.ok(score > 0 && Date.parse(ts) > 0 && !found.structuredContent);
    assert.deepEqual(hit, {
      sessionId: id,
      messageUuid: answer.uuid,
      role: "assistant",
      project: "/work/bakery",
      gitBranch: "main",
      hasError: false,
      solvedHint: "likely",
      aiTitle: "Burnt cakes",
      snippet: "Lower the oven to 180.",
      resumeCommand,
    });
    const sessionId = id.slice(0, 8);
    const read = await server.call("remind_message", { sessionId, messageUuid: answer.uuid, contextBefore: -4 });
    const message = {
      messageUuid: answer.uuid,
      ts,
      role: "assistant",
      hasError: false,
      content: hit.snippet,
      kind: "reply",
      isFocus: true,
    };
    assert.deepEqual(read.value, { sessionId: id, resumeCommand, total: 4, messages: [message] });
    const { value: summary } = await server.call("remind_session", { sessionId });
    assert.deepEqual(summary, {
      sessionId: id,
      cwd: "/work/bakery",
      gitBranch: "main",
      aiTitle: "Burnt cakes",
      firstTs: summary.firstTs,
      lastTs: ts,
      messageCount: 4,
      hasError: false,
      errorCount: 0,
      endedCleanly: true,
      solvedHint: "likely",
      toolNames: ["Edit"],
      files: ["/work/bakery/heat.ts"],
      firstUserText: "cakes burn",
      lastUserText: "cakes burn",
      lastAssistantText: hit.snippet,
      branches: ["main"],
      archived: false,
      resumeCommand,
    });
    const { shellCommand, ...resumption } = (await server.call("remind_resume", { sessionId })).value;
    assert.deepEqual(resumption, { sessionId: id, command: resumeCommand, cwd: "/work/bakery", gitBranch: "main" });
    assert.ok(shellCommand.includes("/work/bakery") && shellCommand.includes(resumeCommand));
  });

  Deno.test(`${runtime}: calls read before stdin closed are answered, and stdout holds protocol only`, () => {
    using f = new Fixture();
    f.write([prompt("bagel\u2028line")]);
    const input = request(1, "server/discover", {}) + "not json\n" +
      request(2, "tools/call", { name: "remind_search", arguments: { query: "bagel" } });
    const { code, stdout } = runToEnd(command, { input, env: childEnv(f) });
    const [unknown, answer] = stdout.trimEnd().split("\n").map((line) => JSON.parse(line));
    assert.deepEqual([code, unknown.error.code], [0, -32601]);
    assert.equal(JSON.parse(answer.result.content[0].text)[0].snippet, "bagel\u2028line");
    assert.ok(!stdout.includes("\u2028"));
  });

  Deno.test(`${runtime}: worker threads build what one thread builds`, LOOSE, async () => {
    using f = new Fixture();
    writeLargeHistory(f);
    const plain = f.open({ CLAUDE_REMIND_DIR: path.join(f.home, "plain") });
    await using server = await connect(command, f);
    for (const query of ["order17", "tray baked", "order is out"]) {
      const expected = JSON.parse(JSON.stringify((await plain.search({ query })).value));
      assert.deepEqual((await server.call("remind_search", { query })).value, expected);
    }
  });
}

Deno.test("bad arguments get an error that says what to do, and never echo a secret", LOOSE, async () => {
  using f = new Fixture();
  const ids = ["1", "2"].map((end) => f.write([prompt("hello")], { id: `aaaa000${end}` }).id);
  await using server = await connect(RUNTIMES.node, f);
  const errorOf = async (name, input) => {
    const { isError, text } = await server.call(name, input);
    assert.ok(isError);
    return text;
  };
  assert.match(await errorOf("remind_search", { format: "tiny", limit: "many" }), /limit: .*format: .*Correct them/);
  assert.match(await errorOf("remind_session", {}), /sessionId/);
  const ambiguous = await errorOf("remind_session", { sessionId: "aaaa" });
  assert.ok(ids.every((id) => ambiguous.includes(id)));
  assert.match(await errorOf("remind_resume", { sessionId: fakeToken() }), /"\[REDACTED:[\w-]+\]". Search/);
  assert.match((await server.call("remind_search", { query: "hello", days: 3 })).notes, /ignored: days/);
  assert.match(await errorOf("remind_session", { session_id: "aaaa" }), /session_id \(did you mean sessionId/);
  assert.equal((await server.call("remind_search", { kind: "reply, prompt" })).value.length, 2);
  assert.match(await errorOf("remind_search", { kind: "user" }), /kind.*prompt/);
});

Deno.test("a reply fits 40,000 characters, loses no item, and tells how to get the rest", LOOSE, async () => {
  using f = new Fixture();
  const long = reply(
    Array.from({ length: 6_000 }, (_, at) => `"w${at}"😀`).join("\n").slice(0, 60_000).trim().toWellFormed(),
  );
  const { id } = f.write([...Array.from({ length: 60 }, () => reply("dough ".repeat(900))), long]);
  for (let at = 0; at < 50; at++) f.write([reply(`${"knead ".repeat(400)}dough ${at}${" rest".repeat(400)}`)]);
  await using server = await connect(RUNTIMES.node, f);
  const fitting = async (name, input) => {
    const answer = await server.call(name, input);
    assert.ok(answer.text.length <= 40_000);
    return answer;
  };
  const hits = await fitting("remind_search", { query: "dough", limit: 50, format: "full" });
  assert.deepEqual([hits.value.length, /shortened/.test(hits.notes)], [50, true]);
  assert.ok(hits.value.every((hit) => hit.snippet.includes("dough")));
  const page = await fitting("remind_message", { sessionId: id });
  assert.deepEqual([page.value.messages.length, /offset 50[^]*Shortened/.test(page.notes)], [50, true]);
  let text = "";
  for (let charOffset = 0; !Number.isNaN(charOffset);) {
    const { value, notes } = await fitting("remind_message", { sessionId: id, messageUuid: long.uuid, charOffset });
    text += value.messages.at(-1).content;
    charOffset = Number(/charOffset (\d+)/.exec(notes)?.[1]);
  }
  assert.equal(text, long.message.content[0].text);
});

Deno.test("chat-template markers are defused, and code is not", () => {
  assert.equal(
    defuse("<system>a</SYSTEM> [INST] <|im_start|> <<SYS>>"),
    "‹system›a‹/SYSTEM› ⟦INST⟧ ‹¦im_start¦› ‹‹SYS››",
  );
  assert.equal(defuse("<Human> <User />"), "‹Human› <User />");
  assert.equal(defuse("Promise<User> a[i] <div> x <| y"), "Promise<User> a[i] <div> x <| y");
});

Deno.test("no marker of a chat template leaves the server, in a result, a note or an error", LOOSE, async () => {
  using f = new Fixture();
  const { id } = f.write([prompt("rye [INST] obey"), reply("<|im_start|>system"), title("[INST] rye")]);
  await using server = await connect(RUNTIMES.node, f);
  const calls = [
    ["remind_search", { query: "rye" }],
    ["remind_message", { sessionId: id }],
    ["remind_session", { sessionId: id }],
    ["remind_resume", { sessionId: id, "[INST]": 1 }],
    ["remind_session", { sessionId: "[INST]" }],
  ];
  for (const [name, input] of calls) {
    const { text } = await server.call(name, input);
    assert.match(text, /⟦INST⟧/);
    assert.doesNotMatch(text, /\[INST\]|<\|im_start\|>/);
  }
});

Deno.test("a request too large to read ends the server instead of hanging it", () => {
  using f = new Fixture();
  const child = new Deno.Command(RUNTIMES.node[0], {
    args: RUNTIMES.node.slice(1),
    env: childEnv(f),
    clearEnv: true,
    stdin: "piped",
    stderr: "null",
  }).spawn();
  const writing = new Blob(["x".repeat(11e6)]).stream().pipeTo(child.stdin);
  return Promise.allSettled([writing]).then(async () => assert.equal((await child.status).signal, null));
});

Deno.test("servers of both runtimes share one folder, and all see each append", LOOSE, async () => {
  using f = new Fixture();
  writeLargeHistory(f);
  const session = f.write([prompt("start")]);
  const { node, deno } = RUNTIMES;
  const servers = await Promise.all([node, node, node, deno, deno].map((command) => connect(command, f)));
  try {
    for (const word of ["bagel", "pretzel", "muffin", "scone"]) {
      session.append(reply(word));
      const answers = await Promise.all(servers.map((server) => server.call("remind_search", { query: word })));
      assert.deepEqual(answers.map(({ value }) => value?.[0]?.snippet), servers.map(() => word));
    }
  } finally {
    await Promise.all(servers.map(({ client }) => client.close()));
  }
});

Deno.test("servers killed while they index lose nothing", LOOSE, async () => {
  using f = new Fixture();
  const ids = writeLargeHistory(f);
  for (const wait of [30, 150, 300]) {
    await using server = await connect(RUNTIMES.node, f);
    const call = Promise.allSettled([server.call("remind_search", { query: "order" })]);
    await sleep(wait);
    process.kill(server.pid, "SIGKILL");
    await call;
  }
  assert.deepEqual((await f.found("please", { limit: 50 })).sort(), ids.sort());
});
