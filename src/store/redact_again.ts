import { isInRanges, type Message, tallyMessage } from "../conversation/mod.ts";
import { RULES_VERSION } from "../redactor/mod.ts";
import { startState } from "../scanner/mod.ts";
import type { Head } from "./record.ts";
import { type RecordOutput, RecordWriter } from "./record_writer.ts";
import { redactFacts, redactMessages } from "./redact_stored.ts";

/** Rewrites a record under today's rules. A kill leaves the old record whole. */
export function redactAgain(old: Head, messages: Iterable<Message>, options: RecordOutput): Head {
  const { sessionId, isSubagent, mtime, transcript, position, secrets } = old;
  const summary = redactFacts(old.reader.summary);
  const writer = new RecordWriter({ ...options, durable: true, identity: () => ({ sessionId, isSubagent, mtime }) });
  for (const message of redactMessages(messages, secrets)) {
    tallyMessage(summary, message, isInRanges(summary.rewound, writer.length));
    writer.add(message);
  }
  const reader = { ...startState(), count: old.reader.count, summary };
  return writer.finish({ rules: RULES_VERSION, transcript, position, reader, secrets });
}
