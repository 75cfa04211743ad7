import { derivedId, hashText } from "../../base/mod.ts";
import type { Message } from "../../conversation/mod.ts";
import { redact } from "../../redactor/mod.ts";
import type { Action, CallBlock, ContentBlock, EventSink, RecordedFile, TextBlock } from "../events.ts";
import type { Reading } from "../adapter.ts";
import type { JsonRow } from "../jsonl/mod.ts";
import { RewindFinder } from "./rewinds.ts";
import { readRows } from "./rows.ts";

/** How a call ended, or what it has printed so far. */
export interface CallOutcome {
  text: string;
  exitCode?: number;
  failed?: boolean;
  exit?: Message["exit"];
  /** The text is the user's. */
  isTyped?: boolean;
  /** The command goes on, and later calls ask for its output by this handle. */
  runningAs?: string;
  file?: RecordedFile;
}

/** Calls and handles are kept as hashes, which are short and never taken for secrets. */
type Link = [from: number, call: number];

interface TranscriberCursor {
  lastId?: string;
  cwd?: string;
  branch?: string;
  /** From the handle of a running command, or from a call that asks for its output, to the call that started it. */
  links?: Link[];
}

const MAX_LINKS = 32;
/** No folder or branch has a longer name. Each is repeated in many messages. */
const MAX_NAME_LENGTH = 4096;
/** A link to this says that a call's result is not wanted. */
const NO_CALL = -1;

/** Makes the `read` of an adapter whose files are JSON Lines, from the function that tells one row. */
export function transcribe(sayRow: (out: Transcriber, row: JsonRow) => void): (reading: Reading) => boolean {
  return (reading) => {
    const out = new Transcriber(reading);
    return readRows(reading, (row) => sayRow(out, row));
  };
}

/**
 * Emits one message for each thing said or done, for agents whose rows do not name those one by one.
 *
 * A message's id is a hash of the id before it and of what it says, starting from the last `anchor`. So it does not
 * depend on where the file lies, on its form or on its times, and two like messages in a row differ.
 *
 * `Notes` are what the agent's own reader keeps in the cursor.
 */
export class Transcriber<Notes = unknown> {
  /** What holds for the row being read. */
  row: { time?: unknown; isSide?: boolean; isCopy?: boolean; parent?: string } = {};
  readonly sink: EventSink;
  readonly cursor: TranscriberCursor & Partial<Notes>;
  /** For rows that name their parents. */
  readonly rewinds: RewindFinder;

  constructor(readonly reading: Reading) {
    this.sink = reading.sink;
    this.cursor = reading.cursor as Partial<Notes> & TranscriberCursor;
    this.rewinds = new RewindFinder(reading.sink, reading.cursor);
  }

  /** Makes the next ids depend on nothing but a name that the agent gave, such as a turn's id. */
  anchor(name: string): void {
    this.cursor.lastId = derivedId(name);
  }

  /** Says where the agent works from now on. The first folder is the session's. */
  locate(cwd: unknown, branch?: unknown): void {
    const nameIn = (value: unknown): string | undefined =>
      typeof value === "string" && value.length <= MAX_NAME_LENGTH ? value : undefined;
    this.cursor.cwd = nameIn(cwd) ?? this.cursor.cwd;
    this.cursor.branch = nameIn(branch) ?? this.cursor.branch;
    this.sink.emit({ type: "facts", cwd: this.cursor.cwd });
  }

  say(kind: TextBlock["kind"], raw: string | undefined, goesOn?: boolean): void {
    const text = raw?.trim();
    if (!text) return;
    const role = kind === "reply" || kind === "error" ? "assistant" : "user";
    // An id that was a hash of raw text would let a weak password be guessed.
    this.#emit(role, redact(text), { type: "text", kind, text }, goesOn);
  }

  sayCompaction(summary: string | undefined): void {
    this.sink.emit({ type: "compaction", time: this.row.time });
    this.say("summary", summary);
  }

