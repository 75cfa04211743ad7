import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { writeDesktopBundle } from "../../scripts/desktop.ts";
import { writePlugin } from "../../scripts/plugin.ts";
import { registryEntry } from "../../scripts/registry.ts";
import { TOOLS } from "../../src/mcp/tools.ts";
import { filesIn, Fixture } from "../support/fixture.ts";
import { childEnv, ROOT, RUNTIMES, runToEnd } from "../support/process.ts";
import { failed, prompt, ran } from "../support/rows.ts";
import { searchOnce } from "../support/search_once.ts";

const read = (...parts) => JSON.parse(fs.readFileSync(path.resolve(ROOT, ...parts), "utf8"));
const [entry] = read(".claude-plugin", "marketplace.json").plugins;

/** Runs a command of the plugin, which must be one that the package installs. */
function runCommand(fixture, [name, ...args], input) {
  const script = read("package.json").bin[name];
  assert.ok(script, `${name} is not a command of the package`);
  const options = { env: childEnv(fixture), encoding: "utf8", input: JSON.stringify(input) + "\n" };
  return JSON.parse(spawnSync(RUNTIMES.node[0], [path.join(ROOT, script), ...args], options).stdout);
}

Deno.test("the marketplace lists the plugin by a name that Claude Code allows, and states no version", () => {
  const plugin = read(entry.source, ".claude-plugin", "plugin.json");
  assert.equal(plugin.name, entry.name);
  assert.doesNotMatch(plugin.name, /^claude/);
  assert.deepEqual([plugin.version, entry.version], [undefined, undefined]);
});

Deno.test("the checkout's plugin runs the server of the installed command", () => {
  using fixture = new Fixture();
  const { command, args } = read(entry.source, ".mcp.json").mcpServers["claude-remind"];
  const { result } = runCommand(fixture, [command, ...args], { jsonrpc: "2.0", id: 1, method: "tools/list" });
  assert.equal(result.tools[0].name, "remind_search");
});

Deno.test("no hook runs after a call that went well, since it would show an error while the server is down", () => {
  assert.deepEqual(Object.keys(read(entry.source, "hooks", "hooks.json").hooks), [
    "PostToolUseFailure",
    "SessionStart",
  ]);
});

Deno.test("each tool's title leaves room for the choice not to be asked again", () => {
  assert.deepEqual(TOOLS.map(({ title }) => title).filter((title) => title.length > 18), []);
});

Deno.test("the skills name only tools and commands that exist", () => {
  using fixture = new Fixture();
  const [node, ...start] = RUNTIMES.node;
  const help = spawnSync(node, [...start, "--help"], { env: childEnv(fixture), encoding: "utf8" }).stdout;
  const [server] = Object.keys(read(entry.source, ".mcp.json").mcpServers);
  const tools = TOOLS.flatMap(({ name }) => [name, `mcp__plugin_${entry.name}_${server}__${name}`]);
  for (const skill of ["recall", "continue", "lessons"]) {
    const text = fs.readFileSync(path.join(ROOT, entry.source, "skills", skill, "SKILL.md"), "utf8");
    const named = [...text.matchAll(/[\w-]*remind_\w+|(?<=claude-remind )\w+/g)].map(([name]) => name);
    assert.ok(named.length > 0);
    assert.deepEqual(named.filter((name) => !tools.includes(name) && !help.includes(`\n  ${name} `)), []);
  }
});

/** A copy of the built plugin away from the checkout, and the command line of its server. */
function installBuilt(fixture) {
  const root = path.join(fixture.home, "plugin cache");
  fs.cpSync(path.join(ROOT, "dist", "plugin"), root, { recursive: true });
  const [[name, { command, args }]] = Object.entries(read(root, ".mcp.json").mcpServers);
  assert.equal(command, "node");
  return { root, name, server: [RUNTIMES.node[0], ...args.map((arg) => arg.replace("${CLAUDE_PLUGIN_ROOT}", root))] };
}

Deno.test("the built plugin searches with the program that it carries", () => {
  using fixture = new Fixture();
  const { id } = fixture.write([prompt("the walrus migration")]);
  assert.deepEqual(searchOnce(installBuilt(fixture).server, fixture, "walrus"), [id]);
});

Deno.test("the built plugin's hooks get a hint from its server", async () => {
  using fixture = new Fixture();
  const error = "knead: command not found";
  fixture.write([failed("knead", error), ran("brew install kneader"), ran("knead")]);
  await fixture.history.refresh();
  const { root, name, server: [node, ...args] } = installBuilt(fixture);
  const { hooks } = read(root, "hooks", "hooks.json");
  const event = { hook_event_name: "PostToolUseFailure", tool_name: "Bash", tool_input: '{"command":"knead"}', error };
  const [{ hooks: [{ server, tool, input }] }] = hooks[event.hook_event_name];
  assert.equal(server, `plugin:${read(root, ".claude-plugin", "plugin.json").name}:${name}`);
  const filled = Object.entries(input).map(([key, value]) => [key, event[value.slice("${".length, -1)] ?? ""]);
  const params = { name: tool, arguments: Object.fromEntries(filled) };
  const call = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params }) + "\n";
  const { stdout } = spawnSync(node, args, { env: childEnv(fixture), encoding: "utf8", input: call });
  const { hookSpecificOutput } = JSON.parse(JSON.parse(stdout).result.content[0].text);
  assert.match(hookSpecificOutput.additionalContext, /brew install kneader/);
});

