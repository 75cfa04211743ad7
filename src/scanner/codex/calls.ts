import { hashText, parseJson, quote, stringOf } from "../../base/mod.ts";
import {
  countingUnknown,
  fieldsOf,
  patchAction,
  runAction,
  todoListAction,
  type Transcriber,
  wordOf,
} from "../common/mod.ts";
import type { Action } from "../events.ts";
import { readCodexOutput } from "./output.ts";
import { REPLY_TOOLS, scriptCalls } from "./script.ts";

type Fields = Record<string, unknown>;

interface CallsCursor {
  /** Hashes of the waiting calls that an event has shown to fail. The output of an MCP tool or a script does not tell. */
  failedCalls?: number[];
  /** The script that runs. Events name the calls that it makes, not the script. */
  script?: number;
}

const SHELLS = new Set(["exec_command", "shell_command", "shell", "container.exec"]);
const PATCH_COMMAND = /^\s*(?:cd \S+ && )?apply_?patch\b/;
const MAX_FAILED_CALLS = 16;
const countUnknown = countingUnknown(`
  response_item/reasoning response_item/tool_search_* response_item/ghost_snapshot response_item/compaction*
  response_item/context_compaction response_item/image_generation_call response_item/configuration_update`);

/** Reads Codex's tool calls and their outputs. */
export class CodexCalls {
  constructor(readonly out: Transcriber, readonly cursor: CallsCursor) {}

  read(item: Fields): void {
    const callId = stringOf(item.call_id) ?? "";
    const name = stringOf(item.name) ?? "";
    switch (item.type) {
      case "function_call": {
        const input = typeof item.arguments === "string" ? parseJson(item.arguments) ?? item.arguments : item.arguments;
        const server = stringOf(item.namespace)?.startsWith("mcp__") ? `${wordOf(item.namespace)}__` : "";
        return this.#call(callId, server + name, input);
      }
      case "custom_tool_call":
        return name === "exec"
          ? this.#script(callId, stringOf(item.input) ?? "")
          : this.#call(callId, name, item.input);
      case "local_shell_call":
        return this.#call(callId, "shell", item.action);
      case "web_search_call":
        return item.action ? this.out.callAlone("web_search", item.action, { does: "other" }) : undefined;
      case "function_call_output":
      case "custom_tool_call_output":
        return this.#output(callId, item.output);
      default:
        return countUnknown(this.out.sink, `response_item/${wordOf(item.type)}`);
    }
  }

  /** Takes the event that ends a command or an MCP call, in its legacy or its paginated form. */
  readEnd({ id, call_id = id, exit_code, status, result }: Fields): void {
    const { Err, Ok = result } = fieldsOf(result);
    if (!exit_code && status !== "failed" && !Err && fieldsOf(Ok).isError !== true) return;
    const call = this.out.waitingCall(wordOf(call_id)) ? hashText(wordOf(call_id)) : this.cursor.script;
    if (call) this.cursor.failedCalls = [...this.cursor.failedCalls ?? [], call].slice(-MAX_FAILED_CALLS);
  }

  #call(callId: string, tool: string, input: unknown): void {
    const { session_id, cell_id, message } = fieldsOf(input);
    if (REPLY_TOOLS.includes(tool) && typeof message === "string") {
      this.out.ignoreResult(callId);
      return this.out.say("reply", message, true);
    }
    const handle = tool === "write_stdin"
      ? `session ${wordOf(session_id)}`
      : tool === "wait" && `cell ${wordOf(cell_id)}`;
    const isPoll = handle && this.out.poll(callId, handle);
    if (!isPoll) this.out.call(callId, tool, input, codexAction(tool, input));
    else if (fieldsOf(input).chars) this.out.callAlone(tool, { chars: fieldsOf(input).chars }, { does: "other" });
  }

  /** A script has one output, whatever it calls. That goes to the last of `scriptCalls`. */
  #script(callId: string, script: string): void {
    const calls = scriptCalls(script);
    const last = calls.pop() ?? { tool: "exec", input: script };
    for (const { tool, input } of calls) {
      if (REPLY_TOOLS.includes(tool)) this.out.say("reply", stringOf(fieldsOf(input).message), true);
      else this.out.callAlone(tool, input, codexAction(tool, input));
    }
    this.#call(callId, last.tool, last.input);
    this.cursor.script = hashText(callId);
  }

  #output(callId: string, output: unknown): void {
    const { out, cursor } = this;
    const { tool, form } = out.waitingCall(callId) ?? {};
    const outcome = readCodexOutput(output, tool);
    const call = hashText(callId);
    if (outcome.exitCode === undefined && cursor.failedCalls?.includes(call)) outcome.failed = true;
    cursor.failedCalls &&= cursor.failedCalls.filter((failed) => failed !== call);
    if (cursor.script === call) cursor.script = undefined;
    // In a script, a patch that was applied prints `{}`.
    if (form === "receipt" && outcome.text.trim() === "{}") outcome.text = "Success.";
    out.result(callId, outcome);
  }
}

function codexAction(tool: string, input: unknown): Action {
  const fields = fieldsOf(input);
  if (SHELLS.has(tool)) {
    const command = commandLine(fields.cmd ?? fields.command);
    const patch = command && PATCH_COMMAND.test(command) ? patchAction(command) : undefined;
    return patch?.does === "edit" ? patch : runAction(command, fields.justification);
  }
  if (tool === "apply_patch") return patchAction(stringOf(fields.input ?? input) ?? "");
  if (tool === "update_plan") return todoListAction(fields.plan, "step");
  if (tool === "view_image" || tool === "read_file") {
    return { does: "read", path: stringOf(fields.path ?? fields.file_path) };
  }
  // Closing a subagent repeats its last report.
  if (tool === "list_dir" || tool === "close_agent") return { does: "read" };
  return { does: tool === "wait_agent" ? "delegate" : "other" };
}

/** `["bash", "-lc", "make"]` is `make`. */
function commandLine(command: unknown): string | undefined {
  if (!Array.isArray(command)) return stringOf(command);
  const words = command.map(wordOf);
  if (
    words.length >= 3 && /sh(?:\.exe)?$|shell(?:\.exe)?$/i.test(words[0]) && /^-(?:l?c|command)$/i.test(words.at(-2)!)
  ) {
    return words.at(-1);
  }
  return words.map((word) => /[\s'"]/.test(word) ? quote(word, "posix") : word).join(" ");
}
