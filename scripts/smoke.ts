// deno task smoke <program> [argument…]: a handshake and a search, on a made-up history in a scratch home.
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { Readable } from "node:stream";
import { INLINE_BYTES } from "../src/indexer/batches.ts";
import { VERSION } from "../src/version.ts";

const PATIENCE_MS = 120_000;
const SESSION = "5e551011-0000-4000-8000-000000000001";
const PROMPT = "the walrus migration keeps timing out";

interface Result {
  serverInfo?: unknown;
  isError?: boolean;
  content: { text: string }[];
}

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
  const input = child.stdin.getWriter();
  const output = readline.createInterface({ input: Readable.from(child.stdout) })[Symbol.asyncIterator]();
  const send = (message: object): Promise<void> =>
    input.write(new TextEncoder().encode(jsonLines([{ jsonrpc: "2.0", ...message }])));
  async function request(method: string, params: object): Promise<Result> {
    await send({ id: method, method, params });
    const { done, value } = await output.next();
    assert.ok(!done, `${program} did not answer ${method}`);
    return JSON.parse(value).result ?? assert.fail(`${method} failed: ${value}`);
  }

  const clientInfo = { name: "smoke", version: VERSION };
  const { serverInfo } = await request("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
  assert.deepEqual(serverInfo, { name: "claude-remind", version: VERSION });
  await send({ method: "notifications/initialized" });
  const search = await request("tools/call", { name: "remind_search", arguments: { query: "walrus" } });
  await input.close();
  assert.equal((await child.status).code, 0, `${program} did not end cleanly`);

  assert.ok(!search.isError, `The search failed: ${JSON.stringify(search)}`);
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
