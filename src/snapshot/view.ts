import { compareText, inFolder, isWithin, type Shell, UserError } from "../base/mod.ts";
import { canBeEntered, isInProject, repositoryOf, standsFor } from "../conversation/mod.ts";
import { adapterOf, callersFile, OWN_ROOT } from "../scanner/mod.ts";
import type { Caller, ResumeCommand, Root, TranscriptFile } from "../scanner/mod.ts";
import { liveKey } from "../store/mod.ts";
import { type Catalog, newestFirst, type Session, type Transcript } from "./catalog.ts";
import type { SessionReader } from "./session_reader.ts";

/** The history as one call sees it. */
export interface View {
  catalog: Catalog;
  reader: SessionReader;
  /** The Claude folder, then those that were added. */
  roots: Root[];
  /** The transcripts on disk, by key. */
  files: Map<string, TranscriptFile>;
  /** Keys of records whose transcript is gone, though they are not archived yet. */
  gone: Set<string>;
  /** The transcript of the conversation that asks, if it is known. */
  caller?: Transcript;
  /** Where the one who asks is working: the folder of the caller's session, or that of the terminal. */
  folder?: string;
  platform: string;
  shell: Shell;
}

/** A result, with what there is to say about it in plain words. */
export interface Answer<T> {
  value: T;
  notes: string[];
}

export function isCurrent(sessionId: string | undefined): boolean {
  return sessionId?.trim().toLowerCase() === "current";
}

export function isLast(sessionId: string): boolean {
  return sessionId.trim().toLowerCase() === "last";
}

/** The session with this id or prefix. `current` is the caller's, and `last` the newest of this project, or of all. */
export function resolveSession({ catalog, reader, caller, folder }: View, id: string): Session {
  if (isLast(id) && !catalog.get(id)) {
    const newest = catalog.sessions.toSorted(newestFirst);
    if (newest.length === 0) throw new UserError("The history has no session yet");
    return folder && newest.find(inProjectAt(folder, newest, reader)) || newest[0];
  }
  if (!isCurrent(id)) return catalog.resolve(id);
  if (caller) return caller.session;
  throw new UserError(
    "Cannot tell which session is the current one. Give its id; a search without a query lists the newest",
  );
}

/**
 * Makes a test of whether a session belongs to the project that a folder is in: its repository, with the worktrees.
 * The sandbox cannot look for a `.git`, so the repository is that of the nearest session that ran on a branch in the
 * folder or above it.
 */
export function inProjectAt(folder: string, sessions: Session[], reader: SessionReader): (session: Session) => boolean {
  const within = (inner: string | undefined, outer: string): boolean => isWithin(inner, outer, reader.layout.platform);
  const nearest = sessions.filter(({ cwd }) => cwd && within(folder, cwd))
    .sort((a, b) => b.cwd!.length - a.cwd!.length)
    .find((session) => within(session.cwd, folder) || (reader.summary(session).branch ?? "HEAD") !== "HEAD");
  const repository = nearest?.repository ?? repositoryOf(folder);
  const isInside = (own: string): boolean =>
    within(own, folder) || isInProject(own, repository, reader.layout.platform);
  return ({ repository: own, folders }) =>
    folders.some(isInside) || (own !== undefined && (isInside(own) || standsFor(own, repository)));
}

/** The transcripts of a session that its agent still has. */
function resumable({ gone }: View, { mains, subagents }: Session): Transcript[] {
  // A transcript without a message, such as one that holds only a title, cannot be resumed.
  const withMessages = mains.filter(({ entry }) => entry.lastTs);
  const deciding = [withMessages, mains, subagents].find((transcripts) => transcripts.length > 0)!;
  return deciding.filter(({ key, entry }) =>
    ["live", "partial"].includes(entry.status) && !entry.restored && !gone.has(key)
  );
}

/** Whether its agent no longer has the session. */
export function isArchived(view: View, session: Session): boolean {
  return resumable(view, session).length === 0;
}

/** Its agent's own command. Undefined if there is none, or the session is archived and must be restored first. */
export function resumeOf(view: View, session: Session): ResumeCommand | undefined {
  const newestLast = resumable(view, session).sort((a, b) => compareText(a.entry.lastTs ?? "", b.entry.lastTs ?? ""));
  const latest = newestLast.filter(({ entry }) => entry.lastTs === newestLast.at(-1)!.entry.lastTs);
  const chosen = latest.find(({ entry }) => entry.source === OWN_ROOT) ?? latest[0];
  const root = chosen && view.roots.find(({ name }) => name === chosen.entry.source);
  // Quoting does not keep an agent from taking such an id for an option.
  if (!root || (session.id.startsWith("-") && root.agent !== "claude")) return undefined;
  const path = chosen.entry.isSubagent ? undefined : view.files.get(chosen.key)?.place.path;
  return adapterOf(root).resume({ sessionId: session.id, root, path, shell: view.shell });
}

/** A command that works from any folder. */
export function resumeCommandOf(view: View, session: Session): string | null {
  const resume = resumeOf(view, session);
  if (!resume?.needsFolder) return resume?.command ?? null;
  return canBeEntered(session.cwd) ? inFolder(session.cwd, resume.command, view.shell) : null;
}

/** The transcript of the conversation that a sign points to. */
export function findCaller({ catalog, files }: View, caller: Caller): Transcript | undefined {
  // A subagent has an id of its own, which is no session's.
  const main = "sessionId" in caller.sign && catalog.get(caller.sign.sessionId)?.mains.at(-1);
  if (main) return main;
  const file = callersFile(files.values(), caller);
  return file && catalog.transcriptAt(liveKey(file.place.name));
}
