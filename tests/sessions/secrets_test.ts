import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";
import { revocationPage } from "../../src/redactor/mod.ts";
import { PROVIDER_RULES } from "../../src/redactor/rules/providers.ts";
import { MAX_SECRETS_LISTED, SecretsTally } from "../../src/sync/secrets_tally.ts";
import { printed, test } from "../cli/fake_terminal.ts";
import { AgentFolder, codex, gemini, idAt, linesOf, TIME } from "../support/agents.ts";
import { fill } from "../support/fake_secrets.ts";
import { DAY, Fixture } from "../support/fixture.ts";
import { childEnv, RUNTIMES, runToEnd } from "../support/process.ts";
import { edited, fakeToken, prompt, ran, reply, tool } from "../support/rows.ts";

const TOKEN = fakeToken();
const KEY = fill("‹dashes›BEGIN PRIVATE KEY‹dashes›\n‹base64 64›\n‹base64 64›\n‹dashes›END PRIVATE KEY‹dashes›", 1);

const fileRead = (text, first = 1) =>
  tool("Read", { file_path: "/a" }, text.split("\n").map((line, at) => `   ${first + at}→${line}`).join("\n"));
const audit = async (fixture) => (await fixture.history.secrets({ done: 0, total: 0 })).value.secrets;
const kindsOf = async (fixture) => (await audit(fixture)).map(({ kind }) => kind);

function saveOutput({ file }, name, text) {
  const saved = path.join(file.replace(/\.jsonl$/, ""), "tool-results", name);
  fs.mkdirSync(path.dirname(saved), { recursive: true });
  fs.writeFileSync(saved, text);
  return saved;
}

Deno.test("a value is listed once, with its name, its dates and its sessions", async () => {
  using fixture = new Fixture();
  const old = fixture.write([prompt("look"), fileRead(`PORT=80\nGH_TOKEN=${TOKEN}`)], { daysAgo: 9 });
  const parent = fixture.write([prompt("delegate")], { daysAgo: 2 });
  fixture.writeSubagent(parent.id, [ran("env", `\x1b[1m${TOKEN}\x1b[0m`)], { daysAgo: 2 });
  const [{ firstTs, lastTs, seen: _, ...found }, ...others] = await audit(fixture);
  assert.deepEqual([found, others], [{
    kind: "github-token",
    certainty: "certain",
    masked: `ghp_…${TOKEN.slice(-4)}`,
    name: "GH_TOKEN",
    doubt: undefined,
    places: ["a tool's output", "the read of /a"],
    revokeAt: "https://github.com/settings/tokens",
    sessions: [old.id, parent.id].sort(),
  }, []]);
  assert.deepEqual([firstTs, lastTs].map((ts) => Math.round((Date.now() - Date.parse(ts)) / DAY)), [9, 2]);
});

Deno.test("each value says where it stood", async () => {
  using fixture = new Fixture();
  const key = fill("‹hex 32›", 1);
  const [call, result] = tool("Read", { file_path: "/srv/.env" }, "File unchanged");
  fixture.write([
    prompt(fakeToken(1)),
    ran(`login ${fakeToken(2)}`),
    reply(fakeToken(3)),
    edited("/srv/app.js", "", fakeToken(4)),
    call,
    { ...result, toolUseResult: { file: { content: `A=1\n${fakeToken(5)}` } } },
    tool("Read", { file_path: `/srv/${fakeToken(1)}/master.key` }, `     1→${key}`),
  ]);
  assert.deepEqual(
    (await audit(fixture)).map(({ places }) => places.join()).sort(),
    [
      "a command",
      "the read of /srv/[REDACTED:github-token]/master.key,typed",
      "an agent's text",
      "an edit of /srv/app.js",
      "the read of /srv/.env",
      "the read of /srv/[REDACTED:github-token]/master.key",
    ].sort(),
  );
});

Deno.test("an output is judged with its command, whether an agent or the user ran it", async () => {
  using fixture = new Fixture();
  const [first, second, digest] = [1, 2, 3].map((seed) => fill("‹hex 32›", seed));
  fixture.write([
    ran("cat master.key", first),
    ran("cat REVISION", digest),
    prompt("<bash-input>printenv API_KEY</bash-input>"),
    prompt(`<bash-stdout>${second}</bash-stdout><bash-stderr></bash-stderr>`),
  ]);
  const found = (await audit(fixture)).map((
    { masked, certainty, places },
  ) => [masked.slice(0, 4), certainty, ...places]);
  assert.deepEqual(found.sort(), [first, second].map((key) => [key.slice(0, 4), "likely", "a tool's output"]).sort());
});

