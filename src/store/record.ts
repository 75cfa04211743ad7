import fs from "node:fs";
import path from "node:path";
import { DamagedFileError } from "../base/mod.ts";
import type { FileState, IngestState, ScanPosition } from "../scanner/mod.ts";
import { Part, type PartHeader } from "./part.ts";

export const HEAD_FILE = "head.jsonl.gz";
/** An empty file in a record that has taken the place of an archived one. See `Circumstances.isPinned`. */
export const PIN_FILE = ".pinned";

export interface PartRef {
  id: string;
  count: number;
  /** Messages that are not an inline subagent's. */
  own: number;
}

/** The transcript that a record was made from, as it was then. */
export interface TranscriptState extends FileState {
  inode: number;
  /** The name of its root. Format 1 had neither this nor `stamp`. */
  root?: string;
  /** The version of the adapter that read it, and a hash of facts from other files, such as a title. */
  stamp?: string;
  folder: string;
  restored: boolean;
  /** False while a long transcript is read only in part. */
  complete: boolean;
}

/**
 * A record is the folder of one transcript: sealed parts that never change, and the head. The head holds the last
 * messages and names the sealed parts, so replacing it commits the record.
 */
export interface Head extends PartHeader {
  /** In order; the last is the head itself. */
  parts: PartRef[];
  /** The version of the redaction rules. */
  rules: number;
  transcript: TranscriptState;
  position: ScanPosition;
  reader: IngestState;
  /** Secrets removed, by kind. */
  secrets: Record<string, number>;
  /** The head was made up for a damaged record, and is not stored. */
  isDamaged?: true;
}

export function sealedFile(index: number, id: string): string {
  return `${String(index).padStart(6, "0")}-${id}.jsonl.gz`;
}

export function partFile(parts: PartRef[], index: number): string {
  return index === parts.length - 1 ? HEAD_FILE : sealedFile(index, parts[index].id);
}

export function readPart(folder: string, parts: PartRef[], index: number): Part {
  return new Part(path.join(folder, partFile(parts, index)), parts[index].id);
}

export function headOf(part: Part): Head {
  const head = part.header as Head;
  if (!Array.isArray(head.parts) || !head.transcript || !head.position || !head.reader?.summary) {
    throw new DamagedFileError(part.file, "its header is incomplete");
  }
  return head;
}

export function isPinned(folder: string): boolean {
  return fs.existsSync(path.join(folder, PIN_FILE));
}

export function readHead(folder: string): Head {
  return headOf(new Part(path.join(folder, HEAD_FILE)));
}
