/** pi, the coding agent. */

import path from "node:path";
import { quote } from "../../base/mod.ts";
import { transcribe } from "../common/mod.ts";
import type { Adapter } from "../adapter.ts";
import { sayEntry, sessionIdIn } from "./entries.ts";

export const PI: Adapter = {
  agent: "pi",
  title: "pi",
  version: 2,
  environment: ["PI_CODING_AGENT_DIR", "PI_CODING_AGENT_SESSION_DIR"],
  // The folder of sessions can be moved on its own, so it is the root.
  usualFolder: ({ env, home }) =>
    env("PI_CODING_AGENT_SESSION_DIR") ||
    path.join(env("PI_CODING_AGENT_DIR") || path.join(home, ".pi", "agent"), "sessions"),
  rootsBelow: ["agent/sessions", "sessions"],

  historyFolders: ["."],
  otherFiles: [],
  credentials: ["../auth.json", "../models.json", "../mcp.json"],
  enters: (trail) => trail.length <= 2 || trail.slice(1, 3).some(sessionIdIn),
  identify([, ...names]) {
    // A subagent's files lie in a folder that has the name of its parent's file.
    const at = names.findIndex(sessionIdIn);
    if (at < 0 || !names.at(-1)!.endsWith(".jsonl")) return undefined;
    return { sessionId: sessionIdIn(names[at])!, isSubagent: at < names.length - 1 };
  },

  read: transcribe(sayEntry),

  // In another folder, pi offers only to fork the session.
  resume: ({ sessionId, shell }) => ({ command: `pi --session ${quote(sessionId, shell)}`, needsFolder: true }),
};
