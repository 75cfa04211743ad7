import { isWithin, overlap, pathsOf } from "../base/mod.ts";
import { ENVIRONMENT, type Settings } from "../config.ts";
import { adapterOf, ADAPTERS, type Root, usualFolderOf } from "../scanner/mod.ts";

/** What the sandbox may touch, besides its own code. */
export interface Grants {
  read: string[];
  write: string[];
  /** Why a folder is not granted. */
  warnings: string[];
}

/** A folder of projects of which only the folder `inEach` is granted. */
export interface SealedProjects {
  folder: string;
  inEach: string;
}

/** What granting asks of the file system. */
export interface FolderAccess {
  realPath(target: string): string;
  /** The folders and the links to folders in a folder, none if it cannot be listed. */
  foldersIn(folder: string): { name: string; isLink: boolean }[];
}

/**
 * Grants the data folder, and of each root only what its source names, whatever else lies there.
 * A path is granted under its given name and its real one, since either may be what Deno checks.
 */
export function grantsFor(settings: Settings, roots: Root[], access: FolderAccess): Grants {
  const { dataDir, platform } = settings;
  const namesOf = (target: string): string[] => [...new Set([target, access.realPath(target)])];
  const usual = ADAPTERS.map((it) => ({ name: it.agent, agent: it.agent, folder: usualFolderOf(it, settings) ?? "" }))
    .filter(({ folder }) => folder);
  const credentials = [...roots, ...usual].flatMap((root) => credentialsIn(root, platform, namesOf));
  // Neither a link nor a root that is listed under the wrong agent may open them.
  const isSafe = (name: string): boolean => !credentials.some((pattern) => reaches(name, pattern, platform));
  const wanted = roots.flatMap((root) => pathsIn(root, platform, access)).map(namesOf);
  const refused = wanted.filter((names) => !names.every(isSafe));
  const history = wanted.filter((names) => !refused.includes(names)).flat();
  const data = namesOf(dataDir);

  const isShare = (name: string): boolean => platform === "win32" && /^[\\/]{2}/.test(name);
  const warnings = [dataDir, ...roots.map(({ folder }) => folder)].filter((folder) => namesOf(folder).some(isShare))
    .map((folder) => `The sandbox cannot use the network path ${folder}. Use a local folder, or the Node build`);
  for (const [name] of refused) {
    warnings.push(`${name} leads to an agent's credentials, so the sandbox may not read it`);
  }
  const overlapped = history.find((other) => data.some((folder) => overlap(folder, other, platform)));
  if (!overlapped) return { read: [...history, ...data], write: data, warnings };
  warnings.push(`The data folder ${dataDir} overlaps the history in ${overlapped}, so the sandbox may not write to it`);
  return { read: history, write: [], warnings };
}

function pathsIn(root: Root, platform: string, access: FolderAccess): string[] {
  const { join } = pathsOf(platform);
  const { historyFolders, otherFiles, followsProjectLinks } = adapterOf(root);
  const paths = [...historyFolders, ...otherFiles].flatMap((pattern) => {
    const end = pattern.lastIndexOf("*") + 1;
    if (end === 0) return join(root.folder, pattern);
    const projects = expand(root.folder, pattern.slice(0, end), platform, access);
    return projects.map((project) => join(project + pattern.slice(end)));
  });
  const linksIn = (top: string): string[] =>
    access.foldersIn(top).filter(({ isLink }) => isLink).map(({ name }) => join(top, name));
  return followsProjectLinks ? [paths[0], ...linksIn(paths[0]), ...paths.slice(1)] : paths;
}

/** The folders that a pattern such as `projects/*` names. No link is followed. */
function expand(top: string, pattern: string, platform: string, { foldersIn }: FolderAccess): string[] {
  const namesIn = (folder: string, step: string): string[] =>
    !step.endsWith("*") ? [step] : foldersIn(folder)
      .filter(({ name, isLink }) => !isLink && name.startsWith(step.slice(0, -1))).map(({ name }) => name);
  const descend = (folders: string[], step: string): string[] =>
    folders.flatMap((folder) => namesIn(folder, step).map((name) => pathsOf(platform).join(folder, name)));
  return pattern.split("/").reduce(descend, [top]);
}

export function sealedProjectsOf(root: Root, platform: string, access: FolderAccess): SealedProjects[] {
  return adapterOf(root).historyFolders.flatMap((pattern) => {
    const [, above, inEach] = /^(.+)\/[^/]*\*\/([^*]+)$/.exec(pattern) ?? [];
    return inEach ? expand(root.folder, above, platform, access).map((folder) => ({ folder, inEach })) : [];
  });
}

/** A `*` in one of them stands for any folder's name. */
function credentialsIn(root: Root, platform: string, namesOf: (target: string) => string[]): string[] {
  const { join } = pathsOf(platform);
  return adapterOf(root).credentials.flatMap((pattern) => {
    const [fixed, ...rest] = pattern.split(/\/(?=\*)/);
    return namesOf(join(root.folder, fixed)).map((name) => join(name, ...rest));
  });
}

/** Whether granting `target` would open a file that the pattern names. */
function reaches(target: string, pattern: string, platform: string): boolean {
  const { sep } = pathsOf(platform);
  const steps = target.split(sep);
  // `task.json` beside the folder `task` is no folder, and so holds nothing.
  const isFolder = (at: number): boolean => at < steps.length && !steps[at].endsWith(".json");
  const file = pattern.split(sep).map((step, at) => step === "*" && isFolder(at) ? steps[at] : step).join(sep);
  return isWithin(file, target, platform);
}

/** Every environment variable that the product reads. */
export function grantedVariables(): string[] {
  return [...ENVIRONMENT, ...ADAPTERS.flatMap(({ environment }) => environment)];
}
