import type { Shell } from "../../base/mod.ts";
import { redact } from "../../redactor/mod.ts";
import type { Context } from "../context.ts";
import type { Output } from "../host.ts";
import { printable, printableJson } from "../printable.ts";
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

/** Prints a result on stdout: as JSON, or as the lines that `render` gives, which must be printable. */
export function print(
  context: Context,
  value: unknown,
  json: boolean | undefined,
  render: (screen: Screen) => string[],
): void {
  printLines(context, json ? [printableJson(value, 2)] : render(screenOf(context, context.host.stdout)));
}

/** The lines must be printable. */
export function printLines({ streams }: Context, lines: string[]): void {
  streams.out(lines.map((line) => `${line}\n`).join(""));
}

/** Notes go to stderr. They may quote a query, so they are redacted. */
export function printNotes(context: Context, notes: string[]): void {
  const { columns, style } = screenOf(context, context.host.stderr);
  for (const line of notes.flatMap((note) => wrap(printable(redact(note)), columns))) {
    context.streams.err(`${style.dim(line)}\n`);
  }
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
