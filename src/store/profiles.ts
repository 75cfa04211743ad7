import path from "node:path";
import { isObject, namesIn, parseJson, readText } from "../base/mod.ts";
import type { Layout } from "./layout.ts";

export interface Profile {
  name: string;
  configDir: string | null;
}

/** The other profiles of the data folder. With `holds`, only those that have a record whose name passes it. */
export function otherProfiles(layout: Layout, holds?: (recordName: string) => boolean): Profile[] {
  const within = (name: string, own: string): string => path.join(layout.profiles, name, path.basename(own));
  const records = (name: string): string[] =>
    [layout.store, layout.archive, layout.missing].flatMap((folder) => namesIn(within(name, folder)));
  return namesIn(layout.profiles)
    .filter((name) => name !== path.basename(layout.profile) && (!holds || records(name).some(holds)))
    .map((name) => {
      const label = parseJson(readText(within(name, layout.profileLabel)) ?? "");
      return { name, configDir: isObject(label) && typeof label.configDir === "string" ? label.configDir : null };
    });
}
