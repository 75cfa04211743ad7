import { withAlias, withoutAlias } from "../../admin/mod.ts";
import { isWithin, lastName, listed, UserError } from "../../base/mod.ts";
import type { Context, Report } from "../context.ts";
import { absoluteFolder } from "../folders.ts";
import { printableLine } from "../printable.ts";

export async function alias(
  context: Context,
  folder?: string,
  project?: string,
  { undo = false } = {},
): Promise<Report> {
  const { history } = context;
  if (undo ? !folder || project : folder && !project) {
    throw new UserError("Give a folder and its project, --undo and a folder, or nothing to list the aliases");
  }
  const known = [
    ...history.aliases().map((it) => it.folder),
    ...(await history.stats()).value.projects.map((it) => it.folder ?? ""),
  ];
  /** A bare name is that of a known folder, if there is one. */
  const resolve = (typed: string): string => {
    const named = [...new Set(known.filter((it) => lastName(it) === typed))];
    if (named.length > 1) {
      throw new UserError(`Cannot tell which folder "${typed}" means: ${listed(named, 5)}. Give its path`);
    }
    const path = named[0] ?? absoluteFolder(context, typed).replace(/(?<=[^:])[\\/]$/, "");
    return known.some((it) => isWithin(it, path)) ? path : context.host.realPath(path);
  };
  const [from, to] = [folder && resolve(folder), project && resolve(project)];
  if (from) {
    await history.changeAliases((all) => to ? withAlias(all, { folder: from, project: to }) : withoutAlias(all, from));
  }
  const value = history.aliases();
  const unknown = to && !known.some((it) => isWithin(it, from!)) ? [`No session has run in ${from} yet.`] : [];
  return {
    value,
    lines: () => value.map((it) => printableLine(`${it.folder} → ${it.project}`)),
    notes: value.length > 0 ? unknown : ["There is no alias."],
  };
}
