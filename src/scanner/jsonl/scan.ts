import type { Buffer } from "node:buffer";
import { contentHash } from "../../base/mod.ts";
import type { JsonRow } from "./fields.ts";
import { LineSplitter } from "./lines.ts";
import { parseLine } from "./parse_line.ts";
import { BLOCK_BYTES, type LineSpan, type OpenFile } from "./open_file.ts";
import { unpackedBlocks } from "./packed.ts";

/** How far a transcript was read, and what had to be passed over. */
export interface ScanPosition {
  offset: number;
  /** Of the two ends of what was read. It tells quickly whether a file has only grown. */
  fingerprint: string;
  /** Of all that was read: a chain over its whole blocks, and the rest. It tells whether another file is a copy. */
  checksum: { blocks: number; chain: string; rest: string };
  /** The offset lies inside an oversized line. */
  skipping: boolean;
  rows: number;
  oversizedLines: number;
  brokenLines: number;
  /** The file ends in part of a row, which is read again when it grows. */
  unfinished: boolean;
}

export function startPosition(): ScanPosition {
  return {
    offset: 0,
    fingerprint: "",
    checksum: { blocks: 0, chain: "", rest: "" },
    skipping: false,
    rows: 0,
    oversizedLines: 0,
    brokenLines: 0,
    unfinished: false,
  };
}

/** Whether the file seems to start with what was read of it. */
export function continues(file: OpenFile, position: ScanPosition): boolean {
  return position.offset <= file.state.size && file.fingerprint(position.offset) === position.fingerprint;
}

/** Whether the file starts with every byte that was read. Hashing them costs a twentieth of indexing them again. */
export function startsAsRead(file: OpenFile, position: ScanPosition, onBlock: () => void): boolean {
  if (!continues(file, position)) return false;
  let [chain, left] = ["", position.checksum.blocks];
  for (const block of file.blocks()) {
    if (left-- === 0) break;
    chain = contentHash([chain, block]);
    onBlock();
  }
  return chain === position.checksum.chain && hashOfRest(file, position) === position.checksum.rest;
}

function hashOfRest(file: OpenFile, { offset, checksum }: ScanPosition): string {
  return contentHash([file.bytes(Math.min(checksum.blocks * BLOCK_BYTES, offset), offset)]);
}

interface Scan {
  file: OpenFile;
  position: ScanPosition;
  shouldPause(bytesRead: number): boolean;
}

/** `start` and `end` are those of the row's line, in bytes. */
export type RowHandler = (row: JsonRow, start: number, end: number) => void;

/** Reads the rows of a line again. */
export function rowsAt(file: OpenFile, [start, end]: LineSpan): JsonRow[] {
  return parseLine(file.bytes(start, end)).rows;
}

/** The rows of the first line soon after `offset` that holds a text. */
export function rowsHolding(file: OpenFile, offset: number, text: string): JsonRow[] {
  const ahead = (length: number): Buffer =>
    file.bytes(offset, Math.max(Math.min(offset + length, file.state.size), offset));
  const at = ahead(BLOCK_BYTES / 4).indexOf(text);
  const bytes = at < 0 ? undefined : ahead(4 * BLOCK_BYTES);
  return bytes ? parseLine(bytes.subarray(bytes.lastIndexOf("\n", at) + 1, bytes.indexOf("\n", at))).rows : [];
}

function splitterOf(position: ScanPosition, onRow: RowHandler): LineSplitter {
  const { offset } = position;
  return new LineSplitter({
    line(bytes, end): void {
      const { rows, state } = parseLine(bytes);
      if (state !== "whole") position.brokenLines++;
      position.rows += rows.length;
      for (const row of rows) onRow(row, offset + end - bytes.length, offset + end);
    },
    oversized: () => position.oversizedLines++,
  }, position.skipping);
}

/** Takes a last line that has no newline. Returns how many bytes are left to read again. */
function takeLastLine(splitter: LineSplitter, position: ScanPosition, onRow: RowHandler): number {
  const { rows, state } = parseLine(splitter.unfinished());
  position.rows += rows.length;
  const end = position.offset + splitter.length;
  for (const row of rows) onRow(row, end - splitter.held, end);
  if (state === "joined") position.brokenLines++;
  position.unfinished = state === "broken";
  return position.unfinished ? splitter.held : 0;
}

/** Streams the rows from `position` on, and moves it. Returns whether the end was reached. */
export function scanRows({ file, position, shouldPause }: Scan, onRow: RowHandler): boolean {
  const { offset: start, checksum } = position;
  const splitter = splitterOf(position, onRow);
  let number = Math.floor(start / BLOCK_BYTES);
  let end = start;
  let isPaused = false;
  for (const block of file.blocks(number)) {
    if (number === checksum.blocks && block.length === BLOCK_BYTES) {
      checksum.chain = contentHash([checksum.chain, block]);
      checksum.blocks++;
    }
    const chunk = block.subarray(end - number++ * BLOCK_BYTES);
    splitter.push(chunk);
    end += chunk.length;
    if ((isPaused = shouldPause(end - start) && end < file.state.size)) break;
  }
  position.unfinished = false;
  position.offset = end - (isPaused ? splitter.held : takeLastLine(splitter, position, onRow));
  position.skipping = splitter.skipping;
  position.fingerprint = file.fingerprint(position.offset);
  checksum.rest = hashOfRest(file, position);
  return !isPaused;
}

/** `scanRows` for a compressed file, which is always read whole. */
export function scanPacked({ file, position, shouldPause }: Scan, onRow: RowHandler): true {
  const onRowWithBeat: RowHandler = (...row) => {
    onRow(...row);
    shouldPause(0);
  };
  let isDamaged = false;
  const splitter = splitterOf(position, onRowWithBeat);
  for (const block of unpackedBlocks(file, () => isDamaged = true)) splitter.push(block);
  takeLastLine(splitter, position, onRowWithBeat);
  position.unfinished ||= isDamaged;
  shouldPause(file.state.size);
  return true;
}
