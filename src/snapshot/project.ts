import { isWithin } from "../base/mod.ts";
import { isInProject, repositoryOf, standsFor } from "../conversation/mod.ts";
import type { Session } from "./catalog.ts";
import type { SessionReader } from "./session_reader.ts";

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
