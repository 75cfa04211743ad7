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
  /** Paths that those tools edited. */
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
  /** What it does to the todo list. */
  todos?: TodoChange[];
  /** It presents a plan. */
  plan?: true;
  /** A call whose agent records no result. Any other call without a result was declined, or never ended. */
  unanswered?: true;
  /** Some of its text was too long to store, or an edit lost its terminal escapes. */
  cut?: true;
  /** The user threw its turn away. That is learnt later, so it is set when the message is read, and never stored. */
  rewound?: true;
}

/** After a `path` comes the whole `file` that was written there, or what was `added` to it and `removed`. */
export type SpanRole = "command" | "path" | "file" | "added" | "removed";
export type TextSpan = [role: SpanRole, start: number, end: number];

/** The messages of one transcript, in order. */
export interface Thread {
  readonly length: number;
  at(position: number): Message;
}
