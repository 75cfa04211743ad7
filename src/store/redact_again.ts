import { isInRanges, type Message, tallyMessage } from "../conversation/mod.ts";
import { RULES_VERSION } from "../redactor/mod.ts";
import { startState } from "../scanner/mod.ts";
import type { DataWriter } from "./data_writer.ts";
import { messagesOf } from "./part.ts";
import type { Head } from "./record.ts";
import { RecordReader } from "./record_reader.ts";
import { RecordWriter } from "./record_writer.ts";
import { redactFacts, redactMessages } from "./redact_stored.ts";

/**
 * Rewrites a record under today's rules, with `messages` in place of its own if they are given. A kill leaves the old
 * record whole, and a damaged one is not touched.
 */
export function redactAgain(writer: DataWriter, folder: string, old: Head, messages?: Message[]): Head {
  const { sessionId, isSubagent, mtime, position, secrets } = old;
  const stored = new RecordReader(folder, old);
  for (const index of old.parts.keys()) {
    writer.beat();
    messagesOf(stored.run(index));
  }
  const summary = redactFacts(old.reader.summary);
  const identity = () => ({ sessionId, isSubagent, mtime });
  const record = new RecordWriter({ writer, folder, durable: true, identity });
  for (const message of redactMessages(messages ?? stored, secrets)) {
    tallyMessage(summary, message, isInRanges(summary.rewound, record.length));
    record.add(message);
  }
  const pending = old.reader.pending.map((call) => ({ ...call, tool: "", position: undefined }));
  // The reader's cursor is dropped. Without its stamp, a transcript that comes back is read anew.
  const reader = { ...startState(), count: old.reader.count, summary, pending };
  const transcript = { ...old.transcript, stamp: undefined };
  return record.finish({ rules: RULES_VERSION, transcript, position, reader, secrets });
}
