import type { ArchiveMode } from "../config.ts";
import type { Discovery } from "../scanner/mod.ts";
import type { Manifest, ProfileIndex } from "../snapshot/mod.ts";
import { ArchivePreference, type Archiving, type Layout } from "../store/mod.ts";
import { ChangeFinder, type Changes } from "./changes.ts";
import { DataContents } from "./data_contents.ts";
import { type Forgetting, forgettingOf, forgottenCopies } from "./forgetting.ts";

/** How the history, the store and the index differ. Making one writes nothing. */
export interface Survey extends Changes {
  discovery: Discovery;
  index: ProfileIndex;
  archiving: Archiving;
  forgetting: Forgetting;
  /** Files and folders to delete. */
  leftovers: string[];
}

export function needsWriter(survey: Survey): boolean {
  const { changed, unindexed, due, leftovers, archiving, index } = survey;
  return changed.length + unindexed.length + due.size + leftovers.length > 0 || archiving.isNew ||
    Object.values(index.segments).some((segment) => segment.purge);
}

export class Surveyor {
  #preference: ArchivePreference;
  #contents: DataContents;
  #changes = new ChangeFinder();

  constructor(readonly layout: Layout, readonly manifest: Manifest, archiveChoice: ArchiveMode | undefined) {
    this.#preference = new ArchivePreference(layout, archiveChoice);
    this.#contents = new DataContents(layout);
  }

  survey(discovery: Discovery, index: ProfileIndex): Survey {
    const forgetting = forgettingOf(this.layout, index);
    const records = this.#contents.records();
    return {
      discovery,
      index,
      archiving: this.#preference.current(),
      forgetting,
      ...this.#changes.find({ discovery, records, entries: index.entries, forgetting }),
      leftovers: [...this.leftovers(index), ...forgottenCopies(discovery, forgetting)],
    };
  }

  leftovers({ segments }: ProfileIndex): string[] {
    return this.#contents.leftovers((name) => name in segments || name === this.manifest.checkpoint);
  }
}
