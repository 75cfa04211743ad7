// What a search without a query gives.

import { compareText, shorten } from "../base/mod.ts";
import { copyFilter, messageAt, newestFirst, newestPassageFirst, Outline, type Session } from "../snapshot/mod.ts";
import { type Format, type Hit, makeHit, type Related, unrankedLength } from "./hit.ts";
import type { Page, SearchAnswer } from "./request.ts";
import type { Scope } from "./scope.ts";

const RELATED_LENGTH = 240, COMPACT_LINE = 160;
/** How many prompts and commits tell what a session did within a period or on a branch. */
const TOLD = { detailed: 4, full: 10 };
const MIN_TASK_WORDS = 4, MAX_COMMITS_READ = 30;

/** The messages in scope, newest first. With a `file` filter, those that touch the file. */
export function listMessages(scope: Scope, { limit, offset, format }: Page): SearchAnswer {
  const { view, corpus, filters } = scope;
  const passages = scope.messages(corpus.units, (at) => filters.every(({ listed }) => listed?.(at) ?? true));
  passages.sort(newestPassageFirst(corpus));
  const isNew = copyFilter();
  const value: Hit[] = [];
  const notes: string[] = [];
  let count = 0;
  for (const passage of passages) {
    const message = messageAt(view, corpus, passage);
    if (!isNew(message) || count++ < offset) continue;
    if (value.length === limit) {
      notes.push(`More from offset ${offset + limit}.`);
      break;
    }
    const { session } = corpus.unitOf(passage).transcript;
    const snippet = shorten(message.text, unrankedLength(format));
    value.push(makeHit(view, { session, message, snippet }));
  }
  if (count === 0 && filters.some(({ listed }) => listed)) {
    notes.push("Without a query, only messages that touch the file are listed: of the kind edit, or tool for a read.");
  }
  return { value: value.sort((a, b) => compareText(b.ts, a.ts)), notes, termWeights: new Map(), listing: "messages" };
}

/** Sessions by their last message in scope, newest first. With a `file` filter, those that edited it come first. */
export function sessionsInScope(scope: Scope): Session[] {
  const lastTimes = scope.narrowsMessages ? lastTimesIn(scope) : undefined;
  const timeOf = ({ number }: Session): number => lastTimes?.[number] ?? 0;
  const isListed = (session: Session): boolean =>
    lastTimes
      ? timeOf(session) >= 0
      : session.lastTs !== "" && scope.allows(session) && session !== scope.inView.caller?.session;
  return scope.view.catalog.sessions.filter(isListed).sort((a, b) =>
    Number(scope.editors.has(b)) - Number(scope.editors.has(a)) || timeOf(b) - timeOf(a) || newestFirst(a, b)
  );
}

export function listSessions(scope: Scope, { limit, offset, format }: Page): SearchAnswer {
  const sessions = sessionsInScope(scope);
  const older = sessions.length - offset - limit;
  const notes = older > 0 ? [`${older} more from offset ${offset + limit}.`] : [];
  const page = sessions.slice(offset, offset + limit).map((session) => listSession(scope, session, format));
  if (page.some(({ lacksCommits }) => lacksCommits)) {
    notes.push('Some commits are left out. The log has them all: format "text", or claude-remind log.');
  }
  return { value: page.map(({ hit }) => hit), notes, termWeights: new Map(), listing: "sessions" };
}

/** By session number; -1 where no message is in scope. */
function lastTimesIn(scope: Scope): Float64Array {
  const { corpus } = scope;
  const { time } = corpus.columns;
  const times = new Float64Array(corpus.catalog.sessions.length).fill(-1);
  for (const unit of corpus.units) {
    const { number } = unit.transcript.session;
    for (let at = unit.end - 1; at >= unit.start; at--) {
      if (time[at] > times[number] && scope.allowsPassage(at, unit) && !corpus.describesSession(at)) {
        times[number] = time[at];
      }
    }
  }
  return times;
}

/** A hit on a session's last message in scope, with what was asked and done before it. */
function listSession(scope: Scope, session: Session, format: Format): { hit: Hit; lacksCommits: boolean } {
  const { view, corpus } = scope;
  const { time, length } = corpus.columns;
  const outline = new Outline(view, corpus, session);
  const { own, subagents, read, stands, opensTurn } = outline;
  const all = scope.messages(own);
  const last = all.findLast(stands) ?? all.at(-1);
  const message = read(last ?? scope.messages(subagents).reduce((a, b) => time[b] >= time[a] ? b : a));
  const prompts = outline.ofKind("prompt").filter((passage) => scope.allowsPassage(passage));
  const firstPrompt = prompts.find(opensTurn);
  const committing = outline.delivered("commit").filter((at) => scope.allowsPassage(at));
  const made = outline.commits(committing.slice(-MAX_COMMITS_READ));
  const commits = (passage: number): boolean => made.some((commit) => commit.passage === passage);
  if (format === "compact") {
    const first = firstPrompt === undefined ? message : read(firstPrompt);
    const told = first.id === message.id ? [message] : [first, message];
    const snippet = told.map(({ text }) => shorten(text.replace(/\s+/g, " "), COMPACT_LINE)).join("\n…\n");
    return { hit: makeHit(view, { session, message, snippet }), lacksCommits: committing.some(commits) };
  }
  const telling = new Set([firstPrompt, prompts.findLast(opensTurn), outline.closingReply(all)]);
  if (scope.narrowsMessages) {
    // A long prompt tends to set a task, and a short one to say "go on".
    const tasks = prompts.filter((at) => !telling.has(at) && length[at] >= MIN_TASK_WORDS);
    const longest = tasks.sort((a, b) => length[b] - length[a]).slice(0, TOLD[format]);
    const lastCommits = committing.slice(-2 * TOLD[format]).filter(commits).slice(-TOLD[format]);
    for (const passage of [...longest, ...lastCommits]) telling.add(passage);
  }
  const related = new Map<string, Related>();
  for (const passage of all.filter((passage) => telling.has(passage))) {
    const { id, kind, text } = read(passage);
    const lines = made.filter((commit) => commit.passage === passage)
      .map(({ hash, subject }) => `Committed ${hash ? `${hash} ` : ""}${subject}`);
    const shown = shorten(lines.join("\n") || text, RELATED_LENGTH * (format === "full" ? 3 : 1));
    if (id !== message.id) related.set(id, { messageUuid: id, kind, text: shown });
  }
  const snippet = shorten(message.text, unrankedLength(format));
  const hit = makeHit(view, { session, message, snippet, related: [...related.values()] });
  return { hit, lacksCommits: committing.some((at) => !related.has(read(at).id) && commits(at)) };
}
