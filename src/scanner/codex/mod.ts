/** Codex: its CLI, editor extension and desktop app. */

import path from "node:path";
import { isObject, isWithin, parseJson, quote, stringOf } from "../../base/mod.ts";
import { SideFiles } from "../common/mod.ts";
import { fieldsOf, isPacked, objectsIn, wordOf } from "../jsonl/mod.ts";
import type { Adapter } from "../adapter.ts";
import { continuationsAmong, rolloutOf } from "./continuations.ts";
import { readRollout } from "./rollout_reader.ts";

const ROLLOUT = /^(rollout-(?:[\dT-]{20}([\da-f-]{36}))?.*)\.jsonl(?:\.zst)?$/;
/** A thread's titles, by its id. A row is appended at each renaming. */
const TITLES = new SideFiles((text) =>
  new Map(text.split("\n").map(parseJson).filter(isObject).map((row) => [row.id, stringOf(row.thread_name)]))
);
/** The sessions of other agents that the app has imported, by the id of the thread that it made of each. */
const IMPORTS = new SideFiles((text) => {
  const sessionAt = (file: unknown): string | undefined => /([\w-]+)\.jsonl$/.exec(wordOf(file).slice(-200))?.[1];
  const records = objectsIn(fieldsOf(parseJson(text)).records);
  return new Map(records.map((record) => [record.imported_thread_id, sessionAt(record.source_path)]));
});
const [TITLES_FILE, IMPORTS_FILE] = ["session_index.jsonl", "external_agent_session_imports.json"];

export const CODEX: Adapter = {
  agent: "codex",
  title: "Codex",
  version: 3,
  environment: ["CODEX_HOME"],
  usualFolder: ({ env, home }) => env("CODEX_HOME") || path.join(home, ".codex"),

  historyFolders: ["sessions", "archived_sessions"],
  otherFiles: [TITLES_FILE, IMPORTS_FILE],
  credentials: ["auth.json", ".credentials.json", "config.toml", ".env"],
  enters: (trail) => trail.length <= 4,
  identify(trail) {
    const [, stem, thread = stem] = ROLLOUT.exec(trail.at(-1)!) ?? [];
    // The name has the thread's id, but only the rows tell whether the thread is a subagent's.
    return stem ? { sessionId: null, isSubagent: false, identity: `${stem}/${thread}` } : undefined;
  },
  factsBeside(root, places) {
    const titles = TITLES.read(path.join(root.folder, TITLES_FILE));
    const imports = IMPORTS.read(path.join(root.folder, IMPORTS_FILE));
    const laterFilesOf = continuationsAmong(places);
    return (place) => {
      const { thread } = rolloutOf(place);
      const [title, laterFiles, importedFrom] = [titles?.get(thread), laterFilesOf(place), imports?.get(thread)];
      if (!title && !laterFiles && !importedFrom) return undefined;
      return { title, laterFiles, importedFrom, continues: importedFrom };
    };
  },

  read: readRollout,
  isReadWhole: (place) => isPacked(place.path),

  resume({ sessionId, root, path: file, shell }) {
    const id = quote(sessionId, shell);
    const isPutAway = isWithin(file, path.join(root.folder, "archived_sessions"));
    const unarchive = isPutAway ? `codex unarchive ${id}${shell === "powershell" ? ";" : " &&"} ` : "";
    return { command: `${unarchive}codex resume ${id}` };
  },
  callerOf({ meta }) {
    const sessionId = stringOf(meta?.threadId);
    return sessionId ? { sessionId } : undefined;
  },
};
