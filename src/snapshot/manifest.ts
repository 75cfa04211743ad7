import { Buffer } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import { contentHash, parseJson, readAt, readIfPresent, UserError } from "../base/mod.ts";
import { INDEX_VERSION } from "../index/mod.ts";
import { RULES_VERSION } from "../redactor/mod.ts";
import type { DataWriter, Layout } from "../store/mod.ts";
import { differences, type Entry } from "./entry.ts";

export interface SegmentInfo {
  passages: number;
  /** The sessions that have dead units in it. */
  deadOf: string[];
  /** It holds terms that must leave the disk. */
  purge?: true;
}

/** One commit of a profile's index. */
export interface ProfileIndex {
  /** A hash of the forget list that `excluded` entries go by. */
  forgetList: string;
  /** By record key. */
  entries: Map<string, Entry>;
  segments: Record<string, SegmentInfo>;
}

/** A profile as `index.json` holds it. Every release reads `madeWith`, and leaves a newer index alone. */
interface StoredIndex extends Omit<ProfileIndex, "entries"> {
  /** The versions of the index format and of the redaction rules. */
  madeWith: string;
  /** The file of the checkpoint, beside the segments. */
  checkpoint?: string;
  /** The entries that differ from the checkpoint's. */
  entries: Record<string, Entry>;
}

/** All entries as they once were, in a file that never changes. It spares a commit from writing them all. */
interface Checkpoint {
  name?: string;
  entries: Map<string, Entry>;
}

export const CHECKPOINT_ENDING = ".entries";
const MAX_ENTRIES_SINCE_CHECKPOINT = 64;
const MADE_WITH = `${INDEX_VERSION}/${RULES_VERSION}`;
const OPENING = '{"format":"claude-remind-index","version":1,"checksum":"';
const MIDDLE = '","profiles":';
const STAMP_LENGTH = OPENING.length + contentHash([]).length;

export function emptyIndex(): ProfileIndex {
  return { forgetList: "", entries: new Map(), segments: {} };
}

/** `index.json`, the one commit point. One that is damaged or of an unknown shape reads as empty. */
export class Manifest {
  #stamp: string | undefined;
  #profiles: Record<string, StoredIndex> = {};
  #checkpoint: Checkpoint = { entries: new Map() };
  #index = emptyIndex();

  constructor(readonly layout: Layout) {}

  /** The name of the last commit's checkpoint. Any other is a leftover. */
  get checkpoint(): string | undefined {
    return this.#checkpoint.name;
  }

  /** This profile's last commit. It is the same object for as long as the file stays the same. */
  load(): ProfileIndex {
    if (this.#readStamp() === this.#stamp) return this.#index;
    const bytes = readIfPresent(this.layout.manifest, () => fs.readFileSync(this.layout.manifest)) ?? Buffer.alloc(0);
    const body = bytes.subarray(STAMP_LENGTH + MIDDLE.length, -2);
    const isWhole = bytes.toString("utf8", 0, STAMP_LENGTH) === OPENING + contentHash([body]);
    this.#profiles = (isWhole && parseJson(body.toString()) || {}) as Record<string, StoredIndex>;
    const index = this.#open(this.#profiles[this.layout.profileName]);
    this.#index = index ?? emptyIndex();
    this.#stamp = stampOf(bytes, bytes.length);
    // A writer may have replaced the checkpoint in between.
    return index ?? this.load();
  }

  /** After a crash, a reader sees all of this commit or none. It must have been loaded under the same lease. */
  commit(writer: DataWriter, index: ProfileIndex): void {
    let checkpoint = this.#checkpoint;
    let entries = entriesSince(checkpoint, index.entries);
    if (!entries) [checkpoint, entries] = [this.#writeCheckpoint(writer, index.entries), {}];
    const stored = { ...index, madeWith: MADE_WITH, checkpoint: checkpoint.name, entries };
    const profiles = { ...this.#profiles, [this.layout.profileName]: stored };
    const body = Buffer.from(JSON.stringify(profiles));
    const bytes = Buffer.concat([Buffer.from(OPENING + contentHash([body]) + MIDDLE), body, Buffer.from("}\n")]);
    writer.replace(this.layout.manifest, bytes);
    [this.#profiles, this.#checkpoint, this.#index] = [profiles, checkpoint, index];
    this.#stamp = stampOf(bytes, bytes.length);
  }

  #open(stored: StoredIndex | undefined): ProfileIndex | undefined {
    // A server that still runs after an upgrade must not take turns with the new one at rebuilding.
    const [format, rules] = String(stored?.madeWith).split("/").map(Number);
    if (format > INDEX_VERSION || rules > RULES_VERSION) {
      throw new UserError(
        `A newer version of claude-remind wrote ${this.layout.manifest}. Restart or upgrade this one, or delete that file`,
      );
    }
    const checkpoint = stored?.madeWith === MADE_WITH ? this.#readCheckpoint(stored.checkpoint) : undefined;
    this.#checkpoint = checkpoint ?? { entries: new Map() };
    if (!stored || !checkpoint) return undefined;
    const entries = new Map(checkpoint.entries);
    for (const key in stored.entries) entries.set(key, stored.entries[key]);
    return { forgetList: stored.forgetList, entries, segments: stored.segments };
  }

  /** Undefined if it is gone or damaged. Its name is the hash of its content. */
  #readCheckpoint(name: string | undefined): Checkpoint | undefined {
    if (name === undefined) return { entries: new Map() };
    if (name === this.#checkpoint.name) return this.#checkpoint;
    const file = path.join(this.layout.segments, name);
    const bytes = readIfPresent(file, () => fs.readFileSync(file));
    const isWhole = bytes && contentHash([bytes]) + CHECKPOINT_ENDING === name;
    return isWhole ? { name, entries: new Map(JSON.parse(bytes.toString())) } : undefined;
  }

  #writeCheckpoint(writer: DataWriter, entries: Map<string, Entry>): Checkpoint {
    const bytes = Buffer.from(JSON.stringify([...entries]));
    const name = contentHash([bytes]) + CHECKPOINT_ENDING;
    writer.replace(path.join(this.layout.segments, name), bytes);
    return { name, entries };
  }

  /** The checksum stands at the start, so a few bytes tell whether anything changed. */
  #readStamp(): string {
    const fd = readIfPresent(this.layout.manifest, () => fs.openSync(this.layout.manifest, "r"));
    if (fd === undefined) return stampOf(Buffer.alloc(0), 0);
    try {
      const start = Buffer.alloc(STAMP_LENGTH);
      return stampOf(start.subarray(0, readAt(fd, start, 0)), fs.fstatSync(fd).size);
    } finally {
      fs.closeSync(fd);
    }
  }
}

/** Undefined if a new checkpoint is due: many entries differ, or the old one names what has been erased. */
function entriesSince(checkpoint: Checkpoint, entries: Map<string, Entry>): Record<string, Entry> | undefined {
  const changed = differences(checkpoint.entries, entries);
  const isDue = changed.length > MAX_ENTRIES_SINCE_CHECKPOINT ||
    changed.some(({ old, entry }) => old && !entry?.parts.length);
  return isDue ? undefined : Object.fromEntries(changed.map(({ key, entry }) => [key, entry!]));
}

function stampOf(start: Buffer, size: number): string {
  return `${size} ${start.toString("latin1", 0, STAMP_LENGTH)}`;
}
