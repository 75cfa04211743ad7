import { isObject, stringOf } from "../../base/mod.ts";
import { todoListAction } from "../common/mod.ts";
import type { Action, CallBlock, FileEdit } from "../events.ts";
import type { Block } from "./rows.ts";

const WRITERS = new Set(["Write", "write_file"]);
const EDITORS = new Set(["Edit", "MultiEdit", "NotebookEdit", "edit_file", ...WRITERS]);
const READERS = new Set(["Read", "NotebookRead", "read_file", "read_text_file", "read_multiple_files"]);
const LISTERS = new Set(["Glob", "LS", "ToolSearch", "list_directory", "directory_tree"]);
const SHELLS = new Set(["Bash", "bash", "PowerShell"]);
const SUBAGENTS = new Set(["Task", "Agent"]);

export function readToolCall({ id, name, input }: Block): CallBlock {
  const tool = stringOf(name) ?? "";
  const ownName = tool.startsWith("mcp__") ? tool.slice(tool.lastIndexOf("__") + 2) : tool;
  return {
    type: "call",
    callId: stringOf(id) ?? "",
    tool,
    input,
    action: actionOf(ownName, isObject(input) ? input : {}),
  };
}

function actionOf(tool: string, input: Record<string, unknown>): Action {
  const { command, description, plan } = input;
  if (SHELLS.has(tool) && typeof command === "string") return { does: "run", command, purpose: stringOf(description) };
  const path = stringOf(input.file_path ?? input.notebook_path ?? input.path);
  if (EDITORS.has(tool) && path) {
    const listed = Array.isArray(input.edits) ? input.edits.filter(isObject) : [];
    const edits = (listed.length > 0 ? listed : [input]).map((edit): FileEdit => ({
      path,
      before: stringOf(edit.old_string ?? edit.oldText),
      after: stringOf(edit.new_string ?? edit.content ?? edit.new_source ?? edit.newText) ?? "",
      replay: { how: howOf(tool, edit) },
    }));
    return { does: "edit", edits };
  }
  if (READERS.has(tool)) return { does: "read", path };
  if (LISTERS.has(tool)) return { does: "read" };
  if (tool === "ExitPlanMode" && typeof plan === "string") return { does: "plan", text: plan };
  if (tool === "TodoWrite") return todoListAction(input.todos, "content");
  if (tool === "TaskCreate" || tool === "TaskUpdate") {
    return todoListAction([{ ...input, id: input.taskId }], "subject", "update");
  }
  return { does: SUBAGENTS.has(tool) ? "delegate" : "other" };
}

function howOf(tool: string, edit: Record<string, unknown>): FileEdit["replay"]["how"] {
  if (tool === "NotebookEdit") return "unknown";
  // To replace the empty text is to create the file.
  if (WRITERS.has(tool) || edit.old_string === "") return "write";
  return String(edit.replace_all) === "true" || Number(edit.expected_replacements) > 1 ? "replaceAll" : "replace";
}
