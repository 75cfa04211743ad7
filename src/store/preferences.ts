import { isObject, parseJson, readText } from "../base/mod.ts";
import type { ArchiveMode } from "../config.ts";
import type { DataWriter } from "./data_writer.ts";
import type { Layout } from "./layout.ts";

/** What becomes of vanished sessions. */
export interface Archiving {
  mode: ArchiveMode;
  /** The mode is this process's own, and is yet to be remembered. */
  isNew: boolean;
  /** A file of preferences that cannot be read, so that the usual mode holds. */
  damagedFile?: string;
}

/** A process's own `CLAUDE_REMIND_ARCHIVE` comes first, then its profile's value, then the one for all profiles. */
export class ArchivePreference {
  #hasGivenChoice = false;

  constructor(readonly layout: Layout, readonly choice: ArchiveMode | undefined) {}

  current(): Archiving {
    const own = readPreferences(this.layout.preferences);
    if (!this.choice) return own ?? readPreferences(this.layout.sharedPreferences) ?? { mode: "on", isNew: false };
    // A process has its choice remembered once, so that two with different values do not take turns at writing.
    const isRemembered = own !== undefined && !own.damagedFile;
    this.#hasGivenChoice ||= isRemembered && own.mode === this.choice;
    return { mode: this.choice, isNew: !(isRemembered && this.#hasGivenChoice) };
  }
}

function readPreferences(file: string): Archiving | undefined {
  const text = readText(file);
  if (text === undefined) return undefined;
  const stored = parseJson(text);
  if (!isObject(stored) || typeof stored.archive !== "boolean") return { mode: "on", isNew: false, damagedFile: file };
  return { mode: !stored.archive ? "off" : stored.all === true ? "all" : "on", isNew: false };
}

export function rememberArchiveMode(writer: DataWriter, mode: ArchiveMode): void {
  const preferences = { archive: mode !== "off", all: mode === "all" || undefined };
  writer.replace(writer.layout.preferences, JSON.stringify(preferences) + "\n", true);
}
