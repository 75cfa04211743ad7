import { compareText } from "../base/mod.ts";
import { isInRanges } from "../conversation/mod.ts";
import { type Columns, livePassages, partitionPoint, SegmentReader, SegmentSet } from "../index/mod.ts";
import type { Catalog, Session, Transcript } from "./catalog.ts";
import { PROJECT_TAG, TITLE_TAG } from "./passages.ts";

/** A block has about this many words. Ranking scores windows of two neighbouring blocks. */
const BLOCK_WORDS = 300;
/** Room for the passages of later commits. When it is used up, the corpus is made anew, without holes. */
const SPARE_SHARE = 1 / 16, MIN_SPARE = 20_000;

/** One part of a transcript, as the index holds it. */
export interface Unit {
  transcript: Transcript;
  /** The position of its first message in the transcript. */
  firstMessage: number;
  /** Its passages are `start` up to `end`. */
  start: number;
  end: number;
}

interface IndexedUnit extends Unit {
  segment: string;
  /** Its number in its segment. */
  number: number;
  words: number;
  /** One more than its last block. */
  blockEnd: number;
}

/** Where a passage's text is stored. */
export interface Place {
  transcript: Transcript;
  /** Of the message in its transcript. */
  position: number;
  /** Which of the message's passages it is. */
  piece: number;
}

/**
 * The passages of a catalog, with the figures that ranking needs. Postings stay on disk.
 * It follows the catalog's commits in place, so passage numbers have holes, and hold only until the next `follow`.
 */
export class Corpus {
  readonly segments: SegmentSet;
  readonly columns: Columns;
  /** The block of each passage. Window `n` is blocks `n - 1` and `n`; an empty block ends each unit. */
  readonly blockOf: Int32Array;
  readonly blockWords: number[] = [0];
  /** The number of each block's session. */
  readonly blockSession: number[] = [0];
  readonly sessionWords: number[] = [];
  wordCount = 0;
  passageCount = 0;
  /** In the order of their passages. */
  units: IndexedUnit[] = [];
  /** By session number: the session as it was last followed, and its units. */
  #followed: { session: Session; units: IndexedUnit[] }[] = [];
  #numbering: number;
  #revision: number | undefined;

  constructor(readonly catalog: Catalog, readonly folder: string) {
    let count = 0;
    catalog.entries.forEach(({ parts }) => parts.forEach(({ passages }) => count += passages));
    this.segments = new SegmentSet(count + Math.max(Math.ceil(count * SPARE_SHARE), MIN_SPARE));
    this.columns = this.segments.columns;
    this.blockOf = new Int32Array(this.segments.capacity);
    this.#numbering = catalog.numbering;
    this.follow();
  }

  /** One more than the highest passage number. */
  get size(): number {
    return this.segments.size;
  }

