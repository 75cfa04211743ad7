import { derivedId, hashText } from "../base/mod.ts";
import type { Message, Summary, Thread } from "../conversation/mod.ts";
import { emptyTally, foldersOf, isRequest, joinPieces, retally, tallyMessage } from "../conversation/mod.ts";
import { marker, redact, type SecretCounts, weightOfCall } from "../redactor/mod.ts";
import { type Body, callBody, joinBodies, locate, resultBody, textBody } from "./bodies.ts";
import { label, PATH_LIMIT } from "./cut.ts";
import type { ContentBlock, EventSink, ResultForm, SaidEvent, SessionFacts, TranscriptEvent } from "./events.ts";
import type { Reading } from "./adapter.ts";
import { FileKeeper } from "./file_keeper.ts";

/** A call that waits for its result. */
interface WaitingCall {
  /** A hash of the agent's id for it. */
  name: number;
  /** A hash of the name that it runs under in the background. */
  handle?: number;
  tool: string;
  form: ResultForm;
  messageId?: string;
  /** While such a call waits, a reply does not end the session cleanly. A new prompt sets it to false. */
  isOfTurn: boolean;
  /** Its `weightOfCall`, unless that is 0. */
  weight?: number;
  /** Where its message stands, if its result may record a whole file. */
  position?: number;
}

/** All that must be remembered to go on reading a transcript later. */
export interface IngestState {
  summary: Summary;
  /** Messages read, subagents' included. */
  count: number;
  /** Oldest first. */
  pending: WaitingCall[];
  /** The user stopped the agent or declined a call, and neither has spoken since. */
  isStopped?: boolean;
  cursor: Reading["cursor"];
}

/** Where messages go. */
export interface MessageLog extends Thread {
  has(id: string): boolean;
  /** With `keepsOpen`, the messages before it can still be replaced. */
  add(message: Message, keepsOpen?: boolean): void;
  replace(position: number, message: Message): void;
}

interface IngestOptions {
  isSubagent: boolean;
  /** The time of messages when no event has given one. */
  fallbackTs: string;
  /** Counts those removed, by kind. */
  secrets?: SecretCounts;
  earlierRead?: FileKeeper["earlierRead"];
}

/** So many calls may wait, and a result adds its file to a call at most so many messages back. */
const MAX_WAITING = 200;
const MAX_LISTED = 100;
const MAX_UNKNOWN_KINDS = 20, KIND_LIMIT = 80;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/;
const ISO_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/;

export function startState(): IngestState {
  return { summary: { ...emptyTally(), endedCleanly: false }, count: 0, pending: [], cursor: {} };
}

/** Turns the events of one transcript, in order, into messages and a summary. No text passes it unredacted. */
export class Ingest implements EventSink {
  #rawBranch: string | undefined;
  #branch: string | undefined;
  #wasRewound = false;
  #pullRequests: Set<string> | undefined;
  readonly files: FileKeeper;

  constructor(readonly state: IngestState, readonly thread: MessageLog, readonly options: IngestOptions) {
    this.files = new FileKeeper(thread, options.earlierRead);
  }

  emit(event: TranscriptEvent): void {
    const { summary, count } = this.state;
    switch (event.type) {
      case "message":
        return this.#takeMessage(event);
      case "facts":
        return this.#takeFacts(event);
      case "compaction":
        summary.compaction = { after: count, ts: this.#timeOf(event.time) };
        return;
      case "interruption":
        this.state.isStopped = true;
        summary.endedCleanly = false;
        return;
      case "rewind":
        return this.#rewind(event.position, event.isUndone);
      case "unknown":
        return this.#countUnknown(event.kind);
    }
  }

  hasMessage(id: string): boolean {
    return this.thread.has(idFrom(id));
  }

  waitingCall(callId: string): WaitingCall | undefined {
    const name = hashText(callId);
    return this.state.pending.find((call) => call.name === name || call.handle === name);
  }

  /** The state to store. A source may keep raw text in its cursor, so that is redacted too. */
  finish(): IngestState {
    if (this.#wasRewound) retally(this.state.summary, this.thread);
    const cursor = JSON.stringify(this.state.cursor, (_, value) => typeof value === "string" ? redact(value) : value);
    return { ...this.state, cursor: JSON.parse(cursor) };
  }

  #rewind(position: number, isUndone = false): void {
    const { summary, count } = this.state;
    if (position >= count) return;
    // The stored list is replaced, not changed, since readers may hold it.
    const ranges = summary.rewound = this.#wasRewound ? summary.rewound! : [...summary.rewound ?? []];
    const undone = isUndone ? ranges.findLastIndex(([from]) => from === position) : -1;
    if (undone >= 0) ranges.splice(undone, 1);
    else if (!isUndone) ranges.push([position, count]);
    this.#wasRewound = true;
  }

  #countUnknown(raw: string): void {
    const counts = this.state.summary.unknownRows ??= [];
    const entryOf = (kind: string): [string, number] | undefined => counts.find(([known]) => known === kind);
    const kind = entryOf(raw) ? raw : counts.length < MAX_UNKNOWN_KINDS && label(raw, KIND_LIMIT) || "other kinds";
    if (!entryOf(kind)) counts.push([kind, 0]);
    entryOf(kind)![1]++;
  }

