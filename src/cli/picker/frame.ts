import { redact } from "../../redactor/mod.ts";
import { type Hit, MAX_HITS } from "../../search/mod.ts";
import type { NamedAnswer } from "../../sessions/mod.ts";
import { printableLine } from "../printable.ts";
import {
  clip,
  factsLine,
  fittedBodyLines,
  type Frame,
  type LineEditor,
  localDay,
  padded,
  projectName,
  type Screen,
  typedWord,
  widthOf,
} from "../terminal/mod.ts";

const USUAL_HITS = 20;
const MAX_LISTED = 10;
/** From this width on, the preview stands beside the list, not beneath it. */
const WIDE_COLUMNS = 130;
const LIST_SHARE = 0.42;
const DIVIDER = " │ ";
const MIN_COLUMNS_FOR_FACTS = 50;

export interface PickerState {
  editor: LineEditor;
  isInProject: boolean;
  answer: NamedAnswer;
  selected: number;
}

/** The whole picture of `pick`: the query, the hits, the selected one's preview, and a line of notes. */
export function frameOf(state: PickerState, screen: Screen): Frame {
  const { editor, isInProject, answer: { value: hits, notes }, selected } = state;
  const { columns, style } = screen;
  const query = editor.view(isInProject ? "Search this project: " : "Search: ", screen);
  const resume = canResume(hits.at(selected)) ? "Enter resume · " : "";
  const keys = `↑↓ choose · Tab read · ${resume}Esc leave · ^T ${isInProject ? "all projects" : "this project"}`;
  const place = `── ${hits.length > 0 ? selected + 1 : 0}/${hits.length} ── ${keys} `;
  const rule = style.dim(clip(place.padEnd(columns, "─"), columns));
  // There are no pages here for an offset to lead to.
  const remarks = notes.join(" ").replace(/ from offset \d+\./, " than are listed.");
  const room = { ...screen, rows: Math.max(screen.rows - 3, 1) };
  const lines = [
    query.line,
    ...columns >= WIDE_COLUMNS ? [rule, ...sideBySide(state, room)] : stacked(state, rule, room),
    style.dim(clip(printableLine(redact(remarks)), columns)),
  ];
  return { lines, cursor: { row: 0, column: query.column } };
}

function stacked(state: PickerState, rule: string, screen: Screen): string[] {
  const rows = Math.max(Math.min(Math.floor(screen.rows / 3), MAX_LISTED), 1);
  const preview = previewLines(state, { ...screen, rows: screen.rows - rows });
  return [...listLines(state, { ...screen, rows }), rule, ...preview];
}

function sideBySide(state: PickerState, screen: Screen): string[] {
  const columns = Math.floor(screen.columns * LIST_SHARE);
  const preview = previewLines(state, { ...screen, columns: screen.columns - columns - DIVIDER.length });
  return listLines(state, { ...screen, columns }).map((line, row) => line + screen.style.dim(DIVIDER) + preview[row]);
}

/** Fills the screen's rows and columns exactly. */
function listLines({ answer, selected }: PickerState, { columns, rows, style }: Screen): string[] {
  const first = Math.max(selected - rows + 1, 0);
  return Array.from({ length: rows }, (_, row) => {
    const hit = answer.value.at(first + row);
    if (!hit) return " ".repeat(columns);
    const isSelected = first + row === selected;
    const project = padded(projectName(hit.repository), Math.floor(columns / 5));
    const facts = columns < MIN_COLUMNS_FOR_FACTS ? "" : `  ${project}  ${localDay(hit.ts)}`;
    // A name tells nothing new the second time, as in a search within one session.
    const isRepeat = answer.value[first + row - 1]?.sessionId === hit.sessionId;
    const text = isRepeat ? `↳ ${hit.snippet.replace(/\s+/g, " ")}` : hit.name;
    const start = `${isSelected ? ">" : " "} ${padded(printableLine(text), columns - widthOf(facts) - 2)}`;
    return isSelected ? style.inverse(start + facts) : start + style.dim(facts);
  });
}

/** Fills the screen's rows exactly. */
function previewLines({ answer, selected }: PickerState, screen: Screen): string[] {
  const hit = answer.value.at(selected);
  if (!hit) return Array(screen.rows).fill("");
  const id = `${typedWord(hit.shortId, screen.shell)} · `;
  const facts = id + factsLine(hit, { ...screen, columns: screen.columns - widthOf(id) });
  const body = fittedBodyLines(hit, { screen, answer, rows: screen.rows - 1 });
  const lines = [screen.style.cyan(clip(facts, screen.columns)), ...body];
  return Array.from({ length: screen.rows }, (_, row) => lines[row] ?? "");
}

/** Enough to fill a list that stands beside the preview. */
export function hitsOffered({ columns, rows }: Screen): number {
  return columns > WIDE_COLUMNS ? Math.min(Math.max(rows - 3, USUAL_HITS), MAX_HITS) : USUAL_HITS;
}

/** For some agents' sessions, no command is known. */
export function canResume(hit: Hit | undefined): boolean {
  return Boolean(hit?.resumeCommand ?? hit?.archived);
}