Deno.test("examples, mocks, stock passwords and expired tokens are in doubt, and real ones are not", () => {
  const jwt = (claims) =>
    [{ alg: "HS256" }, claims].map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".") +
    fill(".‹url 43›", 1);
  const grades = [
    ["certain", jwt({ sub: "ann", exp: Date.now() / 1000 + 3600 })],
    ["expired", jwt({ sub: "ann", exp: 1_600_000_000 })],
    ["example", jwt({ sub: "1234567890" })],
    ["malformed", jwt({ sub: "ann" }).slice(0, -30)],
    ["malformed", TOKEN.slice(0, 26)],
    ["malformed", fill("gsk_‹alnum 24›...", 1)],
    ["example", fill("ghp_‹alnum 26›1234567890", 1)],
    ["stock", "DB_PASSWORD=admin123"],
    ["stock", "Authorization: Basic " + btoa("ann:s3cret")],
    ["mock", 'token: "test-token-4711"'],
    ["mock", 'accessToken: "access-4711"'],
    ["mock", 'password: "walruses"'],
    ["likely", "DB_PASSWORD=walruses"],
    ["mock", `const fakeToken = "${TOKEN}"`],
    ["mock", TOKEN, { place: "edit", file: "/srv/tests/login.py" }],
    ["certain", TOKEN, { place: "read", file: "/srv/tests/login.py" }],
    ["short-lived", fill('csrf_token: "‹alnum 32›"', 1)],
    ["unnamed", fill("‹alnum 40›", 1)],
    ["likely", fill("postgres://app:‹alnum 14›@db.example.com/shop", 1)],
    ["likely", "DB_PASSWORD=Walrus2031!"],
  ];
  for (const [grade, text, origin] of grades) {
    const tally = new SecretsTally();
    tally.add(text, "a", { time: 0, ...origin });
    const [{ doubt, certainty }] = tally.list();
    assert.deepEqual([doubt ?? certainty, certainty === "possible"], [grade, doubt !== undefined], text);
  }
});

Deno.test("a mock stays one when a command echoes it, and a real key stays real when a test copies it", () => {
  const sightings = [{ place: "edit", file: "/srv/a.test.js" }, { place: "output" }];
  for (const [times, certainty] of [[[1, 2], "possible"], [[2, 1], "certain"]]) {
    const [one, other] = sightings.map((origin, at) => {
      const tally = new SecretsTally();
      tally.add(TOKEN, `session ${at}`, { ...origin, time: times[at] });
      return tally;
    });
    one.merge(structuredClone({ byHash: other.byHash, overflowed: other.overflowed }));
    assert.deepEqual(one.list().map((found) => [found.certainty, found.sessions.length]), [[certainty, 2]]);
  }
});

Deno.test("a secret is found wherever it enters a long file that was harmless before", () => {
  const lines = Array.from({ length: 900 }, (_, at) => `line ${at} of a long file`);
  for (let at = 0; at <= lines.length; at++) {
    const tally = new SecretsTally();
    for (const item of ["none", fill("‹hex 32›", 1)]) {
      tally.add(lines.toSpliced(at, 0, "api_keys:", `  - ${item}`).join("\n"), "a", { time: 0, file: "/a" });
    }
    assert.equal(tally.list().length, 1, `at line ${at}`);
  }
});

test("a terminal only counts those in doubt, and a pipe lists them", async (fixture) => {
  fixture.write([prompt(`use ${TOKEN}\nDB_PASSWORD=admin123`)]);
  const { stdout: shown } = await printed(fixture, ["secrets"], { isCaptured: false });
  assert.match(shown, /ghp_….*\n.*\n.*\n.*typed.*\n.*Revoke at https:\/\/github.com[^]*In doubt: 1 stock\./);
  assert.doesNotMatch(shown, /DB_PASSWORD/);
  assert.match((await printed(fixture, ["secrets"])).stdout, /DB_PASSWORD +\(stock\)/);
});

Deno.test("the kinds of one provider share its page, and a shape that many providers use has none", () => {
  const kindsAt = (host) =>
    PROVIDER_RULES.map(({ kind }) => kind).filter((kind) => revocationPage(kind)?.includes(host));
  assert.deepEqual(kindsAt("dashboard.stripe.com"), ["stripe-key", "stripe-client-secret"]);
  assert.deepEqual(["jwt", "api-key", "webhook-secret"].filter(revocationPage), []);
});

