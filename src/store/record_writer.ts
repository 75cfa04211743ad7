import { Buffer } from "node:buffer";
import path from "node:path";
import { contentHash, RecentMap } from "../base/mod.ts";
import { foldersOf, type Message, titleOf } from "../conversation/mod.ts";
import type { MessageLog } from "../scanner/mod.ts";
import type { DataWriter } from "./data_writer.ts";
import { encodePart, type Identity, messagesOf, Part } from "./part.ts";
import { type Head, HEAD_FILE, type PartRef, readPart, sealedFile } from "./record.ts";

/** A part is sealed at about this many bytes, which bounds the work of an append and of reading one message. */
const PART_SIZE = 96 * 1024, LINE_OVERHEAD = 300;

interface WriterOptions {
  writer: DataWriter;
  folder: string;
  /** `head` is given for the last part. */
  onPart?(ref: PartRef, messages: Message[], head?: Head): void;
  /** The parts of the record to go on from. */
  stored?: PartRef[];
  /** Whether each file is flushed to the device, as the only copy of a session must be. */
  durable: boolean;
  /** Gives what is stored in place of a new message. */
  revise?(message: Message): Message;
  /** Asked before each write, and may refuse it by throwing. */
  identity(): Identity;
}

/** Writes a record. Until `finish` has replaced the head, readers see the record as it was. */
export class RecordWriter implements MessageLog {
  length = 0;
  /** A message lost text that may have been indexed. */
  hasWithdrawnText = false;
  #sealed: PartRef[];
  #messages: Message[] = [];
  #bytes = 0;
  #storedIds: Set<string> | undefined;
  #newIds = new Set<string>();
  #lastRead: Part | undefined;
  #hasFolder: boolean;

  constructor(readonly options: WriterOptions) {
    const { stored, folder, writer } = options;
    this.#hasFolder = stored !== undefined;
    this.#sealed = stored?.slice(0, -1) ?? [];
    if (!stored) return;
    this.#storedIds = sealedIds(folder, stored, writer.beat);
    for (const { count } of this.#sealed) this.length += count;
    for (const message of messagesOf(readPart(folder, stored, stored.length - 1))) this.#hold(message);
  }

  has(id: string): boolean {
    return this.#newIds.has(id) || (this.#storedIds?.has(id) ?? false);
  }

  at(position: number): Message {
    let start = this.length - this.#messages.length;
    if (position >= start) return this.#messages[position - start];
    const index = this.#sealed.findLastIndex(({ count }) => (start -= count) <= position);
    const { id } = this.#sealed[index];
    if (this.#lastRead?.header.id !== id) {
      this.options.writer.beat();
      this.#lastRead = new Part(path.join(this.options.folder, sealedFile(index, id)), id);
    }
    return this.#lastRead.at(position - start);
  }

  add(message: Message, keepsOpen = false): void {
    if (this.#bytes >= PART_SIZE && !keepsOpen) this.#seal();
    this.#hold(this.options.revise?.(message) ?? message);
  }

  replace(position: number, message: Message): void {
    const at = position - this.length + this.#messages.length;
    this.hasWithdrawnText ||= message.text !== this.#messages[at].text;
    this.#bytes += sizeOf(message) - sizeOf(this.#messages[at]);
    this.#messages[at] = message;
  }

  finish(state: Pick<Head, "rules" | "transcript" | "position" | "reader" | "secrets">): Head {
    const { identity, folder, writer, onPart } = this.options;
    const { summary } = state.reader;
    const body = linesOf(this.#messages);
    const indexedFacts = [titleOf(summary), foldersOf(summary), summary.pullRequests, this.#sealed.length];
    const ref = this.#refer(contentHash([body, JSON.stringify(indexedFacts)]));
    const head: Head = { ...state, ...identity(), id: ref.id, parts: [...this.#sealed, ref] };
    this.#write(HEAD_FILE, encodePart(head, body));
    writer.removeStrayParts(folder, head);
    onPart?.(ref, this.#messages, head);
    return head;
  }

  #hold(message: Message): void {
    this.length++;
    this.#newIds.add(message.id);
    this.#messages.push(message);
    this.#bytes += sizeOf(message);
  }

  #refer(id: string): PartRef {
    return { id, count: this.#messages.length, own: this.#messages.filter((message) => !message.side).length };
  }

  #seal(): void {
    const body = linesOf(this.#messages);
    const ref = this.#refer(contentHash([body]));
    this.#write(sealedFile(this.#sealed.length, ref.id), encodePart({ ...this.options.identity(), id: ref.id }, body));
    this.#sealed.push(ref);
    this.options.onPart?.(ref, this.#messages);
    [this.#messages, this.#bytes] = [[], 0];
  }

  #write(name: string, bytes: Buffer): void {
    const { writer, folder, durable } = this.options;
    if (!this.#hasFolder) writer.makeFolder(folder);
    this.#hasFolder = true;
    writer.replace(path.join(folder, name), bytes, durable);
  }
}

/** About how long a message's line is. Whole files count less, since a search skips them unparsed. */
function sizeOf({ text, files = [] }: Message): number {
  return files.reduce((sum, { text = "" }) => sum + text.length / 4, text.length + LINE_OVERHEAD);
}

function linesOf(messages: Message[]): Buffer {
  return Buffer.concat(messages.map((message) => Buffer.from(JSON.stringify(message) + "\n")));
}

/** By folder, the longest unused first. Sealed parts never change, so what was read of them holds for good. */
const remembered = new RecentMap<string, { parts: string[]; ids: Set<string> }>(16);

/** The ids of the messages in a record's sealed parts. An append thus reads only those sealed since the last one. */
function sealedIds(folder: string, parts: PartRef[], onPart: () => void): Set<string> {
  let known = remembered.get(folder);
  remembered.delete(folder);
  if (!known?.parts.every((id, at) => at < parts.length - 1 && parts[at].id === id)) {
    known = { parts: [], ids: new Set<string>() };
  }
  for (let index = known.parts.length; index < parts.length - 1; index++) {
    const part = readPart(folder, parts, index);
    for (let at = 0; at < part.length; at++) known.ids.add(part.idAt(at));
    known.parts.push(parts[index].id);
    onPart();
  }
  remembered.set(folder, known);
  return known.ids;
}
