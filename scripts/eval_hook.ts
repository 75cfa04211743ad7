// Replays each failed call and each shell command of a history through the hook, against the sessions that had ended by then.
//
//   deno run -A scripts/eval_hook.ts <folder> [--agent codex] [--hints]
//
// The folder is Claude Code's, or with --agent another agent's, of which the failed commands are replayed as they are
// stored. The index is made in a temporary folder. --hints prints each error with its hint, for judging.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import process from "node:process";
import readline from "node:readline";
import { parseArgs } from "node:util";
import { isObject, parseJson } from "../src/base/json.ts";
import { readSettings } from "../src/config.ts";
import { commandOf, stepEndingAt } from "../src/conversation/mod.ts";
import { History } from "../src/history.ts";
import { failureOf, type HookEvent } from "../src/hook/event.ts";
import { textsOf } from "../src/scanner/claude/rows.ts";

interface Replay {
  event: HookEvent;
  ts: string;
}

/** By the id of the call, so that one which a fork copied counts once. */
async function collectEvents(file: string, replays: Map<unknown, Replay>): Promise<void> {
  const calls = new Map<unknown, Record<string, unknown>>();
  for await (const line of readline.createInterface({ input: fs.createReadStream(file) })) {
    const row = line.includes('"tool_use') && parseJson(line);
    if (!isObject(row) || !isObject(row.message) || !Array.isArray(row.message.content)) continue;
    for (const block of row.message.content.filter(isObject)) {
      if (block.type === "tool_use") calls.set(block.id, block);
      const call = calls.get(block.tool_use_id);
      if (block.type !== "tool_result" || replays.has(block.tool_use_id)) continue;
      if (block.is_error !== true && call?.name !== "Bash") continue;
      const output = textsOf(block.content).join("\n");
      const outcome = block.is_error === true
        ? { hook_event_name: "PostToolUseFailure", error: output }
        : { hook_event_name: "PostToolUse", tool_response: { stdout: output } };
      const event = {
        session_id: row.sessionId,
        cwd: row.cwd,
        tool_name: call?.name,
        tool_input: call?.input,
        ...outcome,
      };
      replays.set(block.tool_use_id, { event, ts: String(row.timestamp) });
    }
  }
}

/** By the time and text of the error, so that one which a fork copied counts once. */
async function collectStored(history: History, replays: Map<unknown, Replay>): Promise<void> {
  const { value: sessions } = await history.search({ limit: Infinity });
  for (const { sessionId } of sessions) {
    const { thread } = (await history.open(sessionId)).value;
    for (let at = 0; at < thread.length; at++) {
      const [{ kind, text, ts }, call] = [thread.at(at), stepEndingAt(thread, at)?.call];
      if (kind !== "error" || call?.kind !== "command") continue;
      const use = { tool_name: "Bash", tool_input: { command: commandOf(call) }, error: text };
      replays.set(ts + text, { event: { hook_event_name: "PostToolUseFailure", session_id: sessionId, ...use }, ts });
    }
  }
}

const { values: flags, positionals: [folder] } = parseArgs({
  allowPositionals: true,
  options: { hints: { type: "boolean" }, agent: { type: "string" } },
});
if (!folder) {
  console.error("Usage: eval_hook.ts <folder> [--agent codex] [--hints]");
  process.exit(2);
}

const projects = path.resolve(folder, "projects");
const replays = new Map<unknown, Replay>();
for (const name of flags.agent ? [] : fs.readdirSync(projects, { recursive: true, encoding: "utf8" }).sort()) {
  if (name.endsWith(".jsonl")) await collectEvents(path.join(projects, name), replays);
}

const dataDir = fs.mkdtempSync(path.join(os.tmpdir(), "remind-eval-"));
const env: Record<string, string> = {
  CLAUDE_CONFIG_DIR: flags.agent ? path.join(dataDir, "no-claude") : path.resolve(folder),
  CLAUDE_REMIND_DIR: path.join(dataDir, "data"),
};
const history = new History(readSettings((name) => env[name], process.platform));
try {
  await history.refresh();
  if (flags.agent) {
    await history.addSource({ agent: flags.agent, folder: path.resolve(folder) });
    await collectStored(history, replays);
  }
  const counts = { failedCalls: 0, otherCommands: 0, hints: 0 };
  const cpuMs: number[] = [];
  for (const { event, ts } of replays.values()) {
    counts["error" in event ? "failedCalls" : "otherCommands"]++;
    const failure = failureOf(event);
    if (!failure) continue;

    const start = process.cpuUsage();
    const hint = await history.hint(event, (session) => session.lastTs < ts);
    const { user, system } = process.cpuUsage(start);
    cpuMs.push((user + system) / 1000);
    if (!hint) continue;
    counts.hints++;

    if (flags.hints) console.log(`=== ${event.session_id}\n${failure.call?.text}\n${failure.error.text}\n---\n${hint}`);
  }
  cpuMs.sort((a, b) => a - b);
  const times = { medianCpuMs: cpuMs[cpuMs.length >> 1], maxCpuMs: cpuMs.at(-1) };
  console.log(JSON.stringify({ ...counts, lookedUp: cpuMs.length, ...times }));
} finally {
  history.close();
  await fs.promises.rm(dataDir, { recursive: true });
}
