import type { Shell } from "../base/mod.ts";
import type { Environment, Settings } from "../config.ts";
import type { EventSink, SessionFacts } from "./events.ts";
import type { Excerpt, OpenFile, ScanPosition } from "./jsonl/mod.ts";

/**
 * Where one agent keeps its history, and how that is read. Its wording is also known where it outlives the reading: plans
 * and summaries in `conversation/handover.ts`, its settings commands in `conversation/name.ts`, and in `store/format_*.ts`.
 */
export interface Adapter {
  /** As `sources add` takes it. */
  agent: string;
  /** As people know it. */
  title: string;
  /** Raise it when `read` gives other events. Live transcripts are then read again, once. */
  version: number;
  /** The environment variables that it reads. */
  environment: string[];
  /** `namesIn` lists a folder, as far as it can be seen. */
  usualFolder(settings: Settings & { home: string }, namesIn: (folder: string) => string[]): string;
  /** Where the root lies if the user names a folder above it, such as `.pi` for `.pi/agent/sessions`. */
  rootsBelow?: string[];

  /**
   * The folders of a root that hold transcripts. Where credentials lie among the projects, a `*` stands for the name of
   * each folder on the way to a project's, and the sandbox is granted only what follows the last one.
   */
  historyFolders: string[];
  /** Other files of a root that it reads. They may have a `*` too. The sandbox is granted these and `historyFolders`, and nothing else. */
  otherFiles: string[];
  /** Where a root has logins and keys. Nothing that is or holds one of these is granted, under any source. */
  credentials: string[];
  /** How many names of a trail lead to its project's folder, if not two. */
  projectDepth?(trail: string[]): number;
  /** Whether a project's folder may be a link. No other link is followed. */
  followsProjectLinks?: boolean;
  /** Whether a folder may hold transcripts. A trail is the names on the way there, from the history folder's on. */
  enters(trail: string[]): boolean;
  /** What a file's trail says of it. Undefined if it is no transcript. */
  identify(trail: string[]): Ownership | undefined;
  /**
   * For a log that has some rows of every session, and is named in `historyFolders`: those rows, by session. They are
   * read only for a session that has no other transcript or record.
   */
  split?(log: string): Map<string, SessionExcerpt>;
  /** Looks up what the agent keeps outside its transcripts, such as titles. It is asked on every call. */
  factsBeside?(root: Root, places: TranscriptPlace[]): (place: TranscriptPlace) => FactsBeside | undefined;

  /** Emits the events from `reading.position` on. Returns whether the end was reached. */
  read(reading: Reading): boolean;
  /** Whether a file is read from its start at every change, since later bytes revise earlier ones. */
  isReadWhole?(place: TranscriptPlace): boolean;
  /** Whether what was read no longer holds, though the file may only have grown. Asked when it has changed. */
  isOutdated?(soFar: ReadSoFar): boolean;
  /** Where a transcript lies does not change what it is read as, so its record can follow it when it is moved. */
  readsAlikeAnywhere?: boolean;
  /** It records no replies, so nothing is said of how its sessions ended. */
  hasOnlyPrompts?: boolean;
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
  isSubagent: boolean;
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
  /** The session whose turns it opens with, as copies under other ids. */
  importedFrom?: string;
  /** Set by the survey: that session is stored or forgotten, so the copies are not wanted. */
  isOriginalKnown?: boolean;
}

export interface SessionExcerpt extends Excerpt {
  /** Undefined if the rows are no session's, and are read only to be counted. */
  beside?: FactsBeside;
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
  file: OpenFile;
  beside?: FactsBeside;
  /** `scanRows` moves it on. */
  position: ScanPosition;
  /** The source's own notes for going on later: small, plain JSON, empty at first. It is stored redacted. */
  cursor: Record<string, unknown>;
  sink: EventSink;
  /** Asked after each chunk, with the bytes read so far. */
  shouldPause(bytesRead: number): boolean;
}

export type ReadSoFar = Pick<Reading, "place" | "file" | "position" | "cursor">;

export interface ResumeTarget {
  sessionId: string;
  root: Root;
  /** Of its transcript, if that can be seen. */
  path: string | undefined;
  shell: Shell;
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
