import { stringOf } from "../../base/mod.ts";
import { ANSWER_MARK } from "../../conversation/mod.ts";
import { toolTable } from "../common/mod.ts";
import type { CallBlock, EventSink, ResultBlock, ResultForm } from "../events.ts";
import { insideTag, type JsonRow } from "../jsonl/mod.ts";
import { textsOf } from "./rows.ts";
import type { SavedOutputs } from "./saved_output.ts";
import { withoutReminders } from "./user_text.ts";

/** The start of a result whose call runs on, was stopped, or never started. */
export const NOT_ENDED =
  /^(?:Command (?:running in background|did not complete within|was manually backgrounded|timed out)|(?:Timed out|Killed|Aborted)\. New output:|Sibling tool call|Cancelled: |Blocked: |PreToolUse:|Exit code \d+\n(?:\[Request interrupted|Command timed out))/;
const TASK_ID = /^.*?\bID: ([\w-]+)/;
const DECLINED =
  /^(?:The user doesn't want to|Interrupted by user|\[Request interrupted|Permission (?:to use .* has been|for this (?:tool use|action) was) denied)/;
const FEEDBACK = /^.*(?:the user said|reason for the rejection):\s*/;
const FEEDBACK_FOOTER = "\nNote: The user's next message";
/** The answers in the result of `AskUserQuestion`. The words before them differ between versions. */
const ANSWERS = /^[^"\n]{0,100}(".[^]*?)(?:\. You can now continue[^\n]*)?$/;
const NEXT_QUESTION = /"?, "(?=(?:(?!, ")[^\n]){1,1000}?"=")/g;
const WISH_TO_CLARIFY = "The user wants to clarify these questions.";
/** Tells a file's text in a result whose call is not known. */
const NUMBERED_LINES = /^ {0,6}\d+[→\t].*\n {0,6}\d+[→\t]/;
const FILE_LIST = /^Found \d+ files?\n/;
const OWN_REPLY = /^\[?\{"sessionId":"[^"]+","(?:messageUuid|resumeCommand|cwd|command)":/;
/** Only this tells a task's id for certain, since sessions can share one numbering. */
const TASK_RECEIPT = /^Task #(\S+) created successfully: ([^]*)/;
const LAUNCH_RECEIPT = "Async agent launched";

/** The names in lower case are those of common MCP servers' tools. */
const claudeAction = toolTable({
  run: "Bash PowerShell bash",
  write: "Write write_file",
  replace: "Edit MultiEdit edit_file",
  insert: "NotebookEdit",
  read: "Read NotebookRead read_file read_text_file read_multiple_files",
  list: "Glob LS ToolSearch list_directory directory_tree",
  plan: "ExitPlanMode",
  reply: "SendUserMessage",
  todos: "TodoWrite",
  task: "TaskCreate TaskUpdate",
  delegate: "Task Agent",
});

export function readToolCall({ id, name, input }: JsonRow): CallBlock {
  const tool = stringOf(name) ?? "";
  const ownName = tool.startsWith("mcp__") ? tool.slice(tool.lastIndexOf("__") + 2) : tool;
  return { type: "call", callId: stringOf(id) ?? "", tool, input, action: claudeAction(ownName, input) };
}

export function readToolResult(block: JsonRow, sink: EventSink, saved?: SavedOutputs): ResultBlock {
  const callId = stringOf(block.tool_use_id) ?? "";
  const printed = (): string => {
    const text = withoutReminders(textsOf(block.content).join("\n"));
    return (saved?.inFull(text) ?? text).trimEnd();
  };
  const result = (rest: Omit<ResultBlock, "type" | "callId" | "failed">, failed = false): ResultBlock =>
    Object.assign(rest, { type: "result" as const, callId, failed });
  const { tool, form } = sink.waitingCall(callId) ?? {};
  const start = textsOf(block.content)[0]?.slice(0, 300).replace("<tool_use_error>", "") ?? "";
  const exit = NOT_ENDED.test(start) ? "none" : undefined;
  if (block.is_error !== true) {
    if (exit && form !== "file") return result({ exit, runningAs: TASK_ID.exec(start)?.[1] ?? callId, text: printed });
    const answers = tool === "AskUserQuestion" && ANSWERS.exec(printed())?.[1];
    if (answers) return result({ isTyped: true, text: () => answersIn(answers) });
    const [, id, text] = tool === "TaskCreate" && TASK_RECEIPT.exec(printed()) || [];
    const todos: ResultBlock["todos"] = id ? { how: "number", items: [{ id, text }] } : undefined;
    return result({ todos, text: () => unlessNoise(printed(), form) });
  }
  const error = printed();
  const feedback = DECLINED.test(error) ? feedbackIn(error) : undefined;
  // An MCP server words its own errors, and so could make up what the user said.
  const isTyped = feedback === "" || (feedback && !tool?.startsWith("mcp__"));
  if (isTyped) return result({ isTyped, text: () => feedback });
  return result({ exit: feedback ? "none" : exit, text: () => error.replace(/<\/?tool_use_error>/g, "") }, true);
}

/** The end of a command in the background, if the text is its notification. */
export function readNews(raw: string, sink: EventSink): ResultBlock[] {
  if (!raw.startsWith("<task-notification>")) return [];
  const fieldOf = (tag: string): string => insideTag(raw.split(`</${tag}>`, 1)[0], tag) ?? "";
  const callId = ["tool-use-id", "task-id"].map(fieldOf).find((id) => sink.waitingCall(id)?.handle);
  const status = fieldOf("status");
  if (!callId || !status) return [];
  const exit = status === "completed" || status === "failed" ? undefined : "none";
  return [{ type: "result", callId, failed: status === "failed", exit, text: () => fieldOf("summary") || status }];
}

/** What the user typed when declining a call, if anything. */
function feedbackIn(refusal: string): string {
  const match = FEEDBACK.exec(refusal);
  const said = match ? refusal.slice(match.index + match[0].length).split(FEEDBACK_FOOTER)[0].trimEnd() : "";
  if (!said.startsWith(WISH_TO_CLARIFY)) return said;
  return [...said.matchAll(/^- "(.*)"\n +Answer: (.*)/gm)].map(([, asked, answer]) => `${asked}${ANSWER_MARK}${answer}`)
    .join("\n");
}

/** Turns `"Where?"="Here", "When?"="Now"` into lines. The questions stay, since "Yes" says nothing alone. */
function answersIn(pairs: string): string {
  return pairs.replace(/^"|"$/g, "").replace(NEXT_QUESTION, "\n").replace(/" (?=user notes:|selected \w+:)/g, " ")
    .replaceAll('"="', ANSWER_MARK);
}

/** `form` is undefined when the call is not known. */
function unlessNoise(text: string, form: ResultForm | undefined): string {
  const isNoise = form === undefined
    ? NUMBERED_LINES.test(text) || OWN_REPLY.test(text)
    : (form === "plain" && FILE_LIST.test(text)) || (form === "report" && text.startsWith(LAUNCH_RECEIPT));
  return isNoise ? "" : text;
}
