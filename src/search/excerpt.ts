import { characterBoundary, wordBoundary } from "../base/mod.ts";
import { matchesIn } from "./query/mod.ts";
import type { SearchAnswer } from "./request.ts";

type Sought = Pick<SearchAnswer, "termWeights" | "pattern">;

/** Where an exact search first matches a text, or else where the query's most telling word first stands. */
function focusIn(text: string, { termWeights, pattern }: Sought): { start: number; end: number } | undefined {
  if (!pattern) {
    return matchesIn(text, termWeights).sort((a, b) => termWeights.get(b.term)! - termWeights.get(a.term)!)[0];
  }
  const match = pattern.exec(text);
  return match ? { start: match.index, end: match.index + match[0].length } : undefined;
}

/** At most `length` characters of a text, with as much as fits of what was sought. It ends inside no word. */
export function excerpt(text: string, length: number, sought: Sought): string {
  if (text.length <= length) return text;
  const { start: first = 0, end: last = 0 } = focusIn(text, sought) ?? {};
  const room = length - 2;
  const before = Math.floor(Math.max(room - (last - first), 0) / 3);
  const start = Math.min(wordBoundary(text, Math.max(Math.min(first - before, text.length - room), 0), 1), first);
  const latest = characterBoundary(text, Math.min(start + room, text.length));
  const end = Math.max(wordBoundary(text, latest, -1), Math.min(last, latest));
  return (start > 0 ? "…" : "") + text.slice(start, end) + (end < text.length ? "…" : "");
}
