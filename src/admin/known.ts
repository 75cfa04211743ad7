import { groupBy } from "../base/mod.ts";
import { foldersOf, nameOf, type Summary, titleOf } from "../conversation/mod.ts";
import { isArchived, newestFirst, type Session, type View } from "../snapshot/mod.ts";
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

function listing(session: Pick<Session, "id" | "lastTs" | "cwd">, summary: Summary, archived: boolean): ListedSession {
  const { id: sessionId, lastTs, cwd: project = null } = session, { messageCount } = summary;
  return { sessionId, aiTitle: titleOf(summary), name: nameOf(summary), project, lastTs, messageCount, archived };
}

export function knownSession(view: View, session: Session): KnownSession {
  return { ...session, list: () => listing(session, view.reader.summary(session), isArchived(view, session)) };
}

/** The sessions whose transcripts vanished or were cut while young, newest first. That text is in no reply. */
export function missingSessions({ catalog, reader }: View): MissingSession[] {
  const setAside = [...catalog.troubled].filter(([, { status }]) => callsForAction(status, "recovered"));
  return [...groupBy(setAside, ([, entry]) => entry.sessionId)].map(([id, records]): MissingSession => {
    const [key, entry] = records.find(([, { isSubagent }]) => !isSubagent) ?? records[0];
    const folders = records.flatMap(([, other]) => other.isSubagent === entry.isSubagent ? foldersOf(other) : []);
    const keys = records.map(([key]) => key);
    const lastTs = records.map(([, { lastTs = "" }]) => lastTs).sort().at(-1)!;
    const expiry = Math.min(...keys.map(expiryOf));
    const isCut = records.every(([, { status }]) => status === "cut");
    const summary = (): Summary => readHeadOrSalvage(recordFolder(reader.layout, key)).reader.summary;
    const list = (): ListedSession => ({
      ...listing({ id, lastTs, cwd: entry.cwd }, summary(), true),
      erasedAt: expiry < Infinity ? new Date(expiry).toISOString() : undefined,
      cut: isCut || undefined,
    });
    return { id, lastTs, folders, keys, isCut, list };
  }).sort(newestFirst);
}
