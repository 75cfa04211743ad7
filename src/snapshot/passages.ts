import { hashText, wordBoundary } from "../base/mod.ts";
import { KINDS, type Message, type Summary, type Thread, titleOf, voiceOf, VOICES } from "../conversation/mod.ts";
import type { Passage } from "../index/mod.ts";
import { originOf } from "./copies.ts";
import { keysOf, pullRequestKeys } from "./keys.ts";
import { SHORT_ID_LENGTH } from "./catalog.ts";

const PASSAGE_LENGTH = 900;

/** A passage's tag is its message's place in `KINDS`, or one of these for what describes a whole session. */
export const TITLE_TAG = KINDS.length;
export const PROJECT_TAG = KINDS.length + 1;
/** In the same way, its voice is a place in `VOICES` or one of these. */
const TITLE_VOICE = VOICES.length, PROJECT_VOICE = VOICES.length + 1;

/** Where each passage of a text ends: at a line's end if one is near, and never inside a word. */
export function passageEnds(text: string): number[] {
  const ends: number[] = [];
  for (let start = 0; text.length - start > PASSAGE_LENGTH * 1.25;) {
    const goal = start + PASSAGE_LENGTH;
    const newline = text.slice(goal - PASSAGE_LENGTH / 3, goal).lastIndexOf("\n");
    start = newline >= 0 ? goal - PASSAGE_LENGTH / 3 + newline + 1 : wordBoundary(text, goal, -1);
    // `wordBoundary` gives up on a very long word, such as a line of base64.
    while (/^[\w\u00c0-\u052f]{2}/.test(text.slice(start - 1, start + 1))) start++;
    if (start < text.length) ends.push(start);
  }
  ends.push(text.length);
  return ends;
}

export function hashIdStart(id: string): number {
  return hashText(id.slice(0, SHORT_ID_LENGTH).toLowerCase()) >>> 0;
}

function seconds(ts: string | undefined): number {
  return Math.max(0, Math.floor(Date.parse(ts ?? "") / 1000) || 0);
}

/** What the index takes from one part. `summary` is given for a session's last part. */
export function passagesOf(messages: Message[], summary?: Summary): Passage[] {
  const passages: Passage[] = [];
  messages.forEach((message, ordinal) => {
    const tag = KINDS.indexOf(message.kind);
    const time = seconds(message.ts);
    const origin = hashText(originOf(message)) >>> 0;
    const isCopy = message.origin !== undefined;
    const idStart = hashIdStart(message.id);
    const voice = VOICES.indexOf(voiceOf(messages as Thread, ordinal));
    let keys: string[] | undefined = keysOf(messages as Thread, ordinal);
    let start = 0;
    for (const end of passageEnds(message.text)) {
      // A command's text does not name its tool.
      const suffix = start === 0 && message.kind === "command" ? ` ${message.tools?.join(" ")}` : "";
      const text = message.text.slice(start, end) + suffix;
      passages.push({ text, ordinal, tag, time, origin, isCopy, idStart, voice, keys });
      keys = undefined;
      start = end;
    }
  });
  if (!summary?.firstId) return passages;
  const origin = hashText(summary.firstId) >>> 0, time = seconds(summary.firstTs);
  for (const [tag, text] of [[TITLE_TAG, titleOf(summary)], [PROJECT_TAG, summary.cwd]] as const) {
    const voice = tag === TITLE_TAG ? TITLE_VOICE : PROJECT_VOICE;
    const keys = tag === PROJECT_TAG ? summary.pullRequests?.flatMap(pullRequestKeys) : undefined;
    if (text) passages.push({ text, ordinal: 0, tag, time, origin, isCopy: false, voice, keys });
  }
  return passages;
}
