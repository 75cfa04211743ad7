import { eastAsianWidth } from "get-east-asian-width";

/** Latin letters, punctuation, arrows and the lines of boxes: each is one column, unless a mark follows it. */
const PLAIN = " -~\\xa0-\\xac\\xae-\\u02af\\u2010-\\u2027\\u2190-\\u21ff\\u2500-\\u259f";
/** One plain character, or a run of others. The segmenter is slow to start, and slow on long texts. */
const RUN = new RegExp(`([${PLAIN}])(?![^${PLAIN}])|[${PLAIN}]?[^${PLAIN}]{1,256}`, "gu");
let graphemes: Intl.Segmenter | undefined;

export interface Span {
  start: number;
  end: number;
}

/** Marks take no column of their own, and an emoji takes two, however many code points it has. */
function widthOfGrapheme(grapheme: string): number {
  if (/\p{Emoji_Presentation}|\p{Emoji}[\ufe0f\u20e3]/u.test(grapheme)) return 2;
  const [base, ...joined] = grapheme.replace(/[\p{Mn}\p{Me}\p{Cf}]/gu, "");
  if (!base) return 0;
  // Of what is joined to a letter, only spacing marks take a column.
  return eastAsianWidth(base.codePointAt(0)!) + joined.filter((part) => /[\p{Mc}\uff9e\uff9f]/u.test(part)).length;
}

/** Each character of a printable line as a reader sees it: where it starts, and how many columns it takes. */
function* cellsOf(line: string): Generator<{ at: number; width: number }> {
  for (const { 0: run, 1: plain, index } of line.matchAll(RUN)) {
    if (plain) yield { at: index, width: 1 };
    else {
      for (const { segment, index: within } of (graphemes ??= new Intl.Segmenter()).segment(run)) {
        yield { at: index + within, width: widthOfGrapheme(segment) };
      }
    }
  }
}

export function widthOf(line: string): number {
  let total = 0;
  for (const { width } of cellsOf(line)) total += width;
  return total;
}

/** The start of a line in at most `columns`, ending in an ellipsis if it was cut. */
export function clip(line: string, columns: number): string {
  if (columns === Infinity || widthOf(line) <= columns) return line;
  let used = 0;
  for (const { at, width } of cellsOf(line)) {
    if ((used += width) >= columns) return columns < 1 ? "" : `${line.slice(0, at)}…`;
  }
  return line;
}

/** The end of a line in at most `columns`, starting with an ellipsis if it was cut. */
export function clipStart(line: string, columns: number): string {
  let left = widthOf(line);
  if (left <= columns) return line;
  for (const { at, width } of cellsOf(line)) {
    if (left < columns) return `…${line.slice(at)}`;
    left -= width;
  }
  return columns < 1 ? "" : "…";
}

/** The rows of a printable text. A row ends at a space or beside a wide character, unless that wastes half of it. */
export function rowsOf(text: string, columns: number): Span[] {
  const rows: Span[] = [];
  let offset = 0;
  for (const line of text.split("\n")) {
    let start = 0;
    let used = 0;
    let gap: { at: number; used: number } | undefined;
    for (const { at, width } of columns === Infinity ? [] : cellsOf(line)) {
      if (line[at] !== " " && (line[at - 1] === " " || width > 1) && used > columns / 2) gap = { at, used };
      if (line[at] !== " " && used + width > columns && at > start) {
        const end = gap?.at ?? at;
        rows.push({ start: offset + start, end: offset + start + line.slice(start, end).trimEnd().length });
        [start, used, gap] = [end, gap ? used - gap.used : 0, undefined];
      }
      used += width;
    }
    rows.push({ start: offset + start, end: offset + start + line.slice(start).trimEnd().length });
    offset += line.length + 1;
  }
  return rows;
}

export function wrap(text: string, columns: number): string[] {
  return rowsOf(text, columns).map(({ start, end }) => text.slice(start, end));
}

/** A line in exactly `columns`. */
export function padded(line: string, columns: number): string {
  const clipped = clip(line, columns);
  return clipped + " ".repeat(Math.max(columns - widthOf(clipped), 0));
}
