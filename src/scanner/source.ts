import type { Environment } from "../config.ts";
import type { EventSink, SessionFacts } from "./events.ts";
import type { ScanPosition, SourceFile } from "./jsonl/mod.ts";

/** One agent's history: all that the product knows of that agent. */
export interface Source {
  /** As `sources add` takes it. */
  agent: string;
  /** As people know it. */
  title: string;
  /** Raise it when `read` gives other events. Live transcripts are then read again, once. */
  version: number;
  /** The environment variables that it reads. */
  environment: string[];
  usualFolder(env: Environment, home: string): string;

  /** The folders of a root that hold transcripts. A `*` stands for every project's folder. */
  historyFolders: string[];
  /** Other files of a root that it reads. The sandbox is granted these and `historyFolders`, and nothing else. */
  otherFiles: string[];
  /** Where a root has logins and keys. Nothing that is or holds one of these is granted, under any source. */
  credentials: string[];
  /** Whether a project's folder may be a link. No other link is followed. */
  followsProjectLinks?: boolean;
  /** Whether a folder may hold transcripts. A trail is the names on the way from the root. */
  enters(trail: string[]): boolean;
  /** What a file's trail says of it. Undefined if it is no transcript. */
  identify(trail: string[]): Ownership | undefined;
  /** Looks up what the agent keeps outside its transcripts, such as titles. It is asked on every call. */
  factsBeside?(root: Root, places: TranscriptPlace[]): (place: TranscriptPlace) => FactsBeside | undefined;

  /** Emits the events from `reading.position` on. Returns whether the end was reached. */
  read(reading: Reading): boolean;
  /** Whether a file is read from its start at every change, since later bytes revise earlier ones. */
  isReadWhole?(place: TranscriptPlace): boolean;
  /** Whether something outside the file has changed what its rows were read as. Asked when the file has changed. */
  isOutdated?(place: TranscriptPlace, cursor: Reading["cursor"]): boolean;
  /** Where a transcript lies does not change what it is read as, so its record can follow it when it is moved. */
  readsAlikeAnywhere?: boolean;
  /** Its records follow its files, as with `CLAUDE_REMIND_ARCHIVE=off`. */
  isNeverArchived?: boolean;
  /** The folder in which the agent saved long output of a session's tools, if it exists and no link leads to it. */
  savedOutputFolder?(place: TranscriptPlace, sessionId: string): string | undefined;

  /** After how many days the agent deletes a transcript. Absent if it never does. */
  sweepDays?(root: Root): number;
  /** Undefined where no command is known. */
  resume(target: ResumeTarget): ResumeCommand | undefined;
  /** How to know the calling session, if the call is this agent's. */
  callerOf?(call: ClientCall, env: Environment): CallerSign | undefined;
}

/** A folder of one agent that is read. Plain data, so that it can be sent to a worker thread. */
export interface Root {
  name: string;
  agent: string;
  folder: string;
}

/** The name of the root that is always read: the Claude folder. */
export const OWN_ROOT = "claude";

export interface Ownership {
  /** For a subagent, its parent's. Null if only the rows tell. */
  sessionId: string | null;
  /** It is a subagent's. */
  agent: boolean;
  /** For a copy under a name of its own: that name. It names the record, and was the session's id in store format 1. */
  copyName?: string;
  /**
   * What stays the same when the agent moves or converts the file. Of files that share it, the newest is read. What
   * follows its last slash is the session's id, if nothing else tells that.
   */
  identity?: string;
}

/** What an agent keeps of a transcript outside it. When that changes, the transcript is read anew. */
export interface FactsBeside extends SessionFacts {
  /** The files in which the session went on after a rewind. */
  laterFiles?: string[];
}

/** Where a transcript lies, and what that says about it. */
export interface TranscriptPlace extends Ownership {
  root: Root;
  path: string;
  /** Names it in the store, without giving its path away. */
  name: string;
  /** A hash of its project folder's name. */
  folder: string;
  /** A copy that was restored from the archive. */
  restored: boolean;
}

/** One read of one transcript. */
export interface Reading {
  place: TranscriptPlace;
  file: SourceFile;
  beside?: FactsBeside;
  /** `scanRows` moves it on. */
  position: ScanPosition;
  /** The source's own notes for going on later: small, plain JSON, empty at first. It is stored redacted. */
  cursor: Record<string, unknown>;
  sink: EventSink;
  /** Asked after each chunk, with the bytes read so far. */
  shouldPause(bytesRead: number): boolean;
}

export interface ResumeTarget {
  sessionId: string;
  root: Root;
  /** Of its transcript, if that can be seen. */
  path: string | undefined;
  platform: string;
}

export interface ResumeCommand {
  command: string;
  /** It fails anywhere but in the session's folder. */
  needsFolder?: boolean;
  /** When it does not work, in a sentence. */
  caveat?: string;
}

/** What an MCP client says of itself and of one call. */
export interface ClientCall {
  clientName?: string;
  meta?: Record<string, unknown>;
}

/** The caller's id, or what stands at the end of its transcript or is about to: a text near it, or its last row. */
export type CallerSign = { sessionId: string } | { text: string } | { lastRow: RegExp };
