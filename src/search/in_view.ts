import { type Corpus, seenPassages, type Transcript, type Unit } from "../snapshot/mod.ts";

/** How many values the `wording` column can have. */
const WORDINGS = 0x10000;

/** What the calling conversation has before its eyes, and so need not be reminded of: its session since a compaction. */
export class InView {
  /** The units of the caller's session, in the order of their passages. */
  readonly units: Unit[];
  #compactedAt: number;
  #byWording: { first: Int32Array; next: Int32Array; passages: Int32Array } | undefined;

  constructor(readonly corpus: Corpus, readonly caller?: Transcript) {
    this.units = caller ? corpus.unitsOf(caller.session).toSorted((a, b) => a.start - b.start) : [];
    this.#compactedAt = Date.parse(caller?.entry.compaction?.ts ?? "") / 1000 || 0;
  }

  /** For a passage of one of `units`. The session's title is no news either. */
  hides(unit: Unit, passage: number): boolean {
    return this.#holds(unit, passage) || this.corpus.describesSession(passage);
  }

  /** Whether a passage is a copy of one in view, as a fork makes them. */
  has(passage: number): boolean {
    if (this.units.length === 0) return false;
    const { corpus, corpus: { columns: { origin, time, wording } } } = this;
    const { first, next, passages } = this.#byWording ??= this.#chain();
    const alike = seenPassages(corpus);
    for (let link = first[wording[passage]]; link > 0; link = next[link]) {
      const at = passages[link];
      if ((origin[at] === origin[passage] || time[at] === time[passage]) && this.#holds(corpus.unitOf(at), at)) {
        alike.add(at);
      }
    }
    return alike.has(passage);
  }

  #holds({ transcript, firstMessage }: Unit, passage: number): boolean {
    const { ordinal, time } = this.corpus.columns;
    // A subagent that asks has its parent's turn for a task, and its parent's earlier turns are as little news.
    return transcript === this.caller || this.caller!.entry.isSubagent
      ? firstMessage + ordinal[passage] >= (transcript.entry.compaction?.after ?? 0)
      : time[passage] >= this.#compactedAt;
  }

  /** Links the session's passages that have the same words. A `Set` of a long session would cost more than a search. */
  #chain(): { first: Int32Array; next: Int32Array; passages: Int32Array } {
    const { wording } = this.corpus.columns;
    const size = this.units.reduce((sum, { start, end }) => sum + end - start, 1);
    const [first, next, passages] = [WORDINGS, size, size].map((length) => new Int32Array(length));
    let link = 1;
    for (const { start, end } of this.units) {
      for (let at = start; at < end; at++, link++) {
        passages[link] = at;
        next[link] = first[wording[at]];
        first[wording[at]] = link;
      }
    }
    return { first, next, passages };
  }
}
