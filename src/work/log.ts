// The work that passes the filters, by project and day.

import { compareText, counted, groupBy, localDate, shorten } from "../base/mod.ts";
import { type Commit, distinctCommits, gistOf, nameOf } from "../conversation/mod.ts";
import { type Scope, type SearchRequest, sessionsInScope } from "../search/mod.ts";
import { Chains, Outline } from "../sessions/mod.ts";
import { seenPassages, type Session } from "../snapshot/mod.ts";
import { oneLine, type TextWriter } from "../text/mod.ts";
import { standingOf } from "./standing.ts";
import { clipped, commitLine, listLine, type Written } from "./wording.ts";

/** The default `limit`, without a start date and with one. */
const USUAL_ITEMS = 10, PERIOD_ITEMS = 150;
/** A log aims at so many characters for each item. Requests are left out to keep to that, but commits are not. */
const MIN_ROOM = 4_000, ROOM_PER_ITEM = 260;
/** How many requests of an item are shown, and in how many characters each. The first pair that fits is used. */
const DETAIL = [[12, 200], [8, 140], [5, 110], [3, 90], [2, 80], [1, 70]];
/** The characters allowed for a heading such as `# shop 2026-03-02`. */
const GROUP_ROOM = 50;
const NAME_WIDTH = 80, SUBJECT_WIDTH = 100;
/** A request that says nothing of the work: a bare slash command, or one to commit. */
const ROUTINE = /^(?:\/\S+|comm?it\b[\w ]{0,25})$/i;
/** So many sessions of one prompt each, which begin alike, are taken for the runs of a loop. */
const MIN_RUNS = 5, RUN_START = 30;

/** A session, or a chain of them. */
interface Item {
  /** The newest first. */
  sessionIds: string[];
  project: string;
  day: string;
  name: string;
  /** What tells it from other items of its name. */
  distinction?: string;
  requestCount: number;
  /** The first request, then the longest ones, since a short one tends to say only "go on". */
  requests: { sessionId: string; messageUuid: string; ts: string; day: string; text: string }[];
  commits: (Commit & { day: string })[];
  pullRequests: string[];
  unfinished: string[];
}

export interface LogRequest extends SearchRequest {
  /** Items that do not fit into this many characters go to the next page. */
  maxLength?: number;
}

export function logOf(writer: TextWriter, scope: Scope, request: LogRequest): Written {
  const { view, corpus } = writer;
  const { since, sinceDays, offset = 0, maxLength = Infinity } = request;
  const limit = request.limit ?? (since || sinceDays ? PERIOD_ITEMS : USUAL_ITEMS);
  const sessions = sessionsInScope(view, scope);
  const people = sessions.filter(({ isProgram }) => !isProgram);
  const chains = new Chains(corpus);
  const all = [...groupBy(people.length > 0 ? people : sessions, (session) => chains.root(session)).values()];
  const page = withLoopsLast(writer, all).slice(offset, offset + limit);
  const items = page.map((chain) => itemOf(writer, scope, chains, chain));
  tellApart(writer, items);

  const room = Math.max(MIN_ROOM, ROOM_PER_ITEM * items.length);
  let blocks: string[] = [];
  for (const [count, width] of DETAIL) {
    blocks = items.map((item) => itemLines(writer, item, count, width).join("\n"));
    if (blocks.join("").length <= room) break;
  }
  let length = 0;
  const value = items.filter((_, at) => (length += blocks[at].length + GROUP_ROOM) <= maxLength || at === 0);
  const text = [...groupBy(value, ({ project }) => project)].flatMap(([project, ofProject]) =>
    [...groupBy(ofProject, ({ day }) => day)].sort(([a], [b]) => compareText(b, a)).map(([day, ofDay]) =>
      [`# ${oneLine(project)} ${day}`, ...ofDay.map((item) => blocks[items.indexOf(item)])].join("\n")
    )
  ).join("\n\n");

  const [end, programRuns] = [offset + value.length, people.length > 0 ? sessions.length - people.length : 0];
  const notes = end < all.length ? [`${all.length - end} more from offset ${end}.`] : [];
  if (text.length > maxLength) notes.push("This session's log is cut short. Ask for a shorter period.");
  const runs = text && programRuns > 0
    ? `\n\nAlso ${counted(programRuns, "run")} by a program, which a JSON search lists.`
    : "";
  return { value: { items: value, programRuns }, text: shorten(text, maxLength) + runs, notes };
}

/** Moves the runs of a loop behind a person's sessions. Only the newest are looked at, which bounds the cost. */
function withLoopsLast({ view }: TextWriter, chains: Session[][]): Session[][] {
  const looked = chains.slice(0, 2 * PERIOD_ITEMS);
  const alike = groupBy(looked, (chain) => {
    const { firstUserText = "", lastUserText } = view.reader.summary(chain[0]);
    return firstUserText === lastUserText ? firstUserText.replace(/\d+/g, "0").slice(0, RUN_START) : chain;
  });
  const runs = new Set([...alike.values()].filter((group) => group.length >= MIN_RUNS).flat());
  return [
    ...looked.filter((chain) => !runs.has(chain)),
    ...looked.filter((chain) => runs.has(chain)),
    ...chains.slice(looked.length),
  ];
}

