import { characterBoundary, counted, defuse, largestFitting, shorten } from "../base/mod.ts";
import { excerpt, type Hit, type SearchAnswer } from "../search/mod.ts";
import type { Conversation, SessionSummary } from "../sessions/mod.ts";
import type { Answer } from "../snapshot/mod.ts";

const MAX_REPLY_LENGTH = 40_000;
export const MAX_NOTES_LENGTH = 3_000;
export const ROOM = MAX_REPLY_LENGTH - MAX_NOTES_LENGTH - 1;
const MIN_TEXT = 80;
/** These are to be run as they are. */
const COMMANDS = new Set(["command", "shellCommand", "resumeCommand"]);

/** Compact JSON in which recalled text is defused, and which no reader can take for two lines. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, (key, item) => {
    if (typeof item !== "string") return item;
    return COMMANDS.has(key) ? item.toWellFormed() : defuse(item);
  }).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
}

function fits(value: unknown): boolean {
  const json = JSON.stringify(value);
  return json.length <= ROOM && json.length + 5 * (json.match(/[\u2028\u2029]/g)?.length ?? 0) <= ROOM;
}

function largest<T>(least: number, most: number, make: (size: number) => T): { value: T; size: number } {
  return largestFitting([least, most], make, fits);
}

/** Later hits give up their evidence first, then snippets are shortened, and only then are hits dropped. */
export function fitHits({ value: hits, notes, termWeights, pattern }: SearchAnswer, offset: number): Answer<Hit[]> {
  if (fits(hits)) return { value: hits, notes };
  const withEvidence = (count: number): Hit[] =>
    hits.map((hit, rank) => rank < count ? hit : { ...hit, related: undefined });
  const brief = (hit: Hit, length: number): Hit => ({
    ...hit,
    snippet: excerpt(hit.snippet, length, { termWeights, pattern }),
    aiTitle: hit.aiTitle && shorten(hit.aiTitle, length),
  });
  const [first, ...others] = largest(1, hits.length, withEvidence).value;
  const shortened = largest(MIN_TEXT, 2_000, (length) => [first, ...others.map((hit) => brief(hit, length))]).value;
  const { value } = largest(1, hits.length, (count) => shortened.slice(0, count));
  const dropped = value.length < hits.length ? ` The next hits start at offset ${offset + value.length}.` : "";
  return { value, notes: [...notes, `Texts were shortened to fit; remind_message reads one in full.${dropped}`] };
}

/** Neighbours are shortened before the message in focus, which goes on from `charOffset`. */
export function fitConversation(read: Answer<Conversation>, charOffset: number): Answer<Conversation> {
  const whole = read.value, notes = [...read.notes];
  const focus = whole.messages.find(({ isFocus }) => isFocus)?.content ?? "";
  const start = characterBoundary(focus, Math.min(charOffset, focus.length));
  const endFor = (length: number): number => characterBoundary(focus, Math.min(start + length, focus.length));
  const make = (focusLength: number, otherLength: number): Conversation => ({
    ...whole,
    messages: whole.messages.map((message) => ({
      ...message,
      content: message.isFocus ? focus.slice(start, endFor(focusLength)) : shorten(message.content, otherLength),
    })),
  });
  if (start > 0 && start === focus.length) notes.push(`The message has only ${counted(focus.length, "character")}.`);
  const uncut = make(focus.length, Infinity);
  if (fits(uncut)) return { value: uncut, notes };
  const focusLength = largest(0, Math.min(focus.length, ROOM), (length) => make(length, MIN_TEXT)).size;
  const { value, size } = largest(MIN_TEXT, ROOM, (length) => make(focusLength, length));
  const cut = whole.messages.filter(({ isFocus, content }) => !isFocus && content.length > size).length;
  const end = endFor(focusLength);
  if (end < focus.length) {
    notes.push(`The message has ${focus.length} characters. For the rest, pass charOffset ${end}.`);
  }
  if (cut > 0) notes.push(`Shortened to fit: ${counted(cut, "message")}. Pass a messageUuid to read one in full.`);
  return { value, notes };
}

export function fitSummary({ value: whole, notes }: Answer<SessionSummary>): Answer<SessionSummary> {
  if (fits(whole)) return { value: whole, notes };
  const lists = ["files", "toolNames", "openTodos", "commits", "pullRequests", "branches", "subagents"] as const;
  const { value, size } = largest(0, Math.max(...lists.map((name) => whole[name]?.length ?? 0)), (count) => ({
    ...whole,
    ...Object.fromEntries(lists.map((name) => [name, whole[name]?.slice(0, count)])),
  }));
  const cut = lists.filter((name) => (whole[name]?.length ?? 0) > size);
  return { value, notes: [...notes, `Only the first ${size} fit of: ${cut.join(", ")}.`] };
}