  #takeFacts(facts: SessionFacts): void {
    const { summary } = this.state;
    if (facts.sessionId) summary.sessionId ??= idFrom(facts.sessionId);
    if (facts.isSubagent) summary.isSubagent = true;
    if (facts.isProgram) summary.isProgram = true;
    if (facts.isFork) summary.isFork = true;
    if (facts.continues) summary.continues ??= idFrom(facts.continues);
    summary.cwd ??= label(facts.cwd, 2 * PATH_LIMIT);
    summary.repository = label(facts.repository, 2 * PATH_LIMIT) ?? summary.repository;
    summary.aiTitle = label(facts.title) ?? summary.aiTitle;
    if (facts.customTitle !== undefined) summary.customTitle = label(facts.customTitle);
    const movedTo = label(facts.movedTo, 2 * PATH_LIMIT);
    if (movedTo && movedTo !== summary.cwd) {
      // A move from the repository leads into its worktree, and any other move out of it.
      if (summary.cwd !== summary.repository) summary.repository = undefined;
      summary.formerFolders = foldersOf(summary).filter((folder) => folder !== movedTo).slice(0, MAX_LISTED);
      summary.cwd = movedTo;
    }
    const pullRequest = label(facts.pullRequest);
    if (pullRequest && !(this.#pullRequests ??= new Set(summary.pullRequests)).has(pullRequest)) {
      this.#pullRequests.add(pullRequest);
      (summary.pullRequests ??= []).push(pullRequest);
    }
  }

