import type { Buffer } from "node:buffer";
import { stringOf } from "../../base/mod.ts";
import { isBareCommand, isSettingsCommand } from "../../conversation/mod.ts";
import type { FileState, JsonRow, LineSpan, OpenFile } from "../jsonl/mod.ts";
import { BLOCK_BYTES, hashWithLine, isSameState, LineSplitter, parseLine, withOpenFile } from "../jsonl/mod.ts";
import type { SessionExcerpt } from "../adapter.ts";
import { idFrom } from "../ingest.ts";

/** Stands for a session, to hold the lines that name none. */
const NO_SESSION = "history.jsonl";
/** Rows that lost the newline between them are each read with the whole line. A line with more is counted as broken. */
const MAX_OWNERS = 8;
const EMPTY: SessionExcerpt = { lines: [], size: 0, mtime: 0, changed: 0 };

export function sessionIdOf({ sessionId }: JsonRow): string | undefined {
  return typeof sessionId === "string" && /^[\w-]{1,80}$/.test(sessionId) ? idFrom(sessionId) : undefined;
}

/** Knows which lines of a `history.jsonl` are whose, and follows the file as it grows. It holds none of their text. */
export class PromptLog {
  #sessions = new Map<string, SessionExcerpt>();
  #read: { state: FileState; offset: number; fingerprint: string } | undefined;

  constructor(readonly path: string) {}

  /** An excerpt is the same object for as long as it is unchanged. */
  excerpts(): Map<string, SessionExcerpt> {
    withOpenFile(this.path, (file) => {
      const read = this.#read;
      if (read && isSameState(read.state, file.state)) return;
      const hasGrown = read && file.state.size > read.state.size && file.fingerprint(read.offset) === read.fingerprint;
      if (!hasGrown) this.#sessions = new Map();
      // If this read fails half-way, the next one starts over.
      this.#read = undefined;
      const offset = this.#readFrom(file, hasGrown ? read.offset : 0);
      this.#read = { state: file.state, offset, fingerprint: file.fingerprint(offset) };
    });
    return this.#sessions;
  }

  /** Returns where to go on. */
  #readFrom(file: OpenFile, offset: number): number {
    const changed = new Map<string, SessionExcerpt>();
    const add = (id: string, bytes: Buffer, span: LineSpan, { timestamp, project }: JsonRow = {}): void => {
      const excerpt = changed.get(id) ?? structuredClone(this.#sessions.get(id) ?? EMPTY);
      changed.set(id, excerpt);
      excerpt.lines.push(span);
      excerpt.size += bytes.length + 1;
      excerpt.changed = hashWithLine(excerpt.changed, bytes);
      if (typeof timestamp === "number") excerpt.mtime = new Date(timestamp).getTime() || excerpt.mtime;
      if (id !== NO_SESSION) excerpt.beside ??= { cwd: stringOf(project) };
    };
    const line = (bytes: Buffer, end: number): void => {
      const span: LineSpan = [offset + end - bytes.length, offset + end];
      const { rows } = parseLine(bytes);
      const owners = new Map(rows.filter(saysSomething).map((row) => [sessionIdOf(row) ?? NO_SESSION, row]));
      if (rows.length === 0 || owners.size > MAX_OWNERS) add(NO_SESSION, bytes, span);
      else owners.forEach((row, id) => add(id, bytes, span, row));
    };
    // An empty line stands for one that is too long, so that it is counted.
    const splitter = new LineSplitter({ line, oversized: () => add(NO_SESSION, file.bytes(0, 0), [0, 0]) });
    for (let at = offset; at < file.state.size; at += BLOCK_BYTES) {
      splitter.push(file.bytes(at, Math.min(at + BLOCK_BYTES, file.state.size)));
    }
    const last = splitter.unfinished();
    const isWhole = parseLine(last).state !== "broken";
    if (isWhole && last.length > 0) line(last, splitter.length);
    changed.forEach((excerpt, id) => this.#sessions.set(id, excerpt));
    return offset + splitter.length - (isWhole ? 0 : last.length);
  }
}

/** `/clear` or `/exit` alone does not make a session. */
function saysSomething({ display }: JsonRow): boolean {
  const text = stringOf(display)?.trim();
  return text === undefined || (text !== "" && !(isBareCommand(text) && isSettingsCommand(text)));
}
