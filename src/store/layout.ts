import path from "node:path";
import type { Settings } from "../config.ts";

/** Where everything lives, for one profile. Plain data, so that it can be sent to a worker thread. */
export interface Layout {
  platform: string;
  /** Where unfinished files wait. */
  tmp: string;
  data: string;
  manifest: string;
  lease: string;
  /** Never written. It applies to each profile that has no `preferences` of its own. */
  sharedPreferences: string;
  profiles: string;
  profileName: string;
  /** A record's key, such as `store/<name>`, is relative to this folder. */
  profile: string;
  /** Says which Claude folder the profile belongs to. */
  profileLabel: string;
  store: string;
  archive: string;
  missing: string;
  segments: string;
  restored: string;
  preferences: string;
  forgetList: string;
  aliasList: string;
  rootList: string;
  configDir: string;
}

export function layoutOf({ dataDir, configDir, profile: profileName, platform }: Settings): Layout {
  const profiles = path.join(dataDir, "profiles");
  const profile = path.join(profiles, profileName);
  return {
    platform,
    data: dataDir,
    tmp: path.join(dataDir, "tmp"),
    manifest: path.join(dataDir, "index.json"),
    lease: path.join(dataDir, "lease"),
    sharedPreferences: path.join(dataDir, "preferences.json"),
    profiles,
    profileName,
    profile,
    profileLabel: path.join(profile, "profile.json"),
    store: path.join(profile, "store"),
    archive: path.join(profile, "archive"),
    missing: path.join(profile, "missing"),
    segments: path.join(profile, "segments"),
    restored: path.join(profile, "restored"),
    preferences: path.join(profile, "preferences.json"),
    forgetList: path.join(profile, "forgotten.json"),
    aliasList: path.join(profile, "aliases.json"),
    rootList: path.join(profile, "sources.json"),
    configDir,
  };
}

export function recordFolder(layout: Layout, key: string): string {
  return path.join(layout.profile, key);
}
