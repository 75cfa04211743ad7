import { namesIn, unlessDamaged } from "../base/mod.ts";
import { RULES_VERSION } from "../redactor/mod.ts";
import { bareEntry, entryOf } from "../snapshot/mod.ts";
import {
  type Head,
  messagesOf,
  NewerFormatError,
  readHead,
  readHeadOrSalvage,
  readPart,
  recordFolder,
  type RecordOutput,
  RecordReader,
  redactAgain,
  salvageHead,
  salvagePart,
  statusOfKey,
} from "../store/mod.ts";
import { PartIndexer, type Task, type TaskContext, type TaskResult } from "./task.ts";

/** Checks and indexes a record whose transcript is gone. It is the only copy, so a damaged one is left as it is. */
export function adoptRecord(task: Task, { layout, writer, output }: TaskContext): TaskResult {
  const { key } = task;
  const folder = recordFolder(layout, key);
  const status = statusOfKey(key);
  if (status === "live" && namesIn(folder).length === 0) {
    writer.remove(folder);
    return { key };
  }
  try {
    if (status === "missing" || status === "cut") return { key, entry: entryOf(key, readHeadOrSalvage(folder), []) };
    const parts = new PartIndexer(task, output);
    const record = { writer, folder, onPart: parts.add };
    return { key, entry: parts.entry(unlessDamaged(() => readWhole(record)) ?? readDamaged(record)) };
  } catch (error) {
    if (error instanceof NewerFormatError) return { key, entry: bareEntry({}, "newer") };
    throw error;
  }
}

function readWhole(record: RecordOutput): Head {
  const { writer, folder, onPart } = record;
  const head = readHead(folder);
  const isOutdated = head.rules < RULES_VERSION;
  // Nothing is rewritten until all of it is known to be whole.
  head.parts.forEach((ref, index) => {
    writer.beat();
    const messages = messagesOf(readPart(folder, head.parts, index));
    if (!isOutdated) onPart(ref, messages, ref.id === head.id ? head : undefined);
  });
  return isOutdated ? redactAgain(head, new RecordReader(folder, head.parts), record) : head;
}

function readDamaged({ writer, folder, onPart }: RecordOutput): Head {
  const head = salvageHead(folder, writer.beat);
  head.parts.forEach((ref, index) => {
    writer.beat();
    onPart(ref, salvagePart(folder, index).messages, ref.id === head.id ? head : undefined);
  });
  return head;
}
