import { foldersOf, nameOf, type Summary, titleOf } from "../conversation/mod.ts";
import { type Entry, isArchived, newestFirst, type Session, type View } from "../snapshot/mod.ts";
import { callsForAction, expiryOf, readHeadOrSalvage, recordFolder } from "../store/mod.ts";

/** A session as it is listed before something is done to it. */
export interface ListedSession {
  sessionId: string;
  aiTitle: string | null;
  /** Its title, or else how it began. */
  name: string | null;
  project: string | null;
  lastTs: string;
  messageCount: number;
  /** There is no other copy of it. */
  archived: boolean;
  /** For a missing session: when it will be erased. */
  erasedAt?: string;
  /** Its transcript is still there, and only messages that were cut from it are missing. */
  cut?: true;
}

/** A session that can be forgotten, whether it can be found or is missing. */
export interface KnownSession extends Pick<Session, "id" | "lastTs" | "folders"> {
  list(): ListedSession;
}

export interface MissingSession extends KnownSession {
  keys: string[];
  isCut: boolean;
}

function listing(
  id: string,
  lastTs: string,
  project: string | undefined,
  summary: Summary,
  archived: boolean,
): ListedSession {
  return {
    sessionId: id,
    aiTitle: titleOf(summary),
    name: nameOf(summary),
    project: project ?? null,
    lastTs,
    messageCount: summary.messageCount,
    archived,
  };
}

export function knownSession(view: View, session: Session): KnownSession {
  const { id, lastTs, folders, cwd } = session;
  return {
    id,
    lastTs,
    folders,
    list: () => listing(id, lastTs, cwd, view.reader.summary(session), isArchived(view, session)),
  };
}

/** The sessions whose transcripts vanished or were cut while young, newest first. That text is kept, but in no reply. */
export function missingSessions({ catalog, reader }: View): MissingSession[] {
  const bySession = new Map<string, [string, Entry][]>();
  for (const [key, entry] of catalog.troubled) {
    if (!callsForAction(entry.status, "recovered")) continue;
    bySession.get(entry.sessionId)?.push([key, entry]) ?? bySession.set(entry.sessionId, [[key, entry]]);
  }
  return [...bySession].map(([id, records]): MissingSession => {
    const [key, entry] = records.find(([, { isSubagent }]) => !isSubagent) ?? records[0];
    const folders = records.filter(([, { isSubagent }]) => isSubagent === entry.isSubagent).flatMap(([, own]) =>
      foldersOf(own)
    );
    const keys = records.map(([key]) => key);
    const lastTs = records.map(([, { lastTs = "" }]) => lastTs).sort().at(-1)!;
    const expiry = Math.min(...keys.map(expiryOf));
    const isCut = records.every(([, { status }]) => status === "cut");
    const list = (): ListedSession => ({
      ...listing(id, lastTs, entry.cwd, readHeadOrSalvage(recordFolder(reader.layout, key)).reader.summary, true),
      erasedAt: expiry < Infinity ? new Date(expiry).toISOString() : undefined,
      cut: isCut || undefined,
    });
    return { id, lastTs, folders, keys, isCut, list };
  }).sort(newestFirst);
}
