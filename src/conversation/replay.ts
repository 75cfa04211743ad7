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
  /** `unknown`: the call does not tell enough, as for a notebook's cell, or it was too long to store. */
  how: "write" | "replace" | "replaceAll" | "patch" | "insert" | "delete" | "unknown";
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
  return {
    how,
    line,
    before: before && change(before),
    movedFrom: movedFrom && change(movedFrom),
    hunks: hunks?.map(({ anchors, before, after, isAtEnd }) => (
      { anchors: anchors && lines(anchors), before: lines(before), after: lines(after), isAtEnd }
    )),
  };
}

/** The file after a change, or undefined if the text that the change replaces is not in it. */
export function applyChange(file: string, { added, replay }: Pick<Change, "added" | "replay">): string | undefined {
  if (!replay) return undefined;
  const { how, before, hunks = [], line = 0 } = replay;
  if (how === "patch") return applyHunks(file, hunks);
  if (how === "insert") {
    const lines = file.split("\n");
    return line > lines.length ? undefined : lines.toSpliced(line, 0, added.replace(/\n$/, "")).join("\n");
  }
  if (!before) return undefined;
  if (file.includes(before)) return file[how === "replaceAll" ? "replaceAll" : "replace"](before, () => added);
  // Agents quote a file that has Windows line ends without them, and keep them when they write.
  if (!file.includes("\r\n")) return undefined;
  return applyChange(file.replaceAll("\r\n", "\n"), { added, replay })?.replace(/\r?\n/g, "\r\n");
}

/** As the `apply_patch` tool does: each hunk is looked for below the one before it, and the file ends in a newline. */
function applyHunks(file: string, hunks: Hunk[]): string | undefined {
  if (hunks.length === 0) return file;
  let lines = file ? file.replace(/\n$/, "").split("\n") : [];
  let from = 0;
  for (const { anchors = [], before, after, isAtEnd } of hunks) {
    for (const anchor of anchors) if ((from = findLines(lines, [anchor], from) + 1) === 0) return undefined;
    const at = before.length === 0
      ? lines.length
      : findLines(lines, before, isAtEnd ? Math.max(lines.length - before.length, 0) : from);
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
