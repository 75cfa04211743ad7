import { decodePostings, emptyPostings } from "./postings.ts";
import { livePassages, type LiveSegment, SegmentSet } from "./segment_set.ts";
import { SegmentWriter } from "./segment_writer.ts";

/** Encodes one segment with the live units of several, in order. Terms of dead units are gone from it. */
export function mergeSegments(name: string, segments: LiveSegment[]): Uint8Array {
  const set = new SegmentSet(livePassages(segments));
  const unitStarts = [0, ...segments.flatMap((segment) => set.add(segment).slice(1))];
  const writer = new SegmentWriter(set.capacity);
  const postings = emptyPostings(set.capacity);
  const spellings = new Map(set.members.flatMap(({ reader }) => reader.spellings()));
  const sources = set.members.map(({ reader }) => reader.entries());
  const heads = sources.map((source): [string, DataView] | undefined => source.next().value);
  for (;;) {
    let term: string | undefined;
    for (const head of heads) if (head && (term === undefined || head[0] < term)) term = head[0];
    if (term === undefined) return writer.finish(name, unitStarts, set.columns, spellings);
    postings.length = 0;
    for (let index = 0; index < heads.length; index++) {
      if (heads[index]?.[0] !== term) continue;
      decodePostings(heads[index]![1], set.members[index], postings);
      heads[index] = sources[index].next().value;
    }
    if (postings.length > 0) writer.add(term, postings);
  }
}
