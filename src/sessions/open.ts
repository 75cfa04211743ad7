import { type Kind, nameOf, type Summary } from "../conversation/mod.ts";
import { type Answer, type Corpus, isArchived, resumeCommandOf, type Session, type View } from "../snapshot/mod.ts";
import { type FoundThread, onlyOfKinds, threadOf } from "./thread.ts";

/** A conversation to read at any place. Messages are unpacked only when they are asked for. */
export interface OpenSession extends FoundThread {
  sessionId: string;
  name: string;
  folder: string | undefined;
  summary: Summary;
  resumeCommand: string | null;
  archived: boolean;
  /** The thread has only messages of these kinds. */
  kinds?: Kind[];
}

/** `messageId` names a message for the reading to start at. */
export function openSession(view: View, corpus: Corpus, session: Session, messageId?: string): Answer<OpenSession> {
  const summary = view.reader.summary(session);
  const { value: found, notes } = threadOf(view, corpus, session, messageId);
  const about = { sessionId: session.id, name: nameOf(summary), folder: session.cwd, summary };
  const state = { resumeCommand: resumeCommandOf(view, session), archived: isArchived(view, session) };
  return { value: { ...about, ...found, ...state }, notes };
}

export function withOnly(session: OpenSession, kinds: Kind[]): OpenSession {
  return { ...session, kinds, thread: onlyOfKinds(session.thread, kinds) };
}
