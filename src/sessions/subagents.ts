import { compareText, shorten } from "../base/mod.ts";
import type { Summary } from "../conversation/mod.ts";
import type { Session, Transcript, View } from "../snapshot/mod.ts";

const TEXT_LENGTH = 200;

export interface Subagent {
  /** Its first message, by which its thread is read. */
  messageUuid: string;
  task: string;
  messageCount: number;
  errorCount?: number;
  lastAssistantText?: string;
}

/** Early versions of Claude Code wrote a subagent's messages into its parent's transcript. */
export function hasSideMessages({ entry }: Transcript): boolean {
  return entry.parts.some(({ own, count }) => own < count);
}

/** The transcripts that hold subagents' messages. */
export function subagentTranscripts({ mains, subagents }: Session): Transcript[] {
  const all = [...mains.filter(hasSideMessages), ...subagents.filter(({ entry }) => entry.lastTs)];
  // Of the copies of a transcript, the one that went on longest stands for all.
  const byEnd = all.toSorted((a, b) => compareText(a.entry.lastTs!, b.entry.lastTs!));
  const longest = new Set(new Map(byEnd.map((one) => [one.entry.firstId ?? one.key, one])).values());
  return all.filter((one) => longest.has(one));
}

export function describeSubagent(view: View, transcript: Transcript): Subagent {
  const { parts, isSubagent } = transcript.entry;
  const record = view.reader.record(transcript);
  let position = isSubagent ? 0 : record.starts[parts.findIndex(({ own, count }) => own < count)];
  while (!isSubagent && !record.at(position).side) position++;
  const { id, text } = record.at(position);
  const { errorCount, lastAssistantText: said }: Partial<Summary> = isSubagent ? record.head().reader.summary : {};
  const messageCount = parts.reduce((sum, { own, count }) => sum + (isSubagent ? count : count - own), 0);
  const lastAssistantText = said && shorten(said, TEXT_LENGTH);
  return { messageUuid: id, task: shorten(text, TEXT_LENGTH), messageCount, errorCount, lastAssistantText };
}
