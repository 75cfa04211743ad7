import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { ChangeFinder } from "../../src/sync/changes.ts";
import { AgentFolder, codex, cursor, idAt } from "../support/agents.ts";
import { connect } from "../support/client.ts";
import { Fixture } from "../support/fixture.ts";
import { childEnv, denoEntry, ROOT, RUNTIMES, runToEnd } from "../support/process.ts";
import { prompt } from "../support/rows.ts";

const POSIX = { ignore: Deno.build.os === "windows" };

/** Starts the real entry and runtime, in a copy of the checkout whose program is the probe. */
function startProbe(fixture, plan, env = {}) {
  const root = path.join(fixture.home, "checkout");
  for (const name of ["src", "deno.json", "deno.lock", "package.json"]) {
    fs.cpSync(path.join(ROOT, name), path.join(root, name), { recursive: true });
  }
  for (const name of ["src/cli/run.ts", "src/sync/jobs.ts"]) {
    fs.copyFileSync(path.join(ROOT, "tests/support/probe.ts"), path.join(root, name));
  }
  const [program, ...args] = denoEntry(root);
  return new Deno.Command(program, {
    args: [...args, JSON.stringify(plan)],
    cwd: fixture.home,
    env: childEnv(fixture, env),
    clearEnv: true,
    stdin: "null",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
}

async function probe(fixture, plan, env = {}) {
  const { code, ...streams } = await startProbe(fixture, plan, env).output();
  const [stdout, stderr] = [streams.stdout, streams.stderr].map((bytes) => new TextDecoder().decode(bytes));
  return { code, stderr, ...stdout && JSON.parse(stdout) };
}

/** Each case is an expected outcome followed by an action of the probe. */
async function expectOutcomes(fixture, cases, { env = {}, onThread = false } = {}) {
  const column = (pick) => Object.fromEntries(Object.entries(cases).map(([name, row]) => [name, pick(row)]));
  const { outcomes, stderr } = await probe(fixture, { attempts: column((row) => row.slice(1)), onThread }, env);
  assert.equal(stderr, "");
  assert.deepEqual(outcomes, column((row) => row[0]));
}

for (const [place, onThread] of [["the sandbox", false], ["a thread of the sandbox", true]]) {
  Deno.test(`${place} reads two folders and writes one`, async () => {
    using fixture = new Fixture();
    const { file } = fixture.write([prompt("hello")]);
    const elsewhere = path.join(fixture.home, "diary.txt");
    const inData = (name) => path.join(fixture.dataDir, name);
    fs.writeFileSync(elsewhere, "private");
    fs.mkdirSync(fixture.dataDir);
    await expectOutcomes(fixture, {
      "read a transcript": [fs.readFileSync(file, "utf8"), "read", file],
      "write data": ["done", "write", inData("note")],
      "read data": ["written", "read", inData("note")],
      "read elsewhere": ["denied", "read", elsewhere],
      "read upwards": ["denied", "read", [fixture.dataDir, "..", "diary.txt"].join(path.sep)],
      "write elsewhere": ["denied", "write", elsewhere],
      "write its own code": ["denied", "write", path.join(fixture.home, "checkout", "src", "main.ts")],
      "write into the Claude folder": ["denied", "write", path.join(fixture.configDir, "settings.json")],
      "overwrite a transcript": ["denied", "write", file],
      "remove a transcript": ["denied", "remove", file],
      "hard-link a transcript": ["denied", "link", file, inData("hard")],
      "link to a transcript": ["denied", "symlink", file, inData("soft")],
      "start a worker with more": ["denied", "widen"],
    }, { onThread });
  });

  Deno.test(`${place} has no network, subprocess or native code`, async () => {
    using fixture = new Fixture();
    let requests = 0;
    await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, () => {
      return new Response(String(++requests));
    });
    const url = `http://127.0.0.1:${server.addr.port}/`;
    await expectOutcomes(fixture, {
      connect: ["denied", "connect", server.addr.port],
      fetch: ["denied", "fetch", url],
      import: ["denied", "import", url],
      spawn: ["denied", "spawn", Deno.execPath()],
      ffi: ["denied", "ffi", path.join(fixture.dataDir, "library")],
    }, { onThread });
    assert.equal(await (await fetch(url)).text(), "1");
  });

  Deno.test(`${place} sees only the listed variables`, async () => {
    using fixture = new Fixture();
    await expectOutcomes(fixture, {
      listed: ["vt100", "env", "TERM"],
      other: ["denied", "env", "WALRUS_TOKEN"],
      "listed, as a library asks": ["vt100", "processEnv", "TERM"],
      "other, as a library asks": ["unset", "processEnv", "WALRUS_TOKEN"],
    }, { onThread, env: { TERM: "vt100", WALRUS_TOKEN: "tusk" } });
  });
}

Deno.test("without settings, the sandbox has the folders in the home of whoever runs it", async () => {
  using fixture = new Fixture();
  const [config, data] = [".claude/projects", ".claude-remind"].map((name) => path.join(fixture.home, name, "file"));
  for (const file of [config, data]) fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(config, "mine");
  await expectOutcomes(fixture, {
    "read the default Claude folder": ["mine", "read", config],
    "write the default data folder": ["done", "write", data],
    "read another Claude folder": ["denied", "read", fixture.write([prompt("hello")]).file],
  }, { env: { CLAUDE_CONFIG_DIR: "", CLAUDE_REMIND_DIR: "" } });
});

const CREDENTIALS = [
  "claude/.credentials.json",
  ".codex/auth.json",
  ".codex/config.toml",
  ".gemini/oauth_creds.json",
  ".gemini/settings.json",
  ".copilot/config.json",
  ".cursor/mcp.json",
  ".cursor/projects/app/mcp-auth.json",
  ".pi/agent/auth.json",
  ".qwen/oauth_creds.json",
  ".qwen/settings.json",
  ".cowork/a/b/local_1/.audit-key",
  ".cowork/a/b/local_1/.claude/.claude.json",
];
const AGENTS = ["codex", "gemini", "copilot", "cursor", "qwen", "cowork"];

/** Lists these sources, then tries to read every made-up credential and each of `others`. Returns what could be read. */
async function readableWith(fixture, sources, others = []) {
  const home = new AgentFolder(fixture, "", fixture.home);
  for (const name of CREDENTIALS) home.write(name, "readable");
  const list = sources.map(([agent, folder], at) => ({
    name: `s${at}`,
    agent,
    folder: path.join(fixture.home, folder),
  }));
  home.write(path.relative(fixture.home, fixture.layout.rootList), JSON.stringify({ version: 1, sources: list }));
  const names = [...CREDENTIALS, ...others];
  const attempts = Object.fromEntries(names.map((name) => [name, ["read", path.join(fixture.home, name)]]));
  const { outcomes, stderr } = await probe(fixture, { attempts });
  return { readable: names.filter((name) => outcomes[name] !== "denied"), stderr };
}

Deno.test("the sandbox reads each added agent's history, and no credentials beside it", async () => {
  using fixture = new Fixture();
  const history = [
    ".codex/sessions/a",
    ".gemini/tmp/a",
    ".copilot/session-state/a",
    ".cursor/projects/app/agent-transcripts/a",
    ".qwen/projects/a",
    ".cowork/a/b/local_1/.claude/projects/a",
    ".cowork/a/b/local_1.json",
    ".pi/agent/sessions/a",
    "claude/history.jsonl",
  ];
  assert.deepEqual(await readableWith(fixture, [], history), { readable: [], stderr: "" });
  const sources = [...AGENTS.map((agent) => [agent, `.${agent}`]), ["pi", ".pi/agent/sessions"], ["prompts", "claude"]];
  assert.deepEqual(await readableWith(fixture, sources, history), { readable: history, stderr: "" });
});

Deno.test("no list of sources opens credentials", async () => {
  using fixture = new Fixture();
  const folders = [
    "",
    "claude",
    ".pi/agent",
    ".cursor/projects",
    ".cursor/projects/app",
    ...AGENTS.map((agent) => `.${agent}`),
  ];
  const sources = ["claude", "pi", "prompts", ...AGENTS].flatMap((agent) => folders.map((folder) => [agent, folder]));
  assert.deepEqual((await readableWith(fixture, sources)).readable, []);
});

Deno.test("no link in the place of a history opens credentials", POSIX, async () => {
  using fixture = new Fixture();
  await readableWith(fixture, []);
  const links = [
    [".codex/sessions", ".codex", "/auth.json"],
    [".codex/archived_sessions", "", "/.codex/auth.json"],
    [".codex/session_index.jsonl", ".codex/auth.json", ""],
    [".gemini/tmp", ".cursor/projects", "/app/mcp-auth.json"],
    [".cursor/projects/app/agent-transcripts", ".cursor/projects/app", "/mcp-auth.json"],
    ["claude/settings.json", "claude/.credentials.json", ""],
  ];
  for (const [link, target] of links) fs.symlinkSync(path.join(fixture.home, target), path.join(fixture.home, link));
  const sources = AGENTS.map((agent) => [agent, `.${agent}`]);
  const { readable, stderr } = await readableWith(fixture, sources, links.map(([link, , rest]) => link + rest));
  assert.deepEqual(readable, []);
  assert.match(stderr, /sessions leads to an agent's credentials/);
});

Deno.test("a link inside a history is named, and not followed", POSIX, async () => {
  using fixture = new Fixture();
  const root = new AgentFolder(fixture, "codex");
  const link = root.write(codex.file(idAt(0)), "");
  fs.rmSync(link);
  fs.symlinkSync(root.write("auth.json", [codex.header(idAt(0)), codex.prompt("walrus")]), link);
  await root.add();
  const { stdout } = runToEnd([...RUNTIMES.deno, "status", "--json"], { env: childEnv(fixture) });
  assert.ok(stdout.includes(link) && !fixture.storedText().includes("walrus"));
});

Deno.test("a running server says that it must be restarted for a source or a Cursor project added since", async () => {
  using fixture = new Fixture();
  const [editor, other] = ["cursor", "codex"].map((agent) => new AgentFolder(fixture, agent));
  editor.write(cursor.file(idAt(0)), [cursor.prompt("walrus")]);
  await editor.add();
  await using server = await connect(RUNTIMES.deno, fixture);
  const search = (query) => server.call("remind_search", { query });
  assert.doesNotMatch((await search("walrus")).notes, /restart/);

  editor.write(cursor.file(idAt(1), "work-mill"), [cursor.prompt("narwhal")]);
  // The system tells of a new folder a moment later.
  for (let tries = 1; !/work-mill.*must be restarted/.test((await search("narwhal")).notes); tries++) {
    assert.ok(tries < 100);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  other.write(codex.file(idAt(2)), [codex.header(idAt(2)), codex.prompt("okapi")]);
  await other.add();
  const { value, notes } = await search("narwhal okapi");
  assert.match(notes, /The source codex .* must be restarted/);
  assert.deepEqual([value.length, await fixture.missing()], [2, []]);
});

Deno.test("a Cursor project that went before the sandbox started has vanished, and asks for no restart", () => {
  const root = { name: "cursor", agent: "cursor", folder: "/" };
  const discovery = {
    roots: [root],
    files: [],
    obstacles: [],
    reached: new Set(["cursor"]),
    sealed: new Map([["cursor", new Set()]]),
  };
  const entries = new Map(
    [["store/old", 0], ["store/new", Date.now()]].map((
      [key, changed],
    ) => [key, { source: "cursor", folder: key, changed, status: "live" }]),
  );
  const { due, watched } = new ChangeFinder().find({
    discovery,
    records: { has: () => true, keys: [] },
    entries,
    forgetting: {
      keptOut: new Set(),
      listed: new Set(),
    },
  });
  assert.deepEqual([...due, ...watched], [["store/old", "vanished"], ["store/new", "ungranted"]]);
});

Deno.test("the sandbox is told its working folder, and its exit code is the process's", async () => {
  using fixture = new Fixture();
  const expected = { code: 7, stderr: "", outcomes: {}, cwd: fixture.home, sandboxed: true };
  assert.deepEqual(await probe(fixture, { exit: 7 }), expected);
});

Deno.test("a crash in the sandbox is shown, and ends the process with 2", async () => {
  using fixture = new Fixture();
  const { code, stderr } = await probe(fixture, { crash: "walrus overboard" });
  assert.equal(code, 2);
  assert.match(stderr, /walrus overboard/);
});

Deno.test("a data folder that holds the Claude folder is not granted", async () => {
  using fixture = new Fixture();
  const { file } = fixture.write([prompt("hello")]);
  const attempts = { overwrite: ["write", file] };
  const { outcomes, stderr } = await probe(fixture, { attempts }, { CLAUDE_REMIND_DIR: fixture.home });
  assert.deepEqual(outcomes, { overwrite: "denied" });
  assert.match(stderr, /^claude-remind: The data folder .* overlaps the history.*\n$/);
});

Deno.test("settings that name no folder are refused in one line", () => {
  using fixture = new Fixture();
  const env = childEnv(fixture, { HOME: "relative", USERPROFILE: "relative", CLAUDE_REMIND_DIR: "" });
  const { code, stderr } = runToEnd(RUNTIMES.deno, { env, input: "", cwd: fixture.home });
  assert.match(stderr, /^claude-remind: Cannot tell where the home folder is\..*\n$/);
  assert.equal(code, 2);
});

async function interrupt(plan, signal) {
  using fixture = new Fixture();
  const child = startProbe(fixture, plan);
  let said = "";
  for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
    if ((said += text) === "ready\n") child.kill(signal);
  }
  return { said, stderr: await new Response(child.stderr).text(), code: (await child.status).code };
}

for (const [signal, code] of Object.entries({ SIGHUP: 129, SIGINT: 130, SIGTERM: 143 })) {
  Deno.test(`${signal} runs the sandbox's clean-up, and ends the process with ${code}`, POSIX, async () => {
    assert.deepEqual(await interrupt({ farewell: "bye" }, signal), { said: "ready\nbye", stderr: "", code });
  });
}

Deno.test("a signal ends the process even if the sandbox never yields", POSIX, async () => {
  const outcome = await interrupt({ farewell: "bye", spin: true }, "SIGTERM");
  assert.deepEqual(outcome, { said: "ready\n", stderr: "", code: 143 });
});

Deno.test("the sandbox lets a record be flushed and moved, to the archive or to be recovered", () => {
  using fixture = new Fixture();
  const run = (...args) => runToEnd([...RUNTIMES.deno, ...args], { env: childEnv(fixture) });
  const sessions = [40, 1].map((daysAgo) => fixture.write([prompt("walrus")], { daysAgo }));
  run("index");
  for (const { file } of sessions) fs.rmSync(file);
  const { archivedSessions, missingSessions } = JSON.parse(run("status", "--json").stdout);
  assert.deepEqual([archivedSessions, missingSessions], [1, 1]);
});
