// The commands that put an answer together: brief, lessons and log.

import { defuse, UserError } from "../../base/mod.ts";
import type { Filters, SearchRequest } from "../../search/mod.ts";
import type { Written } from "../../work/mod.ts";
import type { Context, Report } from "../context.ts";
import { filtersOf } from "../folders.ts";
import { printable } from "../printable.ts";

export async function brief(context: Context, sessionId: string | undefined, flags: Filters): Promise<Report> {
  const { history } = context, { project } = filtersOf(context, flags);
  if (!sessionId === !project) throw new UserError("Name either a session or --project <folder>");
  return textReport(await (project ? history.projectBrief(project) : history.brief(sessionId!)));
}

export async function lessons(context: Context, flags: Filters): Promise<Report> {
  return textReport(await context.history.lessons(filtersOf(context, flags)));
}

export async function log(context: Context, words: string[], flags: SearchRequest): Promise<Report> {
  const { file, kind } = flags;
  if (kind && (!file || kind.join() !== "edit")) throw new UserError("To list messages of a kind, use search --kind");
  const request = { ...filtersOf(context, flags), query: words.join(" ") };
  return textReport(await context.history.log({ ...request, kind: file ? ["edit"] : undefined }));
}

/** An answer in the text format, with its headings in bold. It is defused, since it is often piped to a model. */
export function textReport({ value, text, notes }: Written): Report {
  const rows = text ? printable(defuse(text)).split("\n") : [];
  const lines: Report["lines"] = ({ style }) => rows.map((row) => row.startsWith("#") ? style.bold(row) : row);
  return { value, notes, lines, isEmpty: !text };
}
