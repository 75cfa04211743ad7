// deno task mcpb: packs the Node build for Claude Desktop, and smoke-tests what unpacking it gives. It also writes
// dist/server.json, which lists the bundle in the MCP registry.
import fs from "node:fs";
import path from "node:path";
import { command, ROOT } from "./command.ts";
import { DESKTOP_ENTRY, writeDesktopBundle } from "./desktop.ts";
import { inScratch } from "./measure/server.ts";
import { writeJson } from "./program.ts";
import { registryEntry } from "./registry.ts";

const BUNDLE = path.join(ROOT, "dist", "claude-remind.mcpb");

function mcpb(...args: string[]): Promise<string> {
  return command(Deno.execPath(), ["run", "-A", "--quiet", "--no-config", "npm:@anthropic-ai/mcpb@2.1.2", ...args]);
}

await inScratch(async (scratch) => {
  const [content, unpacked] = ["content", "unpacked"].map((name) => path.join(scratch, name));
  writeDesktopBundle(path.join(ROOT, "npm"), content);
  await mcpb("validate", path.join(content, "manifest.json"));
  await mcpb("pack", content, BUNDLE);
  await mcpb("unpack", BUNDLE, unpacked);
  await command(Deno.execPath(), ["task", "--quiet", "smoke", "node", path.join(unpacked, DESKTOP_ENTRY)]);
});
const repository = Deno.env.get("GITHUB_REPOSITORY") ?? "OWNER/claude-remind";
writeJson(path.join(ROOT, "dist", "server.json"), registryEntry(repository, fs.readFileSync(BUNDLE)));
console.log(BUNDLE);