Deno.test("the built plugin has the checkout's hooks and skills", () => {
  using fixture = new Fixture();
  const contents = (folder) =>
    ["hooks", "skills"].flatMap((part) => filesIn(path.join(folder, part)).sort()).map((file) =>
      fs.readFileSync(file, "utf8")
    );
  assert.deepEqual(contents(installBuilt(fixture).root), contents(path.join(ROOT, entry.source)));
});

Deno.test("the built plugin's bin folder has the command", { ignore: Deno.build.os === "windows" }, () => {
  using fixture = new Fixture();
  const { id } = fixture.write([prompt("the walrus migration")]);
  const PATH = [path.join(installBuilt(fixture).root, "bin"), process.env.PATH].join(path.delimiter);
  const options = { env: { ...childEnv(fixture), PATH }, encoding: "utf8" };
  const { stdout } = spawnSync("/bin/sh", ["-c", "claude-remind search --json 'walrus migration'"], options);
  assert.equal(JSON.parse(stdout)[0].sessionId, id);
});

Deno.test("the built plugin's version changes with the program, and only then", () => {
  using fixture = new Fixture();
  const { root } = installBuilt(fixture);
  const versionOf = (name) => {
    writePlugin(root, path.join(fixture.home, name));
    return read(fixture.home, name, ".claude-plugin", "plugin.json").version;
  };
  const first = versionOf("first");
  assert.equal(versionOf("same"), first);
  fs.appendFileSync(path.join(root, "dist", "program.js"), "\n");
  assert.notEqual(versionOf("changed"), first);
});

Deno.test("the desktop bundle serves, whatever arguments it is given", () => {
  using fixture = new Fixture();
  const { id } = fixture.write([prompt("the walrus migration")]);
  const root = path.join(fixture.home, "extension");
  writeDesktopBundle(path.join(ROOT, "npm"), root);
  const args = read(root, "manifest.json").server.mcp_config.args.map((arg) => arg.replace("${__dirname}", root));
  assert.deepEqual(searchOnce([RUNTIMES.node[0], ...args, "--type=utility"], fixture, "walrus"), [id]);
});

Deno.test("the plugin branch has the build without bytecode, and gains a commit only when that changes", () => {
  using fixture = new Fixture();
  const git = (...args) => runToEnd(["git", ...args], { cwd: fixture.home, env: childEnv(fixture) }).stdout.trim();
  git("init");
  git("config", "user.name", "A");
  git("config", "user.email", "a@example.com");
  git("branch", "plugin", git("commit-tree", git("write-tree"), "-m", "An earlier build"));
  for (let run = 0; run < 2; run++) {
    runToEnd([Deno.execPath(), "run", "-A", "scripts/plugin_branch.ts", fixture.home], {
      cwd: ROOT,
      env: childEnv(fixture),
    });
  }
  assert.deepEqual([git("rev-list", "--count", "plugin"), git("ls-files")], ["2", ""]);
  const files = git("ls-tree", "-r", "plugin");
  assert.match(
    files,
    /\t.claude-plugin\/marketplace.json\n[^]*^100755 .*\tbin\/claude-remind\n[^]*\tdist\/program.js/m,
  );
  assert.doesNotMatch(files, /bytecode/);
  assert.equal(JSON.parse(git("show", "plugin:package.json")).bin["claude-remind"], "bin.js");
});

Deno.test(
  "the checkout's plugin says what to run if its command is missing",
  { ignore: Deno.build.os === "windows" },
  () => {
    const [{ hooks: [{ command }] }] = read(entry.source, ".claude-plugin", "plugin.json").hooks.SessionStart;
    const told = (PATH) => runToEnd(["/bin/sh", "-c", command], { env: { PATH } }).stdout;
    assert.match(JSON.parse(told("/none")).systemMessage, /claude plugin install remind --marketplace .*#plugin/);
    assert.equal(told(path.join(ROOT, "dist", "plugin", "bin")), "");
    assert.equal(read("dist", "plugin", ".claude-plugin", "plugin.json").hooks, undefined);
  },
);

Deno.test("the registry's entry lists the released bundle, within the limits of its schema", () => {
  const entry = registryEntry("acme/memory", new Uint8Array());
  assert.deepEqual([entry.name, entry.version], ["io.github.acme/claude-remind", read("package.json").version]);
  assert.match(entry.packages[0].identifier, /^https:\/\/github.com\/acme\/memory\/releases\/download\/v.*\.mcpb$/);
  assert.match(entry.packages[0].fileSha256, /^e3b0c442[\da-f]{56}$/);
  assert.ok(entry.description.length <= 100);
});
