import type { Message, Thread } from "./message.ts";

/** How far from its call a result may stand, since calls that are made together are answered together. */
export const CALL_REACH = 40;

/** The next messages after `position`, at most `reach`, each with its own position. */
export function* messagesAfter(thread: Thread, position: number, reach: number): Generator<[number, Message]> {
  for (let at = position + 1; at < Math.min(thread.length, position + 1 + reach); at++) yield [at, thread.at(at)];
}

/** A turn is a prompt and all that the agent says and does about it. Prompts in a row open one turn. */
export function* restOfTurn(thread: Thread, position: number, reach: number): Generator<[number, Message]> {
  let isAnswered = false;
  for (const [at, message] of messagesAfter(thread, position, reach)) {
    if (message.kind === "prompt" && isAnswered) return;
    isAnswered ||= message.role === "assistant";
    yield [at, message];
  }
}

/** The call that the result at `position` answers. */
export function callOf(thread: Thread, position: number): Message | undefined {
  const { call } = thread.at(position);
  for (let at = position - 1; call && at >= Math.max(position - CALL_REACH, 0); at--) {
    if (thread.at(at).id === call) return thread.at(at);
  }
  return undefined;
}

/** The result of the call at `position`. One that was declined or never ended has none. */
export function resultOf(thread: Thread, position: number): Message | undefined {
  const { id } = thread.at(position);
  let first: Message | undefined;
  for (const [, message] of messagesAfter(thread, position, CALL_REACH)) {
    if (message.kind === "prompt" && (first || message.call === id)) break;
    if (message.call !== id) continue;
    // A slow command has several results, and may fail in any of them.
    if (message.kind === "error") return message;
    first ??= message;
  }
  return first;
}

/** Why the call at `position` had no effect. Undefined if it went through. */
export function faultOf(thread: Thread, position: number): string | undefined {
  const kind = thread.at(position).unanswered ? "output" : resultOf(thread, position)?.kind;
  return kind === "output" ? undefined : kind === "error" ? "failed" : "declined or never ended";
}

/** A turn is not followed for more messages than this. */
const TURN_REACH = 120;

/** The rest of a turn: its last position, whether it edits a file, and the position of its last reply if it has one. */
export interface Turn {
  end: number;
  edits: boolean;
  lastReply: number[];
}

export function turnAfter(thread: Thread, position: number): Turn {
  const turn: Turn = { end: position, edits: false, lastReply: [] };
  for (const [at, { kind }] of restOfTurn(thread, position, TURN_REACH)) {
    turn.end = at;
    turn.edits ||= kind === "edit";
    if (kind === "reply") turn.lastReply = [at];
  }
  return turn;
}
