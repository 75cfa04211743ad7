// Applies today's redaction rules to what was stored under older ones. The two tables must name every field, so a field
// that is added to `Message` or `Facts` is a type error until someone chooses how it is redacted.

import { emptyTally, joinPieces, mapReplayText, mapTodoText, splitIntoPieces } from "../conversation/mod.ts";
import type { Facts, Message, Piece, Summary } from "../conversation/mod.ts";
import { redact, weightOfCall } from "../redactor/mod.ts";
import { storedVersion } from "../scanner/mod.ts";

type Choices<T> = { [Field in keyof Required<T>]: (value: NonNullable<T[Field]>) => T[Field] };

/** For what holds none of the user's text: a flag, a number, a time, or an id that `Ingest` has checked or hashed. */
const asItIs = <T>(value: T): T => value;
const text = (value: string): string => redact(value);
const texts = (values: string[]): string[] => values.map(text);

/** `text` and `spans` are redacted together, since the spans move when a secret is replaced. */
const MESSAGE: Choices<Omit<Message, "text" | "spans">> = {
  id: asItIs,
  ts: asItIs,
  role: asItIs,
  kind: asItIs,
  branch: text,
  tools: texts,
  edited: texts,
  read: texts,
  call: asItIs,
  exit: asItIs,
  origin: asItIs,
  parent: asItIs,
  side: asItIs,
  replays: (replays) => replays.map((replay) => mapReplayText(replay, text)),
  files: (files) =>
    files.map((file) => {
      const version = file.text && storedVersion(file.path, file.text);
      return { ...file, ...version, path: text(file.path), isRough: file.isRough };
    }),
  todos: (changes) => changes.map((change) => mapTodoText(change, text)),
  stops: asItIs,
  plan: asItIs,
  unanswered: asItIs,
  cut: asItIs,
  rewound: asItIs,
};

const FACTS: Choices<Facts> = {
  sessionId: asItIs,
  isSubagent: asItIs,
  isProgram: asItIs,
  isFork: asItIs,
  continues: asItIs,
  cwd: text,
  formerFolders: texts,
  repository: text,
  pullRequests: texts,
  rewound: asItIs,
  branch: text,
  customTitle: text,
  aiTitle: text,
  endedCleanly: asItIs,
  unknownRows: (counts) => counts.map(([kind, rows]) => [text(kind), rows]),
  compaction: asItIs,
};

function redactFields<T>(stored: T, choices: Choices<T>): T {
  const redacted = {} as T;
  for (const field of Object.keys(choices) as (keyof T)[]) {
    const value = stored[field];
    if (value !== undefined && value !== null) redacted[field] = choices[field](value);
  }
  return redacted;
}

/** What the rules remove is counted in `secrets`. An output is judged with its call, as when it was read. */
export function* redactMessages(messages: Iterable<Message>, secrets?: Record<string, number>): Generator<Message> {
  const weights = new Map<string, number>();
  let previous = "";
  for (const message of messages) {
    const isOutput = message.kind === "output" || message.kind === "error";
    // The output of a command that the user ran names no call, and follows the command.
    const call = !isOutput ? 0 : message.call ? weights.get(message.call) : weightOfCall(previous);
    const pieces = splitIntoPieces(message).map((piece): Piece =>
      typeof piece === "string" ? redact(piece, secrets, call) : [piece[0], redact(piece[1], secrets)]
    );
    previous = message.text;
    if (message.tools && message.kind !== "edit") weights.set(message.id, weightOfCall(message.text));
    yield { ...redactFields<Omit<Message, "text" | "spans">>(message, MESSAGE), ...joinPieces(pieces) };
  }
}

/** The summary's tally is left empty: the caller makes it again from the redacted messages. */
export function redactFacts(facts: Facts): Summary {
  return { ...emptyTally(), ...redactFields(facts, FACTS) };
}
