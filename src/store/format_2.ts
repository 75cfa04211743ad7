// Format 2 kept a plan as a reply, and a todo tool's call as its name and one `field: value` line for each field.

import { isClosedStatus, type Message, type TodoChange } from "../conversation/mod.ts";

const PLAN_TOOLS = ["ExitPlanMode", "exit_plan_mode", "proposed_plan", "CreatePlan"];
/** Tools that write the whole list, and the field that holds an item's text. */
const LIST_TOOLS: Record<string, string> = { TodoWrite: "content", update_plan: "step", write_todos: "description" };
const CALL_START = /^(TodoWrite|update_plan|write_todos|TaskCreate|TaskUpdate)(?: |$)/m;
const TASK_RECEIPT = /^Task #(\S+) created successfully: (.*)/;
/** With the two lines that it may have cut short. */
const CUT_MARK = /^.*\n\[… \d+ characters cut …\]\n.*/m;

/** Reads plans and todos out of a message's text. What an edit replaced was not stored, so it gets no `replays`. */
export function fromFormat2(message: Message): Message {
  const { kind, text, tools = [] } = message;
  if (kind === "reply" && tools.some((tool) => PLAN_TOOLS.includes(tool))) message.plan = true;
  const receipt = kind === "output" && TASK_RECEIPT.exec(text);
  if (receipt) message.todos = [{ how: "number", items: [{ id: receipt[1], text: receipt[2].trim() }] }];
  const [, ...calls] = tools.some((tool) => CALL_START.test(tool)) ? text.split(CALL_START) : [];
  for (let at = 0; at < calls.length; at += 2) (message.todos ??= []).push(changeIn(calls[at], calls[at + 1]));
  return message;
}

function changeIn(tool: string, input: string): TodoChange {
  if (!(tool in LIST_TOOLS)) {
    const [[text], [status], [id]] = ["subject", "status", "taskId"].map((field) => valuesOf(field, input));
    return { how: "update", items: [{ id, text, isClosed: status ? isClosedStatus(status) : undefined }] };
  }
  // An item's text and status come in either order. So they are paired from the start, and after a cut from the end.
  const items = input.split(CUT_MARK).flatMap((part, index) => {
    const [texts, statuses] = [valuesOf(LIST_TOOLS[tool], part), valuesOf("status", part)];
    const shift = index > 0 ? statuses.length - texts.length : 0;
    return texts.map((text, at) => ({ text, isClosed: isClosedStatus(statuses[at + shift] ?? "deleted") }));
  });
  return { how: "list", items };
}

function valuesOf(field: string, input: string): string[] {
  return [...input.matchAll(new RegExp(`^${field}: (.*)`, "gm"))].map(([, value]) => value.trim());
}
