// The lists that the user keeps: sources, aliases and what to forget. None can be rebuilt, so one that cannot be read is
// never replaced.

import { isObject, parseJson, pathsOf, readText, stringOf, UserError } from "../base/mod.ts";
import { type Alias, isInProject } from "../conversation/mod.ts";
import { ADAPTERS, OWN_ROOT, ownRoot, type Root } from "../scanner/mod.ts";
import type { DataWriter } from "./data_writer.ts";
import type { Layout } from "./layout.ts";

const VERSION = 1;

/** The fields of a list's file: `empty` if there is no file, and none if it holds no object. */
function readList(file: string, empty: Record<string, unknown>): Record<string, unknown> {
  const text = readText(file);
  const list = text === undefined ? empty : parseJson(text);
  return isObject(list) ? list : {};
}

function writeList(writer: DataWriter, file: string, fields: object): void {
  writer.replace(file, JSON.stringify({ version: VERSION, ...fields }, null, 2) + "\n", true);
}

/** The Claude folder, then the folders that the user added. */
export function readRoots({ rootList: file, platform, configDir }: Layout): Root[] {
  const { version, sources } = readList(file, { sources: [] });
  const isRoot = (root: unknown): root is Root =>
    isObject(root) && typeof root.name === "string" && root.name !== OWN_ROOT && typeof root.agent === "string" &&
    typeof root.folder === "string" && pathsOf(platform).isAbsolute(root.folder);
  if (!Array.isArray(sources) || !sources.every(isRoot)) {
    throw new UserError(`The list of sources, ${file}, is damaged. Repair it, or delete it and add them again`);
  }
  const isKnown = (root: Root): boolean => ADAPTERS.some(({ agent }) => agent === root.agent);
  if (Number(version) > VERSION || !sources.every(isKnown)) {
    throw new UserError(`${file} names an agent or a form that this claude-remind does not know. Upgrade it`);
  }
  return [ownRoot(configDir), ...sources];
}

export function writeRoots(writer: DataWriter, roots: Root[]): void {
  writeList(writer, writer.layout.rootList, { sources: roots.filter(({ name }) => name !== OWN_ROOT) });
}

/** The folders that the user declared to be other projects. */
export function readAliases({ aliasList: file }: Layout): Alias[] {
  const { version, aliases } = readList(file, { aliases: [] });
  if (Number(version) > VERSION) throw new UserError(`${file} was written by a newer claude-remind. Upgrade this one`);
  const isAlias = (it: unknown): it is Alias => isObject(it) && !!stringOf(it.folder) && !!stringOf(it.project);
  if (Array.isArray(aliases) && aliases.every(isAlias)) return aliases;
  throw new UserError(`The list of aliases, ${file}, is damaged. Repair it, or delete it and add them again`);
}

export function writeAliases(writer: DataWriter, aliases: Alias[]): void {
  writeList(writer, writer.layout.aliasList, { aliases });
}

/** What the user asked never to index again. */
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

export function readForgetList({ forgetList: file }: Layout): ForgetList {
  const { version, sessions, projects, projectSessions } = readList(file, { sessions: [], projects: [] });
  if (typeof version === "number" && version > VERSION) {
    throw new UserError(`${file} was written by a newer claude-remind. Upgrade this one`);
  }
  const isStrings = (value: unknown): value is string[] =>
    Array.isArray(value) && value.every((item) => typeof item === "string");
  const byProject = projectSessions ?? {};
  if (isStrings(sessions) && isStrings(projects) && isObject(byProject) && Object.values(byProject).every(isStrings)) {
    return { sessions, projects, projectSessions: byProject as Record<string, string[]> };
  }
  throw new UserError(
    `The list of forgotten sessions, ${file}, is damaged. Repair it, or delete it to index them again`,
  );
}

export function writeForgetList(writer: DataWriter, list: ForgetList): void {
  writeList(writer, writer.layout.forgetList, list);
}

/** Whether one of a session's folders belongs to one of the projects. */
export function isInProjects(folders: string[], projects: string[], platform: string): boolean {
  return projects.some((project) => folders.some((folder) => isInProject(folder, project, platform)));
}
