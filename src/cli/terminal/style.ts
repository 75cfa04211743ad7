import type { Span } from "./columns.ts";

type Paint = (text: string) => string;

/** The codes that turn each style on and off. */
const CODES = {
  bold: ["1", "22"],
  dim: ["2", "22"],
  italic: ["3", "23"],
  underline: ["4", "24"],
  inverse: ["7", "27"],
  red: ["31", "39"],
  green: ["32", "39"],
  cyan: ["36", "39"],
  match: ["1;33", "22;39"],
};

export type StyleName = keyof typeof CODES;
export type Style = Record<StyleName, Paint>;

/** A stretch of a text that has a style. */
export interface Mark extends Span {
  style: StyleName;
}

export function styleOf(isColoured: boolean): Style {
  const paints = Object.entries(CODES).map(([name, [on, off]]) => {
    const paint: Paint = (text) => isColoured && text ? `\x1b[${on}m${text}\x1b[${off}m` : text;
    return [name, paint];
  });
  return Object.fromEntries(paints);
}

export function marked(spans: Span[], style: StyleName): Mark[] {
  return spans.map(({ start, end }) => ({ start, end, style }));
}

/** One row of a text with its marks applied. Where two colours overlap, the later mark's shows. */
export function painted(text: string, { start, end }: Span, marks: Mark[], style: Style): string {
  const within = marks.filter((mark) => mark.start < end && mark.end > start);
  const edges = within.flatMap((mark) => [Math.max(mark.start, start), Math.min(mark.end, end)]);
  const cuts = [...new Set([start, ...edges, end])].sort((a, b) => a - b);
  const starting = new Map<number, Mark[]>(cuts.map((cut) => [cut, []]));
  for (const mark of within) starting.get(Math.max(mark.start, start))!.push(mark);
  let open: Mark[] = [];
  return cuts.slice(1).map((to, index) => {
    open = [...open, ...starting.get(cuts[index])!].filter((mark) => mark.end >= to);
    const names = new Set(open.map((mark) => mark.style));
    return [...names].reduceRight((piece, name) => style[name](piece), text.slice(cuts[index], to));
  }).join("");
}

/** Every match of a pattern. */
export function spansOf(text: string, { source, flags }: RegExp): Span[] {
  const matches = text.matchAll(new RegExp(source, `${flags}g`));
  return Array.from(matches, ({ 0: match, index }) => ({ start: index, end: index + match.length }));
}
