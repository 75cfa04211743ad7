import { stringOf } from "../../base/mod.ts";
import { toolTable } from "../common/mod.ts";
import type { CallBlock } from "../events.ts";
import type { JsonRow } from "../jsonl/mod.ts";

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
