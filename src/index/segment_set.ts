import { decodePostings, emptyPostings, LENGTH_BYTES, postingsLength } from "./postings.ts";
import type { Numbering, Postings, Run } from "./postings.ts";
import { type Columns, emptyColumns } from "./segment_format.ts";
import type { Fragment, SegmentReader, TermFilter } from "./segment_reader.ts";

export interface LiveSegment {
  reader: SegmentReader;
  /** The units that still count, in rising order. */
  units: number[];
}

export function livePassages(segments: LiveSegment[]): number {
  let count = 0;
  for (const { reader: { unitStarts }, units } of segments) {
    for (const unit of units) count += unitStarts[unit + 1] - unitStarts[unit];
  }
  return count;
}

/**
 * Several segments read as one, without their dead units. Passages are numbered in the order in which they were added,
 * and keep their numbers: one that is removed leaves a hole.
 */
export class SegmentSet {
  readonly columns: Columns;
  /** Each segment, and the numbers that its live passages have here. */
  members: (Numbering & { reader: SegmentReader })[] = [];

  constructor(readonly capacity: number) {
    this.columns = emptyColumns(capacity);
  }

  /** One more than the highest number in use. */
  get size(): number {
    const run = this.members.at(-1)?.runs.at(-1);
    return run ? run.at + run.to - run.from : 0;
  }

  /** Returns the first passage of each unit, and the end of the last. They must fit the capacity. */
  add({ reader, units }: LiveSegment): number[] {
    const starts = [this.size];
    const runs: Run[] = [];
    for (const unit of units) {
      const from = reader.unitStarts[unit], to = reader.unitStarts[unit + 1], at = starts.at(-1)!;
      if (runs.at(-1)?.to === from) runs.at(-1)!.to = to;
      else if (to > from) runs.push({ from, to, at });
      starts.push(at + to - from);
    }
    reader.copyColumns(this.columns, runs);
    if (runs.length > 0) this.members.push({ reader, passageCount: reader.passageCount, runs });
    return starts;
  }

  /** Removes the passages `start` up to `end`, which are one unit's. */
  remove(start: number, end: number): void {
    if (start === end) return;
    const member = this.members.findLast(({ runs }) => runs[0].at <= start)!;
    const index = member.runs.findLastIndex(({ at }) => at <= start);
    const { from, to, at } = member.runs[index];
    const around = [{ from, to: from + start - at, at }, { from: from + end - at, to, at: end }];
    member.runs.splice(index, 1, ...around.filter((run) => run.to > run.from));
    if (member.runs.length === 0) this.members = this.members.filter((other) => other !== member);
  }

  postings(term: string): Postings {
    const encoded = this.members.map(({ reader }) => reader.postings(term));
    const postings = emptyPostings(encoded.reduce((sum, bytes) => sum + (bytes ? postingsLength(bytes) : 0), 0));
    encoded.forEach((bytes, index) => bytes && decodePostings(bytes, this.members[index], postings));
    return postings;
  }

  /** How many passages have a term, without decoding them. Those of dead units count too. */
  frequency(term: string): number {
    const encoded = this.members.map(({ reader }) => reader.postings(term, LENGTH_BYTES));
    return encoded.reduce((sum, bytes) => sum + (bytes ? postingsLength(bytes) : 0), 0);
  }

  /** Has a 1 for each passage with a word that holds the fragment, and perhaps for a few others. */
  passagesHolding(fragment: Fragment): Uint8Array {
    const marks = new Uint8Array(this.size);
    for (const member of this.members) {
      for (const term of member.reader.termsHolding(fragment)) {
        const encoded = member.reader.postings(term)!;
        const postings = emptyPostings(postingsLength(encoded));
        decodePostings(encoded, member, postings);
        for (let at = 0; at < postings.length; at++) marks[postings.passages[at]] = 1;
      }
    }
    return marks;
  }

  /** The terms that start with `prefix`. Some may occur in dead units only. */
  termsStarting(prefix: string, wanted?: TermFilter): string[] {
    return [...new Set(this.members.flatMap(({ reader }) => reader.termsStarting(prefix, wanted)))].sort();
  }
}
