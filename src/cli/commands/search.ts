import { UserError } from "../../base/mod.ts";
import { redact } from "../../redactor/mod.ts";
import type { Format, SearchRequest } from "../../search/mod.ts";
import type { Context, Report } from "../context.ts";
import { filtersOf } from "../folders.ts";
import { printable, printableLine } from "../printable.ts";
import { hitLines, overviewLines, PROMPT_ROWS, type Screen, wrap } from "../terminal/mod.ts";
import { textReport } from "./work.ts";

/** The most rows for each text of a hit. */
const ROWS: Record<Format, number> = { compact: 2, detailed: 4, full: Infinity };

type SearchFlags = Omit<SearchRequest, "format"> & { format?: Format | "text"; json?: boolean };

export async function search(context: Context, words: string[], { format, ...flags }: SearchFlags): Promise<Report> {
  const request = { ...filtersOf(context, flags), query: words.join(" ") };
  if (flags.timeline && flags.explain) throw new UserError("--explain tells of ranks, which a timeline does not have");
  if (format === "text" || (flags.timeline && !flags.json)) {
    const { notes, ...found } = await context.history.searchText(request);
    // As an agent gets it: the notes come first, so that a miss is said before any hit.
    const told = notes.map((note) => `${printableLine(redact(note))}\n`).join("");
    return flags.json || !found.text
      ? textReport({ ...found, notes })
      : textReport({ ...found, text: `${told}\n${found.text}`.trimStart(), notes: [] });
  }
  const report = flags.json
    ? await context.history.search({ ...request, format })
    : await hitsReport(context, { ...request, format });
  return { ...report, isEmpty: report.value.length === 0 };
}

async function hitsReport({ history }: Context, request: SearchRequest): Promise<Report & { value: unknown[] }> {
  const { query, kind, offset = 0, format, explain } = request;
  // A compact listing joins a session's first prompt and last message in one text. Here each needs its own label.
  const isCompactListing = format === "compact" && !query?.trim() && !kind;
  const answer = await history.namedSearch(isCompactListing ? { ...request, format: undefined } : request);
  const { value: hits, notes } = answer;
  const lines = (screen: Screen): string[] => {
    if (format === undefined && !explain && screen.rows !== Infinity) {
      const rows = screen.rows - PROMPT_ROWS - notes.flatMap((note) => wrap(printable(note), screen.columns)).length;
      return overviewLines(hits, offset + 1, { screen, answer, rows });
    }
    const look = { screen, answer, rows: isCompactListing ? 1 : ROWS[format ?? "detailed"] };
    const shown = isCompactListing ? hits.map((hit) => ({ ...hit, related: hit.related?.slice(0, 1) })) : hits;
    return shown.flatMap((hit, index) => ["", ...hitLines(hit, offset + index + 1, look)]).slice(1);
  };
  return { value: hits, notes, lines, isMiss: answer.isMiss };
}
