// Finds messages by what the index knows of them, so that only those have to be read.

import { compareText } from "../base/mod.ts";
import { type Commit, commitsMade, type Message, pullRequestsOpened } from "../conversation/mod.ts";
import { firstFrom } from "../index/mod.ts";
import type { Session } from "./catalog.ts";
import type { Corpus, Unit } from "./corpus.ts";
import { KEYS, type Landmark } from "./keys.ts";
import type { View } from "./view.ts";

/** The passages that have a term or a key, in order. */
export function passagesWith(corpus: Corpus, term: string): number[] {
  const { passages, length } = corpus.segments.postings(term);
  return [...passages.subarray(0, length)];
}

/** The first passage of each message in these units that `passes`. It stands for its message. */
export function messagesIn(corpus: Corpus, units: Unit[], passes: (passage: number) => boolean): number[] {
  const { ordinal } = corpus.columns;
  const found: number[] = [];
  for (const { start, end } of units) {
    for (let at = start; at < end; at++) {
      const isFirst = at === start || ordinal[at] !== ordinal[at - 1];
      if (isFirst && passes(at) && !corpus.describesSession(at)) found.push(at);
    }
  }
  return found;
}

/** The units of a session's own transcripts, in the order in which it is read, and those of its subagents. */
export function threadsOf(corpus: Corpus, session: Session): { own: Unit[]; subagents: Unit[] } {
  const units = corpus.unitsOf(session);
  return {
    own: session.mains.flatMap((main) => units.filter(({ transcript }) => transcript === main)),
    subagents: units.filter(({ transcript }) => transcript.entry.isSubagent),
  };
}

/** The messages in these units that are such a landmark, in the units' order. */
export function landmarksIn(corpus: Corpus, units: Unit[], landmark: Landmark): number[] {
  const postings = corpus.segments.postings(KEYS.landmark(landmark));
  return units.flatMap(({ start, end }) => [
    ...postings.passages.subarray(firstFrom(postings, start), firstFrom(postings, end)),
  ]);
}

/** The branches whose names are `wanted`, each with the passages at which it starts. */
export function branchStarts(corpus: Corpus, wanted: (name: string) => boolean = () => true): [string, number[]][] {
  return corpus.segments.termsStarting(KEYS.branch("")).filter((term) => wanted(term.slice(1)))
    .map((term): [string, number[]] => [term.slice(1), passagesWith(corpus, term)])
    .filter(([, starts]) => starts.length > 0);
}

export function messageAt({ reader }: View, corpus: Corpus, passage: number): Message {
  const { transcript, position } = corpus.placeOf(passage);
  return reader.record(transcript).at(position);
}

/** For a message of a session's own transcript: it was not rewound, and is not a subagent's. */
export function isInMainThread(view: View, corpus: Corpus, passage: number): boolean {
  return !corpus.isRewound(passage) && !messageAt(view, corpus, passage).side;
}

/** The pull requests that the message of a passage opened. */
export function pullRequestsAt({ reader }: View, corpus: Corpus, passage: number): string[] {
  const { transcript, position } = corpus.placeOf(passage);
  return pullRequestsOpened(reader.record(transcript), position);
}

/** Whether a subagent's thread holds the message, in a transcript of its own or inside its parent's. */
export function isSubagents(view: View, corpus: Corpus, passage: number): boolean {
  return Boolean(corpus.unitOf(passage).transcript.entry.isSubagent ?? messageAt(view, corpus, passage).side);
}

/** The commits that the message of a passage made. */
export function commitsAt({ reader }: View, corpus: Corpus, passage: number): Commit[] {
  const { transcript, position } = corpus.placeOf(passage);
  return commitsMade(reader.record(transcript), position);
}

/** Times are in seconds. Within one, originals come first, and the order does not depend on how the index was built. */
export function newestPassageFirst(corpus: Corpus): (a: number, b: number) => number {
  const { time, isCopy } = corpus.columns;
  const byPlace = (a: Unit, b: Unit): number =>
    compareText(a.transcript.key, b.transcript.key) || b.firstMessage - a.firstMessage;
  return (a, b) => time[b] - time[a] || isCopy[a] - isCopy[b] || byPlace(corpus.unitOf(a), corpus.unitOf(b)) || b - a;
}
