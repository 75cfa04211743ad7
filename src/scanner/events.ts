// What a source makes of its transcripts. Text in an event is raw: `Ingest` alone redacts and cuts it.

import type { Message, Replay, Thread, TodoChange } from "../conversation/mod.ts";

/** What a transcript says of its session. An absent field says nothing. */
export interface SessionFacts {
  /** For a subagent, its parent's. The first one counts, and only if the transcript's place names none. */
  sessionId?: string;
  isSubagent?: boolean;
  /** A program ran the session, not a person. */
  isProgram?: boolean;
  /** The id of the session that this one was forked or continued from. The first one counts. */
  continues?: string;
  /** It began as a copy of a session that it does not name. */
  isFork?: boolean;
  /** The first one counts. */
  cwd?: string;
  /** The session's new folder. */
  movedTo?: string;
  /** The repository of the worktree that the session is in. */
  repository?: string;
  title?: string;
  /** A title that the user gave. An empty one takes it back. */
  customTitle?: string;
  /** The address of a pull request that the session opened. */
  pullRequest?: string;
}

export interface FileEdit {
  path: string;
  before?: string;
  after: string;
  /** How to make the edit again. For `write`, `after` is all of the file. A replacement takes its `before` from above. */
  replay: Replay;
}

/** What a tool call does, whatever the agent calls the tool. */
export type Action =
  /** A `folder` is the one that the call names to work in. */
  | { does: "run"; command: string; purpose?: string; folder?: string }
  | { does: "edit"; edits: FileEdit[]; folder?: string }
  /** Reads or lists files. Its result is not searched, unless it failed. */
  | { does: "read"; path?: string; isPartial?: boolean }
  /** Presents a plan or sends a reply, which are the assistant's own prose. */
  | { does: "plan" | "reply"; text: string }
  | { does: "todos"; change: TodoChange }
  /** Starts a subagent, whose report is the result. */
  | { does: "delegate" }
  | { does: "other" };

export interface TextBlock {
  type: "text";
  /**
   * A `prompt` is only what a person said. A `summary` is also what another session, a timer or a monitor said. `output`
   * is of a command that the user ran, and an `error` is of such a command or the agent's own.
   */
  kind: "prompt" | "reply" | "summary" | "output" | "error";
  text: string;
}

export interface CallBlock {
  type: "call";
  callId: string;
  tool: string;
  /** Stored field by field, if `action` has no text of its own. */
  input: unknown;
  action: Action;
  /** Its agent may record no result for it. */
  isUnanswered?: boolean;
}

/** What an agent records of the file that a call read or edited. */
export interface RecordedFile {
  /** All of it, before the call and after it. */
  before?: string;
  after?: string;
  /** The edit was made otherwise than the call and `after` say. */
  isRough?: boolean;
}

export interface ResultBlock {
  type: "result";
  callId: string;
  failed: boolean;
  /** The text is the user's, such as the reason for declining the call. */
  isTyped?: boolean;
  exit?: Message["exit"];
  /** The command goes on, and later news of it may bear this name in place of `callId`. */
  runningAs?: string;
  todos?: TodoChange;
  file?: RecordedFile;
  /** Called only if the text is kept, which that of most results' bytes is not. */
  text(): string;
}

export type ContentBlock = TextBlock | CallBlock | ResultBlock;

/** Becomes one message, unless its blocks hold nothing to keep or its id was seen before. */
export interface SaidEvent {
  type: "message";
  /** The same whenever and wherever the file is read. Without one, time and text give one. */
  id?: string;
  /** An ISO time, or milliseconds since 1970. Without one, the message before it gives the time. */
  time?: unknown;
  role: Message["role"];
  blocks: ContentBlock[];
  branch?: string;
  /** Where its calls' relative paths start. */
  cwd?: string;
  /** The id of the message that a fork copied. */
  origin?: string;
  /** For a prompt: a short mark of where it stands, by which its source can know a later rewind to that place. */
  parent?: string;
  /** A subagent's message in its parent's file. */
  isSide?: boolean;
  /** The assistant has more to say or do in this turn. */
  goesOn?: boolean;
  /** It is no part of a turn, as a recap is not, so it says nothing of how the session ended. */
  isAside?: boolean;
}

export type TranscriptEvent =
  | SaidEvent
  | { type: "facts" } & SessionFacts
  | { type: "compaction"; time?: unknown }
  /** The user stopped the turn. */
  | { type: "interruption" }
  /** A row that the reader could not use, and does not know to be bookkeeping. `status` counts them. */
  | { type: "unknown"; kind: string }
  /** The messages from this position in `EventSink.thread` up to now were thrown away, or were not after all. */
  | { type: "rewind"; position: number; isUndone?: boolean };

/** How a call's result is read. `own` is never kept, `file` only if it failed, and a `receipt` by its first line. */
export type ResultForm = "own" | "file" | "receipt" | "report" | "run" | "check" | "plain";

export interface EventSink {
  emit(event: TranscriptEvent): void;
  /** The messages so far. Those far back are read from the disk. */
  readonly thread: Thread;
  hasMessage(id: string): boolean;
  /** The call with this id, if it still waits for its result. */
  waitingCall(callId: string): { tool: string; form: ResultForm; handle?: number } | undefined;
}
