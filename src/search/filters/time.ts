import { localDate, MINUTE_MS, shorten, UserError } from "../../base/mod.ts";
import type { Corpus } from "../../snapshot/mod.ts";
import type { FilterTest } from "./filter.ts";

const DATE = /^(\d{4}-\d\d-\d\d)([T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)? ?(?:Z|[+-]\d\d:?\d\d)?)?$/i;
const SPAN = /^(\d{1,5}|an?(?= )) ?(h|hours?|d|days?|w|weeks?)( ago)?$/;
const HOURS = { h: 1, d: 24, w: 168 };
const WEEKDAYS = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];

/** The first and the last moment of a day in the user's time zone, or one moment twice. In milliseconds. */
interface Period {
  start: number;
  end: number;
}

function day(date: Date, daysBefore = 0): Period {
  const midnight = (days: number): number =>
    new Date(date.getFullYear(), date.getMonth(), date.getDate() - daysBefore + days).getTime();
  return { start: midnight(0), end: midnight(1) - 1 };
}

/** `3d` and `6h` are moments. `3 days ago` is a whole day, like `yesterday`, and a weekday is the last one or today. */
export function periodOf(text: string, now = new Date()): Period {
  const typed = text.trim().toLowerCase().replace(/\s+/g, " ");
  if (typed === "today" || typed === "yesterday") return day(now, typed === "today" ? 0 : 1);
  const name = typed.replace(/^last /, "");
  const weekday = WEEKDAYS.findIndex((whole) => name.length >= 3 && whole.startsWith(name));
  if (weekday >= 0) return day(now, (now.getDay() - weekday + 7) % 7 || (name === typed ? 0 : 7));
  const [, count, unit, ago] = SPAN.exec(typed) ?? [];
  if (count) {
    const hours = (count.startsWith("a") ? 1 : Number(count)) * HOURS[unit[0] as keyof typeof HOURS];
    const moment = now.getTime() - hours * 60 * MINUTE_MS;
    return ago && unit[0] !== "h" ? day(now, hours / 24) : { start: moment, end: moment };
  }
  const [, date, time] = DATE.exec(text.trim()) ?? [];
  const start = new Date(`${date}T${time?.slice(1).replace(" ", "") ?? "00:00"}`);
  // `Date` would read 30 February as a day in March.
  if (Number.isNaN(start.getTime()) || !new Date(date).toISOString().startsWith(date)) {
    const forms = "YYYY-MM-DD, a time such as 2026-02-11T14:30, today, yesterday, monday, 6h, 3d, 2w or 3 days ago";
    throw new UserError(`Cannot read "${shorten(text, 80)}" as a date. Give ${forms}`);
  }
  return time ? { start: start.getTime(), end: start.getTime() } : day(start);
}

/** The index has times to the second. */
export function fromTime(start: number, { columns: { time } }: Corpus): FilterTest {
  const first = Math.floor(start / 1000);
  return {
    passage: (passage) => time[passage] >= first,
    near: (rest) => `The last message before is of ${dayOf(time.reduce((a, b, at) => rest[at] && b > a ? b : a, 0))}.`,
  };
}

export function untilTime(end: number, { columns: { time } }: Corpus): FilterTest {
  const last = Math.floor(end / 1000);
  return {
    passage: (passage) => time[passage] <= last,
    near: (rest) =>
      `The first message after is of ${dayOf(time.reduce((a, b, at) => rest[at] && b < a ? b : a, 2 ** 32))}.`,
  };
}

function dayOf(seconds: number): string {
  return localDate(seconds * 1000);
}
