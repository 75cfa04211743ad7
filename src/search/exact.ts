import { setImmediate } from "node:timers/promises";
import { characterBoundary, compareText, counted, UserError } from "../base/mod.ts";
import { fold, type Fragment } from "../index/mod.ts";
import { redact } from "../redactor/mod.ts";
import { copyFilter, openRecord, type Transcript, type Unit, type View } from "../snapshot/mod.ts";
import { excerpt } from "./excerpt.ts";
import { makeHit, unrankedLength } from "./hit.ts";
import type { Page, SearchAnswer } from "./request.ts";
import type { Scope } from "./scope.ts";

const MAX_LENGTH = 10_000;
/** The engine overflows on a longer pattern, so the rest of a long text is compared as a string. */
const MAX_PATTERN_LENGTH = 1_000;
/** How long a scan runs before other calls, and its own cancellation, are heard. */
const TURN_MS = 20;
/** A run of letters that is folded letter by letter, or one character of a script in which each is a word. */
const FRAGMENT =
  /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d_]{2,}|[\u4e00-\u9fff]|[\u3041-\u3096\u30a1-\u30fa\uac00-\ud7a3](?=[\u3041-\u3096\u30a1-\u30fc\u4e00-\ud7a3 ])/gu;
/** Two characters that no word runs across. Spaces and most signs end a word; a dot does unless digits surround it. */
const WORD_END = /[ -,/:-@[-^`{-~]|\.\D|\D\./;
const MAX_FRAGMENTS = 4;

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
export async function findExact(scope: Scope, typed: string, page: Page, signal?: AbortSignal): Promise<SearchAnswer> {
  const { view } = scope;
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
    return makeHit(view, { session: transcript.session, message, snippet });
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

/** The longest parts of a text that any match must have within its words. */
function fragmentsOf(text: string): Fragment[] {
  const fragments = [...text.matchAll(FRAGMENT)].map(({ 0: run, index }) => {
    const [end, isAlone] = [index + run.length, run.length === 1];
    return {
      letters: fold(run.replaceAll("_", "")),
      startsWord: isAlone || WORD_END.test(text.slice(Math.max(index - 1, 0), index + 1)),
      endsWord: isAlone || WORD_END.test(text.slice(end - 1, end + 1)),
    };
  });
  fragments.sort((a, b) => b.letters.length - a.letters.length);
  return fragments.filter(({ letters }) => letters).slice(0, MAX_FRAGMENTS);
}

/** The messages that have all the text's fragments, in any of their passages. Originals come before forks. */
function candidatesFor(scope: Scope, text: string): Candidates[] {
  const { corpus } = scope;
  const { ordinal, isCopy } = corpus.columns;
  const holders = fragmentsOf(text).map((fragment) => corpus.segments.passagesHolding(fragment));
  const mayHold = ({ start, end }: Unit): boolean => holders.every((marks) => marks.subarray(start, end).includes(1));
  const found = corpus.units.filter(mayHold).flatMap((unit) => {
    const hasAll = (first: number): boolean =>
      holders.every((marks) => {
        for (let at = first; at < unit.end && ordinal[at] === ordinal[first]; at++) if (marks[at]) return true;
        return false;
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
  const newestFirst = (a: Occurrence, b: Occurrence): number =>
    compareText(b.ts, a.ts) || compareText(a.transcript.key, b.transcript.key) || b.position - a.position;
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
    if (newest.length > 2 * kept) newest = newest.sort(newestFirst).slice(0, kept);
  }
  return { newest: newest.sort(newestFirst).slice(0, kept), total, sessions: sessions.size };
}
