import { oneLine, shorten, wordBoundary } from "../base/mod.ts";
import { actingPrograms, type Commit, programsOf } from "../conversation/mod.ts";
import type { Ending } from "../sessions/mod.ts";
import type { Answer } from "../snapshot/mod.ts";

const COMMAND_WIDTH = 90;
const BOLD = /\*\*(?=[\p{L}\d`])|(?<=[\p{L}\d`:.!)])\*\*/gu;
/** A block of code, a box such as `★ Insight ────`, or a table. */
const ASIDE = /^ *```[^]*?\n *```.*|^.{0,40}\p{L}.{0,5}─{8,}.*\n[^]*?\n\W{0,5}─{8,}.*|^(?: *\|.*(?:\n|$))+/gmu;
/** A line that only decorates: a rule, a fence or a box's edge. */
const ORNAMENT = /^[^\p{L}\p{N}…]*$|^```\w*$|─{8}/u;

/** An answer as data, for `--json`, and in the text format. */
export interface Written<T = unknown> extends Answer<T> {
  text: string;
}

/** The start of a text, on one line and without Markdown's bold marks. */
export function clipped(text: string, width: number): string {
  return shorten(oneLine(text.slice(0, 4 * width)).replace(BOLD, ""), width);
}

/** A text's lines without ornament. If they are longer than `width`, an ellipsis stands for code, boxes and tables. */
export function prose(text: string, width: number): string {
  const plain = (all: string): string =>
    all.replace(BOLD, "").split("\n").map((line) => oneLine(line).replace(/^#+ /, ""))
      .filter((line) => !ORNAMENT.test(line)).join("\n").replace(/(?:\n…)+/g, " …").replace(/^… ?\n/, "…");
  const whole = plain(text) || oneLine(text);
  const bare = whole.length > width ? plain(text.replace(ASIDE, "…\n")) : "";
  return /\p{L}/u.test(bare) ? bare : whole;
}

/** The start of a text's `prose` in `width` characters. */
export function opening(text: string, width: number): string {
  return shorten(prose(text.slice(0, 4_000 + 4 * width), width), width);
}

/** The end of a text in `width` characters. It starts with a line or a sentence, if one is near. */
export function closing(text: string, width: number): string {
  if (text.length <= width) return text;
  const from = wordBoundary(text, text.length - width + 1, 1);
  const start = /\n|[.!?] |[。！？]/.exec(text.slice(from, from + width / 3));
  return `…${text.slice(start ? from + start.index + start[0].length : from).trimStart()}`;
}

/** `todo: a; b; and 3 more`, or nothing for an empty list. */
export function listLine(label: string, items: string[], most: number, width: number): string[] {
  const more = items.length > most ? [`and ${items.length - most} more`] : [];
  const shown = [...items.slice(0, most).map((item) => clipped(item, width)), ...more];
  return items.length > 0 ? [`${label}: ${shown.join("; ")}`] : [];
}

export function commitLine({ hash, subject }: Commit, width: number): string {
  return `commit${hash ? ` ${hash}` : ""}: ${clipped(subject, width)}`;
}

/** An ending's stop and its last check, in words. */
export function endingFacts({ stop, check }: Ending): Partial<Record<"stop" | "check", string>> {
  const outcome = check?.outcome === "unknown" ? "ran, outcome unknown" : check?.outcome;
  const order = check?.outcome === "unknown" ? ", and edits followed" : " before the last edit";
  const when = check?.isBeforeEdit ? order : "";
  return { stop, check: check && `\`${shorten(oneLine(check.command), COMMAND_WIDTH)}\` ${outcome}${when}` };
}

/** What an ending shows to be cut off, in words. */
export function unfinishedFacts(ending: Ending): string[] {
  const { cause } = ending, facts = endingFacts(ending);
  const call = cause?.tools &&
    (actingPrograms(programsOf(cause)).at(-1)?.form.split(" ", 2).join(" ") ?? cause.tools[0]);
  return ending.unfinished.map((what) => facts[what] + (what === "stop" && call ? ` (${clipped(call, 40)})` : ""));
}
