import fs from "node:fs";
import path from "node:path";
import { parseJson, quote, readText, type Shell, stringOf, unlessUnreadable } from "../../base/mod.ts";
import { readRows } from "../common/mod.ts";
import { fieldsOf } from "../jsonl/mod.ts";
import { type Adapter, OWN_ROOT } from "../adapter.ts";
import { EXTENSION, identifyTranscript } from "./file_names.ts";
import { RowReader } from "./row_reader.ts";
import { savedOutputFolder, SavedOutputs } from "./saved_output.ts";

/** The last two are Cursor's and Qwen Code's, whose roots have a `projects` folder too. */
const NOT_HISTORY = new Set(["memory", "tool-results", "agent-transcripts", "chats"]);
const USUAL_SWEEP_DAYS = 30;

export const CLAUDE_CODE: Adapter = {
  agent: "claude",
  title: "Claude Code",
  version: 3,
  environment: [],
  usualFolder: ({ home }) => path.join(home, ".claude"),

  historyFolders: ["projects"],
  otherFiles: ["settings.json"],
  credentials: [".credentials.json", ".claude.json"],
  followsProjectLinks: true,
  enters: (trail) => trail.length <= 2 || !NOT_HISTORY.has(trail.at(-1)!),
  identify: identifyTranscript,

  read(reading) {
    const reader = new RowReader(reading);
    return readRows(reading, (row, start, end) => reader.read(row, start, end));
  },
  isOutdated: ({ place, cursor }) => new SavedOutputs(place, cursor).haveGrown(),
  readsAlikeAnywhere: true,
  savedOutputFolder,

  sweepDays({ folder }) {
    const file = path.join(folder, "settings.json");
    // With settings that are invalid or cannot be read, a sweep is taken to come at the usual age.
    const settings = unlessUnreadable(() => fs.statSync(file).isFile() && parseJson(readText(file) ?? ""));
    const days = fieldsOf(settings).cleanupPeriodDays;
    return typeof days === "number" && days >= 1 ? days : USUAL_SWEEP_DAYS;
  },
  resume({ sessionId, root, path: file, shell }) {
    // By its id, Claude Code finds only a file of that name in its own folder.
    const original = file && path.join(path.dirname(file), sessionId + EXTENSION);
    const isCopyAlone = file !== original && !fs.existsSync(original!);
    if (isCopyAlone && !file!.endsWith(EXTENSION)) return undefined;
    const target = isCopyAlone ? file : root.name === OWN_ROOT ? sessionId : original;
    return target === undefined ? undefined : { command: resumeInClaude(target, shell) };
  },
  callerOf({ meta }) {
    const toolUseId = stringOf(meta?.["claudecode/toolUseId"]);
    return toolUseId ? { text: JSON.stringify(toolUseId) } : undefined;
  },
};

/** The command that resumes a session, given its id or the path of its transcript. */
export function resumeInClaude(target: string, shell: Shell): string {
  // Joined by "=", a name that starts with a dash cannot be taken for an option.
  return `claude --resume${target.startsWith("-") ? "=" : " "}${quote(target, shell)}`;
}
