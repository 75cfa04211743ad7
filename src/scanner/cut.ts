import { shorten, wordBoundary } from "../base/mod.ts";
import { errorLines, type Piece, receiptLines } from "../conversation/mod.ts";
import { redact } from "../redactor/mod.ts";

export const PROSE_LIMIT = 64_000;
export const INPUT_LIMIT = 4_000;
export const LABEL_LIMIT = 500;
export const PATH_LIMIT = 1_000;
/** Room for what stands around the text of an edit, so that a file of `PROSE_LIMIT` is still whole. */
const FRAME_ROOM = 1_300;
const MIN_PIECE_LENGTH = 200;
const OUTPUT_EDGE = 1_100;
const ERROR_LINES_LIMIT = 1_500;
const MAX_RECEIPTS = 20;
const MARK_ROOM = 40;

function mark(count: number): string {
  return `\n[… ${count} characters cut …]\n`;
}

/** Keeps the start and the end of text that is already redacted. */
export function cutMiddle(text: string, most: number): string {
  if (text.length <= most) return text;
  const room = most - MARK_ROOM;
  const headEnd = wordBoundary(text, Math.floor(room * 0.6), -1);
  const tailStart = wordBoundary(text, text.length - Math.floor(room * 0.4), 1);
  return text.slice(0, headEnd) + mark(tailStart - headEnd) + text.slice(tailStart);
}

/** Keeps redacted pieces whole while there is room. The one that fills it is cut in its middle, and ends the text. */
export function cutPieces(all: Piece[]): { pieces: Piece[]; isCut: boolean } {
  const textOf = (piece: Piece): string => typeof piece === "string" ? piece : piece[1];
  let room = PROSE_LIMIT + FRAME_ROOM;
  const last = all.findIndex((piece) => textOf(piece).length > PROSE_LIMIT || (room -= textOf(piece).length) < 0);
  if (last < 0) return { pieces: all, isCut: false };
  const lengthOf = (pieces: Piece[]): number => pieces.reduce((sum, piece) => sum + textOf(piece).length, 0);
  const [whole, piece, rest] = [all.slice(0, last), all[last], all.slice(last + 1)];
  const text = cutMiddle(textOf(piece), Math.max(PROSE_LIMIT - lengthOf(whole), MIN_PIECE_LENGTH));
  const ending = rest.length > 0 ? [mark(lengthOf(rest))] : [];
  return { pieces: [...whole, typeof piece === "string" ? text : [piece[0], text], ...ending], isCut: true };
}

/** Keeps the start and the end of redacted output, and between them the lines that tell of an error or a commit. */
export function cutOutput(text: string): string {
  if (text.length <= 2.5 * OUTPUT_EDGE) return text;
  const headEnd = wordBoundary(text, OUTPUT_EDGE, -1);
  const tailStart = wordBoundary(text, text.length - OUTPUT_EDGE, 1);
  // One that a cut goes through is kept too.
  const receipts = receiptLines(text).filter(({ index, 0: line }) => index + line.length > headEnd && index < tailStart)
    .slice(-MAX_RECEIPTS).map(([line]) => shorten(line, LABEL_LIMIT));
  const between = [...new Set([...errorLines(text, headEnd, tailStart, ERROR_LINES_LIMIT), ...receipts])].join("\n");
  const middle = mark(Math.max(tailStart - headEnd - between.length, 0)) + (between && `${between}\n[…]\n`);
  return text.slice(0, headEnd) + middle + text.slice(tailStart);
}

/** A title, branch, path or name from a row: redacted, then cut. */
export function label(value: unknown, most = LABEL_LIMIT): string | undefined {
  return typeof value === "string" && value.trim() ? shorten(redact(value), most) : undefined;
}
