import { stripVTControlCharacters } from "node:util";
import type { NamedHit } from "../../sessions/mod.ts";
import { printableLine } from "../printable.ts";
import { clip, widthOf } from "./columns.ts";
import { excerptRows, fittedBodyLines, hitLines, type HitLook, idsOf, nameLine } from "./hit_lines.ts";
import { localDay, projectName } from "./wording.ts";

/** The first hit keeps this many rows for its texts, even if the screen then overflows. */
const MIN_BODY_ROWS = 4;
const PROJECT_COLUMNS = 20;
/** Facts that would leave less than this for a name or a text are left out. */
const MIN_TEXT_COLUMNS = 20;
const INDENT = "   ";

/**
 * Hits in `look.rows` in all: the first with its evidence, and each of the others in two rows, or in one if two would
 * not fit. `firstRank` is the first hit's number.
 */
export function overviewLines([first, ...others]: NamedHit[], firstRank: number, look: HitLook): string[] {
  if (!first) return [];
  const room = look.rows - hitLines(first, firstRank, look, []).length - Math.min(others.length, 1);
  const rowsEach = room - 2 * others.length >= MIN_BODY_ROWS ? 2 : 1;
  const rest = others.flatMap((hit, index) => briefLines(hit, firstRank + index + 1, { ...look, rows: rowsEach }));
  const body = fittedBodyLines(first, { ...look, rows: Math.max(room - rest.length, MIN_BODY_ROWS) });
  return [...hitLines(first, firstRank, look, body), ...rest.length > 0 ? ["", ...rest] : []];
}

/** The name, where and when, and the ids that `show` takes. A second row has the best of the matching text. */
function briefLines(hit: NamedHit, rank: number, look: HitLook): string[] {
  const { screen, screen: { columns, style, shell } } = look;
  const within = (columns: number): HitLook => ({ ...look, rows: 1, screen: { ...screen, columns } });
  const beside = (left: (look: HitLook) => string, right: string): string => {
    if (widthOf(right) > columns - MIN_TEXT_COLUMNS) return left(within(columns));
    const start = left(within(columns - widthOf(right) - 2));
    return start + " ".repeat(columns - widthOf(stripVTControlCharacters(start) + right)) + style.dim(right);
  };
  const name = (look: HitLook): string => nameLine(hit, rank, look);
  // A listed session's last message is often a command, which says less than the reply before it.
  const gist = (look.answer.listing === "sessions" && hit.related?.findLast(({ kind }) => kind === "reply")?.text) ||
    hit.snippet;
  const text = ({ screen }: HitLook): string =>
    INDENT + excerptRows(gist.replace(/\s+/g, " "), within(screen.columns - INDENT.length))[0];
  const source = hit.source && printableLine(hit.source);
  const facts = [clip(projectName(hit.repository), PROJECT_COLUMNS), source, localDay(hit.ts)].filter(Boolean);
  const ids = idsOf(hit, shell);
  if (look.rows === 1) return [beside(name, `${localDay(hit.ts)} · ${ids}`)];
  return [beside(name, facts.join(" · ")), beside(text, ids)];
}
