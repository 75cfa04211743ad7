import fs from "node:fs";
import path from "node:path";
import { comparablePath, isObject, namesIn, parseJson, readText, unlessUnreadable } from "../base/mod.ts";
import type { Settings } from "../config.ts";
import { redact } from "../redactor/mod.ts";
import { type Layout, layoutOf } from "./layout.ts";

export interface Profile {
  name: string;
  configDir: string | null;
}

/**
 * A profile is named after its Claude folder as that was spelled. On macOS `~/Work` and `~/work` are one folder, so a
 * spelling that has no profile yet takes that of another spelling, and with it the archive.
 */
export function findLayout(settings: Settings): Layout {
  const layout = layoutOf(settings);
  if (settings.platform !== "darwin" || unlessUnreadable(() => fs.statSync(layout.profile))) return layout;
  const wanted = comparablePath(redact(settings.configDir));
  // Whoever goes on to use an unreadable data folder reports it.
  const twin = unlessUnreadable(() => otherProfiles(layout))
    ?.find(({ configDir }) => comparablePath(configDir ?? "") === wanted);
  return twin ? layoutOf({ ...settings, profile: twin.name }) : layout;
}

/** The other profiles of the data folder. With `holds`, only those that have a record whose name passes it. */
export function otherProfiles(layout: Layout, holds?: (recordName: string) => boolean): Profile[] {
  const within = (name: string, own: string): string => path.join(layout.profiles, name, path.basename(own));
  const records = (name: string): string[] =>
    [layout.store, layout.archive, layout.missing].flatMap((folder) => namesIn(within(name, folder)));
  return namesIn(layout.profiles)
    .filter((name) => name !== layout.profileName && !name.startsWith(".") && (!holds || records(name).some(holds)))
    .map((name) => {
      const label = parseJson(readText(within(name, layout.profileLabel)) ?? "");
      return { name, configDir: isObject(label) && typeof label.configDir === "string" ? label.configDir : null };
    });
}
