import { largestFitting, type Shell } from "../../base/mod.ts";
import { type Hit, type Match, matchesIn, type Related, type SearchAnswer } from "../../search/mod.ts";
import type { NamedHit } from "../../sessions/mod.ts";
import { printable, printableLine } from "../printable.ts";
import { clip, rowsOf, type Span, widthOf } from "./columns.ts";
import { fieldLines, type Screen } from "./screen.ts";
import { folderAndFacts } from "./session_lines.ts";
import { marked, painted, spansOf } from "./style.ts";
import { age, localDay, shortMessageId, typedId, wayBack } from "./wording.ts";

const LABEL_COLUMNS = 8;
const GUTTER_COLUMNS = LABEL_COLUMNS + 3;
const MIN_ROWS_PER_TEXT = 2;
/** With fewer columns, a date stands without its age. */
const ROOMY_COLUMNS = 90;
const OUTCOMES = { likely: "solved", unlikely: "unsolved", unknown: "" };

export interface HitLook {
  screen: Screen;
  /** The answer that the hit is of. */
  answer: SearchAnswer;
  /** The most rows for each text of a hit. */
  rows: number;
}

/** Where a text holds what was searched for. */
export function matchesOf(text: string, { pattern, termWeights }: SearchAnswer): Match[] {
  return pattern ? spansOf(text, pattern).map((span) => ({ ...span, term: "" })) : matchesIn(text, termWeights);
}

/**
 * Where to start so that `count` rows show the most of the query. They start at the first match among them, since what
 * follows a match tends to say more than what precedes it.
 */
function bestStart(rows: Span[], count: number, matches: Match[], { termWeights }: SearchAnswer): number {
  let best = { first: 0, worth: 0 };
  for (let first = 0; first + count <= rows.length; first++) {
    const within = matches.filter(({ start }) => start >= rows[first].start && start < rows[first + count - 1].end);
    const terms = [...new Set(within.map(({ term }) => term))];
    const worth = terms.reduce((sum, term) => sum + (termWeights.get(term) ?? 1), 0);
    if (worth <= best.worth + 1e-9) continue;
    const matching = rows.findIndex(({ end }) => end > within[0].start);
    best = { first: first === 0 ? 0 : Math.min(matching, rows.length - count), worth };
  }
  return best.first;
}

/** The best rows of a text without its blank lines. An ellipsis stands where rows were left out. */
export function excerptRows(raw: string, { screen: { columns, style }, answer, rows: most }: HitLook): string[] {
  const text = printable(raw).replace(/\n\s*\n/g, "\n").trim();
  const matches = matchesOf(text, answer);
  // One column is kept at either end for an ellipsis.
  const rows = rowsOf(text, columns - 2);
  const first = bestStart(rows, most, matches, answer);
  const shown = rows.slice(first, first + most).map((row) => painted(text, row, marked(matches, "match"), style));
  if (first > 0) shown[0] = `…${shown[0]}`;
  if (first + most < rows.length) shown[most - 1] += "…";
  return shown;
}

function textLines(label: string, text: string, look: HitLook): string[] {
  const { screen, screen: { style } } = look;
  const paint = label === "error" ? style.red : style.dim;
  const rows = excerptRows(text, { ...look, screen: { ...screen, columns: screen.columns - GUTTER_COLUMNS } });
  const gutter = (index: number): string =>
    `${paint((index === 0 ? label : "").padStart(LABEL_COLUMNS))} ${style.dim("│")}`;
  return rows.map((row, index) => gutter(index) + (row && ` ${row}`));
}

/** The hit's folder, branch and date. A pipe gets a worktree's own folder, and a terminal its repository's. */
export function factsLine(hit: NamedHit, screen: Screen): string {
  const { project, repository, gitBranch, ts, source, solvedHint, rewound, archived } = hit;
  const { columns } = screen;
  return folderAndFacts(columns === Infinity ? project : repository, [
    gitBranch && gitBranch !== "HEAD" ? clip(printableLine(gitBranch), columns / 3) : "",
    columns < ROOMY_COLUMNS ? localDay(ts) : `${age(ts)} (${localDay(ts)})`,
    source && printableLine(source),
    OUTCOMES[solvedHint],
    rewound && "rewound",
    archived && "archived",
  ], screen);
}

