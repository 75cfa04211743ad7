// The work that passes the filters, by project and day.

import { compareText, counted, groupBy, largestFitting, lastName, localDate, oneLine, shorten } from "../base/mod.ts";
import { type Commit, distinctCommits, gistOf, isBareCommand, nameOf, voiceOf, VOICES } from "../conversation/mod.ts";
import { type Scope, type SearchRequest, sessionsInScope } from "../search/mod.ts";
import { Chains, endingOf } from "../sessions/mod.ts";
import { Outline, seenPassages, type Session } from "../snapshot/mod.ts";
import { indented, type TextWriter } from "../text/mod.ts";
import { clipped, commitLine, listLine, opening, unfinishedFacts, type Written } from "./wording.ts";

/** The default `limit`, without a start date and with one. */
const USUAL_ITEMS = 10, PERIOD_ITEMS = 150;
/** A log aims at so many characters for each item. Quotations are shortened to keep to that, but no commit is left out. */
const MIN_ROOM = 900, ROOM_PER_ITEM = 380;
/** The least and the most characters for a request. An item shows one for every `WIDTH_PER_REQUEST` of them. */
const WIDTHS: [number, number] = [60, 160], WIDTH_PER_REQUEST = 50;
/** A reply gets this many times a request's width. */
const RESULT_WIDTHS = 2.5;
/** The characters allowed for a heading such as `# shop 2026-03-02`. */
const GROUP_ROOM = 50;
/** A shorter request, such as "commit this", says nothing of the work. */
export const MIN_TASK_WORDS = 4;
const NAME_WIDTH = 80, SUBJECT_WIDTH = 100;

/** A session, or a chain of them. */
interface Item {
  /** The newest first. */
  sessionIds: string[];
  /** Those of them that the newest carries on. The others went their own way. */
  ancestorIds: string[];
  project: string;
  day: string;
  name: string;
  requestCount: number;
  /** The first request, then the longest ones, since a short one tends to say only "go on". */
  requests: { sessionId: string; messageUuid: string; ts: string; day: string; text: string }[];
  commits: (Commit & { day: string })[];
  /** The start of its closing reply, if it made no commit. */
  result?: { sessionId: string; messageUuid: string; plan?: true; text: string };
  pullRequests: string[];
  unfinished: string[];
}

export interface LogRequest extends SearchRequest {
  /** Items that do not fit into this many characters go to the next page. */
  maxLength?: number;
}

export function logOf(writer: TextWriter, scope: Scope, request: LogRequest): Written {
  const { since, sinceDays, offset = 0, maxLength = Infinity } = request;
  const limit = request.limit ?? (since || sinceDays ? PERIOD_ITEMS : USUAL_ITEMS);
  const sessions = sessionsInScope(scope);
  const people = sessions.filter(({ isProgram }) => !isProgram);
  const chains = new Chains(scope.corpus);
  const all = [...groupBy(people.length > 0 ? people : sessions, (session) => chains.root(session)).values()];
  const page = all.slice(offset, offset + limit);
  const items = page.map((chain) => itemOf(scope, chains, chain));

  const room = Math.max(MIN_ROOM, ROOM_PER_ITEM * items.length);
  const blocksAt = (width: number): string[] => items.map((item) => itemLines(writer, item, width).join("\n"));
  const blocks = largestFitting(WIDTHS, blocksAt, (blocks) => blocks.join("").length <= room).value;
  let length = 0;
  const value = items.filter((_, at) => (length += blocks[at].length + GROUP_ROOM) <= maxLength || at === 0);
  const projects = [...groupBy(value, (item) => page[items.indexOf(item)][0].project)];
  const text = projects.flatMap(([folder, ofProject]) => {
    const isAmbiguous = projects.filter(([, [other]]) => other.project === ofProject[0].project).length > 1;
    const name = oneLine(isAmbiguous && folder || ofProject[0].project);
    return [...groupBy(ofProject, ({ day }) => day)].sort(([a], [b]) => compareText(b, a))
      .map(([day, ofDay]) => [`# ${name} ${day}`, ...ofDay.map((item) => blocks[items.indexOf(item)])].join("\n"));
  }).join("\n\n");

  const [end, programRuns] = [offset + value.length, people.length > 0 ? sessions.length - people.length : 0];
  const notes = end < all.length ? [`${all.length - end} more from offset ${end}.`] : [];
  if (text.length > maxLength) notes.push("This session's log is cut short. Ask for a shorter period.");
  const runs = `\n\nAlso ${counted(programRuns, "run")} by a program, which a JSON search lists.`;
  const told = shorten(text, maxLength) + (text && programRuns > 0 ? runs : "");
  return { value: { items: value, programRuns }, text: told, notes };
}

