// A thread is what is read in order: a session's own messages, or those of one subagent.

import type { Kind, Message, Thread } from "../conversation/mod.ts";
import { type Answer, type Corpus, findMessage, type Session, type Transcript, type View } from "../snapshot/mod.ts";
import { subagentTranscripts } from "./subagents.ts";

export interface FoundThread {
  thread: Thread;
  isSubagent: boolean;
  /** The position of the message asked for. */
  focus?: number;
}

/** The thread that a message stands in. Without a message, the session's own, or else those of all its subagents. */
export function threadOf(view: View, corpus: Corpus, session: Session, messageId?: string): Answer<FoundThread> {
  const { reader } = view;
  const sideThread = (transcript: Transcript): Message[] =>
    [...reader.record(transcript)].filter(({ side }) => transcript.entry.isSubagent || side);
  if (messageId === undefined) {
    const isSubagent = reader.summary(session).messageCount === 0;
    const thread = isSubagent ? listThread(subagentTranscripts(session).flatMap(sideThread)) : ownThread(view, session);
    const notes = isSubagent && thread.length > 0 ? ["Only subagents' messages are known of this session."] : [];
    return { value: { thread, isSubagent }, notes };
  }
  const { transcript, position } = corpus.placeOf(findMessage(view, corpus, session, messageId.trim()));
  const { id, side } = reader.record(transcript).at(position);
  const isSubagent = Boolean(transcript.entry.isSubagent || side);
  const thread = isSubagent ? listThread(sideThread(transcript)) : ownThread(view, session);
  // The position in the record holds, unless the thread leaves some of that out or joins several records.
  let focus = position < thread.length && thread.at(position).id === id ? position : 0;
  while (thread.at(focus).id !== id) focus++;
  return { value: { thread, isSubagent, focus }, notes: [] };
}

export function onlyOfKinds(thread: Thread, kinds: Kind[]): Thread {
  const messages = Array.from({ length: thread.length }, (_, position) => thread.at(position));
  return listThread(messages.filter(({ kind }) => kinds.includes(kind)));
}

function listThread(messages: Message[]): Thread {
  return { length: messages.length, at: (position) => messages[position] };
}

/** Reads a stored part at a time. Only the last part changes if the session goes on, so that one is read at once. */
function ownThread({ reader }: View, session: Session): Thread {
  if (session.mains.length !== 1) return listThread([...reader.messages(session)]);
  const starts = [0];
  for (const { own } of session.mains[0].entry.parts) starts.push(starts.at(-1)! + own);
  const messages = new Map<number, Message>();
  const load = (part: number): void => {
    let position = starts[part];
    if (position === starts[part + 1]) return;
    for (const message of reader.messages(session, position)) {
      messages.set(position++, message);
      if (position === starts[part + 1]) break;
    }
  };
  load(starts.length - 2);
  return {
    length: starts.at(-1)!,
    at(position): Message {
      const part = messages.has(position) ? -1 : starts.findIndex((start) => start > position) - 1;
      if (part >= 0) load(part);
      return messages.get(position)!;
    },
  };
}
