/** Claude Desktop's Cowork. Each task runs Claude Code, with a Claude folder of its own. */

import path from "node:path";
import { parseJson, stringOf } from "../../base/mod.ts";
import { CLAUDE_CODE } from "../claude/mod.ts";
import { fieldsOf, SideFiles } from "../common/mod.ts";
import type { Adapter } from "../adapter.ts";

const ROOT = "local-agent-mode-sessions";
const TASKS = "*/*/local_*";
/** In a trail, the root, an account and an organization come before the task. */
const TASK = 3, PROJECTS = 5;
const TITLES = new SideFiles((json) => stringOf(fieldsOf(parseJson(json)).title));

export const COWORK: Adapter = {
  agent: "cowork",
  title: "Claude Cowork",
  version: CLAUDE_CODE.version,
  environment: ["APPDATA"],
  usualFolder({ env, home, platform }) {
    const windows = platform === "win32" && (env("APPDATA") || path.join(home, "AppData", "Roaming"));
    const unix = path.join(home, platform === "darwin" ? "Library/Application Support" : ".config");
    return path.join(windows || unix, "Claude", ROOT);
  },
  rootsBelow: [ROOT],

  historyFolders: [`${TASKS}/.claude/projects`],
  otherFiles: [`${TASKS}.json`],
  credentials: [".audit-key", ".claude.json", ".claude/.claude.json", ".claude/.credentials.json"]
    .map((name) => `*/*/*/${name}`),
  enters(trail) {
    const [task = "local_", claude = ".claude", projects = "projects"] = trail.slice(TASK);
    return /^local_[^.]*$/.test(task) && claude === ".claude" && projects === "projects" &&
      CLAUDE_CODE.enters(trail.slice(PROJECTS));
  },
  identify: (trail) => trail.length > PROJECTS + 1 ? CLAUDE_CODE.identify(trail.slice(PROJECTS)) : undefined,
  factsBeside: (root) => (place) => {
    const task = path.relative(root.folder, place.path).split(path.sep, TASK);
    const title = !place.isSubagent && TITLES.read(`${path.join(root.folder, ...task)}.json`);
    return title ? { title } : undefined;
  },

  read: CLAUDE_CODE.read,
  isOutdated: CLAUDE_CODE.isOutdated,
  savedOutputFolder: CLAUDE_CODE.savedOutputFolder,

  resume: () => undefined,
};
