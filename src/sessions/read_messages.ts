import { counted, shorten, UserError } from "../base/mod.ts";
import { type Kind, KINDS, type Message, type Thread } from "../conversation/mod.ts";
import { partsAbout, Scope, subjectOf } from "../search/mod.ts";
import { isArchived, messageAt, messagesIn, resumeCommandOf, threadsOf } from "../snapshot/mod.ts";
import type { Answer, Corpus, Session, View } from "../snapshot/mod.ts";
import { hasSideMessages } from "./subagents.ts";
import { onlyOfKinds, threadOf } from "./thread.ts";

export const PAGE_SIZE = 50;
/** With a query: the characters shown of one message, and of each of so many that match. */
const FOCUS_ROOM = 2_500, MATCH_ROOM = 600, USUAL_MATCHES = 8;

export interface MessagesRequest {
  sessionId: string;
  /** The message to read among its neighbours. Without it, a page is read. */
  messageUuid?: string;
  /** The id of any message of a subagent, whose thread the page is then taken from. */
  subagent?: string;
  contextBefore?: number;
  contextAfter?: number;
  /** Where the page starts; a negative one counts from the end. */
  offset?: number;
  pageSize?: number;
  /** Only messages of these kinds are counted, paged and taken for neighbours. */
  kind?: Kind[];
  /** Only the parts of the message around these words, or without a message, the messages that match. */
  query?: string;
}

export interface ShownMessage {
  messageUuid: string;
  ts: string;
  role: Message["role"];
  hasError: boolean;
  content: string;
  kind: Kind;
  isFocus: boolean;
  rewound?: true;
  cut?: true;
}

export interface Conversation {
  sessionId: string;
  resumeCommand: string | null;
  archived?: true;
  total: number;
  messages: ShownMessage[];
}

export function readMessages(
  view: View,
  corpus: Corpus,
  session: Session,
  request: MessagesRequest,
): Answer<Conversation> {
  const { messageUuid, subagent, kind } = request;
  const id = messageUuid ?? subagent;
  const { value: { thread, isSubagent, focus }, notes: aboutThread } = threadOf(view, corpus, session, id);
  if (subagent !== undefined && !isSubagent) {
    throw new UserError(`Message ${id} is not a subagent's. The session's summary lists its subagents`);
  }
  // `total` counts the session's own messages, also beside a subagent's message, unless `subagent` asks for that thread.
  const whole = isSubagent && subagent === undefined ? threadOf(view, corpus, session).value : { thread, isSubagent };
  const paged = !kind?.length
    ? whole.thread
    : (!whole.isSubagent && kindsByIndex(view, corpus, session, kind)) || onlyOfKinds(whole.thread, kind);
  const around = messageUuid === undefined ? undefined : readAround(thread, focus!, request);
  const read = (): Answer<ShownMessage[]> => {
    if (!request.query?.trim()) return around ? { value: around, notes: [] } : readPage(paged, request);
    const scope = new Scope(corpus, view, { sessionId: session.id, kind: around ? undefined : kind });
    return readMatches(scope, request, around);
  };
  const { value: messages, notes } = read();
  notes.push(...aboutThread);
  const cut = messages.filter((message) => message.cut).length;
  if (cut > 0) {
    notes.push(`${counted(cut, "message")} marked cut lost text when stored; only the transcript has all of it.`);
  }
  const resumeCommand = resumeCommandOf(view, session);
  const marks = isArchived(view, session) && { archived: true as const };
  return { value: { sessionId: session.id, resumeCommand, ...marks, total: paged.length, messages }, notes };
}

function show({ id, ts, role, kind, text, rewound, cut }: Message, isFocus = false): ShownMessage {
  const marks = { ...rewound && { rewound }, ...cut && { cut } };
  return { messageUuid: id, ts, role, hasError: kind === "error", content: text, kind, isFocus, ...marks };
}

/**
 * The session's own messages of these kinds, found without unpacking the others. Undefined where the index cannot tell:
 * if several transcripts may repeat each other, or a subagent's messages stand among its parent's.
 */
function kindsByIndex(view: View, corpus: Corpus, session: Session, kinds: Kind[]): Thread | undefined {
  if (session.mains.length > 1 || session.mains.some(hasSideMessages)) return undefined;
  const { tag } = corpus.columns;
  const passages = messagesIn(corpus, threadsOf(corpus, session).own, (at) => kinds.includes(KINDS[tag[at]]));
  return { length: passages.length, at: (position) => messageAt(view, corpus, passages[position]) };
}

function readPage(thread: Thread, request: MessagesRequest): Answer<ShownMessage[]> {
  const { offset = 0, pageSize = PAGE_SIZE, kind } = request;
  const total = thread.length;
  const start = offset < 0 ? Math.max(total + offset, 0) : offset;
  const end = Math.min(start + pageSize, total);
  const value = Array.from({ length: end - start }, (_, at) => show(thread.at(start + at)));
  const notes: string[] = [];
  if (end < total) notes.push(`Messages ${start + 1} to ${end} of ${total}. The next ones start at offset ${end}.`);
  if (total > 0 && start >= total) {
    notes.push(`Offset ${offset} is past the end: there are ${counted(total, "message")}.`);
  }
  if (total === 0 && kind?.length) notes.push(`The session has no message of the kind ${kind.join(" or ")}.`);
  return { value, notes };
}

/** The parts around the query's words: of the `given` messages, or else of the session's best matches in their order. */
function readMatches(scope: Scope, request: MessagesRequest, given?: ShownMessage[]): Answer<ShownMessage[]> {
  const { view, corpus } = scope;
  const { query = "", offset = 0, pageSize = USUAL_MATCHES } = request;
  const { value: { sessions: [found], termWeights } } = subjectOf(scope, query, [], 1);
  const matches = given || !found ? [] : found.passages;
  const passages = matches.map(({ passage }) => passage).filter((at) => !corpus.describesSession(at));
  const firsts = [...new Set(passages.map((at) => at - corpus.placeOf(at).piece))];
  const [start, { time }] = [Math.max(offset, 0), corpus.columns];
  const page = firsts.slice(start, start + pageSize).sort((a, b) => time[a] - time[b] || a - b);
  const notes = firsts.length > start + pageSize ? [`Weaker matches start at offset ${start + pageSize}.`] : [];
  const value = (given ?? page.map((at) => show(messageAt(view, corpus, at)))).map((message) => {
    const { content, isFocus } = message;
    const room = isFocus ? FOCUS_ROOM : MATCH_ROOM;
    const isLong = content.length > room;
    const parts = isLong || isFocus ? partsAbout(content, termWeights, room) : "";
    if (isFocus && !parts) notes.push("The message has none of these words, so it is shown from its start.");
    return { ...message, content: isLong && parts || shorten(content, room) };
  });
  return { value, notes: value.length > 0 ? notes : ["No message of the session has these words."] };
}

/** A message among its neighbours of the kinds that were asked for. With a query, it comes alone by default. */
function readAround(thread: Thread, focus: number, request: MessagesRequest): ShownMessage[] {
  const usual = request.query?.trim() ? 0 : 1;
  const { contextBefore = usual, contextAfter = usual, kind } = request;
  const neighbours = (step: number, count: number): ShownMessage[] => {
    const found: ShownMessage[] = [];
    for (let at = focus + step; found.length < count && at >= 0 && at < thread.length; at += step) {
      if (!kind?.length || kind.includes(thread.at(at).kind)) found.push(show(thread.at(at)));
    }
    return found;
  };
  return [...neighbours(-1, contextBefore).reverse(), show(thread.at(focus), true), ...neighbours(1, contextAfter)];
}
