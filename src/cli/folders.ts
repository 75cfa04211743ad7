import path from "node:path";
import { pathsOf, UserError } from "../base/mod.ts";
import { type Filters, isThisProject } from "../search/mod.ts";
import type { Context } from "./context.ts";

/** A folder that the user named, as an absolute path. It need not exist any more. */
export function absoluteFolder({ host, history }: Context, folder: string): string {
  const { home } = history.settings;
  const expanded = home && /^~(?:[\\/]|$)/.test(folder) ? home + folder.slice(1) : folder;
  // A history may come from another system, whose paths mean nothing to this one's rules.
  if (/^[a-z]:[\\/]/i.test(expanded)) return path.win32.normalize(expanded);
  if (expanded.startsWith("/")) return path.posix.normalize(expanded);
  if (!host.cwd) throw new UserError(`Cannot tell the working folder. Give "${folder}" as an absolute path`);
  return pathsOf(host.platform).resolve(host.cwd, expanded);
}

/** A `project` such as `../api` or `~/shop` names a folder. Any other, and `.` for this project, stays as it is. */
export function filtersOf(context: Context, flags: Filters): Filters {
  const { project } = flags;
  const isFolder = project !== undefined && !isThisProject(project) && /^(?:\.\.?|~)(?:[\\/]|$)/.test(project);
  return isFolder ? { ...flags, project: `${absoluteFolder(context, project)}/` } : flags;
}
