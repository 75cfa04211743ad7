import { defuse, type Shell } from "../../base/mod.ts";
import { redact } from "../../redactor/mod.ts";
import type { Context, Report } from "../context.ts";
import type { Output } from "../host.ts";
import { printable, printableJson, printableLine, withoutControls } from "../printable.ts";
import { wrap } from "./columns.ts";
import { type Style, styleOf } from "./style.ts";

const USUAL_COLUMNS = 80;
const USUAL_ROWS = 24;
const MIN_COLUMNS = 20;

/** The rows that a shell's prompt may take after a command's output. */
export const PROMPT_ROWS = 2;

/** How text is to look on one stream. */
export interface Screen {
  /** Infinite unless the stream is a terminal, so that a pipe gets whole lines. */
  columns: number;
  rows: number;
  style: Style;
  home: string | undefined;
  shell: Shell;
}

export function screenOf({ history: { settings } }: Context, stream: Output): Screen {
  return {
    columns: stream.isTTY ? Math.max(stream.columns || USUAL_COLUMNS, MIN_COLUMNS) : Infinity,
    rows: stream.isTTY ? stream.rows || USUAL_ROWS : Infinity,
    style: styleOf(settings.colour && stream.isTTY === true),
    home: settings.home,
    shell: settings.shell,
  };
}

/** Whether the cursor can be moved on the stream. */
export function canDraw({ host }: Context, stream: Output): boolean {
  return stream.isTTY === true && host.env("TERM") !== "dumb";
}

export function printReport(context: Context, report: Report, isJson: boolean): void {
  const { value, lines, exactText, notes = [], isMiss } = report;
  const { streams, host: { stdout } } = context;
  if (isMiss) printNotes(context, notes);
  if (isJson && value !== undefined) streams.out(`${printableJson(value, 2)}\n`);
  else if (lines) streams.out(lines(screenOf(context, stdout)).map((line) => `${line}\n`).join(""));
  // A terminal would act on control characters, and so gets none.
  else if (exactText) streams.out(stdout.isTTY ? withoutControls(exactText).replace(/\n?$/, "\n") : exactText);
  if (!isMiss) printNotes(context, notes);
}

/** Notes go to stderr. They may quote a query or a folder, so each is redacted, defused and kept to one paragraph. */
export function printNotes(context: Context, notes: string[]): void {
  const { columns, style } = screenOf(context, context.host.stderr);
  for (const line of notes.flatMap((note) => wrap(printableLine(defuse(redact(note))), columns))) {
    context.streams.err(`${style.dim(line)}\n`);
  }
}

/** Any text as one printable paragraph. */
export function sentenceLines(text: string, { columns }: Screen): string[] {
  return wrap(printableLine(text), columns);
}

export type Field = [label: string, text: string | null | undefined];

/** Labels with their texts beside them. A field without text is left out. */
export function fieldLines(fields: Field[], { columns, style }: Screen): string[] {
  const shown = fields.filter(([, text]) => text);
  const indent = Math.max(...shown.map(([label]) => label.length)) + 2;
  return shown.flatMap(([label, text]) =>
    wrap(printable(text!).replace(/\n\s*\n/g, "\n"), Math.max(columns - indent, MIN_COLUMNS / 2))
      .map((row, index) => (index === 0 ? style.dim(label.padEnd(indent)) : " ".repeat(indent)) + row)
  );
}