Deno.test("a private key is one secret, however its lines are numbered or escaped", async () => {
  using fixture = new Fixture();
  fixture.write([prompt(KEY), fileRead(KEY), fileRead(KEY, 98), ran("cat a.json", JSON.stringify({ pem: KEY }))]);
  assert.deepEqual(await kindsOf(fixture), ["private-key"]);
});

Deno.test("a file read's line numbers do not hide a column of passwords", async () => {
  using fixture = new Fixture();
  fixture.write([fileRead("user,password\nann,Walrus2031")]);
  assert.deepEqual(await kindsOf(fixture), ["secret"]);
});

Deno.test("fields, unknown rows, broken lines and saved output are looked at", async () => {
  using fixture = new Fixture();
  const session = fixture.write([
    tool("mcp__db__connect", { password: "purple walrus clams", env: [{ name: "DB_PASS", value: "sunshine" }] }, "ok"),
    { type: "novelty", deep: [{ down: fakeToken(2) }] },
  ], { resave: (text) => `${text}{"cut": "${fakeToken(3)} sho` });
  saveOutput(session, "b1.txt", `${"a line of a long log\n".repeat(30_000)}${fakeToken(4)}`);
  assert.deepEqual(await kindsOf(fixture), ["github-token", "github-token", "github-token", "secret", "secret"]);
});

Deno.test("other agents' compressed rows and indented documents are looked at", async () => {
  using fixture = new Fixture();
  const [packed, indented] = [idAt(0), crypto.randomUUID()];
  const roots = ["codex", "gemini"].map((agent) => new AgentFolder(fixture, agent));
  roots[0].write(
    `${codex.file(packed)}.zst`,
    zlib.zstdCompressSync(linesOf([codex.header(packed), codex.prompt(TOKEN)])),
  );
  const document = { sessionId: indented, messages: [gemini.message("user", `use\n${TOKEN}`)] };
  roots[1].write(gemini.file(indented).replace(".jsonl", ".json"), JSON.stringify(document, null, 2));
  for (const root of roots) await root.add();
  const found = (await audit(fixture)).map(({ sessions, lastTs }) => [sessions, lastTs]);
  assert.deepEqual(found, [[[packed, indented].sort(), TIME]]);
});

Deno.test("another agent's output is judged with its command too", async () => {
  using fixture = new Fixture();
  const item = (payload) => ({ timestamp: TIME, type: "response_item", payload });
  const root = new AgentFolder(fixture, "codex");
  root.write(
    codex.file(idAt(0)),
    linesOf([
      codex.header(idAt(0)),
      item({ type: "function_call", name: "exec_command", call_id: "c1", arguments: '{"cmd":"cat master.key"}' }),
      item({ type: "function_call_output", call_id: "c1", output: fill("Output:\n‹hex 32›\n", 1) }),
    ]),
  );
  await root.add();
  assert.deepEqual((await audit(fixture)).map(({ places }) => places), [["a tool's output"]]);
});

Deno.test("ids, sealed reasoning and linked files are not", async () => {
  using fixture = new Fixture();
  const thought = { type: "thinking", thinking: "hm", signature: fill("‹base64 300›", 1) };
  const session = fixture.write([prompt("hi"), { type: "assistant", message: { content: [thought] } }, ran("ls")]);
  const outside = path.join(fixture.home, "outside.txt");
  fs.writeFileSync(outside, TOKEN);
  fs.symlinkSync(outside, `${saveOutput(session, "b1.txt", "fine")}.link`);
  assert.deepEqual(await audit(fixture), []);
});

Deno.test("a forgotten session's transcript still holds its secrets", async () => {
  using fixture = new Fixture();
  const { id } = fixture.write([prompt(`use ${TOKEN}`)]);
  await fixture.history.forget((await fixture.history.planForgetting({ session: id })).value);
  assert.deepEqual((await audit(fixture)).map(({ sessions }) => sessions), [[id]]);
});

Deno.test("a line that is too long to read is named, and progress reaches its end", async () => {
  using fixture = new Fixture();
  const saved = saveOutput(fixture.write([prompt("hi")]), "b1.txt", `${" ".repeat(33 * 2 ** 20)}\n${TOKEN}`);
  const progress = { done: 0, total: 0 };
  const { value, notes } = await fixture.history.secrets(progress);
  assert.deepEqual([value.secrets.length, notes], [1, [`Not looked at in full: ${saved} (a line is over 32 MB).`]]);
  assert.ok(progress.total > 0 && progress.done === progress.total);
});

