import type { Postings } from "./postings.ts";

/** A binary search: the first index below `length` that is not `isBefore` what is sought, or else `length`. */
export function partitionPoint(length: number, isBefore: (index: number) => boolean): number {
  let low = 0;
  for (let high = length; low < high;) {
    const middle = (low + high) >> 1;
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The index of the first posting at or after a passage. */
export function firstFrom({ passages, length }: Postings, passage: number): number {
  // Written out, since a search runs this for each term in each leading unit.
  let low = 0;
  for (let high = length; low < high;) {
    const middle = (low + high) >> 1;
    if (passages[middle] < passage) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** How often a term occurs in a passage. */
export function countIn(postings: Postings, passage: number): number {
  const at = firstFrom(postings, passage);
  return at < postings.length && postings.passages[at] === passage ? postings.counts[at] : 0;
}

/** The passages that are in every one of the lists, in order. */
export function passagesInAll(lists: Postings[]): number[] {
  const [shortest, ...others] = lists.toSorted((a, b) => a.length - b.length);
  if (!shortest) return [];
  return [...shortest.passages.subarray(0, shortest.length)]
    .filter((passage) => others.every((postings) => countIn(postings, passage) > 0));
}
