/** GitHub Copilot CLI. */

import path from "node:path";
import { parseJson, quote, stringOf } from "../../base/mod.ts";
import { SideFiles, transcribe } from "../common/mod.ts";
import type { Adapter } from "../adapter.ts";
import { sayEvent } from "./events.ts";

const EVENTS = "events.jsonl";
const TITLES = new SideFiles((yaml) => yamlText(yaml, "name") ?? yamlText(yaml, "summary"));

export const COPILOT_CLI: Adapter = {
  agent: "copilot",
  title: "GitHub Copilot CLI",
  version: 3,
  environment: ["COPILOT_HOME", "COPILOT_AGENT_SESSION_ID"],
  usualFolder: ({ env, home }) => env("COPILOT_HOME") || path.join(home, ".copilot"),

  historyFolders: ["session-state"],
  otherFiles: [],
  credentials: ["config.json", "mcp-config.json"],
  enters: (trail) => trail.length === 2,
  identify([, name, file]) {
    // Older versions had no folder for a session.
    const sessionId = file === EVENTS ? name : file ? undefined : /^(.+)\.jsonl$/.exec(name)?.[1];
    return sessionId ? { sessionId, isSubagent: false, identity: sessionId } : undefined;
  },
  factsBeside: () => (place) => {
    const title = place.path.endsWith(EVENTS) && TITLES.read(`${place.path.slice(0, -EVENTS.length)}workspace.yaml`);
    return title ? { title } : undefined;
  },

  read: transcribe(sayEvent),

  resume: ({ sessionId, shell }) => ({ command: `copilot --resume=${quote(sessionId, shell)}` }),
  callerOf(_, env) {
    const sessionId = env("COPILOT_AGENT_SESSION_ID");
    return sessionId ? { sessionId } : undefined;
  },
};

/** The text of a top-level key, on one line. It may be plain, quoted or a block, and go on in indented lines. */
function yamlText(yaml: string, key: string): string | undefined {
  const value = new RegExp(String.raw`^${key}:(?: [|>][+-]?\d?$)?(.*(?:[\r\n]+ .*)*)`, "m").exec(yaml)?.[1];
  const text = value?.replace(/\s+/g, " ").trim();
  if (!text || text === "null") return undefined;
  if (text.startsWith("'")) return text.slice(1, -1).replaceAll("''", "'");
  return text.startsWith('"') ? stringOf(parseJson(text)) ?? text : text;
}
