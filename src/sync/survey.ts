import { errorCode, isOutsideSandbox, messageOf } from "../base/mod.ts";
import type { ArchiveMode } from "../config.ts";
import type { Discovery } from "../scanner/mod.ts";
import type { Manifest, ProfileIndex } from "../snapshot/mod.ts";
import { ArchivePreference, type Archiving, type DataWriter, type Layout } from "../store/mod.ts";
import { ChangeFinder, type Changes } from "./changes.ts";
import { DataContents } from "./data_contents.ts";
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

export class Surveyor {
  #preference: ArchivePreference;
  #contents: DataContents;
  #changes = new ChangeFinder();
  #undeletable = new Map<string, string>();

  constructor(readonly layout: Layout, readonly manifest: Manifest, archiveChoice: ArchiveMode | undefined) {
    this.#preference = new ArchivePreference(layout, archiveChoice);
    this.#contents = new DataContents(layout);
  }

  survey(discovery: Discovery, index: ProfileIndex): Survey {
    const forgetting = forgettingOf(this.layout, index);
    const records = this.#contents.records();
    const wanted = { ...discovery, files: withoutRepeats(discovery, index.entries, forgetting) };
    const leftovers = this.#leftovers({ discovery, index, forgetting });
    for (const file of this.#undeletable.keys()) if (!leftovers.includes(file)) this.#undeletable.delete(file);
    return {
      discovery,
      index,
      archiving: this.#preference.current(),
      forgetting,
      ...this.#changes.find({ discovery: wanted, records, entries: index.entries, forgetting }),
      leftovers,
      undeletable: this.#undeletable,
    };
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

  #leftovers({ discovery, index, forgetting }: Pick<Survey, "discovery" | "index" | "forgetting">): string[] {
    const isUsed = (name: string): boolean => name in index.segments || name === this.manifest.checkpoint;
    return [...this.#contents.leftovers(isUsed), ...forgottenCopies(discovery, forgetting)];
  }
}
