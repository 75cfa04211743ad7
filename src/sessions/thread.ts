// A thread is what is read in order: a session's own messages, or those of one subagent.

import type { Kind, Message, Thread } from "../conversation/mod.ts";
import type { Answer, Place, Session, View } from "../snapshot/mod.ts";
import { ONLY_SUBAGENTS, subagentThread } from "./subagents.ts";

/** Where a message is stored. */
export type Spot = Pick<Place, "transcript" | "position">;

export interface FoundThread {
  thread: Thread;
  isSubagent: boolean;
  /** The position of the message asked for. */
  focus: number | undefined;
}

/** The thread that a message stands in. Without a message, the session's own. */
export function threadOf(view: View, session: Session, spot?: Spot): Answer<FoundThread> {
  const subagent = subagentThread(view, session, spot);
  const thread = subagent ? listThread(subagent) : ownThread(view, session);
  return {
    value: { thread, isSubagent: !!subagent, focus: spot && positionIn(thread, view, spot) },
    notes: subagent?.length && !spot ? [ONLY_SUBAGENTS] : [],
  };
}

export function onlyOfKinds(thread: Thread, kinds: Kind[]): Thread {
  const messages = Array.from({ length: thread.length }, (_, position) => thread.at(position));
  return listThread(messages.filter(({ kind }) => kinds.includes(kind)));
}

/** It differs from the position in the record only if the thread leaves some of that out, or joins several records. */
function positionIn(thread: Thread, view: View, { transcript, position }: Spot): number {
  const { id } = view.reader.record(transcript).at(position);
  let found = position < thread.length && thread.at(position).id === id ? position : 0;
  while (thread.at(found).id !== id) found++;
  return found;
}

function listThread(messages: Message[]): Thread {
  return { length: messages.length, at: (position) => messages[position] };
}

/** Reads a stored part at a time. Only the last part changes if the session goes on, so that one is read at once. */
function ownThread({ reader }: View, session: Session): Thread {
  if (session.mains.length !== 1) return listThread([...reader.messages(session)]);
  const sizes = session.mains[0].entry.parts.map(({ own }) => own);
  const partOf = sizes.flatMap((size, part) => Array<number>(size).fill(part));
  const messages = Array<Message>(partOf.length);
  const load = (part: number): void => {
    let position = partOf.indexOf(part);
    if (position < 0) return;
    for (const message of reader.messages(session, position)) {
      messages[position++] = message;
      if (partOf[position] !== part) break;
    }
  };
  load(sizes.length - 1);
  return {
    length: messages.length,
    at(position): Message {
      if (!messages[position]) load(partOf[position]);
      return messages[position];
    },
  };
}
