import { shorten } from "../base/mod.ts";
import { newestFirst, Outline, type Session, type View } from "../snapshot/mod.ts";
import { type Format, type Hit, makeHit, type Related } from "./hit.ts";
import { unrankedLength } from "./list_messages.ts";
import type { Page, SearchAnswer } from "./request.ts";
import type { Scope } from "./scope.ts";

const RELATED_LENGTH = 240, COMPACT_LINE = 160;
/** How many prompts and commits tell what a session did within a period or on a branch. */
const TOLD = { detailed: 4, full: 10 };
const MIN_TASK_WORDS = 4, MAX_COMMITS_READ = 30;

/** Sessions by their last message in scope, newest first. With a `file` filter, those that edited it come first. */
export function sessionsInScope(view: View, scope: Scope): Session[] {
  const lastTimes = scope.narrowsMessages ? lastTimesIn(scope) : undefined;
  const timeOf = ({ number }: Session): number => lastTimes?.[number] ?? 0;
  const isListed = (session: Session): boolean =>
    lastTimes
      ? timeOf(session) >= 0
      : session.lastTs !== "" && scope.allows(session) && session !== scope.inView.caller?.session;
  return view.catalog.sessions.filter(isListed).sort((a, b) =>
    Number(scope.editors.has(b)) - Number(scope.editors.has(a)) || timeOf(b) - timeOf(a) || newestFirst(a, b)
  );
}

export function listSessions(view: View, scope: Scope, { limit, offset, format }: Page): SearchAnswer {
  const sessions = sessionsInScope(view, scope);
  const older = sessions.length - offset - limit;
  const notes = older > 0 ? [`${older} more from offset ${offset + limit}.`] : [];
  const page = sessions.slice(offset, offset + limit).map((session) => listSession(view, scope, session, format));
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
function listSession(view: View, scope: Scope, session: Session, format: Format): { hit: Hit; lacksCommits: boolean } {
  const { corpus } = scope;
  const { time, length } = corpus.columns;
  const outline = new Outline(view, corpus, session);
  const { own, subagents, read, stands, opensTurn } = outline;
  const all = scope.messages(own);
  const message = read(
    all.findLast(stands) ?? all.at(-1) ?? scope.messages(subagents).reduce((a, b) => time[b] >= time[a] ? b : a),
  );
  const prompts = outline.ofKind("prompt").filter((passage) => scope.allowsPassage(passage));
  const firstPrompt = prompts.find(opensTurn);
  const committing = outline.delivered("commit").filter((at) => scope.allowsPassage(at));
  const made = outline.commits(committing.slice(-MAX_COMMITS_READ));
  const commits = (passage: number): boolean => made.some((commit) => commit.passage === passage);
  if (format === "compact") {
    const told = firstPrompt === undefined || read(firstPrompt).id === message.id
      ? [message]
      : [read(firstPrompt), message];
    const snippet = told.map(({ text }) => shorten(text.replace(/\s+/g, " "), COMPACT_LINE)).join("\n…\n");
    const hit = makeHit(view, { session, message, score: 0, snippet, related: [] });
    return { hit, lacksCommits: committing.some(commits) };
  }
  const telling = new Set([
    firstPrompt,
    prompts.findLast(opensTurn),
    outline.closingReply(all),
  ]);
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
    const lines = made.filter((commit) => commit.passage === passage).map(({ hash, subject }) =>
      `Committed ${hash ? `${hash} ` : ""}${subject}`
    );
    const shown = shorten(lines.join("\n") || text, RELATED_LENGTH * (format === "full" ? 3 : 1));
    if (id !== message.id) related.set(id, { messageUuid: id, kind, text: shown });
  }
  const snippet = shorten(message.text, unrankedLength(format));
  const hit = makeHit(view, { session, message, score: 0, snippet, related: [...related.values()] });
  return { hit, lacksCommits: committing.some((at) => !related.has(read(at).id) && commits(at)) };
}
