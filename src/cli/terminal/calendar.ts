import { DAY_MS } from "../../base/mod.ts";
import type { Stats } from "../../sessions/mod.ts";
import { wrap } from "./columns.ts";
import type { Screen } from "./screen.ts";

const MAX_WEEKS = 53;
const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const MARGIN = 4;
const IDLE = "·";
const SHADES = ["░", "▒", "▓", "█"];

/** A column a week and a row a weekday, for up to a year that ends with the last active day. `days` is not empty. */
export function calendarLines(days: Stats["days"], { columns, style }: Screen): string[] {
  const cell = columns !== Infinity && columns >= MARGIN + 2 * MAX_WEEKS ? 2 : 1;
  const weeks = Math.min(Math.floor((columns - MARGIN) / cell), MAX_WEEKS);
  // Dates are reckoned in UTC, where all days are equally long.
  const last = new Date(days.at(-1)!.date);
  const lastMonday = last.getTime() - (last.getUTCDay() + 6) % 7 * DAY_MS;
  const timeAt = (week: number, weekday: number): Date =>
    new Date(lastMonday + ((week - weeks + 1) * 7 + weekday) * DAY_MS);
  const dateAt = (week: number, weekday: number): string => timeAt(week, weekday).toISOString().slice(0, 10);

  const shown = new Map(days.filter(({ date }) => date >= dateAt(0, 0)).map(({ date, prompts }) => [date, prompts]));
  // Each shade has about as many days, so that one busy day does not make all others look idle.
  const counts = [...shown.values()].sort((a, b) => a - b);
  const shadeOf = (prompts: number | undefined): string => {
    if (prompts === undefined) return style.dim(IDLE.padEnd(cell));
    const share = (counts.lastIndexOf(prompts) + 1) / counts.length;
    return style.green(SHADES[Math.ceil(share * SHADES.length) - 1].repeat(cell));
  };

  let months = "";
  for (let week = 0; week * cell + 3 <= weeks * cell; week++) {
    const name = timeAt(week, 0).toLocaleString("en", { month: "short", timeZone: "UTC" });
    if (timeAt(week, 0).getUTCDate() <= 7) months = months.padEnd(week * cell) + name;
  }
  const rows = WEEKDAYS.map((name, weekday) => {
    const past = Array.from({ length: weeks }, (_, week) => week).filter((week) => timeAt(week, weekday) <= last);
    return `${style.dim(name)} ${past.map((week) => shadeOf(shown.get(dateAt(week, weekday)))).join("")}`;
  });
  const legend = `${IDLE} none, ${SHADES.join("")} up to ${counts.at(-1)}`;
  const heading = `Prompts a day, ${dateAt(0, 0)} to ${days.at(-1)!.date}: ${legend}`;
  return [...wrap(heading, columns).map(style.dim), style.dim(" ".repeat(MARGIN) + months), ...rows];
}
