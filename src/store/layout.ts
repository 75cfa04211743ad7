import path from "node:path";
import type { Settings } from "../config.ts";

const IN_DATA_FOLDER = {
  /** Where unfinished files wait. */
  tmp: "tmp",
  manifest: "index.json",
  lease: "lease",
  /** Never written. It applies to each profile that has no `preferences` of its own. */
  sharedPreferences: "preferences.json",
  profiles: "profiles",
};

const IN_PROFILE = {
  /** Says which Claude folder the profile belongs to. */
  profileLabel: "profile.json",
  store: "store",
  archive: "archive",
  missing: "missing",
  segments: "segments",
  restored: "restored",
  preferences: "preferences.json",
  forgetList: "forgotten.json",
  aliasList: "aliases.json",
  rootList: "sources.json",
};

/** Where everything lives, for one profile. Plain data, so that it can be sent to a worker thread. */
export type Layout =
  & typeof IN_DATA_FOLDER
  & typeof IN_PROFILE
  & Record<"platform" | "configDir" | "data" | "profile" | "profileName", string>;

export function layoutOf({ dataDir: data, configDir, profile: profileName, platform }: Settings): Layout {
  const profile = path.join(data, IN_DATA_FOLDER.profiles, profileName);
  const paths = { ...pathsIn(data, IN_DATA_FOLDER), ...pathsIn(profile, IN_PROFILE) };
  return { platform, configDir, data, profile, profileName, ...paths };
}

function pathsIn<Names extends Record<string, string>>(folder: string, names: Names): Names {
  return Object.fromEntries(Object.entries(names).map(([key, name]) => [key, path.join(folder, name)])) as Names;
}

/** A record's key, such as `store/<name>`, is relative to the profile's folder. */
export function recordFolder(layout: Layout, key: string): string {
  return path.join(layout.profile, key);
}
