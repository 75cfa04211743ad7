import type { Message } from "../conversation/mod.ts";
import type { TranscriptFile } from "../scanner/mod.ts";
import { type Entry, entryOf, type IndexedPart } from "../snapshot/mod.ts";
import type { DataWriter, Head, Layout, LeaseTicket, PartRef, StoredOutputs } from "../store/mod.ts";
import type { Forgetting } from "./forgetting.ts";
import type { Retention } from "./retention_policy.ts";
import type { SegmentOutput } from "./segment_output.ts";

/** Brings one record up to date, and indexes its parts that are not `indexed` yet. */
export interface Task {
  key: string;
  /** Absent when the record is all that is left of its transcript. */
  file?: TranscriptFile;
  indexed: IndexedPart[];
  /** About how much there is to read. */
  bytes: number;
  /** The transcript is read anew, even if its record seems up to date. */
  isSuspect?: boolean;
  /** Of the root of `file`. */
  retention?: Retention;
}

export interface TaskResult {
  key: string;
  /** Absent if there is no such record, or if its transcript was `unreadable`. */
  entry?: Entry;
  /** Text that was indexed before may be gone. */
  rewritten?: boolean;
  unreadable?: string;
}

/** What every task of a job shares. Plain data, so that it can be sent to a worker thread. */
export interface TaskSettings {
  layout: Layout;
  ticket: LeaseTicket;
  forgetting: Pick<Forgetting, "keptOut" | "projects">;
}

export interface TaskContext extends TaskSettings {
  writer: DataWriter;
  output: SegmentOutput;
  storedOutputs: StoredOutputs;
  onRead(bytes: number): void;
}

/** Gathers where each part of a record is indexed, and indexes those that are not. */
export class PartIndexer {
  #known: Map<string, IndexedPart>;

  constructor(readonly task: Task, readonly output: SegmentOutput) {
    this.#known = new Map(task.indexed.map((part) => [part.id, part]));
  }

  has(ref: PartRef): boolean {
    return this.#known.has(ref.id);
  }

  add = (ref: PartRef, messages: Message[], head?: Head): void => {
    if (!this.has(ref)) this.#known.set(ref.id, this.output.add(ref, messages, head));
  };

  entry(head: Head): Entry {
    return entryOf(this.task.key, head, head.parts.map(({ id }) => this.#known.get(id)!));
  }
}
