// The log of one subject: its sessions from the oldest on, each with what was asked, concluded and committed.

import { groupBy } from "../base/mod.ts";
import { type Message, planIn } from "../conversation/mod.ts";
import { type Contender, Scope, scoreTexts, subjectOf } from "../search/mod.ts";
import { Outline, seenPassages, type Session, type Turn } from "../snapshot/mod.ts";
import { TextWriter } from "../text/mod.ts";
import { type LogRequest, MIN_TASK_WORDS } from "./log.ts";
import { commitLine, opening, type Written } from "./wording.ts";

/** In bytes, and what a heading and a line's label take of that. */
const ROOM = 7_100, HEADING_ROOM = 95, LABEL_ROOM = 18;
const USUAL_SESSIONS = 15;
/** Of each session, this many turns are read: those with the best matches. */
const MAX_TURNS = 6;
const LINE_WIDTH = 260, SUBJECT_WIDTH = 120;
/** What a line gains from the best match in its turn and from its session's score, where its own words give up to 1. */
const WORTH = { turn: 0.5, sessionPower: 1.5, furtherLine: 0.75, least: 0.02 };

interface Line {
  session: Session;
  passage: number;
  /** A commit has no message. */
  message?: Message;
  text: string;
  /** The best match in its turn, as a share of its session's best. */
  turn: number;
  worth: number;
}

export function timelineOf(writer: TextWriter, scope: Scope, request: LogRequest): Written {
  const { corpus } = scope;
  const { query = "", also = [], limit = USUAL_SESSIONS, offset = 0 } = request;
  const { value: { sessions, termWeights, isMiss }, notes } = subjectOf(scope, query, also, offset + limit);
  if (request.exact) notes.push("A timeline is not exact. Put a phrase in quotes to prefer it.");
  const leading = sessions.slice(offset, isMiss ? offset + 1 : undefined);
  const isNew = seenPassages(corpus).add;
  const lines = leading.flatMap((it) => linesOf(it, scope, isNew));
  const scores = scoreTexts(lines.map(({ text }) => text), termWeights);
  for (const [at, line] of lines.entries()) {
    const share = leading.find(({ session }) => session === line.session)!.score / leading[0].score;
    line.worth = (scores[at] + WORTH.turn * line.turn) * Math.min(share, 1) ** WORTH.sessionPower;
  }
  for (const own of groupBy(lines, ({ session }) => session).values()) {
    own.sort((a, b) => b.worth - a.worth).forEach((line, rank) => line.worth *= WORTH.furtherLine ** rank);
  }
  let room = isMiss ? ROOM / 10 : ROOM;
  const chosen: Line[] = [];
  for (const line of lines.filter(({ worth }) => worth > WORTH.least).sort((a, b) => b.worth - a.worth)) {
    const heading = chosen.some(({ session }) => session === line.session) ? 0 : HEADING_ROOM;
    const cost = Buffer.byteLength(line.text) + LABEL_ROOM + heading;
    if (cost <= room && chosen.push(line)) room -= cost;
  }
  chosen.sort((a, b) => corpus.columns.time[a.passage] - corpus.columns.time[b.passage] || a.passage - b.passage);
  const items = [...groupBy(chosen, ({ session }) => session)];
  const text = items.map(([session, own]) => {
    const ts = new Date(corpus.columns.time[own[0].passage] * 1000).toISOString();
    const heading = writer.heading(session, { ts, marks: writer.pullRequestMark(session, own[0].passage) });
    const told = own.map(({ message, text }) => message ? writer.message(session, message, text) : text);
    return [heading, ...told].join("\n");
  }).join("\n\n");
  const value = items.map(([{ id }, own]) => ({
    sessionId: id,
    lines: own.map(({ message, text }) => ({ messageUuid: message?.id, kind: message?.kind ?? "commit", text })),
  }));
  return { value, text, notes };
}

/** The request, the closing reply and the commits of the turns that match best. */
function linesOf({ session, passages }: Contender, scope: Scope, isNew: (passage: number) => boolean): Line[] {
  const outline = new Outline(scope.view, scope.corpus, session);
  const isAllowed = (passage: number | undefined): passage is number =>
    passage !== undefined && scope.allowsPassage(passage) && isNew(passage);
  const committing = outline.delivered("commit");
  const matches = passages.filter(({ passage }) => !outline.corpus.describesSession(passage));
  const bestIn = ({ holds }: Turn): number => matches.find(({ passage }) => holds(passage))?.score ?? 0;
  const turns = outline.turns().map((turn) => ({ ...turn, best: bestIn(turn) }));
  return turns.sort((a, b) => b.best - a.best).slice(0, MAX_TURNS).flatMap(({ request, messages, holds, best }) => {
    const line = { session, turn: best / passages[0].score, worth: 0 };
    const isTask = request !== undefined && outline.corpus.columns.length[request] >= MIN_TASK_WORDS;
    const said = [isTask ? request : undefined, outline.closingReply(messages)].filter(isAllowed).map((passage) => {
      const message = outline.read(passage);
      const text = message.kind === "prompt" ? planIn(message) ?? message.text : message.text;
      return { ...line, passage, message, text: opening(text, LINE_WIDTH) };
    });
    const commits = outline.commits(committing.filter(holds).filter(isAllowed));
    return [...said, ...commits.map((it) => ({ ...line, passage: it.passage, text: commitLine(it, SUBJECT_WIDTH) }))];
  });
}
