import { counted, IdSet, UserError } from "../base/mod.ts";
import { type Kind, KINDS, type Message } from "../conversation/mod.ts";
import {
  type Answer,
  type Corpus,
  findMessage,
  isArchived,
  messageAt,
  messagesIn,
  type Place,
  resumeCommandOf,
  type Session,
  threadsOf,
  type View,
} from "../snapshot/mod.ts";
import { ONLY_SUBAGENTS, subagentThread } from "./subagents.ts";

export const PAGE_SIZE = 50;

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

/** The messages that a page is taken from. */
interface Sequence {
  total: number;
  from(start: number): Iterable<Message>;
}

export function readMessages(
  view: View,
  corpus: Corpus,
  session: Session,
  request: MessagesRequest,
): Answer<Conversation> {
  const { messageUuid, subagent, kind } = request;
  const id = messageUuid ?? subagent;
  const spot = id === undefined ? undefined : corpus.placeOf(findMessage(view, corpus, session, id.trim()));
  const thread = subagentThread(view, session, spot);
  if (subagent !== undefined && !thread) {
    throw new UserError(`Message ${id} is not a subagent's. The session's summary lists its subagents`);
  }
  const shown = thread?.filter((message) => !kind?.length || kind.includes(message.kind));
  const sequence: Sequence = shown
    ? { total: shown.length, from: (start) => shown.slice(start) }
    : kind?.length
    ? ofKinds(view, corpus, session, kind)
    : { total: view.reader.summary(session).messageCount, from: (start) => view.reader.messages(session, start) };
  const { value: messages, notes } = spot && messageUuid !== undefined
    ? readAround(view, spot, request)
    : readPage(sequence, request);
  if (thread?.length && !spot) notes.push(ONLY_SUBAGENTS);
  const cut = messages.filter((message) => message.cut).length;
  if (cut > 0) {
    notes.push(`${counted(cut, "message")} marked cut lost text when stored; only the transcript has all of it.`);
  }
  const value: Conversation = {
    sessionId: session.id,
    resumeCommand: resumeCommandOf(view, session),
    ...isArchived(view, session) && { archived: true },
    total: sequence.total,
    messages,
  };
  return { value, notes };
}

function show({ id, ts, role, kind, text, rewound, cut }: Message, isFocus = false): ShownMessage {
  const marks = { ...rewound && { rewound }, ...cut && { cut } };
  return { messageUuid: id, ts, role, hasError: kind === "error", content: text, kind, isFocus, ...marks };
}

function ofKinds(view: View, corpus: Corpus, session: Session, kinds: Kind[]): Sequence {
  const read = (passage: number): Message => messageAt(view, corpus, passage);
  let passages = messagesIn(
    corpus,
    threadsOf(corpus, session).own,
    (at) => kinds.includes(KINDS[corpus.columns.tag[at]]),
  );
  // The index does not know which messages repeat another transcript's, or are a subagent's in its parent's file.
  if (session.mains.length > 1 || session.mains[0]?.entry.parts.some(({ own, count }) => own < count)) {
    const seen = new IdSet();
    passages = passages.filter((passage) => !read(passage).side && seen.add(read(passage).id));
  }
  return {
    total: passages.length,
    *from(start): Generator<Message> {
      for (const passage of passages.slice(start)) yield read(passage);
    },
  };
}

function readPage({ total, from }: Sequence, request: MessagesRequest): Answer<ShownMessage[]> {
  const { offset = 0, pageSize = PAGE_SIZE, kind } = request;
  const start = offset < 0 ? Math.max(total + offset, 0) : offset;
  const value: ShownMessage[] = [];
  for (const message of from(start)) if (value.push(show(message)) >= pageSize) break;
  const end = start + value.length;
  const notes: string[] = [];
  if (end < total) notes.push(`Messages ${start + 1} to ${end} of ${total}. The next ones start at offset ${end}.`);
  if (total > 0 && start >= total) {
    notes.push(`Offset ${offset} is past the end: there are ${counted(total, "message")}.`);
  }
  if (total === 0 && kind?.length) notes.push(`The session has no message of the kind ${kind.join(" or ")}.`);
  return { value, notes };
}

/** Where a message is stored. */
type Spot = Pick<Place, "transcript" | "position">;

/**
 * A message among its neighbours. Those are of its own thread: the session's own messages, or one subagent's. Early
 * versions of Claude Code wrote a subagent's messages between its parent's, so next in the file need not be next here.
 */
function readAround(view: View, spot: Spot, request: MessagesRequest): Answer<ShownMessage[]> {
  const { contextBefore = 1, contextAfter = 1, kind } = request;
  const { id } = view.reader.record(spot.transcript).at(spot.position);
  const isShown = (message: Message): boolean => message.id === id || !kind?.length || kind.includes(message.kind);
  const shown: Message[] = [];
  let focus = -1;
  for (const message of threadNear(view, spot, contextBefore, isShown)) {
    if (!isShown(message)) continue;
    if (message.id === id) focus = shown.length;
    shown.push(message);
    if (focus < 0 && shown.length > contextBefore) shown.shift();
    if (focus >= 0 && shown.length > focus + contextAfter) break;
  }
  return { value: shown.map((message, at) => show(message, at === focus)), notes: [] };
}

/** The thread of a message, from at least `before` messages earlier that are shown. */
function* threadNear(
  { reader }: View,
  { transcript, position }: Spot,
  before: number,
  isShown: (message: Message) => boolean,
): Generator<Message> {
  const { session, entry } = transcript;
  const record = reader.record(transcript);
  const { side } = record.at(position);
  // A session's transcripts may repeat each other, and only reading them from the start tells where.
  if (!side && !entry.agent && session.mains.length > 1) return yield* reader.messages(session);
  while (before > 0 && position > 0) {
    const message = record.at(--position);
    if (message.side === side && isShown(message)) before--;
  }
  for (; position < record.length; position++) if (record.at(position).side === side) yield record.at(position);
}