function itemOf({ view, corpus }: TextWriter, scope: Scope, chains: Chains, chain: Session[]): Item {
  const { time, length } = corpus.columns;
  const dayOf = (passage: number): string => localDate(time[passage] * 1000);
  const isAllowed = (passage: number): boolean => scope.allowsPassage(passage);
  const outlines = chain.map((session) => new Outline(view, corpus, session)).reverse();
  const isNew = seenPassages(corpus).add;
  const prompts = outlines.flatMap((outline) =>
    outline.ofKind("prompt").filter((at) => isAllowed(at) && isNew(at)).map((at) => ({ outline, at }))
  );
  const [[count, width]] = DETAIL;
  const longest = [...prompts.slice(0, 1), ...prompts.slice(1).sort((a, b) => length[b.at] - length[a.at])];
  const requests = longest.slice(0, count).flatMap(({ outline, at }) => {
    const { id: messageUuid, ts, text: whole } = outline.read(at);
    const text = gistOf(whole, width);
    return text && !ROUTINE.test(text) ? { sessionId: outline.session.id, messageUuid, ts, day: dayOf(at), text } : [];
  });
  const commits = outlines.flatMap((outline) =>
    outline.commits(outline.delivered("commit").filter((at) => isAllowed(at) && isNew(at)))
  );

  const newest = outlines.at(-1)!;
  const last = scope.messages([...newest.subagents, ...newest.own]).reduce((a, b) => time[b] >= time[a] ? b : a);
  const successors = chains.successors(newest.session).map(({ id }) => view.catalog.shortId(id));
  const { unfinished, todos } = standingOf(newest, successors).value;
  const hasEnded = successors.length === 0 && isAllowed(newest.messages.at(-1) ?? last);
  return {
    sessionIds: chain.map(({ id }) => id),
    project: newest.session.repository?.split(/[\\/]/).findLast(Boolean) ?? "(no folder)",
    day: dayOf(last),
    name: nameOf(view.reader.summary(outlines[0].session)),
    requestCount: Math.max(prompts.length - count, 0) + requests.length,
    requests,
    commits: distinctCommits(commits).map(({ hash, subject, passage }) => ({ hash, subject, day: dayOf(passage) })),
    pullRequests: [...new Set(outlines.flatMap((outline) => outline.pullRequests(isAllowed)))],
    unfinished: hasEnded ? [...unfinished, ...todos] : [],
  };
}

/**
 * Gives items of one name a `distinction`: the words at which their first messages start to differ, as "story 12" and
 * "story 13" do. Failing that, it is the item's first commit, or its last reply.
 */
function tellApart({ view }: TextWriter, items: Item[]): void {
  for (const alike of groupBy(items, ({ name }) => clipped(name, NAME_WIDTH)).values()) {
    if (alike.length === 1) continue;
    const sessions = alike.map(({ sessionIds }) => view.catalog.resolve(sessionIds.at(-1)!));
    const starts = sessions.map(({ mains: [main] }) =>
      main?.entry.lastTs ? view.reader.record(main).at(0).text.split(/\s+/) : []
    );
    const differs = starts[0].findIndex((word, at) => starts.some((words) => words[at] !== word));
    const parts = starts.map((words) =>
      differs < 0 ? "" : clipped(words.slice(Math.max(differs - 1, 0)).join(" "), NAME_WIDTH / 2)
    );
    alike.forEach((item, at) => {
      const isOwn = parts.indexOf(parts[at]) === parts.lastIndexOf(parts[at]);
      item.distinction = isOwn
        ? parts[at]
        : item.commits[0]?.subject ?? gistOf(view.reader.summary(sessions[at]).lastAssistantText);
    });
  }
}

function itemLines(writer: TextWriter, item: Item, count: number, width: number): string[] {
  const { catalog } = writer.view;
  const { distinction, requests } = item;
  const [newest, ...earlier] = item.sessionIds.map((id) => catalog.resolve(id));
  const name = clipped(distinction ? `${clipped(item.name, NAME_WIDTH / 2)} / ${distinction}` : item.name, NAME_WIDTH);
  // Most sessions are named after their first request, which is repeated only where it would say much more.
  const isInName = (text: string): boolean =>
    name.startsWith(text) || (width < 2 * NAME_WIDTH && clipped(text, NAME_WIDTH) === clipped(item.name, NAME_WIDTH));
  const unnamed = requests.filter(({ text }) => !isInName(text));
  const untold = Math.max(unnamed.length - count, 0) + item.requestCount - requests.length;
  const marks = [
    ...earlier.length > 0 ? [`after ${earlier.map(({ id }) => catalog.shortId(id)).join(" ")}`] : [],
    ...untold > 0 ? [counted(untold, "more request")] : [],
  ];
  const lines = [
    ...unnamed.slice(0, count).sort((a, b) => compareText(a.ts, b.ts))
      .map(({ day, text }) => ({ day, line: `user: ${clipped(text, width)}` })),
    ...item.commits.map((commit) => ({ day: commit.day, line: commitLine(commit, SUBJECT_WIDTH) })),
  ].sort((a, b) => compareText(a.day, b.day));
  return [
    writer.heading(newest, { name, marks }),
    ...lines.flatMap(({ day, line }, at) => day === (lines[at - 1] ?? item).day ? line : [`on ${day}:`, line]),
    ...item.pullRequests.map((address) => `pull request: ${oneLine(address)}`),
    ...listLine("unfinished", item.unfinished, count + 2, SUBJECT_WIDTH),
  ];
}
