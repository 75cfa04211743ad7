import { counted } from "../../base/mod.ts";
import type { Stats } from "../../sessions/mod.ts";
import type { Context, Report } from "../context.ts";
import { printableLine } from "../printable.ts";
import {
  calendarLines,
  clipStart,
  figure,
  folderName,
  localDay,
  padded,
  PROMPT_ROWS,
  type Screen,
  widthOf,
} from "../terminal/mod.ts";

const MIN_PROJECTS_SHOWN = 3;
const FIGURES = "  Sessions  Prompts  Last";
const FIGURE_COLUMNS = 31;

export async function stats({ history }: Context): Promise<Report> {
  const { value, notes } = await history.stats();
  const isEmpty = value.projects.length === 0;
  return { value, notes, isEmpty, lines: (screen) => isEmpty ? [] : statsLines(value, screen) };
}

/** A terminal gets as many projects as leave the whole on one screen. */
function statsLines({ projects, sources, days }: Stats, screen: Screen): string[] {
  const { columns, rows, style, home } = screen;
  const calendar = days.length > 0 ? ["", ...calendarLines(days, screen)] : [];
  const room = Math.max(rows - PROMPT_ROWS - calendar.length - sources.length - 3, MIN_PROJECTS_SHOWN + 1);
  const shown = projects.slice(0, projects.length > room ? room - 1 : room)
    .map((project) => ({ ...project, name: project.folder ? folderName(project.folder, home) : "(no folder)" }));
  const widest = Math.max(...[...shown, ...sources].map(({ name }) => widthOf(name)), "Project".length);
  const width = Math.max(Math.min(widest, columns - FIGURE_COLUMNS), "Project".length);
  const line = ({ name, sessions, prompts, lastTs }: Stats["sources"][number]): string =>
    padded(clipStart(printableLine(name), width), width) +
    `${figure(sessions).padStart(10)}${figure(prompts).padStart(9)}  ${localDay(lastTs)}`;
  const more = `and ${counted(projects.length - shown.length, "more project")}, which a pipe or --json lists`;
  return [
    style.bold("Project".padEnd(width) + FIGURES),
    ...shown.map(line),
    ...shown.length < projects.length ? [style.dim(more)] : [],
    "",
    style.bold("Source".padEnd(width) + FIGURES),
    ...sources.map(line),
    ...calendar,
  ];
}
