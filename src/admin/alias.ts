import { isWithin, UserError } from "../base/mod.ts";
import { type Alias, aliased, projectKey } from "../conversation/mod.ts";
import { redact } from "../redactor/mod.ts";

/** The list with one more alias, which takes the place of an earlier one for that folder. */
export function withAlias(aliases: Alias[], added: Alias): Alias[] {
  // A session's folder is stored redacted.
  const alias = { folder: redact(added.folder), project: redact(added.project) };
  const others = aliases.filter(({ folder }) => projectKey(folder) !== projectKey(alias.folder));
  const all = [...others, alias];
  const leadsBack = (it: Alias): boolean =>
    [it.project, aliased(it.project, all.filter((other) => other !== it))].some((end) => isWithin(end, it.folder));
  if (!all.some(leadsBack)) return all;
  throw new UserError(`${alias.project} is ${alias.folder} already, or lies in it, so that would make a circle`);
}

export function withoutAlias(aliases: Alias[], folder: string): Alias[] {
  const kept = aliases.filter((it) => projectKey(it.folder) !== projectKey(redact(folder)));
  if (kept.length < aliases.length) return kept;
  throw new UserError(`${folder} has no alias. \`claude-remind alias\` lists those that have`);
}
