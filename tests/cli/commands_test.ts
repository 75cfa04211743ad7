// The command line through the real executable, with pipes for its streams.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { unpackTar } from "modern-tar";
import process from "node:process";
import manifest from "../../package.json" with { type: "json" };
import { Fixture } from "../support/fixture.ts";
import { childEnv, RUNTIMES } from "../support/process.ts";
import { edited, failed, fakeToken, prompt, ran, reply, title, wrote } from "../support/rows.ts";

const CONTROLS = /[^\P{Cc}\n]|\p{Bidi_Control}/u;
const OVEN = () => [
  title("Mend the oven"),
  prompt("the oven test fails"),
  failed("npm test", "Error: thermostat is not calibrated"),
  edited("/work/bakery/oven.ts", "offset = 0", "offset = 12"),
  ran("npm test"),
  reply("The thermostat needed an offset."),
];

for (const [runtime, [program, ...start]] of Object.entries(RUNTIMES)) {
  const test = (name, body, ignore = false) =>
    Deno.test(`${name} (${runtime})`, { ignore }, async () => {
      using fixture = new Fixture();
      const cli = (args, { env = {}, ...options } = {}) =>
        spawnSync(program, [...start, ...args], {
          env: childEnv(fixture, env),
          encoding: "utf8",
          input: "",
          ...options,
        });
      await body(fixture, cli);
    });

  test("search --format text prints what an agent gets, and without words the log", (fixture, cli) => {
    fixture.write(OVEN());
    assert.match(cli(["search", "thermostat", "--format", "text"]).stdout, /^## \w{8} .* Mend the oven\n\w{8} \w+/m);
    assert.equal(cli(["search", "--format", "text"]).stdout, cli(["log"]).stdout);
    assert.equal(cli(["search", "zeppelin", "--format", "text"]).status, 1);
  });

  test("brief, log and restore print text or JSON, and show --raw points to restore", (fixture, cli) => {
    const write = wrote("/work/bakery/oven.ts", "offset = 0\n");
    const { id } = fixture.write([write, ...OVEN(), edited("/work/bakery/fan.ts", "a", "b")]);
    assert.match(cli(["brief", "last"]).stdout, /^ended: stopped mid-turn/m);
    assert.deepEqual(JSON.parse(cli(["log", "--json"]).stdout).items[0].sessionIds, [id]);
    assert.match(
      cli(["log", "--file", "oven.ts", "12"]).stdout,
      /user: the oven test fails\n.*\n.*\n {2}\+ offset = 12\n$/,
    );
    const { stdout, stderr } = cli(["restore", "oven.ts"]);
    assert.deepEqual([stdout, stderr], ["offset = 12\n", "This is /work/bakery/oven.ts.\n"]);
    assert.match(cli(["show", id, write[0].uuid, "--raw"]).stderr, /claude-remind restore \S*oven.ts/);
    const exported = cli(["export", id, "--kind", "prompt,reply"]).stdout;
    assert.deepEqual([/needed an offset/.test(exported), /npm test/.test(exported)], [true, false]);
    const codes = [["restore", "fan.ts"], ["log", "--project", "none"], ["log", "--kind", "reply"]].map((args) =>
      cli(args).status
    );
    assert.deepEqual(codes, [1, 1, 2]);
  });

  test("restore packs a folder as a tar archive, with long names and any script", async (fixture, cli) => {
    const names = ["oven.ts", `${"deep/".repeat(30)}반죽.md`];
    fixture.write([prompt("write"), ...[...names, "../secret"].map((name) => wrote(`/work/bakery/${name}`, name))]);
    const files = await unpackTar(cli(["restore", "/work/bakery/", "--tar"], { encoding: "buffer" }).stdout);
    assert.deepEqual(
      files.map(({ header, data }) => [header.name, new TextDecoder().decode(data)]).sort(),
      names.map((name) => [name, name]).sort(),
    );
  });

  test("help and version go to stdout", (_, cli) => {
    assert.equal(cli(["--version"]).stdout, `${manifest.version}\n`);
    const help = cli(["search", "--help"]);
    assert.deepEqual([help.status, help.stderr], [0, ""]);
    assert.match(help.stdout, /--since-days/);
  });

  test("without arguments, a piped stdin is served MCP", (_, cli) => {
    const input = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" }) + "\n";
    for (const args of [[], ["serve"]]) assert.equal(JSON.parse(cli(args, { input }).stdout).result.tools.length, 4);
  });

  test("search prints a hit, and exits with 1 and a note when there is none", (fixture, cli) => {
    const { id } = fixture.write(OVEN(), { daysAgo: 3.5 });
    const hit = cli(["search", "thermostat", "calibrated"]);
    assert.equal(hit.status, 0);
    for (
      const part of ["1. Mend the oven", "/work/bakery · main · 3 days ago", "offset = 12", `claude --resume ${id}`]
    ) {
      assert.ok(hit.stdout.includes(part), `${part} in ${hit.stdout}`);
    }
    const miss = cli(["search", "zeppelin", "--json"]);
    assert.deepEqual([miss.status, JSON.parse(miss.stdout)], [1, []]);
    assert.match(miss.stderr, /zeppelin/);
  });

  test("filters narrow a search, and words after -- may start with a dash", (fixture, cli) => {
    const here = fixture.write([prompt("use --frozen-lockfile")], { cwd: fixture.home, daysAgo: 9 });
    const other = fixture.write([prompt("drop --frozen-lockfile"), edited("/work/bakery/ci.yml", "a", "b")]);
    const found = (...flags) =>
      JSON.parse(cli(["search", "--json", ...flags, "--", "--frozen-lockfile"], { cwd: fixture.home }).stdout)
        .map((hit) => hit.sessionId);
    assert.deepEqual(found("--project", "."), [here.id]);
    assert.deepEqual(found("--since-days", "2"), [other.id]);
    assert.deepEqual(found("--file", "ci.yml"), [other.id]);
  });

  test("trouble is one redacted line and exit 2", (_, cli) => {
    const cases = [
      [["search", "--limit", "many"], /--limit .*takes a whole number from 1 to 50/],
      [["search", "--since-days", "-1"], /--since-days .*takes a number/],
      [["search", "--format", "huge"], /compact, detailed, full/],
      [["search", "--frozen"], /put -- before/],
      [["search", "--sinse", "today"], /Did you mean --since\?\n/],
      [["show", "a", "--raw"], /--raw needs a message/],
      [["export", "a", "--format", "pdf"], /markdown, html/],
      [["serch"], /Unknown command.*search/],
      [["show"], /Missing required argument/],
      [["show", "a", "b", "--tail", "1"], /not both/],
      [["forget", "--project", "", "--yes"], /--project .*not empty/],
      [["pick"], /needs a terminal/],
      [["session", fakeToken()], /No session.*REDACTED/],
    ];
    for (const [args, pattern] of cases) {
      const { status, stdout, stderr } = cli(args);
      assert.deepEqual([status, stdout], [2, ""], args.join(" "));
      assert.match(stderr, /^claude-remind: [^\n]+\n$/);
      assert.match(stderr, pattern);
    }
  });

  test("show reads all of a conversation, its end, or one message", (fixture, cli) => {
    const rows = Array.from({ length: 70 }, (_, at) => prompt(`loaf ${at}`));
    const { id } = fixture.write(rows);
    const loaves = (...args) => cli(["show", id.slice(0, 8), ...args]).stdout.match(/loaf \d+/g);
    assert.equal(loaves().length, 70);
    assert.deepEqual(loaves("--tail", "2"), ["loaf 68", "loaf 69"]);
    assert.deepEqual(loaves(rows[5].uuid.slice(0, 8), "-C", "1"), ["loaf 4", "loaf 5", "loaf 6"]);
  });

  test("session, resume, index and status tell their facts", (fixture, cli) => {
    const { id } = fixture.write([...OVEN(), prompt(`my token is ${fakeToken()}`)]);
    assert.match(cli(["session", id]).stdout, /Title +Mend the oven\n[^]*Files +oven\.ts\n/);
    assert.match(cli(["resume", id]).stdout, new RegExp(`^[^\n]*/work/bakery.*claude --resume ${id}.*\n$`));
    assert.match(cli(["index", "--rebuild"]).stdout, /^Indexed 1 session and 9 messages/);
    assert.match(cli(["status"]).stdout, /Secrets removed +1 github/);
    assert.equal(JSON.parse(cli(["status", "--json"]).stdout).sandboxed, runtime === "deno");
  });

  test("control characters never reach the output", (fixture, cli) => {
    const noise = "\x07\x08\x9b\u202e\u2066\x7f\r\x1b";
    const rows = [title(`walrus${noise}`), prompt(`walrus ${noise} tusk`, { gitBranch: `b${noise}` })];
    const { id } = fixture.write(rows, { cwd: `/work/w\x07\u202e` });
    const commands = [["search", "walrus", `x${noise}`], ["show", id], ["session", id], ["resume", id], [
      "show",
      noise,
    ]];
    for (const args of [...commands, ...commands.map((args) => [...args, "--json"]), ["forget", id, "--yes"]]) {
      const { stdout, stderr } = cli(args);
      assert.match(stdout + stderr, /walrus|resume|No session/);
      assert.doesNotMatch(stdout + stderr, CONTROLS, args.join(" "));
      if (args.join() === `resume,${id}`) assert.equal(stdout, `claude --resume ${id}\n`);
      if (args.join() === `resume,${id},--json`) assert.equal(JSON.parse(stdout).cwd, "/work/w\x07\u202e");
    }
  });

  test("forget needs --yes without a terminal, outlasts a rebuild, and can be undone", (fixture, cli) => {
    const { id, file } = fixture.write(OVEN(), { cwd: path.join(fixture.home, "shop") });
    assert.equal(cli(["forget", id], { input: "y\n" }).status, 2);
    assert.equal(cli(["search", "thermostat"]).status, 0);
    const erased = cli(["forget", "--project", "shop", "--yes"], { cwd: fixture.home });
    assert.match(erased.stdout, /^Erased 1 session/);
    assert.match(erased.stderr, /own transcripts are not touched/);
    assert.doesNotMatch(erased.stderr, /only copy/);
    cli(["index", "--rebuild"]);
    assert.ok(fs.existsSync(file) && !fixture.storedText().includes("thermostat"));
    assert.equal(cli(["forget", "--undo", "--project", "./shop/"], { cwd: fixture.home }).status, 0);
    assert.equal(cli(["search", "thermostat"]).status, 0);
  });

  test("an archived session is resumed through claude-remind, and forget warns of its only copy", (fixture, cli) => {
    const { id, file } = fixture.write(OVEN(), { daysAgo: 45 });
    fixture.write([prompt("something newer")]);
    cli(["index"]);
    fs.rmSync(file);
    const { stdout } = cli(["search", "thermostat"]);
    assert.ok(stdout.includes(`claude-remind resume ${id.slice(0, 8)}`) && !stdout.includes("--resume"), stdout);
    assert.match(cli(["forget", id, "--yes"]).stderr, /only copy of 1 archived session/);
  });

  test("a closed pipe ends quietly", async (fixture) => {
    const { id } = fixture.write(Array.from({ length: 60 }, (_, at) => prompt(`${at} ${"rye ".repeat(5_000)}`)));
    const child = spawn(program, [...start, "show", id, "--json"], { env: childEnv(fixture) });
    let stderr = "";
    child.stderr.on("data", (chunk) => stderr += chunk);
    child.stdout.once("data", () => child.stdout.destroy());
    assert.deepEqual([(await once(child, "close"))[0], stderr], [0, ""]);
  }, process.platform === "win32");

  test("output that cannot be written is trouble", (fixture) => {
    const command = ["-c", 'exec "$@" > /dev/full', "sh", program, ...start, "--help"];
    const { status, stderr } = spawnSync("sh", command, { env: childEnv(fixture), encoding: "utf8" });
    assert.equal(status, 2);
    assert.match(stderr, /^claude-remind: Cannot write the output[^\n]+\n$/);
  }, process.platform !== "linux");
}
