import { Buffer } from "node:buffer";
import fs from "node:fs";
import { contentHash, hashText, messageOf, readAt, retryWhileBusy } from "../../base/mod.ts";

/** Small enough to stay in the processor's cache while it is parsed. */
export const BLOCK_BYTES = 256 * 1024;
const MAX_TEXT_BYTES = 256 * 1024 * 1024;
const FINGERPRINT_EDGE = 4096;
let sharedBlock: Buffer | undefined;

/** A transcript could not be read. The fault is not the data folder's. */
export class UnreadableFileError extends Error {}

function reading<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new UnreadableFileError(messageOf(error), { cause: error });
  }
}

/** An open transcript, as long as it was when it was opened. */
export class OpenFile {
  readonly state: FileState;
  readonly inode: number;
  #fd: number;

  constructor(path: string, state?: FileState) {
    // Looking first keeps a link from being followed and a pipe from blocking.
    const stats = reading(() => fs.lstatSync(path));
    if (!stats.isFile()) throw new UnreadableFileError("it is not a regular file");
    this.state = state ?? stateOf(stats);
    this.inode = stats.ino;
    this.#fd = reading(() => retryWhileBusy(path, () => fs.openSync(path, "r")));
  }

  close(): void {
    fs.closeSync(this.#fd);
  }

  bytes(start: number, end: number, buffer: Buffer = Buffer.allocUnsafe(end - start)): Buffer {
    return buffer.subarray(0, reading(() => readAt(this.#fd, buffer.subarray(0, end - start), start)));
  }

  /** All of a file that cannot be read in pieces. */
  text(): string {
    if (this.state.size > MAX_TEXT_BYTES) throw new UnreadableFileError(`it is over ${MAX_TEXT_BYTES >> 20} MB`);
    return new TextDecoder().decode(this.bytes(0, this.state.size));
  }

  /** Identifies the first `length` bytes by their start and end. */
  fingerprint(length: number): string {
    const edge = Math.min(length, FINGERPRINT_EDGE);
    return contentHash([this.bytes(0, edge), this.bytes(length - edge, length)]);
  }

  /** The file in blocks of `BLOCK_BYTES`, from the one with this number on. Each is valid until the next is taken. */
  *blocks(first = 0): Generator<Buffer> {
    sharedBlock ??= Buffer.allocUnsafe(BLOCK_BYTES);
    for (let at = first * BLOCK_BYTES; at < this.state.size; at += BLOCK_BYTES) {
      const block = this.bytes(at, Math.min(at + BLOCK_BYTES, this.state.size), sharedBlock);
      yield block;
      if (block.length < BLOCK_BYTES) return;
    }
  }
}

export type LineSpan = [start: number, end: number];

/** Some lines of a file, which are read as if they were all of it. Its `changed` is a hash of them. */
export interface Excerpt extends FileState {
  lines: LineSpan[];
}

/** Follows an excerpt's `changed` as lines are added. It is odd, since whole seconds are compared more loosely. */
export function hashWithLine(hash: number, line: Buffer): number {
  return hashText(`${hash} ${line}`) % 2 ** 38 * 2 + 1;
}

class ExcerptFile extends OpenFile {
  #content: Buffer | undefined;

  constructor(path: string, readonly excerpt: Excerpt) {
    super(path, { size: excerpt.size, mtime: excerpt.mtime, changed: excerpt.changed });
  }

  override bytes(start: number, end: number): Buffer {
    if (!this.#content) {
      const lines = this.excerpt.lines.map(([start, end]) => super.bytes(start, end));
      if (lines.reduce(hashWithLine, 0) !== this.state.changed) throw new UnreadableFileError("it is being rewritten");
      this.#content = Buffer.concat(lines.flatMap((line) => [line, Buffer.from("\n")]));
    }
    return this.#content.subarray(start, end);
  }
}

export function openSourceFile(path: string, excerpt?: Excerpt): OpenFile {
  return excerpt ? new ExcerptFile(path, excerpt) : new OpenFile(path);
}

/** Runs a read of a transcript, and closes it. */
export function withOpenFile<T>(path: string, read: (file: OpenFile) => T, excerpt?: Excerpt): T {
  const file = openSourceFile(path, excerpt);
  try {
    return read(file);
  } finally {
    file.close();
  }
}

/** Why a transcript cannot be read right now, if it cannot. */
export function unreadableReason(path: string): string | undefined {
  try {
    return void withOpenFile(path, (file) => file.bytes(0, 1));
  } catch (error) {
    if (error instanceof UnreadableFileError) return error.message;
    throw error;
  }
}

export interface FileState {
  size: number;
  mtime: number;
  /** When the file last changed in any way. Unlike its mtime, a tool cannot set this. */
  changed: number;
}

/** Times are whole milliseconds, because Deno and Node may share a data folder and differ below that. */
export function stateOf(stats: fs.Stats): FileState {
  return { size: stats.size, mtime: Math.floor(stats.mtimeMs), changed: Math.floor(stats.ctimeMs || stats.mtimeMs) };
}

export function isSameState(a: FileState, b: FileState): boolean {
  // Deno gives the change time in whole seconds, and may share the index with Node.
  const grain = a.changed % 1000 === 0 || b.changed % 1000 === 0 ? 1000 : 1;
  return a.size === b.size && a.mtime === b.mtime && Math.floor(a.changed / grain) === Math.floor(b.changed / grain);
}
