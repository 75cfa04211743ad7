/** Claude Desktop's Cowork. Each task runs Claude Code, with a Claude folder of its own. */

import path from "node:path";
import { parseJson, stringOf } from "../../base/mod.ts";
import { CLAUDE_CODE } from "../claude/mod.ts";
import { SideFiles } from "../common/mod.ts";
import { fieldsOf } from "../jsonl/mod.ts";
import type { Adapter, FactsBeside } from "../adapter.ts";

const ROOT = "local-agent-mode-sessions";
const TASKS = ["*/*/local_*", "*/*/agent/local_*"];
/** In a trail, the root, an account and an organization come before the task. */
const TASK = 3, PROJECTS = 5;
const RECORDS = new SideFiles((json): FactsBeside => {
  const { title, userSelectedFolders: folders } = fieldsOf(parseJson(json));
  return { title: stringOf(title), movedTo: Array.isArray(folders) ? stringOf(folders[0]) : undefined };
});

/** Tasks of the agent kind lie one folder deeper. */
const asUsual = (trail: string[]): string[] => trail[TASK] === "agent" ? trail.toSpliced(TASK, 1) : trail;

export const COWORK: Adapter = {
  agent: "cowork",
  title: "Claude Cowork",
  version: CLAUDE_CODE.version,
  environment: ["APPDATA", "LOCALAPPDATA"],
  usualFolder({ env, home, platform }, namesIn) {
    const unix = path.join(home, platform === "darwin" ? "Library/Application Support" : ".config");
    if (platform !== "win32") return path.join(unix, "Claude", ROOT);
    // An install from the Microsoft Store has a roaming folder of its own.
    const packages = path.join(env("LOCALAPPDATA") || path.join(home, "AppData", "Local"), "Packages");
    const stored = namesIn(packages).filter((name) => name.startsWith("Claude_"))
      .map((name) => path.join(packages, name, "LocalCache", "Roaming", "Claude"));
    const roaming = path.join(env("APPDATA") || path.join(home, "AppData", "Roaming"), "Claude");
    return path.join(stored.find((folder) => namesIn(folder).includes(ROOT)) ?? roaming, ROOT);
  },
  rootsBelow: [ROOT],

  historyFolders: TASKS.map((task) => `${task}/.claude/projects`),
  otherFiles: TASKS.map((task) => `${task}.json`),
  credentials: [".audit-key", ".claude.json", ".claude/.claude.json", ".claude/.credentials.json"]
    .flatMap((name) => [`*/*/*/${name}`, `*/*/agent/*/${name}`]),
  projectDepth: (trail) => TASK + 1 + trail.length - asUsual(trail).length,
  enters(trail) {
    const [task = "local_", claude = ".claude", projects = "projects"] = asUsual(trail).slice(TASK);
    return /^local_[^.]*$/.test(task) && claude === ".claude" && projects === "projects" &&
      CLAUDE_CODE.enters(asUsual(trail).slice(PROJECTS));
  },
  identify: (trail) =>
    asUsual(trail).length > PROJECTS + 1 ? CLAUDE_CODE.identify(asUsual(trail).slice(PROJECTS)) : undefined,
  factsBeside: (root) => (place) => {
    const [task] = path.relative(root.folder, place.path).split(`${path.sep}.claude${path.sep}`);
    const facts = RECORDS.read(`${path.join(root.folder, task)}.json`);
    return place.isSubagent ? facts && { movedTo: facts.movedTo } : facts;
  },

  read: CLAUDE_CODE.read,
  isOutdated: CLAUDE_CODE.isOutdated,
  savedOutputFolder: CLAUDE_CODE.savedOutputFolder,

  resume: () => undefined,
};
