/** Claude Code's log of typed prompts, which is all that is left of sessions that were swept before the install. */

import { stringOf } from "../../base/mod.ts";
import { readRows, Transcriber } from "../common/mod.ts";
import type { Adapter } from "../adapter.ts";
import { promptIn, PromptLog, sessionIdOf } from "./prompt_log.ts";

const logs = new Map<string, PromptLog>();

export const PROMPT_LOG: Adapter = {
  agent: "prompts",
  title: "Claude Code's prompt log",
  version: 2,
  environment: [],
  usualFolder: ({ configDir }) => configDir,

  historyFolders: ["history.jsonl"],
  otherFiles: [],
  credentials: [],
  enters: () => false,
  identify: () => undefined,
  split(log) {
    if (!logs.has(log)) logs.set(log, new PromptLog(log));
    return logs.get(log)!.excerpts();
  },

  read(reading) {
    const out = new Transcriber(reading);
    // The log's broken lines are one excerpt. With no row in it, the whole log would be reported as unreadable.
    reading.position.rows ||= 1;
    return readRows(reading, (row) => {
      const sessionId = sessionIdOf(row);
      if (!sessionId) return out.sink.emit({ type: "unknown", kind: "prompt without a session" });
      // Two sessions' rows may stand on one line.
      if (sessionId !== reading.place.sessionId) return;
      out.row = { time: row.timestamp };
      out.anchor(`${sessionId} ${row.timestamp}`);
      out.locate(row.project);
      out.sink.emit({ type: "facts", movedTo: stringOf(row.project) });
      out.say("prompt", promptIn(row));
    });
  },
  hasOnlyPrompts: true,
  isNeverArchived: true,

  resume: () => undefined,
};
