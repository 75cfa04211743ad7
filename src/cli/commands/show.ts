import { counted, quote, UserError } from "../../base/mod.ts";
import { changesOf, type Kind } from "../../conversation/mod.ts";
import type { MessagesRequest, OpenSession, ShownMessage } from "../../sessions/mod.ts";
import { redactionNotes } from "../../work/mod.ts";
import { type Context, EXIT, type JsonFlag } from "../context.ts";
import { itemAt, itemPosition } from "../items.ts";
import { printable } from "../printable.ts";
import { itemRows, readSession } from "../reader/mod.ts";
import {
  canDraw,
  FullScreen,
  localTime,
  print,
  printLines,
  printNotes,
  PROMPT_ROWS,
  type Resumable,
  type Screen,
  screenOf,
  shortMessageId,
  type Span,
  wayBack,
  withProgress,
  wrap,
} from "../terminal/mod.ts";
import { printExactly } from "./work.ts";

const USUAL_CONTEXT = 2;

export interface ShowFlags extends JsonFlag {
  tail?: number;
  context?: number;
  kind?: Kind[];
  subagent?: string;
  raw?: boolean;
}

export function show(
  context: Context,
  sessionId: string,
  messageUuid: string | undefined,
  { tail, context: around, kind, subagent, json, raw }: ShowFlags,
): Promise<number> {
  if (messageUuid !== undefined && tail !== undefined) throw new UserError("Give a message or --tail, not both");
  if (messageUuid === undefined && around !== undefined) throw new UserError("--context needs a message's id");
  if (raw) {
    if (messageUuid === undefined) throw new UserError("--raw needs a message's id. For a whole session, use export");
    return showRaw(context, sessionId, messageUuid);
  }
  const request = {
    sessionId,
    messageUuid,
    subagent,
    contextBefore: around ?? USUAL_CONTEXT,
    contextAfter: around ?? USUAL_CONTEXT,
    offset: tail === undefined ? 0 : -tail,
    pageSize: Infinity,
    kind,
  };
  const { stdin, stdout } = context.host;
  return !json && !kind && !subagent && stdin.isTTY && canDraw(context, stdout)
    ? showOrRead(context, request)
    : showPlain(context, request, json);
}

type ShowRequest = MessagesRequest & Required<Pick<MessagesRequest, "contextBefore" | "contextAfter" | "offset">>;

async function showPlain(context: Context, request: ShowRequest, json: boolean | undefined): Promise<number> {
  const { value, notes } = await withProgress(context, () => context.history.messages(request));
  const { messages, total } = value;
  print(context, value, json, (screen) => messages.flatMap((message) => messageLines(message, screen)));
  if (!json && messages.length > 0) notes.push(closingNote(context, value, messages.length, total));
  printNotes(context, notes);
  return messages.length > 0 ? EXIT.success : EXIT.nothing;
}

/** Prints what was asked for if the screen holds it. If not, the reader opens there, with the whole conversation. */
async function showOrRead(context: Context, request: ShowRequest): Promise<number> {
  const { sessionId, messageUuid, contextBefore, contextAfter, offset } = request;
  const { value: session, notes } = await withProgress(context, () => context.history.open(sessionId, messageUuid));
  const { thread, focus } = session;
  const start = Math.max(focus !== undefined ? focus - contextBefore : offset && thread.length + offset, 0);
  const end = Math.min(focus !== undefined ? focus + contextAfter + 1 : Infinity, thread.length);
  const lines = linesIfFitting(session, { start, end }, screenOf(context, context.host.stdout));
  if (lines) printLines(context, lines);
  else await FullScreen.lend(context, "stdout", (terminal) => readSession(terminal, session, { start }));
  if (end > 0) notes.push(closingNote(context, session, lines ? end - start : thread.length, thread.length));
  printNotes(context, notes);
  return end > 0 ? EXIT.success : EXIT.nothing;
}

/** A run of messages as the reader draws them, unless they and the closing note overflow the screen. */
function linesIfFitting(
  { thread, focus, folder }: OpenSession,
  { start, end }: Span,
  screen: Screen,
): string[] | undefined {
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

async function showRaw(context: Context, sessionId: string, messageUuid: string): Promise<number> {
  const { value: { thread, focus }, notes } = await withProgress(
    context,
    () => context.history.open(sessionId, messageUuid),
  );
  const message = thread.at(focus!);
  const changes = changesOf(message);
  const isFile = changes.length === 1 && changes[0].isWholeFile;
  const text = isFile ? changes[0].added : message.text;
  printExactly(context, text);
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
  printNotes(context, notes);
  return EXIT.success;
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
