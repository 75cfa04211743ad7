import { decodePostings, emptyPostings, type Postings, postingsLength } from "./postings.ts";
import { type Columns, emptyColumns } from "./segment_format.ts";
import type { SegmentReader, TermFilter } from "./segment_reader.ts";

export interface LiveSegment {
  reader: SegmentReader;
  /** The units that still count, in rising order. */
  units: number[];
}

/** Several segments read as one, without their dead units. Live passages are numbered from 0, in order. */
export class SegmentSet {
  readonly columns: Columns;
  /** Each live unit's first passage, and the total. */
  readonly unitStarts = [0];
  /** For each segment: the new number of each of its passages, or -1. */
  readonly renumbered: Int32Array[] = [];

  constructor(readonly segments: LiveSegment[]) {
    const runsBySegment = segments.map(({ reader, units }) => {
      const numbers = new Int32Array(reader.passageCount).fill(-1);
      const runs: { from: number; to: number; at: number }[] = [];
      for (const unit of units) {
        const [from, to, at] = [reader.unitStarts[unit], reader.unitStarts[unit + 1], this.passageCount];
        for (let passage = from; passage < to; passage++) numbers[passage] = at + passage - from;
        if (runs.at(-1)?.to === from) runs.at(-1)!.to = to;
        else runs.push({ from, to, at });
        this.unitStarts.push(at + to - from);
      }
      this.renumbered.push(numbers);
      return runs;
    });
    this.columns = emptyColumns(this.passageCount);
    segments.forEach(({ reader }, index) => reader.copyColumns(this.columns, runsBySegment[index]));
  }

  get passageCount(): number {
    return this.unitStarts.at(-1)!;
  }

  postings(term: string): Postings {
    const encoded = this.segments.map(({ reader }) => reader.postings(term));
    const postings = emptyPostings(encoded.reduce((sum, bytes) => sum + (bytes ? postingsLength(bytes) : 0), 0));
    encoded.forEach((bytes, index) => bytes && decodePostings(bytes, this.renumbered[index], postings));
    return postings;
  }

  /** The terms that start with `prefix`. Some may occur in dead units only. */
  termsStarting(prefix: string, wanted?: TermFilter): string[] {
    return [...new Set(this.segments.flatMap(({ reader }) => reader.termsStarting(prefix, wanted)))].sort();
  }
}
