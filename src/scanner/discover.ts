import fs from "node:fs";
import path from "node:path";
import {
  errorCode,
  FolderCache,
  hashName,
  isMissing,
  isOutsideSandbox,
  isWithin,
  messageOf,
  namesIn,
  overlap,
  realPath,
  remembering,
} from "../base/mod.ts";
import { type Excerpt, type FileState, stateOf, UnreadableFileError } from "./jsonl/mod.ts";
import { type FactsBeside, OWN_ROOT, type Ownership, type Root, type TranscriptPlace } from "./adapter.ts";
import { adapterOf, historyFoldersOf } from "./adapters.ts";

export interface TranscriptFile extends FileState {
  place: TranscriptPlace;
  /** What its agent keeps of it elsewhere. */
  beside?: FactsBeside;
  /** Its lines, if it is one session's part of a log. */
  excerpt?: Excerpt;
}

/** A file or folder that cannot be read. */
export interface Obstacle {
  root: Root;
  path: string;
  reason: string;
  /** The hash of its project folder, unless it holds them all. */
  folder?: string;
  /** Its name in the store, if it is one transcript. */
  name?: string;
}

export interface Discovery {
  roots: Root[];
  files: TranscriptFile[];
  obstacles: Obstacle[];
  /** The names of the roots of which a history folder could be listed. */
  reached: Set<string>;
  /** For each root that the sandbox may not list, the hashes of the project folders that it was granted. */
  sealed: Map<string, Set<string>>;
  /** Links that were not followed. */
  links: string[];
}

/** Whether a transcript that was not found could be behind an obstacle. */
export function mayHide(obstacle: Obstacle, transcript: Record<"source" | "folder" | "name", string>): boolean {
  const { source, folder, name } = transcript;
  return obstacle.root.name === source && (obstacle.folder ?? folder) === folder && (obstacle.name ?? name) === name;
}

interface Listing {
  files: TranscriptFile[];
  folders: string[];
  links: string[];
}

/** No project folder can have this name. */
const RESTORED = "/restored";

/** Finds the transcripts of every root. It takes only regular files. */
export class TranscriptFinder {
  #cacheOf = remembering((_root: string) => new FolderCache<Listing>());
  #excerpts = new WeakMap<Excerpt, TranscriptFile>();

  /** `granted` are the folders that the sandbox may read, if there is one. */
  constructor(readonly restored?: string, readonly granted: string[] = []) {}

  /** The first root is the Claude folder. */
  find(roots: Root[]): Discovery {
    const found: Discovery = { roots, files: [], obstacles: [], reached: new Set(), sealed: new Map(), links: [] };
    for (const root of roots) {
      const adapter = adapterOf(root);
      const first = found.files.length;
      for (const top of historyFoldersOf(root)) {
        const trail = [path.basename(top)];
        const isReached = adapter.split ? this.#split(root, top, found) : this.#walk(root, top, trail, found);
        if (isReached) found.reached.add(root.name);
      }
      if (found.files[first]?.place.identity) {
        found.files = [...found.files.slice(0, first), ...newestOfEach(found.files.slice(first))];
      }
      if (adapter.factsBeside && found.files.length > first) addFactsBeside(root, found, first);
    }
    if (this.restored) this.#walk(roots[0], this.restored, ["", RESTORED], found);
    return found;
  }

  /** Finds each session's part of a log. Returns whether the log could be read; one that is not there is empty. */
  #split(root: Root, log: string, found: Discovery): boolean {
    try {
      adapterOf(root).split!(log).forEach((excerpt, sessionId) => {
        if (this.#excerpts.get(excerpt)?.place.root.name !== root.name) {
          const owner = { sessionId, isSubagent: false };
          const name = recordName(root, [sessionId], owner);
          const place = { root, path: log, name, folder: "", restored: false, ...owner };
          const { size, mtime, changed, beside } = excerpt;
          this.#excerpts.set(excerpt, { place, size, mtime, changed, beside, excerpt });
        }
        found.files.push(this.#excerpts.get(excerpt)!);
      });
      return true;
    } catch (error) {
      if (!(error instanceof UnreadableFileError)) throw error;
      if (!isMissing(error.cause)) found.obstacles.push(obstacleAt(root, log, [], error.cause ?? error));
      return isMissing(error.cause);
    }
  }

