import path from "node:path";
import { groupBy, namesIn, remembering, unlessDamaged } from "../base/mod.ts";
import type { Message } from "../conversation/mod.ts";
import { isPreview } from "../scanner/mod.ts";
import type { DataWriter } from "./data_writer.ts";
import { ownerOf } from "./keys.ts";
import { recordFolder } from "./layout.ts";
import { NewerFormatError } from "./part.ts";
import { RecordReader } from "./record_reader.ts";
import { redactMessages } from "./redact_stored.ts";

/** When a saved output's file is gone, finds its text in earlier records, so that reading its row again keeps it. */
export class StoredOutputs {
  /** The keys of all records, by their owner. */
  #keys: Map<string, string[]> | undefined;

  constructor(readonly writer: DataWriter) {}

  /** A message of the record `key`, with the output that was stored before if it has only a preview now. */
  inFull(key: string, message: Message): Message {
    if (!isPreview(message)) return message;
    const stored = this.#outputsOf(ownerOf(key)).get(message.id);
    return stored ? [...redactMessages([stored])][0] : message;
  }

  /** By the message's id. */
  #outputsOf = remembering((owner: string): Map<string, Message> => {
    const { layout, beat } = this.writer;
    const keysIn = (top: string): string[] => namesIn(top).map((name) => `${path.basename(top)}/${name}`);
    this.#keys ??= groupBy([layout.missing, layout.archive, layout.store].flatMap(keysIn), ownerOf);
    const outputs = new Map<string, Message>();
    for (const key of this.#keys.get(owner) ?? []) {
      try {
        unlessDamaged(() => {
          for (const message of new RecordReader(recordFolder(layout, key)).messages(beat)) {
            if (message.call && !isPreview(message)) outputs.set(message.id, message);
          }
        });
      } catch (error) {
        // A later release's record stays as it is, with its outputs.
        if (!(error instanceof NewerFormatError)) throw error;
      }
    }
    return outputs;
  });
}
