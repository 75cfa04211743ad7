import { stringOf } from "../../base/mod.ts";
import {
  deleteAction,
  fieldsOf,
  insideTag,
  objectsIn,
  patchAction,
  planAction,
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

/** `Sunday, May 17, 2026, 10:24 PM (UTC-4)` */
const TIMESTAMP = /<timestamp>\w+, (\w+ \d+, \d+), ([\d:]+ ?(?:[AP]M)?) \(UTC(?:([+-])(\d+)(?::(\d+))?)?\)/;
/** It stands where the model reasoned. */
const REASONING_MARK = /(?:^|\s)\[REDACTED\]\s*$/;

export function sayRow(out: Transcriber, { role, message, type, status, error }: JsonRow): void {
  const { content } = fieldsOf(message);
  const text = textOfParts(content);
  out.row = {};
  if (type === "turn_ended") {
    if (status === "aborted") out.sink.emit({ type: "interruption" });
    else out.say("error", stringOf(error));
  } else if (role === "user") {
    const time = timeOfPrompt(text);
    out.row = { time };
    if (time) out.anchor(`${out.cursor.lastId} ${time}`);
    out.say("prompt", insideTag(text, "user_query"));
  } else if (role === "assistant") {
    const calls = objectsIn(content).filter((block) => block.type === "tool_use");
    out.say("reply", text.replace(REASONING_MARK, ""), calls.length > 0);
    for (const { name, input } of calls) {
      const { server, toolName, arguments: args } = fieldsOf(input);
      if (name === "CallMcpTool") out.callAlone(`${wordOf(server)}-${wordOf(toolName)}`, args, { does: "other" });
      else out.callAlone(wordOf(name), input, cursorAction(name, input));
    }
  }
}

function timeOfPrompt(text: string): number | undefined {
  const [, day, clock, sign = "+", hours = "0", minutes = "00"] = TIMESTAMP.exec(text) ?? [];
  return Date.parse(`${day} ${clock} GMT${sign}${hours.padStart(2, "0")}${minutes}`) || undefined;
}

function cursorAction(tool: unknown, input: unknown): Action {
  const args = fieldsOf(input);
  const path = args.path ?? args.file_path;
  switch (tool) {
    case "Shell":
      return runAction(args.command, args.description);
    case "StrReplace":
      return replaceAction(path ?? "", args.old_string, args.new_string, String(args.replace_all) === "true");
    case "Delete":
      return deleteAction(path ?? "");
    case "TodoWrite":
      return todoListAction(args.todos, "content", args.merge ? "update" : "list");
    case "Write":
      return writeAction(path ?? "", args.contents ?? args.content);
    case "ApplyPatch":
      return patchAction(stringOf(args.input ?? args.patch ?? input) ?? "");
    case "Read":
    case "ReadFile":
      return { does: "read", path: stringOf(path) };
    case "CreatePlan":
      return planAction(args.plan);
  }
  return { does: "other" };
}
