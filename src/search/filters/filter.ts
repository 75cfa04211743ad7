import { listed, nearest } from "../../base/mod.ts";
import type { Kind } from "../../conversation/mod.ts";
import { type Corpus, newestFirst, type Session, type View } from "../../snapshot/mod.ts";

/** The forms that a filter's value can have. Each front end has one parser for each. */
export interface FilterValues {
  text: string;
  days: number;
  kinds: Kind[];
}

/** What a filter lets through. A missing test passes everything. */
export interface FilterTest {
  session?(session: Session): boolean;
  passage?(passage: number): boolean;
  /** A further test for a listing of messages. */
  listed?(passage: number): boolean;
  /** Sessions that come before the others. */
  first?: Set<Session>;
  /** For when nothing passes: a sentence on what there is instead. `rest` has a 1 for each passage to choose from. */
  near?(rest: Uint8Array): string;
}

export interface Filter<Form extends keyof FilterValues = keyof FilterValues> {
  form: Form;
  /** As commander writes it. Its last long name is the filter's, in kebab-case. */
  flag: string;
  help: string;
  test(value: FilterValues[Form], corpus: Corpus, view: View): FilterTest;
}

export const NAMES_OFFERED = 5;

/** Offers the names that are like a mistyped one, or else the first few. `partOf` gives what is compared of each. */
export function offer(plural: string, typed: string, names: string[], partOf = (name: string): string => name): string {
  const distinct = [...new Set(names)];
  const parts = nearest(partOf(typed), new Set(distinct.map(partOf))).slice(0, NAMES_OFFERED);
  const near = parts.flatMap((part) => distinct.filter((name) => partOf(name) === part));
  if (near.length > 0) return `Similar ${plural}: ${listed(near, NAMES_OFFERED)}.`;
  return distinct.length > 0 ? `Known ${plural}: ${listed(distinct, NAMES_OFFERED)}.` : "";
}

/** The sessions that have a marked passage, newest first. */
export function sessionsAmong({ units }: Corpus, marks: Uint8Array): Session[] {
  const marked = units.filter(({ start, end }) => marks.subarray(start, end).includes(1));
  return [...new Set(marked.map(({ transcript }) => transcript.session))].sort(newestFirst);
}
