import { compareText } from "../base/mod.ts";
import type { Message } from "../conversation/mod.ts";
import type { Session } from "../snapshot/mod.ts";

/** What fewer sessions share may be chance. */
export const MIN_SESSIONS = 3;

export interface Occurrence {
  session: Session;
  message: Message;
}

/** Where a lesson came up, the newest first. */
export interface Recurrence {
  sessions: string[];
  projects: string[];
  lastTs: string;
  /** In the first of the sessions. */
  messageUuid: string;
}

export function recurrenceOf(occurrences: Occurrence[]): Recurrence {
  const newest = occurrences.toSorted((a, b) => compareText(b.message.ts, a.message.ts));
  const sessions = [...new Set(newest.map(({ session }) => session.id))];
  const projects = [...new Set(newest.flatMap(({ session }) => session.repository ?? []))];
  return { sessions, projects, lastTs: newest[0].message.ts, messageUuid: newest[0].message.id };
}

/** Those of enough sessions, most first. */
export function ranked<T extends Recurrence>(lessons: T[]): T[] {
  return lessons.filter(({ sessions }) => sessions.length >= MIN_SESSIONS)
    .sort((a, b) => b.sessions.length - a.sessions.length || compareText(b.lastTs, a.lastTs));
}
