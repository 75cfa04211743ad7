// Makes the copy of the checkout's Claude Code plugin that carries a build.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import marketplace from "../.claude-plugin/marketplace.json" with { type: "json" };
import manifest from "../package.json" with { type: "json" };
import plugin from "../plugin/.claude-plugin/plugin.json" with { type: "json" };
import servers from "../plugin/.mcp.json" with { type: "json" };
import { VERSION } from "../src/base/version.ts";
import { ROOT } from "./command.ts";
import { copyProgram, writeJson } from "./program.ts";

/** Claude Code puts a plugin's `bin/` on the `PATH` of the commands that it runs. */
const LAUNCHERS = {
  "claude-remind": '#!/bin/sh\nexec node "$(dirname "$0")/../bin.js" "$@"\n',
  "claude-remind.cmd": '@node "%~dp0..\\bin.js" %*\r\n',
};

/**
 * Makes `folder` a marketplace with the checkout's plugin, changed to run the build in `program`, which it carries.
 * The names are the same, so installing one replaces the other.
 */
export function writePlugin(program: string, folder: string): void {
  copyProgram(program, folder);
  const [entry] = marketplace.plugins;
  for (const part of ["hooks", "skills"]) {
    fs.cpSync(path.join(ROOT, entry.source, part), path.join(folder, part), { recursive: true });
  }
  fs.mkdirSync(path.join(folder, "bin"));
  for (const [name, script] of Object.entries(LAUNCHERS)) {
    fs.writeFileSync(path.join(folder, "bin", name), script, { mode: 0o755 });
  }
  const [[name, server]] = Object.entries(servers.mcpServers);
  writeJson(path.join(folder, ".mcp.json"), {
    mcpServers: { [name]: { ...server, command: "node", args: ["${CLAUDE_PLUGIN_ROOT}/bin.js", ...server.args] } },
  });
  // npm installs this folder too, and need not run a script for it.
  const { name: packageName, description, license, engines } = manifest;
  const bin = Object.fromEntries(Object.keys(manifest.bin).map((command) => [command, "bin.js"]));
  writeJson(path.join(folder, "package.json"), {
    name: packageName,
    version: VERSION,
    description,
    license,
    engines,
    bin,
  });
  // Claude Code takes a plugin for up to date until its version changes.
  const version = `${VERSION}+${digestOf(folder)}`;
  writeJson(path.join(folder, ".claude-plugin", "plugin.json"), { ...plugin, version, hooks: undefined });
  writeJson(path.join(folder, ".claude-plugin", "marketplace.json"), {
    ...marketplace,
    plugins: [{ ...entry, source: "./" }],
  });
}

function digestOf(folder: string): string {
  const hash = createHash("sha256");
  for (const name of fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
    const file = path.join(folder, name);
    // Bytecode follows from the program, and differs from one build of it to the next.
    if (fs.statSync(file).isFile() && !name.endsWith(".bytecode")) hash.update(fs.readFileSync(file));
  }
  return hash.digest("hex").slice(0, 12);
}
