import path from "node:path";
import { isObject, isWithin, parseJson, quote, stringOf } from "../../base/mod.ts";
import { readRows, SideFiles } from "../common/mod.ts";
import { isPacked } from "../jsonl/mod.ts";
import type { Source } from "../source.ts";
import { continuationsAmong, firstRewoundOrdinal, rolloutOf } from "./continuations.ts";
import { RolloutReader } from "./rollout_reader.ts";

const ROLLOUT = /^(rollout-(?:[\dT-]{20}([\da-f-]{36}))?.*)\.jsonl(?:\.zst)?$/;
/** A thread's titles, by its id. A row is appended at each renaming. */
const TITLES = new SideFiles((text) =>
  new Map(text.split("\n").map(parseJson).filter(isObject).map((row) => [row.id, stringOf(row.thread_name)]))
);

export const CODEX: Source = {
  agent: "codex",
  title: "Codex",
  version: 2,
  environment: ["CODEX_HOME"],
  usualFolder: (env, home) => env("CODEX_HOME") || path.join(home, ".codex"),

  historyFolders: ["sessions", "archived_sessions"],
  otherFiles: ["session_index.jsonl"],
  credentials: ["auth.json", ".credentials.json", "config.toml", ".env"],
  enters: (trail) => trail.length <= 4,
  identify(trail) {
    const [, stem, thread = stem] = ROLLOUT.exec(trail.at(-1)!) ?? [];
    // The name has the thread's id, but only the rows tell whether the thread is a subagent's.
    return stem ? { sessionId: null, agent: false, identity: `${stem}/${thread}` } : undefined;
  },
  factsBeside(root, places) {
    const titles = TITLES.read(path.join(root.folder, "session_index.jsonl"));
    const laterFilesOf = continuationsAmong(places);
    return (place) => {
      const [title, laterFiles] = [titles?.get(rolloutOf(place).thread), laterFilesOf(place)];
      return title || laterFiles ? { title, laterFiles } : undefined;
    };
  },

  read(reading) {
    const reader = new RolloutReader(reading, firstRewoundOrdinal(reading.beside?.laterFiles ?? []));
    const isComplete = readRows(reading, (row) => reader.read(row));
    if (isComplete) reader.finish();
    return isComplete;
  },
  isReadWhole: (place) => isPacked(place.path),

  resume({ sessionId, root, path: file, platform }) {
    const id = quote(sessionId, platform);
    const isPutAway = isWithin(file, path.join(root.folder, "archived_sessions"));
    const unarchive = isPutAway ? `codex unarchive ${id}${platform === "win32" ? ";" : " &&"} ` : "";
    return { command: `${unarchive}codex resume ${id}` };
  },
  callerOf({ meta }) {
    const sessionId = stringOf(meta?.threadId);
    return sessionId ? { sessionId } : undefined;
  },
};