  /** Moves on to the catalog's commit. If it returns false or throws, a new corpus is needed. */
  follow(): boolean {
    const { catalog, segments } = this;
    if (this.#revision === catalog.revision) return true;
    if (this.#numbering !== catalog.numbering) return false;
    const added = new Map<string, IndexedUnit[]>();
    const dead = new Set<IndexedUnit>();
    for (const session of catalog.sessions) {
      if (this.#followed[session.number]?.session !== session) this.#followSession(session, added, dead);
    }
    if (dead.size > 0) this.#drop(dead);
    for (const [name, units] of added) {
      // A segment's passages are numbered together, so none can join them later.
      if (segments.members.some(({ reader }) => reader.name === name)) return false;
      if (!this.#add(new SegmentReader(this.folder, name), units.sort((a, b) => a.number - b.number))) return false;
    }
    this.#revision = catalog.revision;
    return true;
  }

  /** Lets go of open files, until the next read. */
  close(): void {
    for (const { reader } of this.segments.members) reader.close();
  }

  /** In an order that does not depend on how the index was built. */
  unitsOf(session: Session): Unit[] {
    return this.#followed[session.number].units;
  }

  unitOf(passage: number): Unit {
    const { units } = this;
    return units[partitionPoint(units.length - 1, (at) => units[at].end <= passage)];
  }

  /** A passage that describes a whole session points at the session's first message. */
  placeOf(passage: number): Place {
    const { ordinal } = this.columns;
    const { transcript, firstMessage, start } = this.unitOf(passage);
    if (this.describesSession(passage)) return { transcript, position: 0, piece: 0 };
    let first = passage;
    while (first > start && ordinal[first - 1] === ordinal[passage]) first--;
    return { transcript, position: firstMessage + ordinal[passage], piece: passage - first };
  }

  /** The first passage of a message, or of the one after it if it has none. */
  passageAt(transcript: Transcript, position: number): number {
    const { firstMessage, start, end } = this.unitsOf(transcript.session)
      .findLast((unit) => unit.transcript.key === transcript.key && unit.firstMessage <= position)!;
    return start + this.columns.ordinal.subarray(start, end).findIndex((ordinal) => firstMessage + ordinal >= position);
  }

  /** Equal for passages with the same words, and seldom otherwise. */
  wordingOf(passage: number): number {
    return this.columns.wording[passage] * 0x10000 + this.columns.length[passage];
  }

  /** Whether a passage is of a turn that the user threw away. */
  isRewound(passage: number): boolean {
    const { transcript: { entry: { rewound } }, firstMessage } = this.unitOf(passage);
    return isInRanges(rewound, firstMessage + this.columns.ordinal[passage]) && !this.describesSession(passage);
  }

  describesSession(passage: number): boolean {
    return this.columns.tag[passage] === TITLE_TAG || this.columns.tag[passage] === PROJECT_TAG;
  }

  /** Sorts a changed session's units into those that stay, those to add, by segment, and those that are dead. */
  #followSession(session: Session, added: Map<string, IndexedUnit[]>, dead: Set<IndexedUnit>): void {
    const old = this.#followed[session.number]?.units;
    const known = old && new Map(old.map((unit) => [`${unit.segment}/${unit.number}`, unit]));
    old?.forEach((unit) => dead.add(unit));
    const units: IndexedUnit[] = [];
    for (const transcript of session.mains.concat(session.subagents).sort((a, b) => compareText(a.key, b.key))) {
      let firstMessage = 0;
      for (const { segment, unit: number, count } of transcript.entry.parts) {
        let unit = known?.get(`${segment}/${number}`);
        if (unit) dead.delete(Object.assign(unit, { transcript, firstMessage }));
        else {
          unit = { transcript, firstMessage, start: 0, end: 0, segment, number, words: 0, blockEnd: 0 };
          added.get(segment)?.push(unit) ?? added.set(segment, [unit]);
        }
        units.push(unit);
        firstMessage += count;
      }
    }
    this.#followed[session.number] = { session, units };
    this.sessionWords[session.number] ??= 0;
  }

  /** The numbers of passages and blocks at the end are used again, as those of the newest units mostly are. */
  #drop(dead: Set<IndexedUnit>): void {
    for (const unit of dead) {
      this.segments.remove(unit.start, unit.end);
      this.#count(unit, -1);
    }
    this.units = this.units.filter((unit) => !dead.has(unit));
    this.blockWords.length = this.blockSession.length = this.units.at(-1)?.blockEnd ?? 1;
  }

  /** Returns whether there was room. */
  #add(reader: SegmentReader, units: IndexedUnit[]): boolean {
    const segment = { reader, units: units.map(({ number }) => number) };
    if (this.size + livePassages([segment]) > this.segments.capacity) return false;
    try {
      const starts = this.segments.add(segment);
      units.forEach((unit, at) => {
        unit.start = starts[at];
        unit.end = starts[at + 1];
        this.#cutIntoBlocks(unit);
        this.#count(unit, 1);
        // A unit without passages would break the order once the numbers before it are used again.
        if (unit.end > unit.start) this.units.push(unit);
      });
      return true;
    } finally {
      reader.close();
    }
  }

  #count({ transcript, start, end, words }: IndexedUnit, sign: 1 | -1): void {
    this.passageCount += sign * (end - start);
    this.wordCount += sign * words;
    this.sessionWords[transcript.session.number] += sign * words;
  }

  #cutIntoBlocks(unit: IndexedUnit): void {
    const { blockOf, blockWords, blockSession, columns: { length } } = this;
    const { start, end, transcript: { session: { number: session } } } = unit;
    for (let passage = start; passage < end;) {
      let words = 0;
      for (; passage < end && words < BLOCK_WORDS; passage++) {
        blockOf[passage] = blockWords.length;
        words += length[passage];
      }
      blockWords.push(words);
      blockSession.push(session);
      unit.words += words;
    }
    blockSession.push(session);
    unit.blockEnd = blockWords.push(0);
  }
}