  /** A command that the user ran from the agent's prompt. */
  sayCommand(command: string, outcome: CallOutcome): void {
    this.say("prompt", `! ${command}`);
    this.sayOutcome(outcome);
  }

  /** How a command that the user ran has ended. */
  sayOutcome({ text, exitCode, failed }: CallOutcome): void {
    this.say(failed || exitCode ? "error" : "output", withExitCode(text, exitCode));
  }

  /** Drops the result of a call that was told in another way, such as a reply that was sent through a tool. */
  ignoreResult(callId: string): void {
    this.#link(callId, NO_CALL);
  }

  isIgnored(callId: string): boolean {
    return this.#follow(callId) === NO_CALL;
  }

  /** `isUnanswered`: its result may never be recorded, so the lack of one does not mean that the call did not run. */
  call(callId: string, tool: string, input: unknown, action: Action, isUnanswered?: boolean): void {
    const block: CallBlock = { type: "call", callId: String(hashText(callId)), tool, input, action, isUnanswered };
    this.#emit("assistant", `${tool} ${callId}`, block);
  }

  /** A call whose result is not recorded. */
  callAlone(tool: string, input: unknown, action: Action): void {
    this.call("", tool, input, action, true);
    // As with a declined call, this ends the wait and stores nothing.
    this.result("", { text: "", isTyped: true });
  }

  /** Leaves out a result that has not come yet, or was told before. What follows gets the ids that it would with it. */
  skipResult(callId: string): void {
    this.#nextId("user", "result", callId);
  }

  /** Takes a call that only asks for more of a running command's output. Returns whether that command is known. */
  poll(callId: string, handle: string): boolean {
    const started = this.#follow(handle);
    if (started !== undefined) this.#link(callId, started);
    return started !== undefined;
  }

  /** The call that a result with this id answers, if it still waits. */
  waitingCall(callId: string): ReturnType<EventSink["waitingCall"]> {
    return this.sink.waitingCall(String(this.#follow(callId) ?? hashText(callId)));
  }

  result(callId: string, { text, exitCode, failed, isTyped, exit, runningAs, file }: CallOutcome): void {
    const call = this.#follow(callId) ?? hashText(callId);
    if (call === NO_CALL) return;
    this.cursor.links &&= this.cursor.links.filter(([, started]) => started !== call);
    if (runningAs) this.#link(runningAs, call);
    this.#emit("user", callId, {
      type: "result",
      callId: String(call),
      failed: !!(failed || exitCode),
      isTyped,
      exit: runningAs ? "none" : exit,
      runningAs,
      file,
      text: () => withExitCode(text, exitCode),
    });
  }

  #follow(name: string): number | undefined {
    const hash = hashText(name);
    return this.cursor.links?.findLast(([from]) => from === hash)?.[1];
  }

  #link(name: string, call: number): void {
    this.cursor.links = [...this.cursor.links ?? [], [hashText(name), call] satisfies Link].slice(-MAX_LINKS);
  }

  #nextId(role: Message["role"], type: ContentBlock["type"], content: string): string {
    const hash = derivedId(`${this.cursor.lastId} ${role} ${type} ${content}`);
    // As a UUID of version 8, it is not taken for one that starts with a time, which must be printed whole.
    return this.cursor.lastId = `${hash.slice(0, 14)}8${hash.slice(15)}`;
  }

  #emit(role: Message["role"], content: string, block: ContentBlock, goesOn?: boolean): void {
    const { cursor: { branch, cwd }, row: { time, isSide, isCopy, parent } } = this;
    const id = this.#nextId(role, block.type, content);
    const origin = isCopy ? id : undefined;
    this.sink.emit({ type: "message", id, origin, parent, time, role, blocks: [block], branch, cwd, isSide, goesOn });
  }
}

function withExitCode(text: string, exitCode: number | undefined): string {
  return (exitCode ? `Exit code ${exitCode}\n${text}` : text).trimEnd();
}
