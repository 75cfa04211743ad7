import { RecentMap, remembering } from "../base/mod.ts";
import { emptyTally, gistOf, type Message, type Summary, tallyMessage } from "../conversation/mod.ts";
import { type Layout, recordFolder, recordNameOf, RecordReader } from "../store/mod.ts";
import type { Session, Transcript } from "./catalog.ts";
import type { Entry } from "./entry.ts";

const RECORDS_KEPT = 24;

/** Reads sessions from the store for one call, and keeps what it read last. */
export class SessionReader {
  constructor(readonly layout: Layout) {}

  record = remembering(
    ({ key, entry }: Transcript): RecordReader => openRecord(this.layout, key, entry),
    new RecentMap(RECORDS_KEPT),
  );

  /** A session's own messages from `offset` on, each once. */
  *messages({ mains }: Session, offset = 0): Generator<Message> {
    const seen = mains.length > 1 ? new Set<string>() : undefined;
    for (const transcript of mains) {
      const record = this.record(transcript);
      for (const [index, { own, count }] of record.parts.entries()) {
        if (!seen && offset >= own) {
          offset -= own;
          continue;
        }
        for (let ordinal = 0; ordinal < count; ordinal++) {
          const message = record.inPart(index, ordinal);
          if (!message.side && !seen?.has(message.id) && --offset < 0) yield message;
          seen?.add(message.id);
        }
      }
    }
  }

  /** With its subagents' messages, and each once. */
  messageCount({ mains, subagents }: Session): number {
    const transcripts = [...mains, ...subagents];
    // Copies start alike, unless one lost its start. Then they are records of one file.
    const areDistinct = (names: unknown[]): boolean => new Set(names).size === names.length;
    const hasCopies = mains.length > 1 || !areDistinct(subagents.map(({ entry }) => entry.firstId)) ||
      !areDistinct(subagents.map(({ key }) => recordNameOf(key)));
    if (!hasCopies) return transcripts.reduce((sum, transcript) => sum + this.record(transcript).length, 0);
    return new Set(transcripts.flatMap((transcript) => Array.from(this.record(transcript), ({ id }) => id))).size;
  }

  summary = remembering((session: Session): Summary => {
    const summaryOf = (transcript: Transcript): Summary => this.record(transcript).head().reader.summary;
    if (session.mains.length === 1) return summaryOf(session.mains[0]);
    const summary: Summary = { ...emptyTally(), cwd: session.cwd, endedCleanly: false };
    if (session.mains.length === 0) {
      const { branch, firstTs } = summaryOf(session.subagents[0]);
      const first = session.subagents.find(({ entry }) => entry.lastTs);
      const gist = gistOf(first && this.record(first).at(0).text);
      return { ...summary, branch, firstTs, gist, lastTs: session.lastTs };
    }
    for (const next of session.mains.map(summaryOf)) {
      summary.branch = next.branch ?? summary.branch;
      summary.customTitle = next.customTitle ?? summary.customTitle;
      summary.aiTitle = next.aiTitle ?? summary.aiTitle;
      summary.pullRequests = [...new Set([...summary.pullRequests ?? [], ...next.pullRequests ?? []])];
      if (next.messageCount > 0) summary.endedCleanly = next.endedCleanly;
    }
    // Mostly the transcripts are copies of one, made at different times. Then the longest has added all up already.
    const whole = session.mains.find((long) => session.mains.every((main) => this.#isStartOf(main, long)));
    const { cwd, branch, customTitle, aiTitle, pullRequests } = summary;
    if (whole) return { ...summaryOf(whole), cwd, branch, customTitle, aiTitle, pullRequests };
    for (const message of this.messages(session)) tallyMessage(summary, message);
    return summary;
  });

  #isStartOf(short: Transcript, long: Transcript): boolean {
    const [start, whole] = [this.record(short), this.record(long)];
    const isSameAt = (position: number): boolean => start.at(position).id === whole.at(position).id;
    return start.length > 0 && start.length <= whole.length && isSameAt(0) && isSameAt(start.length - 1);
  }
}

export function openRecord(layout: Layout, key: string, entry: Entry): RecordReader {
  return new RecordReader(recordFolder(layout, key), entry);
}
