// A term's postings are a run of bits, padded to a whole byte: their number, then for each passage the gap to the one
// before and the term's count in it. All are exponential Golomb codes; the gaps' order follows from the term's rarity.

import type { ByteWriter } from "./bytes.ts";

/** The decoder reads whole 32-bit words, so this many bytes must be readable after a term's postings. */
export const READ_AHEAD = 4;
/** Postings start with their length, in at most this many bytes. */
export const LENGTH_BYTES = 8;
/** Each number must fit the 25 bits that one read is sure to hold. */
export const MAX_PASSAGES = 1 << 23;

/** Passages in rising order, with how often a term occurs in each. */
export interface Postings {
  passages: Int32Array;
  counts: Uint8Array;
  length: number;
}

export function emptyPostings(room: number): Postings {
  return { passages: new Int32Array(room), counts: new Uint8Array(room), length: 0 };
}

/** A term's passages come in clusters, so most gaps are far below the mean. */
function gapOrder(length: number, passageCount: number): number {
  return Math.max(0, (Math.clz32(length) - Math.clz32(passageCount)) - (length > 1 ? 4 : 0));
}

/** Encodes the postings from `first` on. `passageCount` is the number of passages in the segment. */
export function encodePostings(postings: Postings, passageCount: number, into: ByteWriter, first = 0): void {
  const { passages, counts, length } = postings;
  const order = gapOrder(length - first, passageCount);
  into.golomb(length - first - 1, 0);
  for (let at = first, last = -1; at < length; last = passages[at++]) {
    into.golomb(passages[at] - last - 1, order);
    into.golomb(counts[at] - 1, 0);
  }
  into.endByte();
}

/** At least 25 bits from a position, at the top of the result. */
function peek(bytes: DataView, position: number): number {
  return bytes.getInt32(position >>> 3) << (position & 7);
}

export function postingsLength(bytes: DataView): number {
  const zeros = Math.clz32(peek(bytes, 0));
  return peek(bytes, zeros) >>> (31 - zeros);
}

/** A run of a segment's passages, `from` up to `to`, that is numbered from `at` on. */
export interface Run {
  from: number;
  to: number;
  at: number;
}

/** How a segment's passages are numbered in a set of segments. Those outside the runs are dead. */
export interface Numbering {
  passageCount: number;
  /** At least one, in rising order. */
  runs: Run[];
}

/** Appends the live ones of encoded postings, under their new numbers. */
export function decodePostings(bytes: DataView, { passageCount, runs }: Numbering, into: Postings): void {
  const { passages, counts } = into;
  const total = postingsLength(bytes);
  const order = gapOrder(total, passageCount);
  let position = 2 * (31 - Math.clz32(total)) + 1;
  let { length } = into;
  let { from, to, at } = runs[0];
  for (let read = 0, passage = -1, run = 0; read < total; read++) {
    const zeros = Math.clz32(peek(bytes, position));
    passage += (peek(bytes, position + zeros) >>> (31 - zeros - order)) - (1 << order) + 1;
    position += 2 * zeros + order + 1;
    const bits = peek(bytes, position);
    const countWidth = 2 * Math.clz32(bits) + 1;
    position += countWidth;
    while (passage >= to && ++run < runs.length) ({ from, to, at } = runs[run]);
    if (passage < from || passage >= to) continue;
    passages[length] = passage - from + at;
    counts[length++] = bits >>> (32 - countWidth);
  }
  into.length = length;
}
