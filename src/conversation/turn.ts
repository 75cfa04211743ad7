// A turn is a request and all that the agent says and does about it.

import type { Message, Thread } from "./message.ts";
import { isSettingsCommand } from "./name.ts";

/** A turn is not followed for more messages than this. */
const TURN_REACH = 120;

/** Whether a message opens a turn. `/model opus` is typed like a request, and asks for no work. */
export function isRequest({ kind, text }: Pick<Message, "kind" | "text">): boolean {
  return kind === "prompt" && !isSettingsCommand(text);
}

/** The next messages after `position`, at most `reach`, each with its own position. */
export function* messagesAfter(thread: Thread, position: number, reach: number): Generator<[number, Message]> {
  for (let at = position + 1; at < Math.min(thread.length, position + 1 + reach); at++) yield [at, thread.at(at)];
}

/** The last position of a turn, whether it edits a file, and the position of its last reply if it has one. */
export interface RestOfTurn {
  end: number;
  edits: boolean;
  lastReply: number[];
}

/** Requests in a row are answered together, so here they open one turn. */
export function turnAfter(thread: Thread, position: number): RestOfTurn {
  const turn: RestOfTurn = { end: position, edits: false, lastReply: [] };
  let isAnswered = false;
  for (const [at, message] of messagesAfter(thread, position, TURN_REACH)) {
    if (isAnswered && isRequest(message)) break;
    isAnswered ||= message.role === "assistant";
    turn.end = at;
    turn.edits ||= message.kind === "edit";
    if (message.kind === "reply") turn.lastReply = [at];
  }
  return turn;
}
