// Which folders are one project.

import { comparablePath, isWithin, lastName, pathFrom, portablePath } from "../base/mod.ts";
import { MARKER_START } from "../redactor/mod.ts";

/** Where tools keep worktrees away from their repository. The first group is a folder of the repository's name. */
const DETACHED_PLACES = [
  /^(.*[\\/]\.codex[\\/]worktrees[\\/]\*[\\/][^\\/]+)/,
  /^(.*[\\/](?:conductor[\\/]workspaces|\.claude-worktrees|\.cursor[\\/]worktrees)[\\/][^\\/]+)[\\/][^\\/]/,
];

/** Those, and the places in or beside a repository, where the first group is the repository itself. */
const WORKTREE_PLACES = [
  ...DETACHED_PLACES,
  /^(.+?)[\\/](?:\.claude[\\/]worktrees|\.gemini[\\/]worktrees|\.git[\\/]wt|\.worktrees?|\.trees|\.conductor)[\\/][^\\/]/,
  /^(.*?[^\\/._-])(?:[._-]|__)worktrees[\\/][^\\/]/,
  // Cowork's tasks without a folder of the user's.
  /^(.*[\\/]local-agent-mode-sessions)[\\/]/,
];

/** The Codex app makes up a name for each worktree, and puts the repository's below it. */
const WORKTREE_ID = /(?<=[\\/]\.codex[\\/]worktrees[\\/])[^\\/]+(?=[\\/][^\\/])/;

/** Puts a star for the made-up name: `~/.codex/worktrees/a1b2/shop` then stands for every worktree of `shop`. */
function inAnyWorktree(folder: string): string {
  return folder.replace(WORKTREE_ID, "*");
}

/** The repository of a folder in a worktree, as far as its path tells. Any other folder is its own. */
export function repositoryOf(folder: string): string {
  const general = inAnyWorktree(folder);
  return WORKTREE_PLACES.map((place) => place.exec(general)?.[1]).find(Boolean) ?? folder;
}

/** Whether a folder is the project, lies beneath it, or is in one of its worktrees. */
export function isInProject(folder: string, project: string, platform?: string): boolean {
  return isWithin(folder, project, platform) || isWithin(repositoryOf(folder), project, platform) ||
    isWithin(inAnyWorktree(folder), inAnyWorktree(project), platform);
}

/** Equal for the sessions of one project: its repository, however a system spells the path. */
export function projectKey(repository: string): string {
  return portablePath(repository).replace(/(?<=.)\/+$/, "");
}

/** Whether one of two results of `repositoryOf` only bears the other's name, as `~/conductor/workspaces/shop` does. */
export function standsFor(a: string, b: string): boolean {
  return comparablePath(lastName(a)) === comparablePath(lastName(b)) &&
    [a, b].some((folder) => DETACHED_PLACES.some((place) => place.exec(`${folder}/x`)?.[1] === folder));
}

/** Makes a test of whether a folder has `part` in its path, in any case and under any of its names. */
export function folderContains(part: string): (folder: string) => boolean {
  const wanted = [part, portablePath(inAnyWorktree(part))].map(comparablePath);
  return (folder) =>
    [folder, portablePath(inAnyWorktree(folder)), portablePath(repositoryOf(folder))]
      .some((name) => wanted.some((text) => comparablePath(`${name}/`).includes(text)));
}

/** Whether `cd` can be given this name: no secret was removed from it, and it has no star for a worktree's id. */
export function canBeEntered(folder: string | undefined): folder is string {
  return !!folder && !folder.includes(MARKER_START) && WORKTREE_ID.exec(folder)?.[0] !== "*";
}

/** The user's word that a folder, with all beneath it, is the project in another. */
export interface Alias {
  folder: string;
  project: string;
}

/** What a folder is by the aliases: `/code/shop/api` for `/code/old/api`. Each counts once, so a circle ends. */
export function aliased(folder: string, aliases: Alias[]): string {
  const [alias] = aliases.filter((it) => isWithin(folder, it.folder)).sort((a, b) => b.folder.length - a.folder.length);
  if (!alias) return folder;
  const depth = projectKey(alias.folder).split("/").length;
  const rest = projectKey(folder).split("/").slice(depth).join("/");
  return aliased(rest ? pathFrom(alias.project, rest) : alias.project, aliases.filter((it) => it !== alias));
}
