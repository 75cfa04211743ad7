import { compareText, shorten } from "../base/mod.ts";
import type { Message, Summary } from "../conversation/mod.ts";
import type { Place, Session, Transcript, View } from "../snapshot/mod.ts";

const TEXT_LENGTH = 200;

export interface Subagent {
  /** Its first message, by which its thread is read. */
  messageUuid: string;
  task: string;
  messageCount: number;
  errorCount?: number;
  lastAssistantText?: string;
}

/** The transcripts that hold subagents' messages. Early versions of Claude Code wrote those into the parent's own. */
export function subagentTranscripts({ mains, subagents }: Session): Transcript[] {
  const hasSideMessages = ({ entry }: Transcript): boolean => entry.parts.some(({ own, count }) => own < count);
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
  return {
    messageUuid: id,
    task: shorten(text, TEXT_LENGTH),
    messageCount: parts.reduce((sum, { own, count }) => sum + (isSubagent ? count : count - own), 0),
    errorCount,
    lastAssistantText: said && shorten(said, TEXT_LENGTH),
  };
}

/**
 * The subagent's thread that holds the message at `spot`. Without a spot, the threads of all subagents, if the session
 * has no other message. Undefined where the session's own thread is to be read.
 */
export function subagentThread(
  { reader }: View,
  session: Session,
  spot?: Pick<Place, "transcript" | "position">,
): Message[] | undefined {
  const threadIn = (transcript: Transcript): Message[] =>
    [...reader.record(transcript)].filter(({ side }) => transcript.entry.isSubagent || side);
  if (!spot) {
    return reader.summary(session).messageCount > 0 ? undefined : subagentTranscripts(session).flatMap(threadIn);
  }
  const { transcript, position } = spot;
  return transcript.entry.isSubagent || reader.record(transcript).at(position).side ? threadIn(transcript) : undefined;
}

export const ONLY_SUBAGENTS = "Only subagents' messages are known of this session.";
