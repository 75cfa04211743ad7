import { setImmediate } from "node:timers/promises";
import { characterBoundary, compareText, counted, UserError } from "../base/mod.ts";
import { firstFrom, termsOf } from "../index/mod.ts";
import { redact } from "../redactor/mod.ts";
import { copyFilter, openRecord, type Transcript, type View } from "../snapshot/mod.ts";
import { excerpt } from "./excerpt.ts";
import { makeHit } from "./hit.ts";
import { unrankedLength } from "./list_messages.ts";
import type { Page, SearchAnswer } from "./request.ts";
import type { Scope } from "./scope.ts";

const MAX_LENGTH = 10_000;
/** The engine overflows on a longer pattern, so the rest of a long text is compared as a string. */
const MAX_PATTERN_LENGTH = 1_000;
/** How long a scan runs before other calls, and its own cancellation, are heard. */
const TURN_MS = 20;
/** Spaces and ASCII signs that always end a word. `-` and `.` can join two. */
const BREAK = String.raw`[ -,/:-@\[-^\x60{-~]`;
/** What is a word of the index wherever the query stands. Its first and last letters may be parts of longer words. */
const SURE_WORD = new RegExp(String.raw`(?<=${BREAK}|[a-z]\.)\w{2,60}(?=${BREAK}|\.[ a-z])|[\u4e00-\u9fff]`, "gi");
const MAX_SURE_WORDS = 12;

/** Messages of one transcript that may hold the text. */
interface Candidates {
  transcript: Transcript;
  positions: number[];
}

interface Occurrence {
  transcript: Transcript;
  position: number;
  ts: string;
}

/** Every message in scope that holds a text, newest first. Once it has paused, it no longer uses the corpus. */
export async function findExact(
  view: View,
  scope: Scope,
  typed: string,
  page: Page,
  signal?: AbortSignal,
): Promise<SearchAnswer> {
  const text = typed.trim().replace(/\s+/g, " ");
  if (text.length > MAX_LENGTH) {
    throw new UserError("An exact search takes up to 10,000 characters. Give a part of the text");
  }
  const start = text.slice(0, characterBoundary(text, MAX_PATTERN_LENGTH));
  const pattern = new RegExp(start.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll(" ", "\\s+"), "iu");
  const holds = (stored: string): boolean =>
    pattern.test(stored) && (start === text || stored.replace(/\s+/g, " ").toLowerCase().includes(text.toLowerCase()));
  const end = page.offset + page.limit;
  const { newest, total, sessions } = await scan(view, candidatesFor(scope, text), holds, end, signal);
  const value = newest.slice(page.offset).map(({ transcript, position }) => {
    const message = view.reader.record(transcript).at(position);
    const snippet = excerpt(message.text, unrankedLength(page.format), { pattern, termWeights: new Map() });
    return makeHit(view, { session: transcript.session, message, score: 0, snippet, related: [] });
  });
  const notes: string[] = [];
  if (total > 0) notes.push(`Found in ${counted(total, "message")} of ${counted(sessions, "session")}.`);
  if (total > end) notes.push(`More from offset ${end}.`);
  if (total === 0 && redact(text) !== text) {
    notes.push("The query holds what looks like a secret, and those are never stored.");
  }
  if (total === 0 && /^".*"$/.test(text)) notes.push("The quotation marks were looked for too.");
  return { value, notes, termWeights: new Map(), listing: "messages", pattern };
}

/** The messages that have all the text's sure words, in any of their passages. Originals come before forks. */
function candidatesFor(scope: Scope, text: string): Candidates[] {
  const { corpus } = scope;
  const { ordinal, isCopy } = corpus.columns;
  const words = [...new Set(text.match(SURE_WORD))].sort((a, b) => b.length - a.length).slice(0, MAX_SURE_WORDS);
  const lists = words.flatMap((word) => termsOf(word).slice(0, 1)).map((term) => corpus.segments.postings(term))
    .sort((a, b) => a.length - b.length);
  const found = corpus.units.flatMap((unit) => {
    const hasAll = (first: number): boolean =>
      lists.every((postings) => {
        const next = firstFrom(postings, first);
        const passage = postings.passages[next];
        return next < postings.length && passage < unit.end && ordinal[passage] === ordinal[first];
      });
    const positions = scope.messages([unit], hasAll).map((passage) => unit.firstMessage + ordinal[passage]);
    return positions.length > 0 ? { transcript: unit.transcript, positions, isCopy: isCopy[unit.start] } : [];
  });
  return found.sort((a, b) =>
    a.isCopy - b.isCopy || compareText(a.transcript.key, b.transcript.key) || a.positions[0] - b.positions[0]
  );
}

/** Counts all occurrences, and keeps the newest `kept` of them. */
async function scan(
  { reader }: View,
  candidates: Candidates[],
  holds: (text: string) => boolean,
  kept: number,
  signal?: AbortSignal,
): Promise<{ newest: Occurrence[]; total: number; sessions: number }> {
  const isNew = copyFilter();
  const sessions = new Set<string>();
  const trimmed = (all: Occurrence[]): Occurrence[] =>
    all.sort((a, b) =>
      compareText(b.ts, a.ts) || compareText(a.transcript.key, b.transcript.key) || b.position - a.position
    )
      .slice(0, kept);
  let newest: Occurrence[] = [];
  let total = 0;
  let pauseAt = 0;
  for (const { transcript, positions } of candidates) {
    if (performance.now() >= pauseAt) {
      await setImmediate();
      signal?.throwIfAborted();
      pauseAt = performance.now() + TURN_MS;
    }
    // Not the call's reader, which would keep hundreds of parts.
    const record = openRecord(reader.layout, transcript.key, transcript.entry);
    for (const position of positions) {
      const message = record.at(position);
      if (!holds(message.text) || !isNew(message)) continue;
      total++;
      sessions.add(transcript.session.id);
      newest.push({ transcript, position, ts: message.ts });
    }
    if (newest.length > 2 * kept) newest = trimmed(newest);
  }
  return { newest: trimmed(newest), total, sessions: sessions.size };
}
