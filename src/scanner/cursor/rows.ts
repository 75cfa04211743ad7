import { parseJson, stringOf } from "../../base/mod.ts";
import { countingUnknown, toolTable, type Transcriber } from "../common/mod.ts";
import { fieldsOf, insideTag, type JsonRow, objectsIn, requiredText, textOfParts, wordOf } from "../jsonl/mod.ts";

/** `Sunday, May 17, 2026, 10:24 PM (UTC-4)` */
const TIMESTAMP = /<timestamp>\w+, (\w+ \d+, \d+), ([\d:]+\s?(?:[AP]M)?) \(UTC(?:([+-])(\d+)(?::(\d+))?)?\)/;
/** It stands where the model reasoned. */
const REASONING_MARK = /(?:^|\s)\[REDACTED\]\s*$/;
/** How Cursor's own requests open, such as those after a background task or a subagent has ended. */
const OWN_REQUESTS = [
  "Briefly inform the user about the task result",
  "Perform any necessary follow-up actions",
  "The beginning of the above subagent result",
  "If the available MCP tools do not fully support",
];
/** Cursor's own tags have names such as `user_info`. A prompt may open with `<div>`. */
const INJECTED = /^<(?:[a-z]+_[a-z_]+|rules)[ >]/;
const SUMMARY = /^\[Previous conversation summary\]:?/;
/** Stands for a missing time in messages' ids. Stored ids were made with it, so it must never change. */
const NO_TIME = Date.UTC(2000, 0);
const countUnknown = countingUnknown("system turn_started metadata");

const cursorAction = toolTable({
  run: "Shell",
  write: "Write",
  replace: "StrReplace",
  delete: "Delete",
  patch: "ApplyPatch",
  read: "Read ReadFile",
  list: "Glob LS",
  plan: "CreatePlan",
  todos: "TodoWrite",
  delegate: "Task",
});

/** `isTimed`: a prompt has had a time, which the messages after it take. Until then they take the file's. */
export function sayRow(out: Transcriber<{ isTimed: true }>, { role, message, type, status, error }: JsonRow): void {
  const { content } = fieldsOf(message);
  const blocksOf = (type: string): JsonRow[] => objectsIn(content).filter((block) => block.type === type);
  out.row = { time: out.cursor.isTimed ? undefined : out.reading.file.state.mtime };
  if (type === "turn_ended") {
    return status === "aborted" ? out.sink.emit({ type: "interruption" }) : out.say("error", stringOf(error));
  }
  if (role === "user") {
    const text = requiredText(content);
    const time = timeOfPrompt(text);
    if (time) [out.row.time, out.cursor.isTimed] = [time, true];
    out.anchor(`${out.cursor.lastId} ${time ?? NO_TIME}`);
    sayUserText(out, text);
  } else if (role === "assistant") {
    out.say("reply", requiredText(content).replace(REASONING_MARK, ""), blocksOf("tool_use").length > 0);
    for (const call of blocksOf("tool_use")) sayCall(out, call);
  } else if (role === "tool") out.say("output", textOfParts(content));
  else return countUnknown(out.sink, type ?? role);
  for (const { tool_use_id, content, is_error } of blocksOf("tool_result")) {
    out.result(wordOf(tool_use_id), { text: textOfParts(content), failed: is_error === true });
  }
}

function sayUserText(out: Transcriber, text: string): void {
  const query = insideTag(text, "user_query");
  const said = query ?? text.replace(/^\s*<timestamp>[^<]*<\/timestamp>/, "").trim();
  const isTyped = !OWN_REQUESTS.some((start) => said.startsWith(start)) &&
    (query !== undefined || !INJECTED.test(said));
  if (!isTyped) out.say("summary", insideTag(insideTag(text, "system_notification") ?? "", "task"));
  else out.say(query === undefined && SUMMARY.test(said) ? "summary" : "prompt", said);
}

function sayCall(out: Transcriber, { id, name, input }: JsonRow): void {
  const { server, namespace = server, toolName, arguments: args } = fieldsOf(input);
  const isWrapper = name === "CallMcpTool" || name === "CallDynamicTool";
  // Cursor's own tools can be called through the wrapper too.
  const isMcp = isWrapper && namespace !== "cursor";
  const tool = isMcp ? `${wordOf(namespace)}-${wordOf(toolName)}` : wordOf(isWrapper ? toolName : name);
  const raw = isWrapper ? args : input;
  const given = typeof raw === "string" ? parseJson(raw) ?? raw : raw;
  // Only the versions that give a call an id write its result, and not all of those.
  if (id === undefined) out.callAlone(tool, given, cursorAction(tool, given));
  else out.call(wordOf(id), tool, given, cursorAction(tool, given), true);
}

function timeOfPrompt(text: string): number | undefined {
  const [, day, clock, sign = "+", hours = "0", minutes = "00"] = TIMESTAMP.exec(text) ?? [];
  return day ? Date.parse(`${day} ${clock} GMT${sign}${hours.padStart(2, "0")}${minutes}`) || undefined : undefined;
}
