import type { SegmentLoad } from "../index/mod.ts";
import type { Entry, IndexedPart, ProfileIndex } from "../snapshot/mod.ts";

/** The next commit of a profile's index, while the writer works on it. */
export class Draft {
  #index: ProfileIndex;
  /** Whoever took a snapshot still holds the index, so it must be copied before it is changed. */
  #isShared = true;
  isChanged = false;

  constructor(committed: ProfileIndex) {
    this.#index = committed;
  }

  /** For reading at once: later changes may or may not show in it. */
  get index(): Readonly<ProfileIndex> {
    return this.#index;
  }

  /** The index as it is now. Later changes do not show in it. */
  snapshot(): ProfileIndex {
    this.#isShared = true;
    return this.#index;
  }

  /** The index to commit, without the segments that nothing lives in. */
  seal(): ProfileIndex {
    const used = this.#livePassages();
    const segments = Object.fromEntries(Object.entries(this.#index.segments).filter(([name]) => used.has(name)));
    this.#index = { ...this.#index, segments };
    this.isChanged = false;
    return this.snapshot();
  }

  #edit(): ProfileIndex {
    const index = this.#index;
    if (this.#isShared) this.#index = { ...index, entries: new Map(index.entries), segments: { ...index.segments } };
    this.#isShared = false;
    this.isChanged = true;
    return this.#index;
  }

  setForgetList(hash: string): void {
    this.#edit().forgetList = hash;
  }

  addSegment(name: string, passages: number): void {
    this.#edit().segments[name] = { passages, deadOf: [] };
  }

  /** Replaces an entry, or removes it. Units that only the old entry names are dead, and wait for a merge. */
  set(key: string, entry: Entry | undefined): void {
    const old = this.#index.entries.get(key);
    if (!old && !entry) return;
    const { entries, segments } = this.#edit();
    const kept = new Set(entry?.parts.map((part) => part.id));
    for (const { id, segment } of old?.parts ?? []) {
      const info = segments[segment], { sessionId } = old!;
      if (kept.has(id) || info.deadOf.includes(sessionId)) continue;
      segments[segment] = { ...info, deadOf: [...info.deadOf, sessionId] };
    }
    if (entry) entries.set(key, entry);
    else entries.delete(key);
  }

  /** Removes an entry, and has its terms leave the disk. */
  drop(key: string): void {
    const { sessionId } = this.#index.entries.get(key)!;
    this.set(key, undefined);
    this.purge(sessionId);
  }

  rekey(from: string, to: string, entry: Entry): void {
    this.#edit().entries.set(to, entry).delete(from);
  }

  /** Marks for rewriting every segment that holds dead text of the session. */
  purge(sessionId: string): void {
    for (const [name, info] of Object.entries(this.#index.segments)) {
      if (info.deadOf.includes(sessionId)) this.purgeSegment(name);
    }
  }

  purgeSegment(name: string): void {
    const { segments } = this.#edit();
    segments[name] = { ...segments[name], purge: true };
  }

  /** Points the live units of `inputs`, taken in order, at the segment that they were merged into. */
  merged(inputs: { name: string; units: number[] }[], name: string, passages: number): void {
    const places = new Map<string, number>();
    for (const input of inputs) for (const unit of input.units) places.set(`${input.name}/${unit}`, places.size);
    const names = new Set(inputs.map((input) => input.name));
    const isMoved = (part: IndexedPart): boolean => names.has(part.segment);
    const { entries } = this.#edit();
    for (const [key, entry] of entries) {
      if (!entry.parts.some(isMoved)) continue;
      const parts = entry.parts.map((part) =>
        isMoved(part) ? { ...part, segment: name, unit: places.get(`${part.segment}/${part.unit}`)! } : part
      );
      entries.set(key, { ...entry, parts });
    }
    this.addSegment(name, passages);
  }

  /** By segment. */
  #livePassages(): Map<string, number> {
    const live = new Map<string, number>();
    this.#index.entries.forEach(({ parts }) => {
      for (const { segment, passages } of parts) live.set(segment, (live.get(segment) ?? 0) + passages);
    });
    return live;
  }

  /** For each of these segments, its live units in rising order. */
  liveUnits(names: string[]): { name: string; units: number[] }[] {
    const units = new Map(names.map((name): [string, number[]] => [name, []]));
    this.#index.entries.forEach(({ parts }) => {
      for (const { segment, unit } of parts) units.get(segment)?.push(unit);
    });
    return [...units].map(([name, numbers]) => ({ name, units: numbers.sort((a, b) => a - b) }));
  }

  loads(): SegmentLoad[] {
    const { segments } = this.#index;
    return [...this.#livePassages()].map(([name, live]) => {
      return { name, live, total: segments[name].passages, purge: segments[name].purge === true };
    });
  }
}
