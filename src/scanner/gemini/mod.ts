/** Gemini CLI. */

import { createHash } from "node:crypto";
import path from "node:path";
import { namesIn, quote, stringOf } from "../../base/mod.ts";
import { findHiddenFolder, SideFiles, Transcriber } from "../common/mod.ts";
import type { Adapter, Reading, TranscriptPlace } from "../adapter.ts";
import { remember, revisesEarlier } from "./appends.ts";
import { readChat } from "./chat.ts";
import { sayChat } from "./messages.ts";

const CHAT = /^(.+)\.jsonl?$/;
/** Its setting lies beside credentials, out of reach. */
const USUAL_SWEEP_DAYS = 30;
/** Enough to tell a folder by, and too few to be redacted as a key. */
const HASH_DIGITS = 12;
const PROJECT_ROOTS = new SideFiles((text) => text.trim());
/** The call is in its caller's file before it arrives. */
const WAITING_CALL = /remind_[a-z]+","args":.*"status":"scheduled"/;

export const GEMINI_CLI: Adapter = {
  agent: "gemini",
  title: "Gemini CLI",
  version: 3,
  environment: ["GEMINI_CLI_HOME"],
  usualFolder: ({ env, home }) => path.join(env("GEMINI_CLI_HOME") || home, ".gemini"),

  historyFolders: ["tmp"],
  otherFiles: [],
  credentials: ["oauth_creds.json", "mcp-oauth-tokens.json", "settings.json", ".env"],
  enters: (trail) => trail.length === 2 || (trail[2] === "chats" && trail.length <= 4),
  identify([, project, chats, ...rest]) {
    const stem = chats === "chats" ? CHAT.exec(rest.at(-1) ?? "")?.[1] : undefined;
    if (!stem) return undefined;
    const parent = rest.length > 1 ? rest[0] : null;
    // A resume copies a .json file to a .jsonl of the same name.
    return { sessionId: parent, isSubagent: parent !== null, identity: [project, parent ?? "", stem].join("/") };
  },
  factsBeside() {
    const cwds = new Map<string, string | undefined>();
    return (place) => {
      if (!cwds.has(place.folder)) {
        cwds.set(place.folder, PROJECT_ROOTS.read(path.join(chatsFolderOf(place), "..", ".project_root")));
      }
      const cwd = cwds.get(place.folder);
      return cwd ? { cwd } : undefined;
    };
  },

  read(reading) {
    const { cursor, position: { offset } } = reading;
    const { header: { sessionId, projectHash, kind, summary }, entries } = readChat(reading);
    const out = new Transcriber(reading);
    cursor.projectHash ??= stringOf(projectHash)?.slice(0, HASH_DIGITS);
    const isSubagent = kind === "subagent";
    reading.sink.emit({ type: "facts", sessionId: stringOf(sessionId), title: stringOf(summary), isSubagent });
    out.locate(reading.beside?.cwd ?? out.cursor.cwd ?? folderWithHash(reading, offset));
    sayChat(out, entries, () => reading.shouldPause(reading.file.state.size - offset));
    remember(cursor, entries);
    return true;
  },
  isReadWhole: (place) => place.path.endsWith(".json"),
  isOutdated: revisesEarlier,

  sweepDays: () => USUAL_SWEEP_DAYS,
  resume: ({ sessionId, shell }) => ({ command: `gemini --resume ${quote(sessionId, shell)}`, needsFolder: true }),
  callerOf: ({ clientName }) => clientName?.startsWith("gemini-cli") ? { lastRow: WAITING_CALL } : undefined,
};

function chatsFolderOf(place: TranscriptPlace): string {
  return path.join(place.path, place.isSubagent ? "../.." : "..");
}

/** Until February 2026, nothing but its SHA-256 was kept of a session's folder. */
function folderWithHash({ file, place, cursor }: Reading, offset: number): string | undefined {
  const chats = chatsFolderOf(place);
  const neighbours = (): string[] => namesIn(chats).map((name) => path.join(chats, name));
  const hashOf = (folder: string): string => createHash("sha256").update(folder).digest("hex").slice(0, HASH_DIGITS);
  return findHiddenFolder(file, offset, neighbours, (folder) => hashOf(folder) === cursor.projectHash);
}