/** Evidence from a later session says which, so that it is not taken for this one's. */
function evidenceLines({ kind, text, sessionId, ts }: Related, look: HitLook): string[] {
  if (!sessionId || !ts) return textLines(kind, text, look);
  const origin = `${localDay(ts)}, in session ${sessionId}:`;
  return [...textLines("later", origin, { ...look, rows: 1 }), ...textLines(kind, text, look)];
}

/** The matching text and its evidence. A listed session is told in order, so its last message comes last. */
function bodyLines(hit: Hit, look: HitLook, afterRelated: string[] = []): string[] {
  const isListed = look.answer.listing === "sessions";
  const own = textLines(hit.hasError ? "error" : isListed ? "last" : "match", hit.snippet, look);
  const related = (hit.related ?? []).flatMap((evidence) => evidenceLines(evidence, look)).concat(afterRelated);
  return isListed ? [...related, ...own] : [...own, ...related];
}

/** The hit's texts in `look.rows` rows, shared evenly. Evidence is dropped before a text gets fewer than two. */
export function fittedBodyLines(hit: Hit, look: HitLook): string[] {
  const room = Math.max(look.rows, 0);
  const all = hit.related ?? [];
  const fitsWhole = (all.length + 1) * MIN_ROWS_PER_TEXT <= room;
  const related = fitsWhole ? all : all.slice(0, Math.max(Math.floor((room - 1) / MIN_ROWS_PER_TEXT) - 1, 0));
  const leftOut = all.length - related.length;
  const ending = leftOut > 0 ? [look.screen.style.dim(`${"…".padStart(LABEL_COLUMNS)} │ ${leftOut} more`)] : [];
  const bodyIn = (rows: number): string[] => bodyLines({ ...hit, related }, { ...look, rows }, ending);
  return largestFitting([1, Math.max(room, 1)], bodyIn, (body) => body.length <= room).value.slice(0, room);
}

/** The hit's rank and its session's name in at most the screen's columns. */
export function nameLine(hit: NamedHit, rank: number, { screen: { columns, style }, answer }: HitLook): string {
  const line = clip(`${rank}. ${printableLine(hit.name)}`, columns);
  const matches = matchesOf(line, answer).filter(({ start }) => start > 0);
  return style.bold(painted(line, { start: 0, end: line.length }, marked(matches, "cyan"), style));
}

/** What `show` takes to open the hit. */
export function idsOf(hit: NamedHit, shell: Shell): string {
  return `${typedId(hit.shortId, shell)} ${shortMessageId(hit.messageUuid, shell)}`;
}

/** Commands are never cut or wrapped, so that they can be copied. */
export function hitLines(hit: NamedHit, rank: number, look: HitLook, body = bodyLines(hit, look)): string[] {
  const { screen, screen: { columns, style, shell } } = look;
  const resume = wayBack(hit, hit.shortId, shell);
  const show = `claude-remind show ${idsOf(hit, shell)}`;
  const commands = [...resume ? [style.cyan(resume)] : [], style.dim(show)];
  const explanation = hit.explanation ? fieldLines(hit.explanation, { ...screen, columns: columns - 3 }) : [];
  const fitsOneLine = columns !== Infinity && widthOf((resume ?? "") + show) + 7 <= columns;
  return [
    nameLine(hit, rank, look),
    `   ${style.dim(factsLine(hit, { ...screen, columns: columns - 3 }))}`,
    ...body,
    ...[...explanation, ...fitsOneLine ? [commands.join("    ")] : commands].map((line) => `   ${line}`),
  ];
}
