/** Text for a terminal or a pipe. */

export { calendarLines } from "./calendar.ts";
export { clip, clipStart, padded, rowsOf, type Span, widthOf, wrap } from "./columns.ts";
export { type Frame, FullScreen } from "./full_screen.ts";
export { factsLine, fittedBodyLines, hitLines, matchesOf } from "./hit_lines.ts";
export { LineEditor } from "./keys.ts";
export { overviewLines } from "./overview.ts";
export { withProgress } from "./progress.ts";
export {
  canDraw,
  type Field,
  fieldLines,
  printNotes,
  printReport,
  PROMPT_ROWS,
  type Screen,
  screenOf,
  sentenceLines,
} from "./screen.ts";
export { sessionLines } from "./session_lines.ts";
export { type Mark, marked, painted, spansOf, type StyleName } from "./style.ts";
export {
  age,
  figure,
  folderName,
  localDay,
  localTime,
  projectName,
  type Resumable,
  shortMessageId,
  size,
  typedId,
  typedWord,
  wayBack,
} from "./wording.ts";