  /** Returns whether the folder could be listed. */
  #walk(root: Root, folder: string, trail: string[], found: Discovery): boolean {
    let listing: Listing;
    try {
      const cache = this.#cacheOf(`${root.name}/${root.agent}`);
      listing = cache.list(folder, (entries) => sortEntries(root, folder, trail, entries));
    } catch (error) {
      if (isOutsideSandbox(error) && trail.length === 1) return this.#walkGranted(root, folder, trail, found);
      if (!isMissing(error)) found.obstacles.push(obstacleAt(root, folder, trail, error));
      return false;
    }
    for (let index = 0; index < listing.files.length; index++) {
      const known = listing.files[index];
      try {
        const { size, mtime, changed } = stateOf(fs.lstatSync(known.place.path));
        if (changed !== known.changed || mtime !== known.mtime || size !== known.size) {
          listing.files[index] = { place: known.place, size, mtime, changed };
        }
        // An emptied transcript counts as vanished.
        if (size > 0) found.files.push(listing.files[index]);
      } catch (error) {
        // A file that cannot be found under its name, and is listed all the same, has not vanished.
        const { path: file, name } = known.place;
        const isGone = isMissing(error) && !namesIn(folder).includes(path.basename(file));
        if (!isGone) found.obstacles.push({ ...obstacleAt(root, file, trail, error), name });
      }
    }
    for (const name of listing.folders) this.#walk(root, folder + path.sep + name, [...trail, name], found);
    if (listing.links.length > 0) this.#walkLinks(root, folder, trail, listing.links, found);
    return true;
  }

  #walkLinks(root: Root, folder: string, trail: string[], names: string[], found: Discovery): void {
    const mayFollow = trail.length === 1 && adapterOf(root).followsProjectLinks;
    const walked = mayFollow ? [realPath(folder)] : [];
    for (const name of names) {
      const link = path.join(folder, name);
      try {
        const target = mayFollow && fs.statSync(link).isDirectory() ? fs.realpathSync(link) : undefined;
        // What leads back into the history, or to a folder above it, would be read twice or without end.
        if (target && !walked.some((other) => overlap(target, other))) {
          walked.push(target);
          this.#walk(root, link, [...trail, name], found);
        } else found.links.push(link);
      } catch (error) {
        if (errorCode(error) === "ELOOP") found.links.push(link);
        else found.obstacles.push(obstacleAt(root, link, [...trail, name], error));
      }
    }
  }

  /** Where the sandbox may not list the projects, as with Cursor, this walks the folders that it was granted in them. */
  #walkGranted(root: Root, top: string, trail: string[], found: Discovery): boolean {
    const projects = new Set<string>();
    for (const folder of this.granted.filter((folder) => isWithin(folder, top) && folder !== top)) {
      const way = [...trail, ...path.relative(top, folder).split(path.sep)];
      const project = adapterOf(root).enters(way) && projectOf(root, way);
      if (!project) continue;
      projects.add(project);
      this.#walk(root, folder, way, found);
    }
    found.sealed.set(root.name, projects);
    return projects.size > 0;
  }
}

function obstacleAt(root: Root, target: string, trail: string[], error: unknown): Obstacle {
  const reason = isOutsideSandbox(error)
    ? "the sandbox was not granted it at its start; this server must be restarted"
    : messageOf(error);
  return { root, path: target, reason, folder: projectOf(root, trail) };
}

/** The hash of the project's folder that a trail leads through, if it gets that far. */
function projectOf(root: Root, trail: string[]): string | undefined {
  const depth = adapterOf(root).projectDepth?.(trail) ?? 2;
  return trail.length < depth ? undefined : hashName(trail.slice(1, depth).join("/"));
}

/** One transcript may exist in two forms, such as `.json` and `.jsonl`. The newer one is read. */
function newestOfEach(files: TranscriptFile[]): Iterable<TranscriptFile> {
  const newest = new Map<string, TranscriptFile>();
  for (const file of files) {
    const other = newest.get(file.place.name);
    if (!other || (file.mtime - other.mtime || file.size - other.size) > 0) newest.set(file.place.name, file);
  }
  return newest.values();
}

function addFactsBeside(root: Root, { files, obstacles }: Discovery, first: number): void {
  const attempt = <T>(look: () => T): T | undefined => {
    try {
      return look();
    } catch (error) {
      if (errorCode(error) === undefined && !isOutsideSandbox(error)) throw error;
      // No transcript has the empty name, so `mayHide` is false for this obstacle.
      obstacles.push({ ...obstacleAt(root, (error as { path?: string }).path ?? root.folder, [], error), name: "" });
      return undefined;
    }
  };
  const factsOf = attempt(() => adapterOf(root).factsBeside!(root, files.slice(first).map(({ place }) => place)));
  for (let at = first; factsOf && at < files.length; at++) {
    const beside = attempt(() => factsOf(files[at].place));
    if (beside) files[at] = { ...files[at], beside };
  }
}

function sortEntries(root: Root, folder: string, trail: string[], entries: fs.Dirent[]): Listing {
  const adapter = adapterOf(root);
  const listing: Listing = { files: [], folders: [], links: [] };
  const [project, restored] = [projectOf(root, trail) ?? hashName(""), trail[1] === RESTORED];
  for (const entry of entries) {
    const way = trail.concat(entry.name);
    const owner = entry.isDirectory() ? undefined : adapter.identify(way);
    if (entry.isSymbolicLink()) {
      if (owner || adapter.enters(way)) listing.links.push(entry.name);
    } else if (entry.isDirectory() && adapter.enters(way)) listing.folders.push(entry.name);
    else if (entry.isFile() && owner) {
      const name = recordName(root, way, owner);
      const place = { root, path: folder + path.sep + entry.name, name, folder: project, restored, ...owner };
      listing.files.push({ place, size: 0, mtime: 0, changed: 0 });
    }
  }
  listing.links.sort();
  return listing;
}

/** Stored folders have these names, so they must never change. */
function recordName(root: Root, trail: string[], { sessionId, isSubagent, copyName, identity }: Ownership): string {
  const stem = identity ?? trail.at(-1)!.replace(/\.jsonl$/, "");
  const folders = identity ? [] : trail.slice(0, -1);
  const way = [...root.name === OWN_ROOT ? folders.slice(1) : [`/${root.name}`, ...folders], stem];
  const label = (copyName ?? sessionId ?? path.posix.basename(stem)).replace(/[^\w-]/g, "_").slice(0, 64);
  return `${label}.${isSubagent ? "agent" : "main"}.${hashName(way.join("/"))}`;
}
