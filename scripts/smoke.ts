// deno task smoke <program> [argument…]: a handshake and a search, on a made-up history in a scratch home.
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { INLINE_BYTES } from "../src/indexer/batches.ts";
import { VERSION } from "../src/version.ts";

const PATIENCE_MS = 120_000;
const SESSION = "5e551011-0000-4000-8000-000000000001";
const PROMPT = "the walrus migration keeps timing out";

const REQUESTS = [
  {
    id: 1,
    method: "initialize",
    params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "smoke", version: VERSION } },
  },
  { method: "notifications/initialized" },
  { id: 2, method: "tools/call", params: { name: "remind_search", arguments: { query: "walrus" } } },
];

function jsonLines(rows: object[]): string {
  return rows.map((row) => JSON.stringify(row) + "\n").join("");
}

/** Padded until it is indexed on a worker thread, which is a module of its own in an executable. */
function writeHistory(configDir: string): void {
  const folder = path.join(configDir, "projects", "-smoke");
  const row = { sessionId: SESSION, cwd: "/smoke", timestamp: new Date().toISOString() };
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(
    path.join(folder, `${SESSION}.jsonl`),
    jsonLines([
      { ...row, type: "user", uuid: crypto.randomUUID(), message: { role: "user", content: PROMPT } },
      { ...row, type: "progress", data: " ".repeat(INLINE_BYTES) },
    ]),
  );
}

async function smoke(program: string, args: string[], home: string): Promise<void> {
  const configDir = path.join(home, "claude");
  writeHistory(configDir);
  const child = new Deno.Command(program, {
    args,
    env: { HOME: home, USERPROFILE: home, CLAUDE_CONFIG_DIR: configDir, CLAUDE_REMIND_DIR: path.join(home, "data") },
    stdin: "piped",
    stdout: "piped",
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).spawn();
  const requests = jsonLines(REQUESTS.map((request) => ({ jsonrpc: "2.0", ...request })));
  const [{ code, stdout }] = await Promise.all([child.output(), new Blob([requests]).stream().pipeTo(child.stdin)]);
  assert.equal(code, 0, `${program} ended with exit code ${code}`);

  const replies = new TextDecoder().decode(stdout).split("\n").filter(Boolean).map((line) => JSON.parse(line));
  const [handshake, search] = [1, 2].map((id) => replies.find((reply) => reply.id === id)?.result);
  assert.deepEqual(handshake?.serverInfo, { name: "claude-remind", version: VERSION }, "The handshake failed");
  assert.ok(search && !search.isError, `The search failed: ${JSON.stringify(search)}`);
  const [hit] = JSON.parse(search.content[0].text);
  assert.deepEqual([hit?.sessionId, hit?.snippet], [SESSION, PROMPT], "The search missed its session");
}

const [program, ...args] = Deno.args;
if (!program) {
  console.error("Usage: deno task smoke <program> [argument…]");
  Deno.exit(2);
}
const home = fs.mkdtempSync(path.join(os.tmpdir(), "claude-remind-smoke-"));
try {
  await smoke(program, args, home);
  console.log(`${program}: the handshake and a search work`);
} finally {
  fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}
