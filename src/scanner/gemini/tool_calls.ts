import { isObject, parseJson, stringOf } from "../../base/mod.ts";
import {
  type CallOutcome,
  fieldsOf,
  objectsIn,
  replaceAction,
  runAction,
  textOfParts,
  todoListAction,
  type Transcriber,
  wordOf,
  writeAction,
} from "../common/mod.ts";
import type { Action } from "../events.ts";
import type { JsonRow } from "../jsonl/mod.ts";

const WRAPPER = /^<untrusted_context>\n?|\n?<\/untrusted_context>\s*$/g;
/** Older versions name every field, also when it is `(none)`. */
const SHELL_HEAD = /^(?:Command: [^]*?\nDirectory: .*\n)?(?:Output|Stdout): (?:\(empty\))?/;
const SHELL_TAIL =
  /\n(?:(?:Exit Code|Signal|Background PIDs|Process Group PGID): .*|Error: \(none\)|Stderr: \(empty\))$/;
const MAX_TAIL_LINES = 6;
const DECLINED = /^\[Operation Cancelled\]|^(?:User cancelled|Command was cancelled)/;

/** A call has its result in the same row. */
export function sayToolCall(out: Transcriber, { id, name, args, status, result, timestamp }: JsonRow): void {
  const [callId, tool] = [wordOf(id), stringOf(name) ?? ""];
  const action = geminiAction(tool, fieldsOf(args));
  out.call(callId, tool, args, action);
  if (status !== "success" && status !== "error" && status !== "cancelled") return;
  // Some versions give each of a batch's calls the responses to all of them.
  const responses = objectsIn([result].flat()).map((part) => part.functionResponse).filter(isObject);
  const { output, error } = fieldsOf((responses.find((response) => response.id === id) ?? responses[0])?.response);
  const text = (stringOf(error ?? output) ?? textOfParts(result)).replace(WRAPPER, "");
  out.row = { time: timestamp ?? out.row.time };
  if (status === "cancelled" || DECLINED.test(text)) out.result(callId, { text: "", isTyped: true });
  else if (status === "error" || error) out.result(callId, { text, failed: true });
  else if (action.does === "run") out.result(callId, shellOutcome(text));
  else {
    const answers = tool === "ask_user" && fieldsOf(parseJson(text)).answers;
    out.result(callId, isObject(answers) ? { text: textOfParts(Object.values(answers)), isTyped: true } : { text });
  }
}

function geminiAction(tool: string, args: Record<string, unknown>): Action {
  switch (tool) {
    case "run_shell_command":
      return runAction(args.command, args.description);
    case "replace":
      if (args.old_string === "") return writeAction(args.file_path, args.new_string);
      return replaceAction(
        args.file_path,
        args.old_string,
        args.new_string,
        args.allow_multiple === true || Number(args.expected_replacements) > 1,
      );
    case "write_todos":
      return todoListAction(args.todos, "description");
    case "write_file":
      return writeAction(args.file_path, args.content);
    case "read_file":
      return { does: "read", path: stringOf(args.file_path ?? args.absolute_path) };
    case "read_many_files":
    case "list_directory":
    case "glob":
    case "activate_skill":
    case "update_topic":
      return { does: "read" };
    case "invoke_agent":
    case "delegate_to_agent":
    case "codebase_investigator":
    case "generalist":
      return { does: "delegate" };
  }
  return { does: "other" };
}

/** A command that failed is a `success` all the same. One that passed may have no exit code. */
function shellOutcome(output: string): CallOutcome {
  let [text, exitCode] = [output.trimEnd(), 0];
  for (let lines = 0, match; lines < MAX_TAIL_LINES && (match = SHELL_TAIL.exec(text)); lines++) {
    exitCode ||= Number(/^\nExit Code: (-?\d+)/.exec(match[0])?.[1] ?? 0);
    text = text.slice(0, match.index);
  }
  return { text: text.replace(SHELL_HEAD, ""), exitCode };
}
