import fs from "node:fs";
import path from "node:path";
import { isWithin, overlap, realPath, UserError } from "../base/mod.ts";
import type { Settings } from "../config.ts";
import { foldersOf } from "../conversation/mod.ts";
import {
  ADAPTERS,
  type Discovery,
  historyFoldersOf,
  OWN_ROOT,
  promptLogRoot,
  type Root,
  rootMeantBy,
  TranscriptFinder,
  usualFolderOf,
} from "../scanner/mod.ts";
import { isArchived, type Transcript, type View } from "../snapshot/mod.ts";
import type { DataWriter } from "../store/mod.ts";
import { actionFor, isInProjects, isPinned, readRoots, recordFolder, statusOfKey, writeRoots } from "../store/mod.ts";
import type { Survey, SyncResult } from "../sync/mod.ts";
import { missingSince, refuseOverlap, retentionsOf, withoutRepeats } from "../sync/mod.ts";

export interface SourceRequest {
  agent: string;
  /** Absolute. By default, the agent's usual one. */
  folder?: string;
  name?: string;
}

export interface SourceList {
  sources: (Root & { reachable: boolean; sessions: number; archivedSessions: number })[];
  /** The agents that are not added, with their usual folders. The prompt log says how many sessions it would add. */
  available: { agent: string; title: string; folder: string | null; sessions?: number }[];
}

const NAME = /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,39}$/u;

export function listSources(view: View, survey: Survey, settings: Settings): SourceList {
  const [{ roots, reached }, { configDir }] = [survey.discovery, settings];
  const sources = roots.map((root) => {
    const isOfRoot = ({ entry }: Transcript): boolean => entry.source === root.name && entry.lastTs !== undefined;
    const sessions = view.catalog.sessions.filter((it) => it.mains.some(isOfRoot) || it.subagents.some(isOfRoot));
    const archivedSessions = sessions.filter((session) => isArchived(view, session)).length;
    return { ...root, reachable: reached.has(root.name), sessions: sessions.length, archivedSessions };
  });
  const available = ADAPTERS.filter(({ agent }) => !roots.some((root) => root.agent === agent))
    .map((adapter) => ({
      agent: adapter.agent,
      title: adapter.title,
      folder: usualFolderOf(adapter, settings) ?? null,
      sessions: adapter.split && sessionsOnlyInPromptLog(survey, configDir),
    }));
  return { sources, available };
}

/** How many sessions `sources add prompts` would add. Undefined once it is added, or if the log cannot be read. */
export function sessionsOnlyInPromptLog(survey: Survey, configDir: string): number | undefined {
  const { discovery, index, forgetting } = survey;
  const root = promptLogRoot(configDir);
  if (discovery.roots.some(({ agent, folder }) => agent === root.agent && folder === root.folder)) return undefined;
  const { files, reached } = new TranscriptFinder().find([root]);
  if (reached.size === 0) return undefined;
  const all = { roots: discovery.roots, files: [...discovery.files, ...files] };
  return withoutRepeats(all, index.entries, forgetting).filter(({ place, beside }) =>
    place.root === root && beside && !isInProjects(foldersOf(beside), forgetting.projects, forgetting.platform)
  ).length;
}

/** Adding the same source again changes nothing. */
export function addSource(writer: DataWriter, request: SourceRequest, settings: Settings, granted?: string[]): Root {
  const [{ agent, name = agent }, { platform }] = [request, settings];
  const adapter = ADAPTERS.find((adapter) => adapter.agent === agent);
  if (!adapter) {
    throw new UserError(`There is no agent "${agent}". Choose from ${ADAPTERS.map((it) => it.agent).join(", ")}`);
  }
  if (!NAME.test(name)) {
    throw new UserError(`A source's name is up to 40 letters, digits, dots and dashes, not "${name}"`);
  }
  const folder = request.folder ?? usualFolderOf(adapter, settings, granted);
  if (!folder) throw new UserError(`Cannot tell where the home folder is. Name ${adapter.title}'s folder`);
  // The sandbox may not look above what it was granted.
  const exists = (below: string): boolean => granted?.some((it) => isWithin(it, below)) ?? fs.existsSync(below);
  const root = { name, agent, folder: rootMeantBy(path.resolve(folder), adapter, exists) };

  const roots = readRoots(writer.layout);
  const history = historyFoldersOf(root);
  const findAs = (agent: string): Discovery => new TranscriptFinder(undefined, granted).find([{ ...root, agent }]);
  const { reached, files, obstacles: [obstacle] } = findAs(agent);
  // Most agents have a history folder, such as `sessions/`, which may be empty. The others need transcripts.
  const hasOwnFolder = !adapter.split && history[0] !== root.folder;
  if (hasOwnFolder ? reached.size === 0 : !files.some(({ excerpt, beside }) => !excerpt || beside)) {
    if (obstacle) throw new UserError(`Cannot read ${obstacle.path} (${obstacle.reason})`);
    const names = history.map((top) => path.basename(top));
    const files = adapter.split ? `${names[0]} with prompts` : "transcripts";
    const wanted = hasOwnFolder ? `${names.join("/ or ")}/` : files;
    throw new UserError(
      `${root.folder} has no ${wanted}, so it holds no history of ${adapter.title}. Name the folder that has it`,
    );
  }
  const isOurs = (theirs: string): boolean => history.some((it) => overlap(realPath(it), realPath(theirs), platform));
  const twin = roots.find((other) => historyFoldersOf(other).some(isOurs));
  if (twin?.name === name && twin.agent === agent) return twin;
  if (twin) throw new UserError(`${root.folder} is read already, as the source ${twin.name}`);
  if (roots.some((other) => other.name === name)) {
    throw new UserError(`There is a source ${name} already. Give this one a --name`);
  }
  refuseOverlap(writer.layout, [root]);
  // Some agents' history folders have the same name.
  if (files.length === 0 && ADAPTERS.some((other) => !other.split && findAs(other.agent).files.length > 0)) {
    throw new UserError(
      `${root.folder} holds another agent's history, not ${adapter.title}'s. Name that agent, or another folder`,
    );
  }
  writeRoots(writer, [...roots, root]);
  return root;
}

/** Takes a source off the list, with its live records. Returns how many sessions left the search. */
export function removeSource(writer: DataWriter, synced: SyncResult, name: string): number {
  const { index: { entries }, survey, unreadable } = synced;
  if (name === OWN_ROOT) {
    throw new UserError("The Claude folder is always read. Set CLAUDE_CONFIG_DIR to read another in its place");
  }
  const roots = readRoots(writer.layout);
  const live = [...entries].filter(([key, entry]) => statusOfKey(key) === "live" && entry.source === name);
  if (live.length === 0 && !roots.some((root) => root.name === name)) {
    throw new UserError(`There is no source "${name}". These are: ${roots.map((root) => root.name).join(", ")}`);
  }
  const retention = retentionsOf(roots, survey.archiving.mode, entries).get(name);
  for (const [key, entry] of live) {
    const isSeen = retention?.isNeverArchived || (survey.files.has(key) && !unreadable.has(key));
    const terms = { isPinned: isPinned(recordFolder(writer.layout, key)) };
    const action = actionFor(entry.status, isSeen ? "removed" : "removedUnseen", terms);
    writer.carryOut(action, key, missingSince(entry, retention));
  }
  writeRoots(writer, roots.filter((root) => root.name !== name));
  return new Set(live.filter(([, { lastTs }]) => lastTs).map(([, { sessionId }]) => sessionId)).size;
}
