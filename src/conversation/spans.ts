import type { Message, SpanRole, TextSpan } from "./message.ts";
import { mapReplayText, type Replay } from "./replay.ts";

/** A stretch of a message's text: plain, or with the role that its span will have. */
export type Piece = string | [role: SpanRole, text: string];

/** What an edit did to one place in one file. */
export interface Change {
  path: string;
  /** With `isWholeFile`, the content exactly as it was written, less secrets. */
  added: string;
  /** The old lines that did not survive. */
  removed: string;
  isWholeFile: boolean;
  /** Records from before store format 3 have none. */
  replay?: Replay;
}

export function joinPieces(pieces: Piece[]): Pick<Message, "text" | "spans"> {
  const spans: TextSpan[] = [];
  let text = "";
  for (const piece of pieces) {
    if (typeof piece === "string") text += piece;
    else spans.push([piece[0], text.length, (text += piece[1]).length]);
  }
  return { text, spans: spans.length > 0 && pieces.length > 1 ? spans : undefined };
}

/** The reverse of `joinPieces`. */
export function splitIntoPieces({ text, spans = [] }: Message): Piece[] {
  const pieces = spans.flatMap(([role, start, end], index): Piece[] => [
    text.slice(spans[index - 1]?.[2] ?? 0, start),
    [role, text.slice(start, end)],
  ]);
  return [...pieces, text.slice(spans.at(-1)?.[2] ?? 0)];
}

/** A command without the description that is stored after it. */
export function commandOf({ text, spans }: Message): string {
  const span = spans?.find(([role]) => role === "command");
  return span ? text.slice(span[1], span[2]) : text;
}

/** A message's edits, and then what its here-documents wrote. */
export function changesOf({ text, spans = [], replays, files = [] }: Message): Change[] {
  const changes: Change[] = [];
  let path = "";
  for (const [role, start, end] of spans) {
    const content = text.slice(start, end);
    if (role === "path") path = content;
    else if (role === "removed") changes.at(-1)!.removed = content;
    else if (role !== "command") {
      const replay = replays?.[changes.length];
      changes.push({ path, added: content, removed: "", isWholeFile: role === "file", replay });
    }
  }
  for (const { path, text, redirect } of files.filter(({ redirect }) => redirect)) {
    const how = text === undefined ? "unknown" : redirect === ">" ? "write" : "append";
    changes.push({ path, added: text ?? "", removed: "", isWholeFile: how === "write", replay: { how } });
  }
  return changes;
}

/** A copy of an edit in which all that it quotes of a file has passed through `change`. */
export function mapEditText(message: Message, change: (text: string) => string): Message {
  const pieces = splitIntoPieces(message).map((it): Piece => typeof it === "string" ? it : [it[0], change(it[1])]);
  return { ...message, ...joinPieces(pieces), replays: message.replays?.map((it) => mapReplayText(it, change)) };
}
