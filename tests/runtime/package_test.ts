import assert from "node:assert/strict";
import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";
import manifest from "../../package.json" with { type: "json" };
import { sourcePath } from "../../scripts/bundle.ts";
import { noticesFor } from "../../scripts/notices.ts";
import { Fixture } from "../support/fixture.ts";
import { childEnv, ROOT, RUNTIMES, runToEnd } from "../support/process.ts";
import { prompt } from "../support/rows.ts";
import { searchOnce } from "../support/search_once.ts";

/** On Windows, npm and the commands that it installs are batch files. */
const SHELL = process.platform === "win32" ? ["cmd", "/c"] : [];

function npm(fixture, cwd, ...args) {
  const env = childEnv(fixture, { npm_config_cache: path.join(fixture.home, "npm-cache") });
  const { code, stdout, stderr } = runToEnd([...SHELL, "npm", ...args, "--offline"], { cwd, env });
  assert.equal(code, 0, stderr);
  return stdout;
}

/** Packs what `deno task build` made. Some versions of npm cannot be told to skip `prepare`, so a copy lacks it. */
function pack(fixture) {
  const copy = path.join(fixture.home, "checkout");
  const skipped = [".git", "node_modules", "dist"].map((name) => path.join(ROOT, name));
  fs.cpSync(ROOT, copy, { recursive: true, filter: (source) => !skipped.includes(source) });
  fs.writeFileSync(path.join(copy, "package.json"), JSON.stringify({ ...manifest, scripts: {} }));
  npm(fixture, copy, "pack", "--pack-destination", fixture.home);
  fs.rmSync(copy, { recursive: true });
  return path.join(fixture.home, `${manifest.name}-${manifest.version}.tgz`);
}

Deno.test("the packed package, installed offline outside the checkout", async (t) => {
  using fixture = new Fixture();
  const { id } = fixture.write([prompt("the walrus migration")]);
  const modules = path.join(fixture.home, "app", "node_modules");
  const installed = path.join(modules, manifest.name);
  npm(fixture, fixture.home, "install", "--prefix", path.dirname(modules), "--no-audit", pack(fixture));

  for (const name of ["claude-remind-mcp", "claude-remind"]) {
    await t.step(`searches as ${name}`, () => {
      assert.deepEqual(searchOnce([...SHELL, path.join(modules, ".bin", name)], fixture, "walrus"), [id]);
    });
  }

  await t.step("brings no other package, no source and no native module", () => {
    assert.deepEqual(fs.readdirSync(modules).filter((name) => !name.startsWith(".")), [manifest.name]);
    const files = fs.readdirSync(installed, { recursive: true });
    assert.deepEqual(files.filter((name) => /\.(ts|map|node|wasm)$/.test(name)), []);
  });

  // V8 accepts a code cache that another release of Node made, and then crashes.
  await t.step("holds only text, and bytecode that is named for the one Node that may run it", () => {
    const files = fs.readdirSync(installed, { recursive: true }).map((name) => path.join(installed, name))
      .filter((file) => fs.statSync(file).isFile() && !file.includes(path.join(installed, "docs")));
    const binary = files.filter((file) => !isUtf8(fs.readFileSync(file))).map((file) => path.basename(file));
    assert.match(binary.join(), /^v[\d.]+-\d+\.bytecode$/);
  });

  await t.step("has its licence, and those of what it bundles", () => {
    assert.match(fs.readFileSync(path.join(installed, "LICENSE"), "utf8"), /MIT/);
    const notices = fs.readFileSync(path.join(installed, "npm", "dist", "THIRD_PARTY_NOTICES.txt"), "utf8");
    for (const name of ["@modelcontextprotocol/sdk", "minisearch", "opencc-js", "porter2", "zod"]) {
      assert.match(notices, new RegExp(`^${name} \\d`, "m"));
    }
    assert.match(notices, /Apache License\s+Version 2\.0/);
    assert.doesNotMatch(notices, /^(?:fast-check|ajv|playwright-core) /m);
  });
});

Deno.test("the program starts from its bytecode, and from its source under another Node or as an ES module", () => {
  using fixture = new Fixture();
  const copy = path.join(fixture.home, "npm");
  fs.cpSync(path.join(ROOT, "npm"), copy, { recursive: true });
  const help = () =>
    runToEnd([RUNTIMES.node[0], path.join(copy, "bin.js"), "--help"], { env: childEnv(fixture), input: "" }).stdout;
  // Only a start from the source can see this change.
  const program = path.join(copy, "dist", "program.js");
  fs.writeFileSync(program, fs.readFileSync(program, "utf8").replace("print the version", "PRINT THE VERSION"));
  assert.match(help(), /print the version/);
  const [bytecode] = fs.readdirSync(path.join(copy, "dist")).filter((name) => name.endsWith(".bytecode"));
  fs.renameSync(path.join(copy, "dist", bytecode), path.join(copy, "dist", "v20.0.0-1.bytecode"));
  assert.match(help(), /PRINT THE VERSION/);
  fs.writeFileSync(path.join(fixture.home, "package.json"), '{ "type": "module" }');
  assert.match(help(), /PRINT THE VERSION/);
});

Deno.test("a bundled package without a licence text stops the build", () => {
  using fixture = new Fixture();
  fs.writeFileSync(path.join(fixture.home, "package.json"), '{ "name": "walrus", "version": "1.0.0" }');
  assert.throws(() => noticesFor([path.join(fixture.home, "lib", "index.js")]), /walrus 1\.0\.0 .* no licence file/);
});

Deno.test("a source map's relative and whole URLs both give the file", () => {
  const map = path.join(ROOT, "out", "mod.js.map");
  const file = path.join(ROOT, "güzel kod", "a.js");
  for (const url of ["../g%C3%BCzel%20kod/a.js", pathToFileURL(file).href]) assert.equal(sourcePath(url, map), file);
});

Deno.test("too old a Node is told so in one line", () => {
  using fixture = new Fixture();
  const [node, bin] = RUNTIMES.node;
  const disguise = path.join(fixture.home, "old.cjs");
  fs.writeFileSync(disguise, 'Object.defineProperty(process.versions, "node", { value: "18.20.4" });');
  assert.deepEqual(runToEnd([node, "--require", disguise, bin], { env: childEnv(fixture), input: "" }), {
    code: 2,
    stdout: "",
    stderr: "claude-remind: Node 20 or later is needed, and this is Node 18.20.4\n",
  });
});
