import fs from "node:fs";
import path from "node:path";
import { parseJson, unlessMissing, unlessUnreadable } from "../../base/mod.ts";
import type { Message } from "../../conversation/mod.ts";
import { type OpenFile, unreadableReason, withOpenFile } from "../jsonl/mod.ts";
import type { TranscriptPlace } from "../adapter.ts";
import { textsOf } from "./rows.ts";

/** How large the latest saved outputs were when they were read, by name. One that was not there has 0. */
type SavedSizes = [name: string, size: number][];

const PREVIEW = /^\s*<persisted-output>\n[^\n]*saved to: [^\n]*[\\/](\w[\w.-]{0,199})\r?\n/;
/** Of a longer output, this much of each end is read. */
const EDGE_BYTES = 1024 * 1024;
const MAX_WATCHED = 8;

/** Whether a stored result is only the start of an output, whose file was not there. */
export function isPreview({ call, text }: Message): boolean {
  return call !== undefined && PREVIEW.test(text);
}

/** Long output that Claude Code saved in a session's `tool-results/`, leaving a preview in the row. */
export class SavedOutputs {
  constructor(readonly place: TranscriptPlace, readonly cursor: { saved?: SavedSizes; parentId?: string }) {}

  /** The output that `text` is a preview of, or else `text`. Of the path that it gives, only the last name is used. */
  inFull(text: string): string {
    const name = PREVIEW.exec(text)?.[1];
    if (!name) return text;
    const { file, size } = this.#locate(name) ?? { size: 0 };
    this.cursor.saved = [...this.cursor.saved ?? [], [name, size] as SavedSizes[0]].slice(-MAX_WATCHED);
    if (!file || size === 0 || unreadableReason(file)) return text;
    const saved = withOpenFile(file, readEnds);
    return (name.endsWith(".json") && textsOf(parseJson(saved)).join("\n")) || saved;
  }

  /** Whether an output has been written since its row was read. */
  haveGrown(): boolean {
    return this.cursor.saved?.some(([name, size]) => (this.#locate(name)?.size ?? 0) > size) ?? false;
  }

  /** Undefined unless it is a regular file that is reached through no link. */
  #locate(name: string): { file?: string; size: number } | undefined {
    // The preview stands in for one that cannot be read, and says that there was more.
    return unlessUnreadable(() => {
      const folder = savedOutputFolder(this.place, this.cursor.parentId);
      if (!folder) return undefined;
      const file = path.join(folder, name);
      const stats = fs.lstatSync(file);
      return stats.isFile() ? { file, size: stats.size } : undefined;
    });
  }
}

/** A session's `tool-results/`, if it exists and no link leads to it. */
export function savedOutputFolder({ path: file, sessionId }: TranscriptPlace, parentId?: string): string | undefined {
  const id = sessionId ?? parentId;
  if (!id || !/^\w[\w.-]*$/.test(id)) return undefined;
  const side = file.lastIndexOf(`${path.sep}${sessionId}${path.sep}subagents${path.sep}`);
  const session = path.join(side < 0 ? path.dirname(file) : file.slice(0, side), id);
  const folder = path.join(session, "tool-results");
  return [session, folder].every((it) => unlessMissing(() => fs.lstatSync(it))?.isDirectory()) ? folder : undefined;
}

/** Both ends of a long output, in whole lines: a secret that was cut in two would not be recognised. */
function readEnds(file: OpenFile): string {
  const { size } = file.state;
  if (size <= 2 * EDGE_BYTES) return file.bytes(0, size).toString();
  const [head, tail] = [file.bytes(0, EDGE_BYTES).toString(), file.bytes(size - EDGE_BYTES, size).toString()];
  return head.slice(0, head.lastIndexOf("\n") + 1 || undefined) + tail.slice(tail.indexOf("\n") + 1);
}