Deno.test("the surest come first, a value takes its surest kind, and a password's mask shows nothing", () => {
  const [named, stray] = [1, 2].map((seed) => fill("‹alnum 40›", seed));
  const tally = new SecretsTally();
  [TOKEN, "pwd=Walrus2031", named, `API_KEY=${named}`, stray].forEach((text, time) => tally.add(text, "a", { time }));
  assert.deepEqual(tally.list().map(({ certainty, masked }) => [certainty, masked.slice(0, 5)]), [
    ["certain", "ghp_…"],
    ["likely", `${named.slice(0, 4)}…`],
    ["likely", "•••••"],
    ["possible", `${stray.slice(0, 4)}…`],
  ]);
});

Deno.test("too many random strings are cut off, and do not crowd out a key", () => {
  const tally = new SecretsTally();
  const stem = fill("‹alnum 40›", 1);
  for (let n = 0; n <= MAX_SECRETS_LISTED; n++) tally.add(stem + n, "a", { time: 0 });
  tally.add(TOKEN, "a", { time: 0 });
  const listed = tally.list();
  assert.deepEqual([listed.length, listed[0].kind, [...tally.overflowed]], [MAX_SECRETS_LISTED + 1, "github-token", [
    "possible",
  ]]);
});

for (const [runtime, start] of Object.entries(RUNTIMES)) {
  Deno.test(`the command neither prints nor stores a value (${runtime})`, () => {
    using fixture = new Fixture();
    const session = fixture.write([prompt("DB_PASSWORD=Walrus2031")]);
    saveOutput(session, "b1.txt", TOKEN);
    // So much is read on worker threads.
    for (const name of ["a.txt", "c.txt"]) {
      saveOutput(session, name, `${"a line of a long log ".repeat(100)}\n`.repeat(8_100));
    }
    const [text, json] = [[], ["--json"]].map((flags) =>
      runToEnd([...start, "secrets", ...flags], { env: childEnv(fixture) })
    );
    assert.match(
      text.stdout,
      new RegExp(`github-token  ghp_….*\\n.*\\n.* ${session.id.slice(0, 8)}\\n[^]*DB_PASSWORD`),
    );
    assert.deepEqual(JSON.parse(json.stdout).map(({ sessions }) => sessions), [[session.id], [session.id]]);
    const all = (JSON.stringify([text, json]) + fixture.storedText()).toLowerCase();
    for (const part of ["walrus2031", TOKEN.slice(4, 16).toLowerCase()]) assert.ok(!all.includes(part));
  });
}

Deno.test("each secret has its redacted line and its message, whichever agent's it is", async () => {
  using fixture = new Fixture();
  const pasted = prompt(`the login is\nexport DB_PASSWORD=Walrus2031! # was Walrus2031!\nthanks`);
  fixture.write([pasted]);
  const root = new AgentFolder(fixture, "codex");
  root.write(codex.file(idAt(0)), [codex.header(idAt(0)), codex.reply(`Use ${TOKEN} to push.`)]);
  await root.add();
  const [reply] = (await fixture.history.messages({ sessionId: idAt(0) })).value.messages;
  assert.deepEqual((await audit(fixture)).map(({ seen }) => [seen.messageUuid, seen.line]), [
    [reply.messageUuid, 'message: "Use [REDACTED:github-token] to push."'],
    [pasted.uuid, "export DB_PASSWORD=[REDACTED:secret] # was [REDACTED:secret]"],
  ]);
});

Deno.test("a hash near a telling word is in doubt, unless it has a name or a call printed it as a secret", async () => {
  using fixture = new Fixture();
  const [near, named, printed] = [1, 2, 3].map((seed) => fill("‹hex 32›", seed));
  fixture.write([reply(`ferry auth add prod ${near}`), reply(`API_KEY=${named}`), ran("cat master.key", printed)]);
  assert.deepEqual((await audit(fixture)).map(({ masked, doubt }) => [masked.slice(0, 4), doubt]), [
    [named.slice(0, 4), undefined],
    [printed.slice(0, 4), undefined],
    [near.slice(0, 4), "unnamed"],
  ]);
});

Deno.test("a cookie of an export is listed by its name", async () => {
  using fixture = new Fixture();
  fixture.write([prompt(JSON.stringify([{ name: "ct0", httpOnly: true, value: fill("‹hex 32›", 1) }], null, 2))]);
  assert.deepEqual((await audit(fixture)).map(({ name }) => name), ["ct0"]);
});
