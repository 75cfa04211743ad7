import fs from "node:fs";
import path from "node:path";
import { parseJson, quote, readText, type Shell, stringOf, unlessUnreadable } from "../../base/mod.ts";
import { readRows } from "../common/mod.ts";
import { fieldsOf } from "../jsonl/mod.ts";
import { type Adapter, OWN_ROOT, type Ownership } from "../adapter.ts";
import { RowReader } from "./row_reader.ts";
import { savedOutputFolder, SavedOutputs } from "./saved_output.ts";

const EXTENSION = ".jsonl";
/**
 * The id in the name of a transcript that Claude Code set aside (`<id>.orphaned-…`, `<id>.superseded-…`), or of a copy that a sync tool left
 * beside one (`<id>.sync-conflict-…`, `<id> (… conflicted copy …)`, `<id> (1)`, `<id> 2`, `<id>-HOST`).
 */
const ID_OF_COPY = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}(?=\W)|^.+?(?=\.orphaned-|\.superseded-|\.sync-conflict-)/;
/** What sync tools and macOS write on the way to a file, or about one. */
const TEMPORARY = /^(?:\.|~syncthing~)/;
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

export function identifyTranscript(trail: string[]): Ownership | undefined {
  const name = trail.at(-1)!.replace(/\.jsonl(\.superseded-[\w:.-]+)$/, "$1.jsonl");
  if (!name.endsWith(EXTENSION) || TEMPORARY.test(name)) return undefined;
  const side = trail.indexOf("subagents", 3);
  // In the old layout, only a subagent's rows name its parent.
  if (side < 0 && name.startsWith("agent-")) return { sessionId: null, isSubagent: true };
  const stem = side < 0 ? name.slice(0, -EXTENSION.length) : trail[side - 1];
  // A restored copy lies outside `projects`, and is named by its session's id, whatever that looks like.
  const id = trail[0] === "projects" ? ID_OF_COPY.exec(stem)?.[0] : undefined;
  return { sessionId: id ?? stem, isSubagent: side > 0, copyName: id && stem };
}

/** The command that resumes a session, given its id or the path of its transcript. */
export function resumeInClaude(target: string, shell: Shell): string {
  // Joined by "=", a name that starts with a dash cannot be taken for an option.
  return `claude --resume${target.startsWith("-") ? "=" : " "}${quote(target, shell)}`;
}
