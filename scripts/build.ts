// deno task build [folder]: bundles the Node build into <folder>/dist, so that `node <folder>/bin.js` runs it. Without a
// folder that is npm/, and dist/plugin gets the Claude Code plugin that carries it. dist/deno gets the bundle for Deno.
import fs from "node:fs";
import path from "node:path";
import { bundle, bundleForDeno } from "./bundle.ts";
import { saveBytecode } from "./bytecode.ts";
import { ROOT } from "./command.ts";
import { NOTICES_FILE, noticesFor } from "./notices.ts";
import { writePlugin } from "./plugin.ts";
import { replaceFolder, writeJson } from "./program.ts";

const ENTRIES = ["mod", "start", "worker"].map((name) => `src/runtime/node/${name}.ts`);

/** A bundle reads every property of `process` to import it, and on Windows, Node aborts on reading an empty title. */
function hideTitle(file: string): void {
  const opening = '"use strict";if(process.platform==="win32")delete process.title;';
  fs.writeFileSync(file, opening + fs.readFileSync(file, "utf8"));
}

const standard = path.join(ROOT, "npm");
const folder = path.resolve(Deno.args[0] ?? standard);

await replaceFolder(path.join(folder, "dist"), async (dist) => {
  const inputs = await bundle(ENTRIES, dist, "cjs");
  for (const name of ["start.js", "worker.js"]) hideTitle(path.join(dist, name));
  fs.renameSync(path.join(dist, "mod.js"), path.join(dist, "program.js"));
  fs.writeFileSync(path.join(dist, NOTICES_FILE), noticesFor(inputs));
  // Makes the files CommonJS wherever the folder is.
  writeJson(path.join(dist, "package.json"), { type: "commonjs" });
  await saveBytecode(dist).catch((error) =>
    console.warn(`No bytecode was saved, so a start takes longer: ${error.message}`)
  );
});
if (folder === standard) {
  await replaceFolder(path.join(ROOT, "dist", "plugin"), (fresh) => writePlugin(folder, fresh));
  await replaceFolder(path.join(ROOT, "dist", "deno"), async (fresh) => void await bundleForDeno(fresh));
} else fs.copyFileSync(path.join(standard, "bin.js"), path.join(folder, "bin.js"));
