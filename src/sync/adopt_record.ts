import { namesIn, unlessDamaged } from "../base/mod.ts";
import { RULES_VERSION } from "../redactor/mod.ts";
import { bareEntry, type Entry, entryOf } from "../snapshot/mod.ts";
import { NewerFormatError, readHead, recordFolder, redactAgain, salvageHead, statusOfKey } from "../store/mod.ts";
import type { Head } from "../store/mod.ts";
import { PartIndexer, type Task, type TaskContext, type TaskResult } from "./task.ts";

/**
 * Checks and indexes a record without its transcript, and redacts it again if the rules have changed. It may be the
 * only copy, so a damaged one is left as it is. One that was set aside gets an entry, but its text is not indexed.
 */
export function adoptRecord(task: Task, context: TaskContext): TaskResult {
  const { key } = task, { writer } = context;
  const folder = recordFolder(writer.layout, key);
  const status = statusOfKey(key);
  if (status === "live" && namesIn(folder).length === 0) {
    writer.remove(folder);
    return { key };
  }
  const isSetAside = status === "missing" || status === "cut";
  const parts = new PartIndexer(task, context);
  const entryFor = (head: Head): Entry => {
    if (isSetAside) return entryOf(key, head, []);
    parts.addStored(head);
    return parts.entry(head);
  };
  try {
    const entry = unlessDamaged(() => {
      const head = readHead(folder);
      return entryFor(head.rules < RULES_VERSION ? redactAgain(writer, folder, head) : head);
    });
    return { key, entry: entry ?? entryFor(salvageHead(folder, writer.beat)) };
  } catch (error) {
    if (error instanceof NewerFormatError) return { key, entry: bareEntry({}, "newer") };
    throw error;
  }
}
