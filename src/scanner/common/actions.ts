// Actions from a call's fields. A call that lacks them is stored field by field, like an unknown tool's.

import { stringOf } from "../../base/mod.ts";
import { isClosedStatus, type Replay, type TodoChange } from "../../conversation/mod.ts";
import type { Action, FileEdit } from "../events.ts";
import { fieldsOf, objectsIn, wordOf } from "./fields.ts";

/** Makes an agent's rule for what its calls do. Each key names tools, with spaces between. Any other tool is `other`. */
export function toolTable(
  table: Record<string, (args: Record<string, unknown>, input: unknown) => Action>,
): (tool: unknown, input: unknown) => Action {
  const rules = new Map(Object.entries(table).flatMap(([tools, rule]) => tools.split(" ").map((tool) => [tool, rule])));
  return (tool, input) => rules.get(wordOf(tool))?.(fieldsOf(input), input) ?? { does: "other" };
}

export function runAction(command: unknown, purpose?: unknown): Action {
  return typeof command === "string" ? { does: "run", command, purpose: stringOf(purpose) } : { does: "other" };
}

export function writeAction(path: unknown, content: unknown): Action {
  return typeof content === "string"
    ? editAction(path, { after: content, replay: { how: "write" } })
    : { does: "other" };
}

export function replaceAction(path: unknown, before: unknown, after: unknown, everywhere = false): Action {
  const replay: Replay = { how: everywhere ? "replaceAll" : "replace" };
  return editAction(path, { before: stringOf(before), after: stringOf(after) ?? "", replay });
}

/** `line` is the number of lines above the new text. */
export function insertAction(path: unknown, line: unknown, text: unknown): Action {
  const replay: Replay = Number.isInteger(line) ? { how: "insert", line: line as number } : { how: "unknown" };
  return editAction(path, { after: stringOf(text) ?? "", replay });
}

export function deleteAction(path: unknown): Action {
  return editAction(path, { after: "", replay: { how: "delete" } });
}

function editAction(path: unknown, edit: Omit<FileEdit, "path">): Action {
  return typeof path === "string" ? { does: "edit", edits: [{ path, ...edit }] } : { does: "other" };
}

/** Each item has a `status`, its text in `textField`, and perhaps an `id`. */
export function todoListAction(list: unknown, textField: string, how: TodoChange["how"] = "list"): Action {
  if (!Array.isArray(list)) return { does: "other" };
  const items = objectsIn(list).map(({ id, status, [textField]: text }) => ({
    id: wordOf(id) || undefined,
    text: stringOf(text)?.trim(),
    isClosed: typeof status === "string" ? isClosedStatus(status) : undefined,
  }));
  return { does: "todos", change: { how, items } };
}

export function planAction(text: unknown): Action {
  return typeof text === "string" ? { does: "plan", text } : { does: "other" };
}
