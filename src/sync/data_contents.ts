import type fs from "node:fs";
import path from "node:path";
import { FolderCache, unlessMissing } from "../base/mod.ts";
import { CHECKPOINT_ENDING } from "../snapshot/mod.ts";
import type { Layout } from "../store/mod.ts";

/** The keys of the records on disk. */
export interface StoredRecords {
  has(key: string): boolean;
  keys: Set<string>[];
}

interface Listing {
  keys: Set<string>;
  names: string[];
  /** The names of what is no folder. */
  files: string[];
}

/** Lists what a profile's folders hold, and reads none again that has not changed. */
export class DataContents {
  #cache = new FolderCache<Listing>();

  constructor(readonly layout: Layout) {}

  records(): StoredRecords {
    const keys = [this.layout.store, this.layout.archive, this.layout.missing].map((folder) => this.#list(folder).keys);
    return { keys, has: (key) => keys[0].has(key) || keys[1].has(key) || keys[2].has(key) };
  }

  /** Unfinished files and erased records in `tmp/`, stray files in `store/`, and index files that are not `isUsed`. */
  leftovers(isUsed: (name: string) => boolean): string[] {
    const { tmp, segments, store } = this.layout;
    const among = (folder: string, names: string[]): string[] => names.map((name) => path.join(folder, name));
    const isIndexFile = (name: string): boolean => name.endsWith(".seg") || name.endsWith(CHECKPOINT_ENDING);
    return [
      ...among(store, this.#list(store).files),
      ...among(tmp, this.#list(tmp).names.filter((name) => /^[\da-f]{12}$/.test(name))),
      ...among(segments, this.#list(segments).files.filter((name) => isIndexFile(name) && !isUsed(name))),
    ];
  }

  #list(folder: string): Listing {
    const prefix = `${path.basename(folder)}/`;
    const sort = (entries: fs.Dirent[]): Listing => ({
      keys: new Set(entries.filter((entry) => entry.isDirectory()).map(({ name }) => prefix + name)),
      names: entries.map(({ name }) => name),
      files: entries.filter((entry) => !entry.isDirectory()).map(({ name }) => name),
    });
    return unlessMissing(() => this.#cache.list(folder, sort)) ?? sort([]);
  }
}
