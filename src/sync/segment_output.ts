import path from "node:path";
import { randomName } from "../base/mod.ts";
import type { Message } from "../conversation/mod.ts";
import { SegmentBuilder } from "../index/mod.ts";
import { type IndexedPart, passagesOf } from "../snapshot/mod.ts";
import type { DataWriter, Head, PartRef } from "../store/mod.ts";

export interface WrittenSegment {
  name: string;
  passages: number;
}

export function newSegmentName(): string {
  return `${randomName()}.seg`;
}

export function writeSegment(writer: DataWriter, name: string, bytes: Uint8Array): void {
  writer.replace(path.join(writer.layout.segments, name), bytes);
}

/** Indexes parts into as many segments as bounded memory needs. */
export class SegmentOutput {
  readonly written: WrittenSegment[] = [];
  #open: { name: string; builder: SegmentBuilder } | undefined;

  constructor(readonly writer: DataWriter) {}

  /** `head` is given for a record's last part. */
  add(ref: PartRef, messages: Message[], head?: Head): IndexedPart {
    const { name, builder } = this.#open ??= { name: newSegmentName(), builder: new SegmentBuilder() };
    const passages = passagesOf(messages, head && !head.isSubagent ? head.reader.summary : undefined);
    const unit = builder.addUnit(passages);
    if (builder.isFull) this.flush();
    return { ...ref, passages: passages.length, segment: name, unit };
  }

  flush(): void {
    if (!this.#open) return;
    const { name, builder } = this.#open;
    writeSegment(this.writer, name, builder.finish(name));
    this.written.push({ name, passages: builder.passageCount });
    this.#open = undefined;
  }
}
