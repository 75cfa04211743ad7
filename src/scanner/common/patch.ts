// The patch format of OpenAI's models, which they use in every agent.

import type { Hunk, Replay } from "../../conversation/mod.ts";
import type { Action, FileEdit } from "../events.ts";

export const PATCH_START = "*** Begin Patch";
const HEADING = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)/;

/** What a patch does: one edit for each file, with the lines that it adds and removes. A move deletes the old path. */
export function patchAction(patch: string, folder?: string): Action | undefined {
  const files: { verb: string; path: string; lines: string[] }[] = [];
  let isOpen = false;
  for (const line of patch.split(/\r?\n/)) {
    const [, verb, path] = HEADING.exec(line) ?? [];
    if (path) files.push({ verb, path: path.trim(), lines: [] });
    if (path || line.startsWith("*** End Patch")) isOpen = !!path;
    else if (isOpen) files.at(-1)!.lines.push(line);
  }
  const edits = files.map(({ verb, path, lines }, at): FileEdit => {
    const signed = (sign: string): string =>
      lines.filter((line) => line.startsWith(sign)).map((line) => line.slice(1)).join("\n");
    if (verb === "Add File") return { path, after: `${signed("+")}\n`, replay: { how: "write" } };
    const replay: Replay = verb === "Delete File" || files[at + 1]?.verb === "Move to"
      ? { how: "delete" }
      : { how: "patch", hunks: hunksIn(lines), movedFrom: verb === "Move to" ? files[at - 1]?.path : undefined };
    return { path, before: signed("-"), after: signed("+"), replay };
  });
  return edits.length > 0 ? { does: "edit", edits, folder } : undefined;
}

/** A line `@@` starts a hunk, and may name a line above it. An empty line is context that lost its space. */
function hunksIn(lines: string[]): Hunk[] {
  const hunks: Hunk[] = [{ before: [], after: [] }];
  const hasLines = ({ before, after }: Hunk): boolean => before.length + after.length > 0;
  for (const line of lines.slice(0, lines.findLastIndex(Boolean) + 1)) {
    if (line.startsWith("@@") && hasLines(hunks.at(-1)!)) hunks.push({ before: [], after: [] });
    const hunk = hunks.at(-1)!;
    if (/^@@ +(?!-\d)\S/.test(line)) (hunk.anchors ??= []).push(line.slice("@@ ".length));
    else if (line.startsWith("*** End of File")) hunk.isAtEnd = true;
    if (/^[ -]|^$/.test(line)) hunk.before.push(line.slice(1));
    if (/^[ +]|^$/.test(line)) hunk.after.push(line.slice(1));
  }
  return hunks.filter(hasLines);
}
