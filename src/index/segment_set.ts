import { decodePostings, emptyPostings, type Numbering, type Postings, postingsLength, type Run } from "./postings.ts";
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
  /** One for each segment. */
  readonly numberings: Numbering[];

  constructor(readonly segments: LiveSegment[]) {
    this.numberings = segments.map(({ reader, units }) => {
      const runs: Run[] = [];
      for (const unit of units) {
        const [from, to, at] = [reader.unitStarts[unit], reader.unitStarts[unit + 1], this.passageCount];
        if (runs.at(-1)?.to === from) runs.at(-1)!.to = to;
        else runs.push({ from, to, at });
        this.unitStarts.push(at + to - from);
      }
      return { passageCount: reader.passageCount, runs };
    });
    this.columns = emptyColumns(this.passageCount);
    segments.forEach(({ reader }, index) => reader.copyColumns(this.columns, this.numberings[index].runs));
  }

  get passageCount(): number {
    return this.unitStarts.at(-1)!;
  }

  postings(term: string): Postings {
    const encoded = this.segments.map(({ reader }) => reader.postings(term));
    const postings = emptyPostings(encoded.reduce((sum, bytes) => sum + (bytes ? postingsLength(bytes) : 0), 0));
    encoded.forEach((bytes, index) => bytes && decodePostings(bytes, this.numberings[index], postings));
    return postings;
  }

  /** The terms that start with `prefix`. Some may occur in dead units only. */
  termsStarting(prefix: string, wanted?: TermFilter): string[] {
    return [...new Set(this.segments.flatMap(({ reader }) => reader.termsStarting(prefix, wanted)))].sort();
  }
}
