import { wordBoundary } from "../../base/mod.ts";
import { deliveryIn, endOfSubstance } from "../../conversation/mod.ts";
import { passageEnds } from "../../snapshot/mod.ts";
import type { Candidate } from "./gather.ts";
import { ROOM } from "../tuning.ts";

/** A command up to this length is shown whole or not at all, since a part of it cannot be run. */
const WHOLE_COMMAND = 400;
/** Of a long text, this many passages are read, from the one before its match on. */
const PASSAGES_READ = 4;
/** The end of a line or a sentence. A line that ends in a colon belongs to what follows it. */
const BREAK = /(?<![:：\n])\n+|(?<=[.!?] )|(?<=[。！？])/g;

/** A few lines or sentences of a message: the unit in which evidence is chosen. */
export interface Stretch {
  start: number;
  end: number;
}

/** Where a message's own text starts. The first line of an edit names its file. */
export function bodyStart({ message: { kind, text } }: Candidate): number {
  const start = text.indexOf("\n") + 1;
  return kind === "edit" && start < text.length ? start : 0;
}

/** The stretches near a message's match, and those of its opening, which tends to give the verdict. */
export function stretchesOf(candidate: Candidate): Stretch[] {
  const { message: { kind, text, spans = [] }, voice, piece } = candidate;
  const isWhole = (kind === "command" && text.length <= WHOLE_COMMAND) ||
    (kind === "edit" && text.length - bodyStart(candidate) <= 2 * ROOM.stretch);
  if (isWhole) return [{ start: bodyStart(candidate), end: text.length }];
  const ends = passageEnds(text);
  const first = Math.max(Math.min(piece - 1, ends.length - PASSAGES_READ), 0);
  const last = voice === "remark" ? endOfSubstance(text) : text.length;
  // Before `git commit` stands only a list of files.
  const opening = voice === "commit" ? Math.min(deliveryIn(candidate.message)!.start, ends[0]) : bodyStart(candidate);
  const near = { start: ends[first - 1] ?? opening, end: Math.min(ends[first + PASSAGES_READ - 1] ?? last, last) };
  const ranges = first > 0 ? [{ start: opening, end: ends[0] }, near] : [near];
  // What an edit removed starts a stretch of its own, with the label before it, so that it is not taken for new text.
  const removals = spans.flatMap(([role, start]) => role === "removed" ? text.lastIndexOf("\n", start - 2) + 1 : []);
  return ranges.flatMap(({ start, end }) => {
    const cuts = [start, ...removals.filter((at) => at > start && at < end), end];
    return cuts.slice(1).flatMap((to, at) => cutIntoStretches(text, cuts[at], to, ROOM.stretch));
  });
}

/** Whole lines or sentences of at least `least` characters. */
export function cutIntoStretches(text: string, from: number, to: number, least: number): Stretch[] {
  const ends: number[] = [];
  let start = from;
  const breaks = [...text.slice(from, to).matchAll(BREAK)].map((match) => from + match.index + match[0].length);
  for (const end of [...breaks, to]) {
    while (end - start > 3 * least) ends.push(start = wordBoundary(text, start + 2 * least, -1));
    if (end - start >= least || (end === to && end > start)) ends.push(start = end);
  }
  // A short remainder goes with what came before it.
  if (ends.length > 1 && to - ends.at(-2)! < least / 2) ends.splice(-2, 1);
  return ends.map((end, at) => ({ start: ends[at - 1] ?? from, end }));
}
