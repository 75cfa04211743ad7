import { hashText, parseJson, stringOf } from "../../base/mod.ts";
import { countingUnknown, toolTable, type Transcriber } from "../common/mod.ts";
import { fieldsOf, type JsonRow, wordOf } from "../jsonl/mod.ts";
import { readCodexOutput } from "./output.ts";
import { REPLY_TOOLS, scriptCalls } from "./script.ts";

export interface CallsCursor {
  /** Hashes of the waiting calls that an event has shown to fail. The output of an MCP tool or a script does not tell. */
  failedCalls?: number[];
  /** The script that runs. Events name the calls that it makes, not the script. */
  script?: number;
}

type Out = Transcriber<CallsCursor>;

const MAX_FAILED_CALLS = 16;
const BOOKKEEPING = `
  reasoning tool_search_* ghost_snapshot compaction* context_compaction image_generation_call configuration_update`;
const countUnknown = countingUnknown(BOOKKEEPING, "response_item/");

const codexAction = toolTable({
  run: "exec_command shell_command shell container.exec",
  patch: "apply_patch",
  read: "view_image read_file",
  // Closing a subagent repeats its last report.
  list: "list_dir close_agent",
  todos: "update_plan",
  delegate: "wait_agent",
});

/** Takes a `response_item` that is no message: a call, or its output. */
export function readCallItem(out: Out, item: JsonRow): void {
  const callId = stringOf(item.call_id) ?? "";
  const name = stringOf(item.name) ?? "";
  switch (item.type) {
    case "function_call": {
      const input = typeof item.arguments === "string" ? parseJson(item.arguments) ?? item.arguments : item.arguments;
      const server = stringOf(item.namespace)?.startsWith("mcp__") ? `${wordOf(item.namespace)}__` : "";
      return sayCall(out, callId, server + name, input);
    }
    case "custom_tool_call":
      if (name === "exec") return sayScript(out, callId, stringOf(item.input) ?? "");
      return sayCall(out, callId, name, item.input);
    case "local_shell_call":
      return sayCall(out, callId, "shell", item.action);
    case "web_search_call":
      return item.action ? out.callAlone("web_search", item.action, { does: "other" }) : undefined;
    case "function_call_output":
    case "custom_tool_call_output":
      return sayOutput(out, callId, item.output);
    default:
      return countUnknown(out.sink, item.type);
  }
}

/** Takes the event that ends a command or an MCP call, in its legacy or its paginated form. */
export function readCallEnd(out: Out, { id, call_id = id, exit_code, status, result }: JsonRow): void {
  const { Err, Ok = result } = fieldsOf(result);
  if (!exit_code && status !== "failed" && !Err && fieldsOf(Ok).isError !== true) return;
  const call = out.waitingCall(wordOf(call_id)) ? hashText(wordOf(call_id)) : out.cursor.script;
  if (call) out.cursor.failedCalls = [...out.cursor.failedCalls ?? [], call].slice(-MAX_FAILED_CALLS);
}

function sayCall(out: Out, callId: string, tool: string, input: unknown): void {
  const { session_id, cell_id, message, chars } = fieldsOf(input);
  if (REPLY_TOOLS.includes(tool) && typeof message === "string") {
    out.ignoreResult(callId);
    return out.say("reply", message, true);
  }
  const isPoll = (tool === "write_stdin" && out.poll(callId, `session ${wordOf(session_id)}`)) ||
    (tool === "wait" && out.poll(callId, `cell ${wordOf(cell_id)}`));
  if (!isPoll) out.call(callId, tool, input, codexAction(tool, input));
  else if (chars) out.callAlone(tool, { chars }, { does: "other" });
}

/** A script has one output, whatever it calls. That goes to the last of `scriptCalls`. */
function sayScript(out: Out, callId: string, script: string): void {
  const calls = scriptCalls(script);
  const last = calls.pop() ?? { tool: "exec", input: script };
  for (const { tool, input } of calls) {
    if (REPLY_TOOLS.includes(tool)) out.say("reply", stringOf(fieldsOf(input).message), true);
    else out.callAlone(tool, input, codexAction(tool, input));
  }
  sayCall(out, callId, last.tool, last.input);
  out.cursor.script = hashText(callId);
}

function sayOutput(out: Out, callId: string, output: unknown): void {
  const { cursor } = out;
  const { tool, form } = out.waitingCall(callId) ?? {};
  const outcome = readCodexOutput(output, tool);
  const call = hashText(callId);
  const hasFailed = outcome.exitCode === undefined && cursor.failedCalls?.includes(call);
  if (hasFailed) Object.assign(outcome, { failed: true, exit: undefined });
  cursor.failedCalls &&= cursor.failedCalls.filter((failed) => failed !== call);
  if (cursor.script === call) cursor.script = undefined;
  // In a script, a patch that was applied prints `{}`.
  if (form === "receipt" && outcome.text.trim() === "{}") outcome.text = "Success.";
  out.result(callId, outcome);
}
