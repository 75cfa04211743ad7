import type { Message } from "../../conversation/mod.ts";
import { Ingest, startState } from "../ingest.ts";
import { MessageList } from "../message_list.ts";
import { readToolCall, readToolResult } from "./tools.ts";

/** The messages that a call and its result would be stored as, given what a hook's event says of them. */
export function readToolUse(name: unknown, input: unknown, content: unknown, failed: boolean): Message[] {
  const list = new MessageList();
  const sink = new Ingest(startState(), list, { isSubagent: false, fallbackTs: new Date().toISOString() });
  sink.emit({ type: "message", id: "call", role: "assistant", blocks: [readToolCall({ name, input })] });
  const result = readToolResult({ content, is_error: failed }, sink);
  sink.emit({ type: "message", id: "result", role: "user", blocks: [result] });
  return list.messages;
}
