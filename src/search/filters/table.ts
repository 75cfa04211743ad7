import { DAY_MS, lastName, shorten, UserError } from "../../base/mod.ts";
import { aliased, folderContains, KINDS } from "../../conversation/mod.ts";
import { type Corpus, inProjectAt, resolveSession, type Session, type View } from "../../snapshot/mod.ts";
import { onBranch } from "./branch.ts";
import { touching } from "./file.ts";
import { type Filter, type FilterTest, type FilterValues, offer, sessionsAmong } from "./filter.ts";
import { fromTime, periodOf, untilTime } from "./time.ts";

const filter = <Form extends keyof FilterValues>(row: Filter<Form>): Filter<Form> => row;

/** Each row is an argument of `remind_search`, and a flag of `search` and `pick`. */
export const FILTERS = {
  project: filter({
    form: "text",
    flag: "-p, --project <folder>",
    help: 'Only sessions whose folder contains this; "." is this repository',
    test(part, corpus, view): FilterTest {
      const declared = aliased(part, view.catalog.aliases);
      const hasPart = folderContains(declared === part ? part : `${declared}/`);
      return {
        session: isThisProject(part) ? inCallersProject(view) : ({ folders }) => folders.some(hasPart),
        near: (rest) => offer("projects", part, sessionsAmong(corpus, rest).flatMap(({ cwd }) => cwd ?? []), lastName),
      };
    },
  }),
  sinceDays: filter({
    form: "days",
    flag: "-d, --since-days <days>",
    help: "Only messages from the last N days",
    test: (days, corpus) => fromTime(Date.now() - days * DAY_MS, corpus),
  }),
  since: filter({
    form: "text",
    flag: "--since <date>",
    help: "From this day on: YYYY-MM-DD, an ISO time, 3d, 6h, monday or today",
    test: (date, corpus) => fromTime(periodOf(date).start, corpus),
  }),
  until: filter({
    form: "text",
    flag: "--until <date>",
    help: "Up to and including this day; give both for one day's work",
    test: (date, corpus) => untilTime(periodOf(date).end, corpus),
  }),
  branch: filter({
    form: "text",
    flag: "-b, --branch <name>",
    help: "Only messages made on this git branch",
    test: onBranch,
  }),
  file: filter({
    form: "text",
    flag: "-f, --file <path>",
    help: "Only sessions that edited or read this file or folder",
    test: touching,
  }),
  sessionId: filter({
    form: "text",
    flag: "--session, --session-id <id>",
    help: 'Search within one session; "current" recalls what a compaction dropped',
    test(id, _, view): FilterTest {
      const wanted = resolveSession(view, id);
      return { session: (session) => session === wanted };
    },
  }),
  kind: filter({
    form: "kinds",
    flag: "-k, --kind <kinds>",
    help: "Only these kinds: prompt is what the user typed; edit, with file, is its history",
    test(kinds, { columns: { tag } }): FilterTest {
      const isWanted = KINDS.map((kind) => kinds.includes(kind));
      return { passage: (passage) => isWanted[tag[passage]] === true };
    },
  }),
  source: filter({
    form: "text",
    flag: "--source <name>",
    help: "Only this source, such as claude or codex",
    test: (name, corpus) => ({
      session: (session) => sourcesOf(session).some((source) => source.toLowerCase() === name.toLowerCase()),
      near: (rest) => offer("sources", name, sessionsAmong(corpus, rest).flatMap(sourcesOf)),
    }),
  }),
};

export type Filters = { [Name in keyof typeof FILTERS]?: FilterValues[typeof FILTERS[Name]["form"]] };

/** A filter that a request gives. `label` names it and its value, for a note. */
export interface GivenFilter extends FilterTest {
  label: string;
}

/** Blank text and an empty list count as not given. */
export function givenFilters(filters: Filters, corpus: Corpus, view: View): GivenFilter[] {
  const { since, until } = filters;
  if (since?.trim() && until?.trim() && periodOf(since).start > periodOf(until).end) {
    throw new UserError(`The period is empty: since "${since}" is after until "${until}". Swap them`);
  }
  return Object.entries<Filter>(FILTERS).flatMap(([name, { test }]) => {
    const given = filters[name as keyof Filters] ?? "";
    const value = typeof given === "string" ? given.trim() : given;
    return String(value) ? { label: `${name} "${shorten(String(value), 80)}"`, ...test(value, corpus, view) } : [];
  });
}

export function isThisProject(project: string): boolean {
  return /^\.[\\/]?$/.test(project);
}

function inCallersProject({ folder, catalog, reader }: View): (session: Session) => boolean {
  if (!folder) throw new UserError(`Cannot tell which project "." is from here. Give its folder's name or path`);
  return inProjectAt(folder, catalog.sessions, reader);
}

function sourcesOf({ mains, subagents }: Session): string[] {
  return [...mains, ...subagents].map(({ entry }) => entry.source);
}
