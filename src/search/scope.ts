import type { Kind } from "../conversation/mod.ts";
import { firstFrom, type Postings } from "../index/mod.ts";
import { type Corpus, messagesIn, type Session, type Unit, type View } from "../snapshot/mod.ts";
import { type Filters, type FilterTest, type GivenFilter, givenFilters } from "./filters/mod.ts";
import { InView } from "./in_view.ts";

/** The passages that a search may return: those that pass the filters, less what the caller has in view. */
export class Scope {
  /** With a `file` filter: the sessions that edited the file. */
  readonly editors: Set<Session>;
  readonly inView: InView;
  readonly filters: GivenFilter[];
  readonly isOneSession: boolean;
  /** If there are any, messages of these kinds are asked for, and not sessions. */
  readonly kinds: Kind[];
  readonly isOfKinds: boolean;
  /** 1 for each passage that passes. Without filters there is none, and a search does nothing for each passage. */
  #passing: Uint8Array | undefined;

  constructor(readonly corpus: Corpus, readonly view: View, filters: Filters) {
    this.filters = givenFilters(filters, corpus, view);
    this.editors = new Set(this.filters.flatMap(({ first = [] }) => [...first]));
    this.isOneSession = Boolean(filters.sessionId?.trim());
    this.kinds = filters.kind ?? [];
    this.isOfKinds = this.kinds.length > 0;
    // Whoever names a session wants all of it, even if it is their own.
    this.inView = new InView(corpus, this.isOneSession ? undefined : view.caller);
    if (this.filters.length > 0) this.#passing = passing(corpus, this.filters);
  }

  /** Whether a filter tells one message of a session from another. */
  get narrowsMessages(): boolean {
    return this.filters.some(({ passage }) => passage);
  }

  /** Whether a session passes the filters that test sessions. */
  allows(session: Session): boolean {
    return this.filters.every((filter) => filter.session?.(session) ?? true);
  }

  allowsPassage(passage: number, unit = this.corpus.unitOf(passage)): boolean {
    if (this.#passing?.[passage] === 0) return false;
    return unit.transcript.session !== this.inView.caller?.session || !this.inView.hides(unit, passage);
  }

  /** The first passage of each allowed message in these units that `passes`. */
  messages(units: Unit[], passes = (_passage: number): boolean => true): number[] {
    return units.flatMap((unit) => messagesIn(this.corpus, [unit], (at) => this.allowsPassage(at, unit) && passes(at)));
  }

  /** Narrows postings in place, and returns how many the history has outside the caller's view. */
  narrow(postings: Postings): number {
    const { passages, counts, length } = postings;
    const [passing, { inView }] = [this.#passing, this];
    const { units } = inView;
    // Without a filter, all is kept up to the caller's session, which mostly is among the last.
    let kept = passing ? 0 : firstFrom(postings, units[0]?.start ?? this.corpus.size);
    let hidden = 0;
    for (let at = kept, next = 0; at < length; at++) {
      const passage = passages[at];
      while (next < units.length && units[next].end <= passage) next++;
      if (next < units.length && passage >= units[next].start && inView.hides(units[next], passage)) hidden++;
      else if (!passing || passing[passage] === 1) {
        passages[kept] = passage;
        counts[kept++] = counts[at];
      }
    }
    postings.length = kept;
    return length - hidden;
  }

  /** If the filters let nothing through, tells which of them is to blame, and what is near. */
  whyEmpty(): string[] {
    const { corpus, filters } = this;
    if (!this.#passing || this.#passing.includes(1) || corpus.size === 0) return [];
    const barren = filters.filter((filter) => !passing(corpus, [filter]).includes(1));
    const notes = (barren.length > 0 ? barren : filters).flatMap((filter) => {
      const rest = passing(corpus, barren.length > 0 ? [] : filters.filter((other) => other !== filter));
      const fault = `No match for ${filter.label}${barren.length > 0 ? "" : " within the other filters"}.`;
      return rest.includes(1) ? `${fault} ${filter.near?.(rest) ?? ""}`.trim() : [];
    });
    return notes.length > 0 ? notes : ["Each filter matches something, but not together."];
  }
}

function passing(corpus: Corpus, filters: FilterTest[]): Uint8Array {
  const marks = new Uint8Array(corpus.size);
  const allowed = corpus.catalog.sessions.map((it) => filters.every(({ session }) => session?.(it) ?? true));
  const tests = filters.flatMap(({ passage }) => passage ?? []);
  for (const { transcript, start, end } of corpus.units) {
    if (!allowed[transcript.session.number]) continue;
    marks.fill(1, start, end);
    for (const passes of tests) for (let at = start; at < end; at++) if (marks[at] === 1 && !passes(at)) marks[at] = 0;
  }
  return marks;
}
