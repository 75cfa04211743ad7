import { counted, DAY_MS, lastName, localMinute, MINUTE_MS, quote, type Shell } from "../../base/mod.ts";
import { printableLine } from "../printable.ts";

const AGES: [unit: string, length: number, from: number][] = [
  ["year", 365 * DAY_MS, 2],
  ["month", 30.4 * DAY_MS, 2],
  ["day", DAY_MS, 1],
  ["hour", 60 * MINUTE_MS, 1],
  ["minute", MINUTE_MS, 1],
];

/** "3 days ago". */
export function age(ts: string, now = Date.now()): string {
  const elapsed = now - Date.parse(ts);
  if (elapsed < -MINUTE_MS) return localTime(ts);
  const fitting = AGES.find(([, length, from]) => elapsed >= length * from);
  return fitting ? `${counted(Math.floor(elapsed / fitting[1]), fitting[0])} ago` : "just now";
}

/** "2025-03-09 14:05". */
export function localTime(ts: string): string {
  const ms = Date.parse(ts);
  return Number.isNaN(ms) ? "an unknown time" : localMinute(ms);
}

/** "2025-03-09". */
export function localDay(ts: string): string {
  return localTime(ts).replace(/ \d\d:\d\d$/, "");
}

/** "12,345". */
export function figure(count: number): string {
  return count.toLocaleString("en-US");
}

export function size(bytes: number): string {
  const units = ["bytes", "kB", "MB", "GB", "TB"];
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), units.length - 1);
  const amount = bytes / 1000 ** power;
  return `${amount.toFixed(power > 0 && amount < 10 ? 1 : 0)} ${units[power]}`;
}

/** A printable path, with `~` for the home folder. */
export function folderName(folder: string, home: string | undefined): string {
  const isInHome = home && folder.startsWith(home) && /^(?:[\\/]|$)/.test(folder.slice(home.length));
  return printableLine(isInHome ? `~${folder.slice(home.length)}` : folder);
}

/** The last name in a path. */
export function projectName(folder: string | null): string {
  return printableLine(lastName(folder ?? ""));
}

/** An id or a path as it is typed in a shell. */
export function typedWord(word: string, shell: Shell): string {
  return printableLine(quote(word, shell));
}

/** A session's id as the first argument of a command. After "--", one that starts with a dash is no option. */
export function typedId(id: string, shell: Shell): string {
  return (id.startsWith("-") ? "-- " : "") + typedWord(id, shell);
}

/** A UUID's first 8 characters tell it apart, unless it is of version 7 and starts with the time. Other ids stay whole. */
export function shortMessageId(id: string, shell: Shell): string {
  const isRandom = /^(?!01.{12}7)[\da-f]{8}-[\da-f-]{27}$/.test(id);
  return isRandom ? id.slice(0, 8) : typedWord(id, shell);
}

export interface Resumable {
  sessionId: string;
  resumeCommand: string | null;
  archived?: boolean;
}

/** The command that reopens a session, if one is known. An archived one must be restored first. */
export function wayBack({ resumeCommand, archived }: Resumable, shortId: string, shell: Shell): string | undefined {
  if (resumeCommand) return printableLine(resumeCommand);
  return archived ? `claude-remind resume ${typedId(shortId, shell)}` : undefined;
}
