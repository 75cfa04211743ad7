// The prompts and tools of Gemini CLI, and of Qwen Code, which began as a copy of it.

import { isObject, parseJson, stringOf } from "../../base/mod.ts";
import { toolTable } from "./actions.ts";
import { fieldsOf, textOfParts } from "../jsonl/mod.ts";
import type { CallOutcome, Transcriber } from "./transcriber.ts";

const NOT_TYPED =
  /^(?:This is the (?:Gemini CLI|Qwen Code)\. We are setting up|System: Please continue\.|\[Function Response)/;
/** What the agent puts before or after what was typed. */
const ADDITION =
  /--- Content from referenced files ---[^]*|<(session_context|hook_context|system-reminder|qwen:[\w-]{1,50})>[^]*?(?:<\/\1>|$)/g;
const COMMAND_START = "I ran the following shell command:\n```sh\n";
const COMMAND_END = "\n```\n\nThis produced the following result:\n```\n";
const ANSWERS_START = /^User has provided the following answers:\s*/;
const WRAPPER = /^<untrusted_context>\n?|\n?<\/untrusted_context>\s*$/g;
/** Older versions name every field, also when it is `(none)`. */
const SHELL_HEAD = /^(?:Command: [^]*?\nDirectory: .*\n)?(?:Output|Stdout): (?:\(empty\))?/;
const SHELL_TAIL =
  /\n(?:(?:Exit Code|Signal|Background PIDs|Process Group PGID): .*|Error: \(none\)|Stderr: \(empty\))$/;
const SHELL_UNENDED =
  /^Command (?:was automatically cancelled|moved to background|is running in background)|^Background (?:command|shell) started|\nSignal: (?!\(none\))\S+(?:\n.*){0,2}\s*$/;
const MAX_TAIL_LINES = 6;
const DECLINED = /^\[Operation Cancelled\]|^(?:User cancelled|Command was cancelled)/;

export const geminiAction = toolTable({
  run: "run_shell_command",
  write: "write_file",
  replace: "replace edit",
  read: "read_file",
  list: "read_many_files list_directory glob activate_skill skill tool_search update_topic",
  plan: "exit_plan_mode",
  todos: "write_todos todo_write",
  delegate: "agent task invoke_agent delegate_to_agent codebase_investigator generalist",
});

/** `text` is what the model was sent, and `shown` what the user saw of it, if that was recorded. */
export function sayGeminiPrompt(out: Transcriber, text: string, shown: unknown): void {
  if (NOT_TYPED.test(text)) return;
  const end = text.startsWith(COMMAND_START) ? text.indexOf(COMMAND_END) : -1;
  if (end < 0) return out.say("prompt", (textOfParts(shown) || text).replace(ADDITION, ""));
  const output = text.slice(end + COMMAND_END.length).replace(/\n```$/, "");
  out.sayCommand(text.slice(COMMAND_START.length, end), { text: output });
}

/** `response` is that of a `functionResponse` part, and `display` is what the user was shown of it. */
export function geminiOutcome(tool: string, status: unknown, response: unknown, display: unknown): CallOutcome {
  const { output, error } = fieldsOf(response);
  const text = (stringOf(error ?? output) ?? "").replace(WRAPPER, "");
  const failed = status === "error" || !!error;
  if (status === "cancelled" || DECLINED.test(text)) return { text: "", isTyped: true };
  if (tool === "run_shell_command") return { ...shellOutcome(text), failed };
  // A read that shows the user nothing gave a whole text. Of any other, it shows the lines or the kind of file.
  const isWholeRead = tool === "read_file" && display === "" && text === output;
  const { originalContent, newContent = isWholeRead ? output : undefined } = fieldsOf(display);
  const file = typeof newContent === "string" ? { before: stringOf(originalContent), after: newContent } : undefined;
  if (failed || !tool.startsWith("ask_user")) return { text, failed, file };
  const { answers } = fieldsOf(parseJson(text));
  if (isObject(answers)) return { text: textOfParts(Object.values(answers)), isTyped: true };
  return { text: text.replace(ANSWERS_START, ""), isTyped: ANSWERS_START.test(text) };
}

/** A command that failed may be a `success` all the same. One that passed may have no exit code. */
function shellOutcome(output: string): CallOutcome {
  let [text, exitCode] = [output.trimEnd(), 0];
  for (let lines = 0, match; lines < MAX_TAIL_LINES && (match = SHELL_TAIL.exec(text)); lines++) {
    exitCode ||= Number(/^\nExit Code: (-?\d+)/.exec(match[0])?.[1] ?? 0);
    text = text.slice(0, match.index);
  }
  return { text: text.replace(SHELL_HEAD, ""), exitCode, ...SHELL_UNENDED.test(output) && { exit: "none" } };
}
