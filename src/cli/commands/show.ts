import { counted, quote, UserError } from "../../base/mod.ts";
import { changesOf, type Kind } from "../../conversation/mod.ts";
import type { MessagesRequest, OpenSession, ShownMessage } from "../../sessions/mod.ts";
import { redactionNotes } from "../../work/mod.ts";
import type { Context, Report } from "../context.ts";
import { itemAt, itemPosition } from "../items.ts";
import { printable } from "../printable.ts";
import { itemRows, readSession } from "../reader/mod.ts";
import {
  canDraw,
  FullScreen,
  localTime,
  PROMPT_ROWS,
  type Resumable,
  type Screen,
  screenOf,
  shortMessageId,
  type Span,
  wayBack,
  wrap,
} from "../terminal/mod.ts";

const USUAL_CONTEXT = 2;

interface Flags {
  tail?: number;
  context?: number;
  kind?: Kind[];
  subagent?: string;
  query?: string;
  raw?: boolean;
  json?: boolean;
}

type ShowRequest = MessagesRequest & Required<Pick<MessagesRequest, "contextBefore" | "contextAfter" | "offset">>;

export async function show(context: Context, id: string, messageUuid?: string, flags: Flags = {}): Promise<Report> {
  const { tail, context: around = USUAL_CONTEXT, kind, subagent, query, json, raw } = flags;
  if (messageUuid !== undefined && tail !== undefined) throw new UserError("Give a message or --tail, not both");
  if (messageUuid === undefined && flags.context !== undefined) throw new UserError("--context needs a message's id");
  if (query && (tail || subagent || raw)) throw new UserError("--query does not go with --tail, --subagent or --raw");
  if (raw) {
    if (messageUuid === undefined) throw new UserError("--raw needs a message's id. For a whole session, use export");
    return showRaw(context, id, messageUuid);
  }
  const extent = { contextBefore: around, contextAfter: around, offset: tail ? -tail : 0, pageSize: Infinity };
  const request = { sessionId: id, messageUuid, subagent, kind, ...extent };
  const beside = flags.context ?? 0;
  const matching = { sessionId: id, messageUuid, kind, query, contextBefore: beside, contextAfter: beside };
  const { stdin, stdout } = context.host;
  if (!json && !kind && !subagent && !query && stdin.isTTY && canDraw(context, stdout)) {
    return showOrRead(context, request);
  }

  const { value, value: { messages, total }, notes } = await context.history.messages(query ? matching : request);
  const isEmpty = messages.length === 0;
  if (!json && !isEmpty) notes.push(closingNote(context, value, messages.length, total));
  return { value, notes, isEmpty, lines: (screen) => messages.flatMap((message) => messageLines(message, screen)) };
}

/** Prints what was asked for if the screen holds it. If not, the reader opens there, with the whole conversation. */
async function showOrRead(context: Context, request: ShowRequest): Promise<Report> {
  const { sessionId, messageUuid, contextBefore, contextAfter, offset } = request;
  const { value: session, notes } = await context.history.open(sessionId, messageUuid);
  const { thread, focus } = session;
  const start = Math.max(focus !== undefined ? focus - contextBefore : offset && thread.length + offset, 0);
  const end = Math.min(focus !== undefined ? focus + contextAfter + 1 : Infinity, thread.length);
  const lines = linesIfFitting(session, { start, end }, screenOf(context, context.host.stdout));
  if (!lines) await FullScreen.lend(context, "stdout", (terminal) => readSession(terminal, session, { start }));
  if (end > 0) notes.push(closingNote(context, session, lines ? end - start : thread.length, thread.length));
  return { notes, isEmpty: end === 0, lines: lines && (() => lines) };
}

/** A run of messages as the reader draws them, unless they and the closing note overflow the screen. */
function linesIfFitting(session: OpenSession, { start, end }: Span, screen: Screen): string[] | undefined {
  const { thread, focus, folder } = session;
  const look = { screen: { ...screen, columns: screen.columns - 2 }, folder, isOpen: true };
  const lines: string[] = [];
  const shown = new Set<number>();
  for (let at = start; at < end; at++) {
    const position = itemPosition(thread, at);
    if (shown.has(position)) continue;
    shown.add(position);
    const [heading, ...body] = itemRows(itemAt(thread, position)!, look).map(({ line }) => line);
    if (lines.length + body.length + 2 > screen.rows - PROMPT_ROWS) return undefined;
    const isFocus = focus !== undefined && position === itemPosition(thread, focus);
    lines.push(isFocus ? `${heading} ${screen.style.match("◀")}` : heading, ...body);
  }
  return lines;
}

async function showRaw(context: Context, sessionId: string, messageUuid: string): Promise<Report> {
  const { value: { thread, focus }, notes } = await context.history.open(sessionId, messageUuid);
  const message = thread.at(focus!);
  const changes = changesOf(message);
  const isFile = message.kind === "edit" && changes.length === 1 && changes[0].isWholeFile;
  const text = isFile ? changes[0].added : message.text;
  notes.push(...redactionNotes(text));
  if (message.cut) notes.push('Warning: this text was cut when it was stored. Look for "characters cut" in it.');
  if (message.kind === "edit" && !isFile) {
    notes.push("This message is an edit, not the content of one whole file. claude-remind restore gives that.");
  } else if (isFile) {
    const { path } = changes[0];
    const { value: latest } = await context.history.restore({ path });
    if (latest?.content !== text || latest.editsLeftOut > 0) {
      const command = `claude-remind restore ${quote(path, context.history.settings.shell)}`;
      notes.push(`Warning: this is not the file's last version. For that, run: ${command}`);
    }
  }
  return { exactText: text, notes };
}

function closingNote(context: Context, session: Resumable, shown: number, total: number): string {
  const way = wayBack(session, context.history.shortId(session.sessionId), context.history.settings.shell);
  return `${shown < total ? `${shown} of ` : ""}${counted(total, "message")}. ${way ?? ""}`.trimEnd();
}

function messageLines({ kind, ts, messageUuid, content, isFocus, rewound }: ShownMessage, screen: Screen): string[] {
  const { style, columns, shell } = screen;
  const paint = kind === "error" ? style.red : kind === "prompt" ? style.green : kind === "reply" ? style.cyan : String;
  const facts = `· ${localTime(ts)} · ${shortMessageId(messageUuid, shell)}${rewound ? " · rewound" : ""}`;
  const heading = `${style.bold(paint(kind))} ${style.dim(facts)}`;
  const rows = wrap(printable(content).trimEnd(), columns - 2);
  return [isFocus ? `${heading} ${style.match("◀")}` : heading, ...rows.map((row) => row && `  ${row}`), ""];
}
