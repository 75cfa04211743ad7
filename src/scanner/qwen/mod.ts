/** Qwen Code. */

import path from "node:path";
import { quote } from "../../base/mod.ts";
import { transcribe } from "../common/mod.ts";
import type { Adapter } from "../adapter.ts";
import { sayRecord } from "./records.ts";

/** It deletes only subagents' transcripts. Its setting for that lies beside credentials, out of reach. */
const USUAL_SWEEP_DAYS = 30;

export const QWEN_CODE: Adapter = {
  agent: "qwen",
  title: "Qwen Code",
  version: 2,
  environment: ["QWEN_RUNTIME_DIR", "QWEN_HOME"],
  usualFolder: ({ env, home }) => env("QWEN_RUNTIME_DIR") || env("QWEN_HOME") || path.join(home, ".qwen"),

  historyFolders: ["projects"],
  otherFiles: [],
  credentials: ["oauth_creds.json", "mcp-oauth-tokens.json", "settings.json", ".env"],
  enters: (trail) => trail.length === 2 || (trail.length <= 4 && (trail[2] === "chats" || trail[2] === "subagents")),
  identify([, project, kind, ...rest]) {
    const stem = /^([^.]+)\.jsonl$/.exec(rest.at(-1) ?? "")?.[1];
    if (stem && kind === "subagents" && rest.length === 2) return { sessionId: rest[0], isSubagent: true };
    if (!stem || kind !== "chats") return undefined;
    // A chat that the user puts away moves to `chats/archive/`.
    return { sessionId: stem, isSubagent: false, identity: `${project}/${stem}` };
  },

  read: transcribe(sayRecord),

  sweepDays: () => USUAL_SWEEP_DAYS,
  resume: ({ sessionId, shell }) => ({ command: `qwen -r ${quote(sessionId, shell)}`, needsFolder: true }),
};
