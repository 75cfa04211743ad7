// Finds the file or the folder that a person means, and brings it back.

import { comparablePath, compareText, counted, isWithin, lastName, listed, UserError } from "../base/mod.ts";
import { projectKey } from "../conversation/mod.ts";
import { type Filters, Scope } from "../search/mod.ts";
import type { Answer } from "../snapshot/mod.ts";
import { TextWriter } from "../text/mod.ts";
import { type FileStep, fileStepsOf } from "./file_steps.ts";
import { Rebuilder, type RestoredFile, type WholeReads } from "./rebuild.ts";

const PATHS_LISTED = 20;

export interface RestoreRequest extends Pick<Filters, "sessionId" | "until"> {
  /** A path, or the end of one. */
  path: string;
  /** Where `path` leads from the working folder. It is preferred to other paths that end alike. */
  absolutePath?: string;
}

/** A file of a folder. Its `name` starts from that folder, has forward slashes, and never leads out of it. */
export type FolderFile = RestoredFile & { name: string; warnings: string[] };

/** Its value is undefined if no whole version is stored. The notes tell all that may make the content differ. */
export function restoreFile(
  writer: TextWriter,
  request: RestoreRequest,
  readsIn: WholeReads,
): Answer<RestoredFile | undefined> {
  const { scope, ending, within } = prepare(writer, request);
  const files = fileStepsOf(writer, lastName(ending), (path) => comparablePath(`/${path}`).endsWith(ending));
  const { path, notes } = choose(pathsInScope(files, scope), request, "file");
  if (!path) {
    const fault = `No session wrote, edited or read all of "${request.path}"${within}.`;
    return { value: undefined, notes: [`${fault} For a folder, end it with a slash.`] };
  }
  const { value, notes: doubts } = new Rebuilder(writer, scope, readsIn).rebuild(path, files.get(path)!);
  if (!value) notes.push(`No whole version of ${path} is stored${within}. log --file shows its edits.`);
  return { value, notes: [...notes, ...doubts] };
}

/** The files beneath a folder, by name. The notes sum up which are in doubt, and which cannot be restored. */
export function restoreFolder(writer: TextWriter, request: RestoreRequest, readsIn: WholeReads): Answer<FolderFile[]> {
  const { scope, ending: typed, within } = prepare(writer, request);
  const { absolutePath } = request;
  const exact = absolutePath && fileStepsOf(writer, `${absolutePath}/`, (it) => isWithin(it, absolutePath));
  const isExact = exact && pathsInScope(exact, scope).length > 0;
  const ending = comparablePath(`${isExact ? absolutePath : typed}/`);
  const endOfFolder = (path: string): number => path.replace(/\\/g, "/").toLowerCase().indexOf(ending) + ending.length;
  const isInFolder = (path: string): boolean => ending !== "/" && endOfFolder(path) >= ending.length;
  const files = isExact ? exact : fileStepsOf(writer, ending, isInFolder);
  const paths = pathsInScope(files, scope).sort(compareText);
  const folders = isExact ? [absolutePath!] : [...new Set(paths.map((path) => path.slice(0, endOfFolder(path))))];
  const { path: folder, notes } = choose(folders, request, "folder");
  if (!folder) return { value: [], notes: [`No session touched a file beneath "${request.path}"${within}.`] };

  const rebuilder = new Rebuilder(writer, scope, readsIn);
  const depth = namesIn(folder).length;
  const [value, lost]: [FolderFile[], string[]] = [[], []];
  for (const path of paths.filter((path) => isWithin(path, folder))) {
    const name = namesIn(path).slice(depth).join("/");
    const isUnsafe = !name || namesIn(path).includes("..") || /^[a-z]:|\0/i.test(name) ||
      paths.some((it) => it.startsWith(`${path}/`));
    const { value: file, notes: warnings } = rebuilder.rebuild(path, files.get(path)!);
    if (file && !isUnsafe) value.push({ ...file, name, warnings });
    else lost.push(name || path);
  }
  const doubted = value.filter(({ warnings }) => warnings.length > 0).map(({ name }) => name);
  if (doubted.length > 0) {
    const share = `${doubted.length} of ${counted(value.length, "file")}`;
    notes.push(`${share} may differ from what was on disk. To see why, restore one alone: ${doubted.join(", ")}.`);
  }
  if (lost.length > 0) {
    notes.push(`Left out, for want of a whole version or of a place in the folder: ${lost.join(", ")}.`);
  }
  return { value, notes };
}

function prepare(writer: TextWriter, request: RestoreRequest): { scope: Scope; ending: string; within: string } {
  const { sessionId, until, path } = request;
  const scope = new Scope(writer.corpus, writer.view, { sessionId, until });
  const within = scope.filters.length > 0 ? ` within ${scope.filters.map(({ label }) => label).join(" and ")}` : "";
  return { scope, within, ending: comparablePath(`/${path.replace(/^(?:\.{1,2}(?:[\\/]|$)|~(?=[\\/]))+/, "")}`) };
}

function namesIn(path: string): string[] {
  return path.replace(/^\\\\\?|^\/mnt(?=\/[a-z]\/)/, "").split(/[\\/]/).filter((name) => name && name !== ".");
}

function pathsInScope(files: Map<string, FileStep[]>, scope: Scope): string[] {
  return [...files.keys()].filter((path) => files.get(path)!.some(({ passage }) => scope.allowsPassage(passage)));
}

/** The path that was asked for, or else the only one that ends alike, with a note that names it. */
function choose(paths: string[], request: RestoreRequest, what: string): { path?: string; notes: string[] } {
  const { path: typed, absolutePath } = request;
  const asked = [absolutePath, typed].flatMap((path) => path ? projectKey(path) : []);
  const exact = asked.flatMap((key) => paths.filter((path) => projectKey(path) === key));
  if (exact.length > 0 || paths.length === 0) return { path: exact[0], notes: [] };
  if (paths.length === 1) return { path: paths[0], notes: [`This is ${paths[0]}.`] };
  const choices = listed(paths, PATHS_LISTED);
  throw new UserError(`Cannot tell which ${what} "${typed}" means: ${choices}. Give more of its path`);
}
