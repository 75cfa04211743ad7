/** An inverted index in immutable segment files. It knows nothing of conversations. */

export { mergeSegments } from "./merge.ts";
export { chooseMerges, type SegmentLoad } from "./merge_policy.ts";
export type { Postings } from "./postings.ts";
export * from "./postings_lookup.ts";
export { type Passage, SegmentBuilder } from "./segment_builder.ts";
export { type Columns, INDEX_VERSION } from "./segment_format.ts";
export { type Fragment, SegmentReader } from "./segment_reader.ts";
export { livePassages, SegmentSet } from "./segment_set.ts";
export * from "./tokenizer/mod.ts";
