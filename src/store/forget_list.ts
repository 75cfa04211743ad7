import { isObject, parseJson, readText, UserError } from "../base/mod.ts";
import { isInProject } from "../conversation/mod.ts";
import type { DataWriter } from "./data_writer.ts";
import type { Layout } from "./layout.ts";

const VERSION = 1;

/** What the user asked never to index again. It cannot be rebuilt, so it is never replaced when unreadable. */
export interface ForgetList {
  sessions: string[];
  /** Sessions that started in one of these folders, or beneath it. */
  projects: string[];
  /** For each of those folders, the sessions it had: their subagents may have run elsewhere. See also `subagentsOf`. */
  projectSessions: Record<string, string[]>;
}

/** In `projectSessions`: a session of another project, of which only the subagents that ran in this one are erased. */
export function subagentsOf(sessionId: string): string {
  return `${sessionId}/subagents`;
}

/**
 * Notes a session that its transcript showed to be of a forgotten project, once that transcript is gone. What other
 * files repeat of it, such as the prompt log, then stays out until no project that is forgotten now still is.
 */
export function rememberKeptOut(writer: DataWriter, sessionId: string): void {
  const list = readForgetList(writer.layout);
  for (const project of list.projects) (list.projectSessions[project] ??= []).push(repeatsOf(sessionId));
  if (list.projects.length > 0) writeForgetList(writer, list);
}

export const repeatsOf = (sessionId: string): string => `${sessionId}/repeats`;

export function readForgetList(layout: Layout): ForgetList {
  const text = readText(layout.forgetList);
  if (text === undefined) return { sessions: [], projects: [], projectSessions: {} };
  const list = parseJson(text);
  const isStrings = (value: unknown): value is string[] =>
    Array.isArray(value) && value.every((item) => typeof item === "string");
  if (isObject(list) && typeof list.version === "number" && list.version > VERSION) {
    throw new UserError(`${layout.forgetList} was written by a newer claude-remind. Upgrade this one`);
  }
  const byProject = isObject(list) ? list.projectSessions ?? {} : undefined;
  if (
    !isObject(list) || !isStrings(list.sessions) || !isStrings(list.projects) || !isObject(byProject) ||
    !Object.values(byProject).every(isStrings)
  ) {
    throw new UserError(
      `The list of forgotten sessions, ${layout.forgetList}, is damaged. Repair it, or delete it to index them again`,
    );
  }
  return { sessions: list.sessions, projects: list.projects, projectSessions: byProject as Record<string, string[]> };
}

export function writeForgetList(writer: DataWriter, list: ForgetList): void {
  writer.replace(writer.layout.forgetList, JSON.stringify({ version: VERSION, ...list }, null, 2) + "\n", true);
}

/** Whether one of a session's folders belongs to one of the projects. */
export function isInProjects(folders: string[], projects: string[], platform: string): boolean {
  return projects.some((project) => folders.some((folder) => isInProject(folder, project, platform)));
}
