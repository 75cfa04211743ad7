import { hashName, pathsOf, type Shell, UserError } from "./base/mod.ts";

/** The environment variables that the product reads, besides those that each source names. */
export const ENVIRONMENT = [
  "CLAUDE_CONFIG_DIR",
  "CLAUDE_PROJECT_DIR",
  "CLAUDE_REMIND_DIR",
  "CLAUDE_REMIND_ARCHIVE",
  "HOME",
  "USERPROFILE",
  "MSYSTEM",
  "NO_COLOR",
  "TERM",
];

export type Environment = (name: string) => string | undefined;

/** What becomes of a session whose transcript has vanished. */
export type ArchiveMode = typeof ARCHIVE_MODES[number];
const ARCHIVE_MODES = ["on", "all", "off"] as const;

export interface Settings {
  /** Claude Code's folder. Never written to. */
  configDir: string;
  /** The only place written to. */
  dataDir: string;
  /** Names this `configDir`'s part of the data folder. */
  profile: string;
  /** Undefined when the environment does not say, so that the remembered value holds. */
  archive: ArchiveMode | undefined;
  /** As `process.platform` names it. */
  platform: string;
  shell: Shell;
  home: string | undefined;
  env: Environment;
  /** Whether the environment allows colour on a terminal. */
  colour: boolean;
  /** Settings that were ignored, for stderr. */
  warnings: string[];
}

export function readSettings(env: Environment, platform: string): Settings {
  const paths = pathsOf(platform);
  const warnings: string[] = [];
  // On Windows, a path such as \data depends on the current drive.
  const isAbsolute = (folder: string): boolean =>
    platform === "win32" ? /^([a-z]:[\\/]|[\\/]{2})/i.test(folder) : folder.startsWith("/");
  const tidy = (folder: string): string => paths.normalize(folder).replace(/(?<=[^:\\/])[\\/]$/, "");
  const homes = platform === "win32" ? [env("USERPROFILE"), env("HOME")] : [env("HOME")];
  const home = homes.find((folder) => folder && isAbsolute(folder));

  function folderSetting(name: "CLAUDE_CONFIG_DIR" | "CLAUDE_REMIND_DIR", standard: string): string {
    const given = env(name);
    if (given && isAbsolute(given)) return tidy(given);
    if (!home) throw new UserError(`Cannot tell where the home folder is. Set ${name} to an absolute path`);
    const folder = paths.join(home, standard);
    if (given) warnings.push(`${name}=${JSON.stringify(given)} is not an absolute path; using ${folder}`);
    return folder;
  }

  const configDir = folderSetting("CLAUDE_CONFIG_DIR", ".claude");
  const dataDir = folderSetting("CLAUDE_REMIND_DIR", ".claude-remind");
  const identity = (folder: string): string => platform === "win32" ? folder.toLowerCase() : folder;
  const isDefault = home !== undefined && identity(configDir) === identity(paths.join(home, ".claude"));
  const label = identity(paths.basename(configDir)).replace(/[^\w-]/g, "").slice(0, 32);

  const choice = env("CLAUDE_REMIND_ARCHIVE")?.trim().toLowerCase();
  const archive = ARCHIVE_MODES.find((mode) => mode === choice);
  if (choice && !archive) {
    warnings.push(`CLAUDE_REMIND_ARCHIVE=${JSON.stringify(choice)} is not "on", "all" or "off"; it is ignored`);
  }
  return {
    configDir,
    dataDir,
    profile: isDefault ? "default" : `${label}-${hashName(identity(configDir))}`,
    archive,
    platform,
    // Git Bash sets MSYSTEM for all that it starts.
    shell: platform === "win32" && !env("MSYSTEM") ? "powershell" : "posix",
    home,
    env,
    colour: !env("NO_COLOR") && env("TERM") !== "dumb",
    warnings,
  };
}
