// Makes a recorded edit again, on the text of a file.

import type { Change } from "./spans.ts";

/** One place of a patch. Both sides include the lines of context. */
export interface Hunk {
  /** Lines that stand above the place, such as the head of its function. */
  anchors?: string[];
  before: string[];
  after: string[];
  isAtEnd?: true;
}

/** What it takes to make an edit again, besides the text that it added. It is stored, but not searched. */
export interface Replay {
  /**
   * `replaceAtOnce`: all of a call's texts are looked for in the file as it was before the call. `unknown`: the call does
   * not tell enough, as for a notebook's cell, or it was too long to store.
   */
  how: "write" | "replace" | "replaceAll" | "replaceAtOnce" | "patch" | "insert" | "append" | "delete" | "unknown";
  /** The text that is replaced. */
  before?: string;
  hunks?: Hunk[];
  /** How many lines stand above an insertion. */
  line?: number;
  /** The file's former path, if a patch moved it. */
  movedFrom?: string;
}

/** A copy in which each text has passed through `change`. Lines go together, since a secret may span several. */
export function mapReplayText(replay: Replay, change: (text: string) => string): Replay {
  const { how, before, hunks, line, movedFrom } = replay;
  const lines = (all: string[]): string[] => all.length > 0 ? change(all.join("\n")).split("\n") : [];
  const mapped = hunks?.map(({ anchors, before, after, isAtEnd }) => (
    { anchors: anchors && lines(anchors), before: lines(before), after: lines(after), isAtEnd }
  ));
  return { how, line, before: before && change(before), movedFrom: movedFrom && change(movedFrom), hunks: mapped };
}

/** What it takes to make a change again. */
export type Edit = Pick<Change, "added" | "replay">;

/** A file after some edits, how many of them were left out, and why the text may not be what stood on disk. */
export interface Replayed {
  text: string;
  leftOut: number;
  doubts: string[];
}

/** Makes the edits of one call of `tool` again. */
export function replay(file: string, edits: Edit[], tool = ""): Replayed {
  const replayed: Replayed = { text: file, leftOut: 0, doubts: [] };
  const placeOf = ({ replay }: Edit): number => replay?.how === "replaceAtOnce" ? file.indexOf(replay.before ?? "") : 0;
  // From the last place to the first, no edit can be found in what another added.
  for (const edit of edits.toSorted((a, b) => placeOf(b) - placeOf(a))) {
    const { text } = replayed;
    const { how = "unknown", before = "" } = edit.replay ?? {};
    const endsLine = !edit.added && /[^\n]$/.test(before) && text.includes(`${before}\n`);
    // When Claude Code replaces text by nothing, it removes the line break after that text too. So do some others.
    const takesLine = endsLine && /^(?:Multi)?Edit$/.test(tool);
    const changed = applyEdit(text, takesLine ? { added: "", replay: { how, before: `${before}\n` } } : edit);
    const doubt = how === "unknown"
      ? "not applied (an old record, too long to store, or of a kind that cannot be replayed)"
      : changed === undefined
      ? "not applied (the text to replace is not there, so the file was changed in another way too)"
      : how === "delete"
      ? "deleted the file; this is the version before"
      : before && how !== "replaceAll" && text.indexOf(before) !== text.lastIndexOf(before)
      ? "applied at the first of several places"
      : endsLine && !takesLine && "deleted text, and may have taken the line break after it";
    if (doubt) replayed.doubts.push(doubt);
    if (changed === undefined) replayed.leftOut++;
    else replayed.text = changed;
  }
  return replayed;
}

/** Undefined if the text that the edit replaces is not in the file. */
function applyEdit(file: string, { added, replay }: Edit): string | undefined {
  const { how, before, hunks = [], line = 0 } = replay ?? {};
  if (how === "write") return added;
  if (how === "append") return file + added;
  if (how === "delete") return file;
  if (how === "patch") return applyHunks(file, hunks);
  if (how === "insert") {
    const lines = file.split("\n");
    return line > lines.length ? undefined : lines.toSpliced(line, 0, added.replace(/\n$/, "")).join("\n");
  }
  if (!before) return undefined;
  // Agents quote a file that has Windows line ends without them, and keep them when they write.
  if (file.includes("\r\n") && !before.includes("\r") && !(/(?<!\r)\n/.test(file) && file.includes(before))) {
    return applyEdit(file.replaceAll("\r", ""), { added, replay })?.replace(/\r?\n/g, "\r\n");
  }
  return file.includes(before) ? file[how === "replaceAll" ? "replaceAll" : "replace"](before, () => added) : undefined;
}

/** As the `apply_patch` tool does: each hunk is looked for below the one before it, and the file ends in a newline. */
function applyHunks(file: string, hunks: Hunk[]): string | undefined {
  if (hunks.length === 0) return file;
  let lines = file ? file.replace(/\n$/, "").split("\n") : [];
  let from = 0;
  for (const { anchors = [], before, after, isAtEnd } of hunks) {
    for (const anchor of anchors) if ((from = findLines(lines, [anchor], from) + 1) === 0) return undefined;
    const earliest = isAtEnd ? Math.max(lines.length - before.length, 0) : from;
    const at = before.length === 0 ? lines.length : findLines(lines, before, earliest);
    if (at < 0) return undefined;
    lines = [...lines.slice(0, at), ...after, ...lines.slice(at + before.length)];
    if (before.length > 0) from = at + after.length;
  }
  return lines.map((line) => `${line}\n`).join("");
}

/** Lines that match exactly are preferred to those that differ in the white space at their ends. */
function findLines(lines: string[], wanted: string[], from: number): number {
  for (const form of [String, (line: string) => line.trimEnd(), (line: string) => line.trim()]) {
    for (let at = from; at + wanted.length <= lines.length; at++) {
      if (wanted.every((line, index) => form(line) === form(lines[at + index]))) return at;
    }
  }
  return -1;
}
