import { Buffer } from "node:buffer";
import fs from "node:fs";
import zlib from "node:zlib";
import { DamagedFileError, isObject, messageOf, parseJson, readStored } from "../base/mod.ts";
import { type Kind, KINDS, type Message } from "../conversation/mod.ts";
import { fromFormat1 } from "./format_1.ts";
import { fromFormat2 } from "./format_2.ts";
import { fromFormat3 } from "./format_3.ts";

/** Each version has a frozen data folder in `tests/fixtures/`, which every later one must open whole. */
const STORE_VERSION = 4;
const FORMAT = "claude-remind-store";
const NEWLINE = 0x0a, QUOTE = 0x22;
const ID_OFFSET = '\n{"id":"'.length;
const COMPRESSION = { level: 3, chunkSize: 64 * 1024 };

/** Whose messages a part holds. Every part repeats it, so that each can be salvaged alone. */
export interface Identity {
  sessionId: string;
  isSubagent: boolean;
  /** The transcript's mtime when the part was written. */
  mtime: number;
}

export interface PartHeader extends Identity {
  /** A hash of what the index takes from the part. */
  id: string;
  /** Of the store's format. Known once it is read. */
  version?: number;
}

/** A stored file that a later release wrote. It must be left as it is. */
export class NewerFormatError extends Error {}

/** A gzip file of JSON Lines: the header, then one message a line. Two fields have other names on disk. */
export function encodePart(part: PartHeader & { transcript?: unknown }, body: Buffer): Buffer {
  const { isSubagent: agent, transcript: source, ...header } = part;
  const firstLine = JSON.stringify({ format: FORMAT, ...header, agent, source, version: STORE_VERSION }) + "\n";
  return zlib.gzipSync(Buffer.concat([Buffer.from(firstLine), body]), COMPRESSION);
}

/** Takes a parsed first line for a header, if it is one. Throws if a later release wrote it. */
export function asHeader(value: unknown): PartHeader | undefined {
  if (!isObject(value) || value.format !== FORMAT || typeof value.version !== "number") return undefined;
  if (value.version > STORE_VERSION) throw new NewerFormatError();
  const isWhole = typeof value.id === "string" && typeof value.sessionId === "string" &&
    typeof value.agent === "boolean" && typeof value.mtime === "number";
  const { agent: isSubagent, source: transcript, ...header } = value;
  return isWhole ? { ...header, isSubagent, transcript } as unknown as PartHeader : undefined;
}

/** A run of a transcript's messages. */
export interface MessageRun {
  readonly length: number;
  at(index: number): Message;
}

/** A part that passed its checksum. A message is parsed only when it is asked for. */
export class Part implements MessageRun {
  readonly header: PartHeader;
  #bytes: Buffer;
  #lineEnds: number[] = [];
  #messages: (Message | undefined)[] = [];

  constructor(readonly file: string, expectedId?: string) {
    const packed = readStored(file, () => fs.readFileSync(file));
    try {
      this.#bytes = zlib.gunzipSync(packed, { chunkSize: unpackedSize(packed) + 64 });
    } catch (error) {
      throw new DamagedFileError(file, messageOf(error));
    }
    for (let at = -1; (at = this.#bytes.indexOf(NEWLINE, at + 1)) >= 0;) this.#lineEnds.push(at);
    const header = asHeader(parseJson(this.#bytes.toString("utf8", 0, this.#lineEnds[0] ?? 0)));
    if (!header) throw new DamagedFileError(file, "it has no header");
    if (expectedId && header.id !== expectedId) throw new DamagedFileError(file, "it is not the part that was indexed");
    this.header = header;
  }

  get length(): number {
    return this.#lineEnds.length - 1;
  }

  at(index: number): Message {
    return this.#messages[index] ??= this.#parse(index);
  }

  /** Without parsing the message: its line starts with its id, which holds no escape. */
  idAt(index: number): string {
    const start = this.#lineEnds[index] + ID_OFFSET;
    return this.#bytes.toString("latin1", start, this.#bytes.indexOf(QUOTE, start));
  }

  #parse(index: number): Message {
    const line = index < this.length &&
      this.#bytes.toString("utf8", this.#lineEnds[index] + 1, this.#lineEnds[index + 1]);
    const message = line ? asMessage(parseJson(line), this.header) : undefined;
    if (!message) throw new DamagedFileError(this.file, `line ${index + 2} is no message`);
    return message;
  }
}

/** The size that gzip's trailer gives, capped since a damaged file may give any. */
function unpackedSize(packed: Buffer): number {
  return packed.length < 4 ? 0 : Math.min(packed.readUInt32LE(packed.length - 4), 1 << 20);
}

/** Takes a parsed line for a message, if it is one, in today's form. */
export function asMessage(value: unknown, header: PartHeader | undefined): Message | undefined {
  const isWhole = isObject(value) && typeof value.id === "string" && typeof value.text === "string" &&
    typeof value.ts === "string" && KINDS.includes(value.kind as Kind);
  if (!isWhole) return undefined;
  const upgrades = [fromFormat1, fromFormat2, fromFormat3].slice((header?.version ?? STORE_VERSION) - 1);
  return upgrades.reduce((message, upgrade) => upgrade(message), value as unknown as Message);
}

export function messagesOf(run: MessageRun): Message[] {
  return Array.from({ length: run.length }, (_, index) => run.at(index));
}
