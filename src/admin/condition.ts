import { listed } from "../base/mod.ts";
import { historyFoldersOf, OWN_ROOT } from "../scanner/mod.ts";
import type { Catalog, Entry } from "../snapshot/mod.ts";
import { type Layout, recordFolder } from "../store/mod.ts";
import { keysWith, type Survey, type SyncResult } from "../sync/mod.ts";

const PATHS_LISTED = 5;

export interface FailedFile {
  path: string;
  reason: string;
}

export function unreadableFiles({ survey, unreadable }: SyncResult, { troubled }: Catalog): FailedFile[] {
  const rowless = [...troubled].filter(([, { status }]) => status === "rowless" || status === "blank")
    .map(([key]) => [key, "it has no readable row"]);
  const files = [...unreadable, ...rowless].flatMap(([key, reason]) => {
    const path = survey.files.get(key)?.place.path;
    return path ? [{ path, reason }] : [];
  });
  return [...survey.discovery.obstacles.map(({ path, reason }) => ({ path, reason })), ...files];
}

function listedWithReasons(files: FailedFile[]): string {
  return listed(files.map(({ path, reason }) => `${path} (${reason.split(",")[0]})`), PATHS_LISTED);
}

/** A note for each source whose folder cannot be seen, so that it answers only from what is stored. */
function rootNotes(survey: Survey, catalog: Catalog): string[] {
  const { roots, reached, sealed, obstacles, files } = survey.discovery;
  const [away, ungranted] = [keysWith(survey, "away"), keysWith(survey, "ungranted")]
    .map((keys) => new Set(keys.map((key) => survey.index.entries.get(key)!.source)));
  const notes = roots.flatMap((root) => {
    const { name, folder } = root;
    if (ungranted.has(name) || (sealed.has(name) && !reached.has(name))) {
      return `The source ${name} has folders that the sandbox was not granted at its start, so this server must be restarted to read them.`;
    }
    if (obstacles.some((obstacle) => obstacle.root.name === name)) return [];
    const unreached = `The source ${name} cannot be reached at ${folder}, so it answers from what is stored.`;
    if (name !== OWN_ROOT) return reached.has(name) ? [] : unreached;
    const [history] = historyFoldersOf(root);
    const advice = "Set CLAUDE_CONFIG_DIR if it is elsewhere.";
    // Whoever has added a source need not use Claude Code at all.
    if (!reached.has(name) && (roots.length === 1 || away.has(name))) {
      const kept = catalog.sessions.length > 0 ? " Nothing is erased while it is missing." : "";
      return `No history: ${history} does not exist.${kept} ${advice}`;
    }
    return files.length === 0 && catalog.sessions.length === 0 ? `No history was found in ${history}. ${advice}` : [];
  });
  for (const name of away) {
    if (roots.some((root) => root.name === name)) continue;
    notes.push(`The source ${name} is not on the list, so it answers from what is stored. Add it again, or remove it.`);
  }
  return notes;
}

/** What a reply must say because it may not cover the whole history. */
export function conditionNotes(layout: Layout, synced: SyncResult, catalog: Catalog): string[] {
  const { survey, progress, failure } = synced;
  const notes: string[] = [];
  if (progress) {
    const percent = Math.min(99, Math.floor(100 * progress.done / Math.max(progress.total, 1)));
    notes.push(`The history is still indexing (${percent}% done). Ask again shortly for all of it.`);
  }
  if (failure) notes.push(`The index is out of date. ${failure.message}.`);

  const unreadable = listedWithReasons(unreadableFiles(synced, catalog));
  if (unreadable) {
    notes.push(`Cannot read ${unreadable}. What was stored of it is kept, but what is new there is not searched.`);
  }
  notes.push(...rootNotes(survey, catalog));
  const { damagedFile } = survey.archiving;
  if (damagedFile) {
    notes.push(`${damagedFile} is damaged, so swept sessions are archived. Set CLAUDE_REMIND_ARCHIVE to mend it.`);
  }
  const undeletable = listedWithReasons([...survey.undeletable].map(([path, reason]) => ({ path, reason })));
  if (undeletable) {
    notes.push(`Cannot delete ${undeletable}. It is not needed and may hold erased text: delete it by hand.`);
  }

  const foldersWhere = (test: (entry: Entry) => boolean | undefined): string[] =>
    [...catalog.troubled].filter(([, entry]) => test(entry)).map(([key]) => recordFolder(layout, key));
  const damaged = listed(foldersWhere(({ isDamaged }) => isDamaged), PATHS_LISTED);
  const newer = listed(foldersWhere(({ status }) => status === "newer"), PATHS_LISTED);
  if (damaged) {
    notes.push(
      `Archived text is damaged or unreadable, and was read as far as it goes: ${damaged}. Remove that folder, ` +
        "or repair it and run `claude-remind index --rebuild`.",
    );
  }
  if (newer) notes.push(`A newer version of claude-remind wrote ${newer}. It is left untouched: upgrade to search it.`);
  return notes;
}
