import assert from "node:assert/strict";
import { childEnv, runToEnd } from "./process.ts";

/** Starts a server, searches once, and returns the sessions found. */
export function searchOnce(command, fixture, query, { env = {}, ...options } = {}) {
  const params = { name: "remind_search", arguments: { query } };
  const input = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params }) + "\n";
  const { code, stdout, stderr } = runToEnd(command, {
    input,
    cwd: fixture.home,
    env: childEnv(fixture, env),
    ...options,
  });
  assert.deepEqual({ code, stderr }, { code: 0, stderr: "" });
  const { isError, content: [{ text }] } = JSON.parse(stdout).result;
  assert.ok(!isError, text);
  return JSON.parse(text).map((hit) => hit.sessionId);
}
