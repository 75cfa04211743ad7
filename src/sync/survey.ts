import type fs from "node:fs";
import path from "node:path";
import { errorCode, FolderCache, isOutsideSandbox, messageOf, unlessMissing } from "../base/mod.ts";
import type { ArchiveMode } from "../config.ts";
import type { Discovery } from "../scanner/mod.ts";
import { CHECKPOINT_ENDING, type Manifest, type ProfileIndex } from "../snapshot/mod.ts";
import { ArchivePreference, type Archiving, type DataWriter, type Layout } from "../store/mod.ts";
import { ChangeFinder, type Changes } from "./changes.ts";
import { type Forgetting, forgettingOf, forgottenCopies } from "./forgetting.ts";
import { withoutRepeats } from "./second_hand.ts";

/** How the history, the store and the index differ. Making one writes nothing. */
export interface Survey extends Changes {
  discovery: Discovery;
  index: ProfileIndex;
  archiving: Archiving;
  forgetting: Forgetting;
  /** Files and folders to delete. */
  leftovers: string[];
  /** Those that could not be deleted, with the reason. They are tried again whenever there is other work. */
  undeletable: Map<string, string>;
}

export function needsWriter(survey: Survey): boolean {
  const { changed, unindexed, due, leftovers, undeletable, archiving, index } = survey;
  return changed.length + unindexed.length + due.size > 0 || leftovers.some((file) => !undeletable.has(file)) ||
    archiving.isNew || Object.values(index.segments).some((segment) => segment.purge);
}

interface Listing {
  keys: Set<string>;
  names: string[];
  /** The names of what is no folder. */
  files: string[];
}

export class Surveyor {
  #preference: ArchivePreference;
  #listings = new FolderCache<Listing>();
  #changes = new ChangeFinder();
  #undeletable = new Map<string, string>();

  constructor(readonly layout: Layout, readonly manifest: Manifest, archiveChoice: ArchiveMode | undefined) {
    this.#preference = new ArchivePreference(layout, archiveChoice);
  }

  survey(discovery: Discovery, index: ProfileIndex): Survey {
    const forgetting = forgettingOf(this.layout, index);
    const keys = [this.layout.store, this.layout.archive, this.layout.missing].map((folder) => this.#list(folder).keys);
    const records = { keys, has: (key: string) => keys[0].has(key) || keys[1].has(key) || keys[2].has(key) };
    const wanted = { ...discovery, files: withoutRepeats(discovery, index.entries, forgetting) };
    const leftovers = this.#leftovers({ discovery, index, forgetting });
    for (const file of this.#undeletable.keys()) if (!leftovers.includes(file)) this.#undeletable.delete(file);
    const archiving = this.#preference.current();
    const changes = this.#changes.find({ discovery: wanted, records, entries: index.entries, forgetting });
    return { discovery, index, archiving, forgetting, ...changes, leftovers, undeletable: this.#undeletable };
  }

  /** One that cannot be deleted, as while a virus scanner has it open, stops nothing. Replies name it. */
  deleteLeftovers(writer: DataWriter, survey: Survey): void {
    for (const file of this.#leftovers(survey)) {
      try {
        writer.remove(file);
        this.#undeletable.delete(file);
      } catch (error) {
        if (errorCode(error) === undefined && !isOutsideSandbox(error)) throw error;
        this.#undeletable.set(file, messageOf(error));
      }
    }
  }

  /** Stray files in `store/`, unfinished files and erased records in `tmp/`, unused index files, forgotten copies. */
  #leftovers({ discovery, index, forgetting }: Pick<Survey, "discovery" | "index" | "forgetting">): string[] {
    const { tmp, segments, store } = this.layout;
    const among = (folder: string, names: string[]): string[] => names.map((name) => path.join(folder, name));
    const isIndexFile = (name: string): boolean => name.endsWith(".seg") || name.endsWith(CHECKPOINT_ENDING);
    const isUsed = (name: string): boolean => name in index.segments || name === this.manifest.checkpoint;
    return [
      ...among(store, this.#list(store).files),
      ...among(tmp, this.#list(tmp).names.filter((name) => /^[\da-f]{12}$/.test(name))),
      ...among(segments, this.#list(segments).files.filter((name) => isIndexFile(name) && !isUsed(name))),
      ...forgottenCopies(discovery, forgetting),
    ];
  }

  /** A folder that has not changed is not read again. */
  #list(folder: string): Listing {
    const prefix = `${path.basename(folder)}/`;
    const sort = (entries: fs.Dirent[]): Listing => ({
      keys: new Set(entries.filter((entry) => entry.isDirectory()).map(({ name }) => prefix + name)),
      names: entries.map(({ name }) => name),
      files: entries.filter((entry) => !entry.isDirectory()).map(({ name }) => name),
    });
    return unlessMissing(() => this.#listings.list(folder, sort)) ?? sort([]);
  }
}