  #takeMessage(event: SaidEvent): void {
    const { state } = this;
    const ownId = event.id ? idFrom(event.id) : undefined;
    if (ownId && this.thread.has(ownId)) return;
    // Edits in one message would share one outcome, though the user may decline any of them.
    const calls = event.blocks.filter((block) => block.type === "call");
    if (calls.length > 1 && calls.some(({ action }) => action.does === "edit")) {
      const [, ...rest] = calls;
      this.#takeMessage({ ...event, blocks: event.blocks.filter((block) => !rest.some((call) => call === block)) });
      const idOf = (id: string | undefined, at: number): string | undefined => id && derivedId(`${id} ${at}`);
      return rest.forEach((call, at) =>
        this.#takeMessage({ ...event, id: idOf(event.id, at), origin: idOf(event.origin, at), blocks: [call] })
      );
    }
    const newCalls: WaitingCall[] = [];
    const removed: SecretCounts = {};
    const { blocks, isSide = false } = event;
    for (const { action } of calls) locate(action, event.cwd);
    const body = joinBodies(blocks.flatMap((block) => this.#bodyOf(block, isSide, newCalls, removed) ?? []));
    const { text, spans } = joinPieces(body?.pieces ?? []);
    const id = ownId ?? derivedId(`${label(event.time)}\n${text}`);
    for (const call of newCalls) {
      call.messageId = body && id;
      if (!body || (!ownId && this.thread.has(id))) call.position = undefined;
      if (body?.kind !== "edit") call.weight = weightOfCall(text) || undefined;
      if (state.pending.push(call) > MAX_WAITING) state.pending.shift();
    }
    const isAside = isSide || event.isAside || (body?.kind === "prompt" && !isRequest({ kind: body.kind, text }));
    if (!isAside && (body || newCalls.length > 0)) {
      state.summary.endedCleanly = body?.kind === "reply" && !event.goesOn &&
        !state.pending.some((call) => call.isOfTurn);
      if (body?.kind === "prompt") { for (const call of state.pending) call.isOfTurn = false; }
    }
    if (!body || (!ownId && this.thread.has(id))) return;

    if (event.branch !== this.#rawBranch) this.#branch = label(this.#rawBranch = event.branch);
    const told: Message = {
      id,
      ts: this.#timeOf(event.time),
      role: event.role,
      kind: body.kind,
      text,
      branch: this.#branch,
      tools: body.tools,
      edited: body.edited,
      read: body.read,
      call: body.call,
      exit: body.exit,
      origin: event.origin === undefined ? undefined : idFrom(event.origin),
      parent: event.parent,
      side: isSide || undefined,
      spans,
      replays: body.replays,
      files: body.files,
      todos: body.todos,
      stops: body.kind === "prompt" && !isAside && state.isStopped || undefined,
      plan: body.plan,
      unanswered: calls.some(({ isUnanswered }) => isUnanswered) || undefined,
      cut: body.isCut || undefined,
    };
    const edits = calls.flatMap(({ action }) => action.does === "edit" ? action.edits : []);
    const message = edits.length > 0 ? this.files.redactCall(told, edits, removed) : told;
    if (!isAside && (body.kind === "prompt" || event.role === "assistant")) state.isStopped = undefined;
    state.count++;
    state.summary.branch = this.#branch ?? state.summary.branch;
    tallyMessage(state.summary, message);
    this.thread.add(message, state.pending.some((call) => call.messageId !== id && this.#awaitsFile(call)));
    this.#countSecrets(removed, message.text);
  }

  #awaitsFile({ position = -Infinity }: WaitingCall): boolean {
    return this.thread.length - position <= MAX_WAITING;
  }

  /** Counts the secrets whose markers are in the stored text. Others were cut away, or were in an edit's old and new text. */
  #countSecrets(removed: SecretCounts, text: string): void {
    const { secrets = {} } = this.options;
    for (const kind in removed) {
      const stored = Math.min(removed[kind], text.split(marker(kind)).length - 1);
      if (stored > 0) secrets[kind] = (secrets[kind] ?? 0) + stored;
    }
  }

  #bodyOf(block: ContentBlock, isSide: boolean, newCalls: WaitingCall[], removed: SecretCounts): Body | undefined {
    const { pending, summary } = this.state;
    if (block.type === "text") {
      // The output of a command that the user ran follows the message that holds the command.
      const { thread } = this;
      const call = block.kind === "output" && thread.length > 0 ? weightOfCall(thread.at(thread.length - 1).text) : 0;
      return textBody(block, isSide || this.options.isSubagent || !!summary.isSubagent, removed, call);
    }
    if (block.type === "call") {
      const tool = label(block.tool, 200) ?? "tool";
      const { body, form } = callBody(block, tool, removed);
      const { action, callId, isUnanswered } = block;
      const mayRecordFile = action.does === "edit" || action.does === "read" && !action.isPartial;
      const position = mayRecordFile ? this.thread.length : undefined;
      newCalls.push({ name: hashText(callId), tool, form, position, isOfTurn: !isSide && !isUnanswered });
      return body;
    }
    const call = this.waitingCall(block.callId);
    if (call && block.runningAs) Object.assign(call, { isOfTurn: false, handle: hashText(block.runningAs) });
    else if (call) pending.splice(pending.indexOf(call), 1);
    // The answer to a question that the agent asked is typed too, and stops nothing.
    const stopsTurn = block.isTyped && !isSide && call?.isOfTurn && !/^ask|question|user_input/i.test(call.tool);
    if (stopsTurn) this.state.isStopped = true;
    const file = !block.failed && !block.isTyped && block.file || {};
    if (call && this.#awaitsFile(call)) this.files.record(call.position!, file, this.options.secrets ?? {});
    const body = resultBody(block, removed, call?.form, call?.weight);
    if (body) body.call = call?.messageId;
    return body;
  }

  #timeOf(given: unknown): string {
    if (typeof given === "string" && ISO_TIME.test(given) && Date.parse(given) > 0) return given;
    const time = new Date(typeof given === "string" || typeof given === "number" ? given : NaN);
    return Number.isNaN(time.getTime()) ? this.state.summary.lastTs ?? this.options.fallbackTs : time.toISOString();
  }
}

/** An id is stored as it is only when it is short, plain and no secret. */
export function idFrom(value: string): string {
  return UUID.test(value) || (/^[\w.:-]{1,80}$/.test(value) && redact(value) === value) ? value : derivedId(value);
}
