import type { Message } from "../conversation/mod.ts";
import type { TranscriptFile } from "../scanner/mod.ts";
import { type Entry, entryOf, type IndexedPart } from "../snapshot/mod.ts";
import { messagesOf, recordFolder, RecordReader } from "../store/mod.ts";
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
  /** Absent if there is no such record, or if its transcript was `unreadable` and its entry stays. */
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

  constructor(readonly task: Task, readonly context: TaskContext) {
    this.#known = new Map(task.indexed.map((part) => [part.id, part]));
  }

  /** `head` is given for the last part. */
  add = (ref: PartRef, messages: Message[], head?: Head): void => {
    if (!this.has(ref)) this.#known.set(ref.id, this.context.output.add(ref, messages, head));
  };

  /** Reads each part of the stored record that is `isWanted`, and so finds any damage in it. */
  addStored(head: Head, isWanted: (ref: PartRef) => boolean = () => true): void {
    const { writer } = this.context;
    const record = new RecordReader(recordFolder(writer.layout, this.task.key), head);
    for (const [index, ref] of head.parts.entries()) {
      if (!isWanted(ref)) continue;
      writer.beat();
      this.add(ref, messagesOf(record.run(index)), ref.id === head.id ? head : undefined);
    }
  }

  has(ref: PartRef): boolean {
    return this.#known.has(ref.id);
  }

  entry(head: Head): Entry {
    return entryOf(this.task.key, head, head.parts.map(({ id }) => this.#known.get(id)!));
  }
}
