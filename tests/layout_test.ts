import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const SRC = fileURLToPath(new URL("../src", import.meta.url));

/** Each imports only from those before it. */
const LAYERS = [
  "base",
  "config.ts",
  "redactor",
  "conversation",
  "scanner",
  "store",
  "index",
  "snapshot",
  "sync",
  "search",
  "sessions",
  "admin",
  "text",
  "work",
  "lessons",
  "hook",
  "answerer.ts",
  "history.ts",
  "mcp",
  "cli",
  "runtime",
  "main.ts",
];

const names = fs.readdirSync(SRC, { recursive: true }).map((name) => name.replaceAll("\\", "/"));
const imports = names.filter((name) => name.endsWith(".ts")).flatMap((from) =>
  [...fs.readFileSync(path.join(SRC, from), "utf8").matchAll(/(?:from |import |import\()"(\.[^"]+\.ts)"/g)]
    .map(([, target]) => ({ from, to: path.posix.join(path.posix.dirname(from), target) }))
);
const layerOf = (file) => LAYERS.indexOf(file.split("/")[0]);

Deno.test("every folder is in a layer, and has a mod.ts", () => {
  assert.deepEqual(fs.readdirSync(SRC).sort(), LAYERS.toSorted());
  const folders = names.filter((name) => fs.statSync(path.join(SRC, name)).isDirectory());
  assert.deepEqual(folders.filter((folder) => !names.includes(`${folder}/mod.ts`)), []);
});

Deno.test("no files of search/ import each other in a circle", () => {
  let links = imports.filter(({ from, to }) => from.startsWith("search/") && to.startsWith("search/"));
  // What is left once the files that import nothing are taken away, again and again, is a circle.
  const leadsOn = ({ to }) => links.some(({ from }) => from === to);
  while (!links.every(leadsOn)) links = links.filter(leadsOn);
  assert.deepEqual(links, []);
});

Deno.test("a layer imports only from those above it, and through their mod.ts", () => {
  assert.ok(imports.length > 300);
  const isFace = (file) => /^[^/]+(?:\/mod\.ts)?$/.test(file);
  // The command line loads each command's code on demand, and so may reach further.
  const isAllowed = ({ from, to }) =>
    layerOf(to) === layerOf(from) || (layerOf(to) < layerOf(from) && (isFace(to) || from.startsWith("cli/")));
  assert.deepEqual(imports.filter((link) => !isAllowed(link)), []);
});
