/** Claude Code's log of typed prompts, which is all that is left of sessions that were swept before the install. */

import { remembering, stringOf } from "../../base/mod.ts";
import { readRows, Transcriber } from "../common/mod.ts";
import { fieldsOf, type JsonRow, requiredText } from "../jsonl/mod.ts";
import type { Adapter } from "../adapter.ts";
import { PromptLog, sessionIdOf } from "./prompt_log.ts";

const PASTE = /\[Pasted text #(\d+)[^\]]{0,40}\]/g;
const logAt = remembering((path: string) => new PromptLog(path));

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
  split: (log) => logAt(log).excerpts(),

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

/** What was typed, with what was pasted. Of a long paste the log has only a hash, so its placeholder stays. */
function promptIn({ display, pastedContents }: JsonRow): string {
  const pastes = new Map(Object.entries(fieldsOf(pastedContents)));
  return requiredText(display).replace(/^! ?/, "! ").replace(PASTE, (placeholder, number) => {
    const content = stringOf(fieldsOf(pastes.get(number)).content);
    pastes.delete(number);
    return content ?? placeholder;
  });
}
