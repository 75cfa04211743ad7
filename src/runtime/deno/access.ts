// Works out which folders the sandbox gets. It runs in the entry, before that gives up its own permissions.
import fs from "node:fs";
import path from "node:path";
import { errorCode, realPath, tolerating, unlessUnreadable, UserError } from "../../base/mod.ts";
import { readSettings, type Settings } from "../../config.ts";
import { ADAPTERS, ownRoot, promptLogRoot, type Root, rootMeantBy, usualFolderOf } from "../../scanner/mod.ts";
import { findLayout, readRoots } from "../../store/mod.ts";
import { type Grants, grantsFor, type SealedProjects, sealedProjectsOf } from "../grants.ts";
import type { Launch } from "./protocol.ts";

/** Errors are ignored here, since the program meets them again when it lists the folder, and reports them. */
function foldersIn(folder: string): { name: string; isLink: boolean }[] {
  const isFolder = (entry: fs.Dirent): boolean =>
    unlessUnreadable(() => fs.statSync(path.join(folder, entry.name)))?.isDirectory() ?? entry.isSymbolicLink();
  const entries = unlessUnreadable(() => fs.readdirSync(folder, { withFileTypes: true })) ?? [];
  return entries.filter(isFolder).map((entry) => ({ name: entry.name, isLink: entry.isSymbolicLink() }));
}

/** Every argument as the folder that it may name. Which of them does is for the program to tell. */
function foldersAmong(args: string[], { home }: Settings, cwd: string | undefined): string[] {
  return args.map((arg) => arg.replace(/^(?:--project=|-p)/, "").replace(/^~(?=[\\/]|$)/, home ?? "~"))
    .filter((arg) => arg && !arg.startsWith("-") && (cwd || path.isAbsolute(arg)))
    .map((arg) => path.resolve(cwd ?? "/", arg));
}

/** The roots on the list, and those that the command looks at to add them or to say what they would add. */
function rootsFor(args: string[], settings: Settings, cwd: string | undefined): Root[] {
  const { configDir } = settings;
  const candidates = args[0] === "sources" || args[0] === "status" ? [promptLogRoot(configDir)] : [];
  const source = args[0] === "sources" && args.includes("add") &&
    args.map((arg) => ADAPTERS.find(({ agent }) => agent === arg)).find(Boolean);
  if (source) {
    for (const folder of foldersAmong(args.slice(2), settings, cwd).concat(usualFolderOf(source, settings) ?? [])) {
      candidates.push({ name: "", agent: source.agent, folder: rootMeantBy(folder, source, fs.existsSync) });
    }
  }
  // The program reads the list again, and reports what is wrong with it.
  const isReported = (error: unknown): boolean => error instanceof UserError || errorCode(error) !== undefined;
  return tolerating(isReported, () => [...readRoots(findLayout(settings)), ...candidates]) ?? [ownRoot(configDir)];
}

type Access = Grants & Pick<Launch, "realPaths"> & { sealed: SealedProjects[] };

/** Unusable settings get no folder. The program reads them again, and reports the error if it needs them. */
export function accessFor(args: string[], platform: string, cwd: string | undefined): Access {
  const settings = tolerating((error) => error instanceof UserError, () => readSettings(Deno.env.get, platform));
  if (!settings) return { read: [], write: [], warnings: [], realPaths: new Map(), sealed: [] };
  const named = ["forget", "alias"].includes(args[0]) ? foldersAmong(args, settings, cwd) : [];
  const realPaths = new Map(named.map((folder) => [folder, realPath(folder)]));
  const roots = rootsFor(args, settings, cwd);
  const access = { realPath, foldersIn };
  const sealed = roots.flatMap((root) => sealedProjectsOf(root, platform, access));
  return { ...grantsFor(settings, roots, access), realPaths, sealed };
}
