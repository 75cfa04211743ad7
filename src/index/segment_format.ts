/** Changes with the layout of a segment and with the terms that a text gives. A change rebuilds the index. */
export const INDEX_VERSION = 5;
export const MAGIC = 0x47455352;
export const MAX_REPEATS = 255;

/** One value for each passage. */
export interface Columns {
  /** Its number of words. */
  length: Uint16Array;
  /** The position of its text within its unit. */
  ordinal: Uint16Array;
  tag: Uint8Array;
  /** Seconds since 1970. */
  time: Uint32Array;
  /** A hash that is equal for copies of one text. */
  origin: Uint32Array;
  /** 1 if it is known to be a copy, though perhaps of another copy. */
  isCopy: Uint8Array;
  /** A short hash of its words. */
  wording: Uint16Array;
  /** A hash of the start of its text's id. */
  idStart: Uint32Array;
  /** A finer class than its tag. */
  voice: Uint8Array;
}

export const COLUMNS = ["length", "ordinal", "tag", "time", "origin", "isCopy", "wording", "idStart", "voice"] as const;
const TABLES = ["blockTerms", "blockStarts", "unitStarts", "dictionary", "postings", "spellings"] as const;

/**
 * A segment is the magic number, the version and the end of each section, as 32-bit words, and then the sections:
 * - `blockTerms`, `blockStarts`: each dictionary block's first term, and where its entries and postings start.
 * - `unitStarts`: each unit's first passage, and the total. A unit is a run of passages that is dropped as a whole.
 * - `dictionary`, `postings`: see the files of those names.
 * - `spellings`: a line for each word that lost its end on becoming a term, as "running run" tells. Then the columns.
 */
export const SECTIONS = [...TABLES, ...COLUMNS];
export type Section = typeof SECTIONS[number];
export const HEADER_BYTES = 4 * (2 + SECTIONS.length);

/** The columns share one buffer, since an allocator gives a large one back to the system, and keeps smaller ones. */
export function emptyColumns(count: number): Columns {
  const buffer = new ArrayBuffer(21 * count);
  return {
    time: new Uint32Array(buffer, 0, count),
    origin: new Uint32Array(buffer, 4 * count, count),
    idStart: new Uint32Array(buffer, 8 * count, count),
    length: new Uint16Array(buffer, 12 * count, count),
    ordinal: new Uint16Array(buffer, 14 * count, count),
    wording: new Uint16Array(buffer, 16 * count, count),
    tag: new Uint8Array(buffer, 18 * count, count),
    isCopy: new Uint8Array(buffer, 19 * count, count),
    voice: new Uint8Array(buffer, 20 * count, count),
  };
}
