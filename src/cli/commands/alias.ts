import { withAlias, withoutAlias } from "../../admin/mod.ts";
import { isWithin, lastName, listed, UserError } from "../../base/mod.ts";
import type { Context, Report } from "../context.ts";
import { absoluteFolder } from "../folders.ts";
import { printableLine } from "../printable.ts";

export async function alias(context: Context, from?: string, to?: string, { undo = false } = {}): Promise<Report> {
  const { history } = context;
  if (undo ? !from || to : from && !to) {
    throw new UserError("Give a folder and its project, --undo and a folder, or nothing to list the aliases");
  }
  const { projects } = (await history.stats()).value;
  const known = [...history.aliases(), ...projects].map((it) => it.folder ?? "");
  /** A bare name is that of a known folder, if there is one. */
  const resolve = (typed: string): string => {
    const named = [...new Set(known.filter((it) => lastName(it) === typed))];
    if (named.length > 1) {
      throw new UserError(`Cannot tell which folder "${typed}" means: ${listed(named, 5)}. Give its path`);
    }
    const path = named[0] ?? absoluteFolder(context, typed).replace(/(?<=[^:])[\\/]$/, "");
    return known.some((it) => isWithin(it, path)) ? path : context.host.realPath(path);
  };
  const [folder, project] = [from && resolve(from), to && resolve(to)];
  if (folder && project) await history.changeAliases((all) => withAlias(all, { folder, project }));
  else if (folder) await history.changeAliases((all) => withoutAlias(all, folder));
  const value = history.aliases();
  const unknown = project ? [folder!, project].filter((named) => !known.some((it) => isWithin(it, named))) : [];
  const notes = unknown.map((named) => `No session has run in ${named} yet.`);
  const lines = (): string[] => value.map((it) => printableLine(`${it.folder} → ${it.project}`));
  return { value, lines, notes: value.length > 0 ? notes : ["There is no alias."] };
}
