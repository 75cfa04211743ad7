import { hashName } from "../base/mod.ts";
import { foldersOf } from "../conversation/mod.ts";
import type { Discovery } from "../scanner/mod.ts";
import type { Entry, ProfileIndex } from "../snapshot/mod.ts";
import { isInProjects, type Layout, readForgetList, statusOfKey, subagentsOf } from "../store/mod.ts";

/** The forget list, as it applies to one commit. */
export interface Forgetting {
  /** The sessions that `forget` listed. All that is stored of them is erased. */
  listed: Set<string>;
  /** Those, and the sessions that have since come to a forgotten project. Their transcripts are not read. */
  keptOut: Set<string>;
  projects: string[];
  platform: string;
  hash: string;
  /** Whether the index's `excluded` entries go by this list. */
  isCurrent: boolean;
}

export function forgettingOf(layout: Layout, { entries, forgetList }: ProfileIndex): Forgetting {
  const list = readForgetList(layout);
  const hash = hashName(JSON.stringify(list));
  const listed = new Set([...list.sessions, ...Object.values(list.projectSessions).flat()]);
  const { projects } = list, { platform } = layout;
  const forgetting = { listed, keptOut: new Set(listed), projects, platform, hash, isCurrent: forgetList === hash };
  if (projects.length === 0) return forgetting;
  // A session is kept out by the folder of its own transcript. A subagent's folder counts only if it has no parent.
  const parents = [...entries.values()].filter(({ isSubagent }) => !isSubagent);
  const withParent = new Set(parents.map(({ sessionId }) => sessionId));
  for (const [key, entry] of entries) {
    if (statusOfKey(key) !== "live" || (entry.isSubagent && withParent.has(entry.sessionId))) continue;
    const isOut = entry.status === "excluded"
      ? forgetting.isCurrent && !entry.isSubagent
      : isInProjects(foldersOf(entry), projects, platform);
    if (isOut) forgetting.keptOut.add(entry.sessionId);
  }
  return forgetting;
}

/** A record without a transcript is the only copy, so it is erased only if `forget` listed it. */
export function isForgotten(entry: Entry, hasFile: boolean, forgetting: Forgetting): boolean {
  const { listed, keptOut, projects, platform } = forgetting;
  if ((hasFile ? keptOut : listed).has(entry.sessionId)) return true;
  return entry.isSubagent === true && projects.length > 0 && (hasFile || listed.has(subagentsOf(entry.sessionId))) &&
    isInProjects(foldersOf(entry), projects, platform);
}

/** The restored copies of listed sessions, with their side folders. */
export function forgottenCopies({ files }: Discovery, { listed }: Forgetting): string[] {
  if (listed.size === 0) return [];
  return files.filter(({ place }) => place.restored && listed.has(place.sessionId ?? ""))
    .flatMap(({ place }) => [place.path, place.path.replace(/\.jsonl$/, "")]);
}
