import { type Kind, type Message, nameOf, type Summary, type Thread } from "../conversation/mod.ts";
import { type Answer, isArchived, type Place, resumeCommandOf, type Session, type View } from "../snapshot/mod.ts";
import { ONLY_SUBAGENTS, subagentThread } from "./subagents.ts";

/** A conversation to read at any place. Messages are unpacked only when they are asked for. */
export interface OpenSession {
  sessionId: string;
  name: string;
  folder: string | undefined;
  summary: Summary;
  resumeCommand: string | null;
  archived: boolean;
  /** The session's own messages, or those of the subagent that wrote the message asked for. */
  thread: Thread;
  isSubagent: boolean;
  /** The position of the message asked for. */
  focus: number | undefined;
  /** The thread has only messages of these kinds. */
  kinds?: Kind[];
}

/** `focus` is where a message is stored that the reading is to start at. */
export function openSession(
  view: View,
  session: Session,
  focus?: Pick<Place, "transcript" | "position">,
): Answer<OpenSession> {
  const summary = view.reader.summary(session);
  const subagent = subagentThread(view, session, focus);
  const thread = subagent ? wholeThread(subagent) : ownThread(view, session);
  const about = { sessionId: session.id, name: nameOf(summary), folder: session.cwd, summary };
  const part = { thread, isSubagent: !!subagent, focus: focus && positionIn(thread, view, focus) };
  return {
    value: { ...about, ...part, resumeCommand: resumeCommandOf(view, session), archived: isArchived(view, session) },
    notes: subagent?.length && !focus ? [ONLY_SUBAGENTS] : [],
  };
}

export function withOnly(session: OpenSession, kinds: Kind[]): OpenSession {
  const messages = Array.from({ length: session.thread.length }, (_, position) => session.thread.at(position));
  return { ...session, kinds, thread: wholeThread(messages.filter(({ kind }) => kinds.includes(kind))) };
}

/** The positions differ only if the thread leaves out messages of the record, or has those of another. */
function positionIn(
  thread: Thread,
  view: View,
  { transcript, position }: Pick<Place, "transcript" | "position">,
): number {
  const { id } = view.reader.record(transcript).at(position);
  let found = position < thread.length && thread.at(position).id === id ? position : 0;
  while (thread.at(found).id !== id) found++;
  return found;
}

function wholeThread(source: Iterable<Message>): Thread {
  const messages = [...source];
  return { length: messages.length, at: (position) => messages[position] };
}

/** Reads a stored part at a time. Only the last part changes if the session goes on, so that one is read at once. */
function ownThread({ reader }: View, session: Session): Thread {
  if (session.mains.length !== 1) return wholeThread(reader.messages(session));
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
