import type { Replay } from "./replay.ts";
import type { TodoChange } from "./todos.ts";

/** The index stores a kind by its position here. */
export const KINDS = ["prompt", "reply", "command", "edit", "tool", "output", "error", "summary"] as const;
export type Kind = typeof KINDS[number];

/** One transcript row that holds searchable text, redacted and cut. Stored as it is, with `id` first. */
export interface Message {
  id: string;
  ts: string;
  role: "user" | "assistant";
  kind: Kind;
  text: string;
  branch?: string;
  /** The tools that it calls. */
  tools?: string[];
  /** Paths that those tools edited, or that a command's here-documents wrote. */
  edited?: string[];
  /** Paths that those tools read. */
  read?: string[];
  /** For a tool's result: the id of the message that made the call. */
  call?: string;
  /**
   * For a result whose kind does not tell how the call ended. `none`: it runs on, was stopped or never started.
   * `hidden`: it ended, and its exit code is not recorded. `zero`: it exited with 0, though its output shows an error.
   */
  exit?: "none" | "hidden" | "zero";
  /** The id of the message that a fork copied this one from. */
  origin?: string;
  /** For a prompt: its source's mark of where it stands, by which a rewind to that place is known. */
  parent?: string;
  /** A subagent's message inside its parent's own file, as early versions of Claude Code wrote them. */
  side?: true;
  /** Where its commands and edits stand in `text`. A command that is all of the text has none. */
  spans?: TextSpan[];
  /** One for each of its changes to a file, in their order. */
  replays?: Replay[];
  /** Whole files as its calls left them. They are stored for `restore`, and not searched. */
  files?: FileVersion[];
  /** What it does to the todo list. */
  todos?: TodoChange[];
  /** For a prompt: the user typed it on stopping the agent, or on declining a call. */
  stops?: true;
  /** It presents a plan. */
  plan?: true;
  /** A call whose agent records no result. Any other call without a result was declined, or never ended. */
  unanswered?: true;
  /** Some of its text was too long to store, or an edit lost its terminal escapes. */
  cut?: true;
  /** The user threw its turn away. That is learnt later, so it is set when the message is read, and never stored. */
  rewound?: true;
}

/** A file as the agent recorded it beside an edit or a read, or as a here-document wrote it. */
export interface FileVersion {
  path: string;
  /** Absent where the transcript's earlier versions and edits give this very text, and where it is too long to store. */
  text?: string;
  /** Of the text, stored or not. A replay that gives another length is known to be wrong. */
  length?: number;
  /** A file that was only read is not stored: `restore` gets it from the transcript, for as long as that exists. */
  isInTranscript?: true;
  /** This is the file before the edit, as the read with this id found it. */
  readIn?: string;
  /** `>` or `>>`, for a here-document. */
  redirect?: ">" | ">>";
  /** The file on disk differed, as when the shell filled in `$HOME`, or the user altered an edit. */
  isRough?: true;
}

/** After a `path` comes the whole `file` that was written there, or what was `added` to it and `removed`. */
export type SpanRole = "command" | "path" | "file" | "added" | "removed";
export type TextSpan = [role: SpanRole, start: number, end: number];

/** The messages of one transcript, in order. */
export interface Thread {
  readonly length: number;
  at(position: number): Message;
}