function itemOf(scope: Scope, chains: Chains, chain: Session[]): Item {
  const { view, corpus } = scope;
  const { time, length } = corpus.columns;
  const dayOf = (passage: number): string => localDate(time[passage] * 1000);
  const isAllowed = (passage: number): boolean => scope.allowsPassage(passage);
  const outlines = chain.map((session) => new Outline(view, corpus, session)).reverse();
  const isNew = seenPassages(corpus).add;
  const isUntold = (passage: number): boolean => isAllowed(passage) && isNew(passage);
  const prompts = outlines.flatMap((it) => it.ofKind("prompt").filter(isUntold).map((at) => ({ outline: it, at })));
  const count = Math.floor(WIDTHS[1] / WIDTH_PER_REQUEST);
  const tasks = prompts.slice(1).filter(({ at }) => length[at] >= MIN_TASK_WORDS);
  const longest = [...prompts.slice(0, 1), ...tasks.sort((a, b) => length[b.at] - length[a.at])];
  const requests = longest.slice(0, count).flatMap(({ outline, at }) => {
    const { id: messageUuid, ts, text: whole } = outline.read(at);
    const text = !isBareCommand(whole) && gistOf(whole, WIDTHS[1]);
    return text ? { sessionId: outline.session.id, messageUuid, ts, day: dayOf(at), text } : [];
  });
  const commits = outlines.flatMap((it) => it.commits(it.delivered("commit").filter(isUntold)));

  const newest = outlines.at(-1)!;
  const summary = view.reader.summary(newest.session);
  const last = scope.messages([...newest.subagents, ...newest.own]).reduce((a, b) => time[b] >= time[a] ? b : a);
  const ending = isAllowed(newest.messages.at(-1) ?? last) ? endingOf(newest, chains) : undefined;
  return {
    sessionIds: chain.map(({ id }) => id),
    ancestorIds: chains.ancestors(newest.session).filter((it) => chain.includes(it)).map(({ id }) => id),
    project: lastName(newest.session.repository ?? "(no folder)"),
    day: dayOf(last),
    // A branch or a fork has a title of its own. A plan's session is named after what led to the plan.
    name: nameOf(summary.customTitle || summary.isFork ? summary : view.reader.summary(outlines[0].session)),
    requestCount: prompts.length - Math.min(longest.length, count) + requests.length,
    requests,
    commits: distinctCommits(commits.map(({ hash, subject, passage }) => ({ hash, subject, day: dayOf(passage) }))),
    result: commits.length > 0 ? undefined : outlines.map((it) => resultOf(it, isAllowed)).findLast(Boolean),
    pullRequests: [...new Set(outlines.flatMap((outline) => outline.pullRequests(isAllowed)))],
    unfinished: ending ? unfinishedFacts(ending) : [],
  };
}

/** The last reply that ended a turn, or else the last one that does more than announce the next step. */
function resultOf(outline: Outline, isAllowed: (passage: number) => boolean): Item["result"] {
  const { voice } = outline.corpus.columns;
  const messages = outline.messages.filter(isAllowed);
  const end = messages.findLastIndex((at) =>
    VOICES[voice[at]] === "conclusion" && outline.ask(voiceOf, at) === "conclusion"
  );
  const remarks = messages.filter((at) => VOICES[voice[at]] === "remark");
  const reply = outline.closingReply(end < 0 ? remarks.slice(-1) : messages.slice(0, end + 1));
  if (reply === undefined) return undefined;
  const { id, text, plan } = outline.read(reply);
  return { sessionId: outline.session.id, messageUuid: id, plan, text: opening(text, RESULT_WIDTHS * WIDTHS[1]) };
}

function itemLines(writer: TextWriter, item: Item, width: number): string[] {
  const { catalog } = writer.view;
  const { requests, result } = item;
  const [newest, ...others] = item.sessionIds;
  const related = { after: item.ancestorIds, beside: others.filter((id) => !item.ancestorIds.includes(id)) };
  const [name, count] = [clipped(item.name, NAME_WIDTH), Math.floor(width / WIDTH_PER_REQUEST)];
  // Most sessions are named after their first request.
  const unnamed = requests.filter(({ text }) => !name.startsWith(text) && clipped(text, NAME_WIDTH) !== name);
  const untold = Math.max(unnamed.length - count, 0) + item.requestCount - requests.length;
  const marks = [
    ...Object.entries(related).filter(([, ids]) => ids.length > 0)
      .map(([word, ids]) => [word, ...ids.map((id) => catalog.shortId(id))].join(" ")),
    ...untold > 0 ? [counted(untold, "more request")] : [],
  ];
  const reply = result && `${result.plan ? "plan" : "reply"}: ${indented(shorten(result.text, RESULT_WIDTHS * width))}`;
  const lines = [
    ...unnamed.slice(0, count).sort((a, b) => compareText(a.ts, b.ts))
      .map(({ day, text }) => ({ day, line: `user: ${clipped(text, width)}` })),
    ...item.commits.map((commit) => ({ day: commit.day, line: commitLine(commit, SUBJECT_WIDTH) })),
    ...reply ? [{ day: item.day, line: reply }] : [],
  ].sort((a, b) => compareText(a.day, b.day));
  return [
    writer.heading(catalog.resolve(newest), { name, marks }),
    ...lines.flatMap(({ day, line }, at) => day === (lines[at - 1] ?? item).day ? line : [`on ${day}:`, line]),
    ...[...groupBy(item.pullRequests, (address) => address.replace(/\d+$/, "")).values()]
      .map(([first, ...rest]) => oneLine(`pull request: ${[first, ...rest.map(lastName)].join(", ")}`)),
    ...listLine("unfinished", item.unfinished, 2, 2 * SUBJECT_WIDTH),
  ];
}
