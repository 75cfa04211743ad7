import { isWithin, shorten } from "../base/mod.ts";
import type { Commit } from "../conversation/mod.ts";
import type { Answer, Session } from "../snapshot/mod.ts";
import { oneLine } from "../text/mod.ts";

/** An answer as data, for `--json`, and in the text format. */
export interface Written<T = unknown> extends Answer<T> {
  text: string;
}

/** The start of a text, on one line and without Markdown's bold marks. */
export function clipped(text: string, width: number): string {
  return shorten(oneLine(text.slice(0, 4 * width)).replace(/\*\*(?=[\p{L}`])|(?<=[\p{L}`:.)])\*\*/gu, ""), width);
}

/** `open: a; b; and 3 more`, or nothing for an empty list. */
export function listLine(label: string, items: string[], most: number, width: number): string[] {
  const more = items.length > most ? [`and ${items.length - most} more`] : [];
  const shown = [...items.slice(0, most).map((item) => clipped(item, width)), ...more];
  return items.length > 0 ? [`${label}: ${shown.join("; ")}`] : [];
}

export function commitLine({ hash, subject }: Commit, width: number): string {
  return `commit${hash ? ` ${hash}` : ""}: ${clipped(subject, width)}`;
}

export function relativePath(path: string, { cwd }: Session): string {
  return cwd && isWithin(path, cwd) ? path.slice(cwd.length).replace(/^[\\/]/, "") : path;
}
