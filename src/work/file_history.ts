// A file's changes, each under the request that led to it: the answer to "why is this line here".

import { comparablePath, counted, groupBy, largestFitting, oneLine, remembering, shorten } from "../base/mod.ts";
import { type Change, changesOf, faultOf, planIn } from "../conversation/mod.ts";
import { filesNamed, type Scope } from "../search/mod.ts";
import { copyFilter, isSubagents, messagesIn, Outline, type Session } from "../snapshot/mod.ts";
import type { TextWriter } from "../text/mod.ts";
import type { LogRequest } from "./log.ts";
import { clipped, type Written } from "./wording.ts";

const USUAL_CHANGES = 20;
const MAX_LINES = 4, LINE_WIDTH = 120, REQUEST_WIDTH = 240;
/** A shorter request, such as "yes, do that", is shown with the one before it. */
const MIN_TASK_WORDS = 5;

interface Entry {
  sessionId: string;
  messageUuid: string;
  ts: string;
  requests: { messageUuid: string; text: string }[];
  /** Each file's path, and then a few of its lines that came (`+`) and went (`-`). */
  lines: string[];
  /** Such as `failed`, `rewound` or `subagent`. */
  marks: string[];
}

/** Newest first. With a query, only the changes that hold its words in the lines that came or went. */
export function fileHistoryOf(writer: TextWriter, scope: Scope, request: LogRequest): Written<Entry[]> {
  const { view, corpus } = writer;
  const { file = "", query = "", offset = 0, limit = USUAL_CHANGES, maxLength = Infinity } = request;
  const { time } = corpus.columns;
  const files = filesNamed(file.trim(), corpus).filter(({ use }) => use === "edited");
  const paths = new Set(files.map(({ path }) => path));
  const edits = [...new Set(files.flatMap(({ passages }) => passages))].filter((at) => scope.allowsPassage(at))
    .sort((a, b) => time[b] - time[a] || corpus.placeOf(b).position - corpus.placeOf(a).position);
  const phrase = oneLine(query).toLowerCase();
  const words = request.exact || /^".+"$/.test(phrase) ? [phrase.replace(/^"(.+)"$/, "$1")] : phrase.split(" ");
  const outlineOf = remembering((session: Session) => new Outline(view, corpus, session));
  const isNew = copyFilter();
  const found: Entry[] = [];
  for (const edit of edits) {
    if (found.length > offset + limit) break;
    const { session } = corpus.unitOf(edit).transcript;
    const outline = outlineOf(session);
    const message = outline.read(edit);
    const lines = changesOf(message).filter(({ path }) => paths.has(comparablePath(path)))
      .flatMap((change) => changeLines(change, outline.relative(change.path), words));
    if (lines.length === 0 || !isNew(message)) continue;
    const marks = [faultOf(outline.step(edit)), message.rewound && "rewound"].filter((it) => typeof it === "string");
    if (isSubagents(view, corpus, edit)) marks.push("subagent");
    const { id: messageUuid, ts } = message;
    found.push({ sessionId: session.id, messageUuid, ts, requests: requestsBehind(outline, edit), lines, marks });
  }
  const textOf = (count: number): string => historyText(writer, found.slice(offset, offset + count));
  const { value: text, size } = largestFitting([1, limit], textOf, ({ length }) => length <= maxLength);
  const notes = found.length > offset + size ? [`Older changes from offset ${offset + size}.`] : [];
  if (text.length > maxLength) notes.push("This change is cut short. remind_message reads it in full.");
  if (found.length === 0 && edits.length > 0) {
    notes.push(`The query is in none of the file's ${counted(edits.length, "change")}.`);
  }
  return { value: found.slice(offset, offset + size), notes, text: shorten(text, maxLength) };
}

/** Empty unless the lines that came or went hold all the words. Those that hold the most are shown. */
function changeLines({ added, removed, isWholeFile, replay }: Change, path: string, words: string[]): string[] {
  const kept = new Set(replay?.before?.split("\n"));
  const signed = (sign: string, lines: string[]): string[] =>
    lines.filter((line) => line.trim()).map((line) => `${sign} ${oneLine(line)}`);
  const came = signed("+", added.split("\n").filter((line) => !kept.has(line)));
  const went = signed("-", removed.split("\n"));
  const held = (text: string): number => words.filter((word) => text.toLowerCase().includes(word)).length;
  const all = [...came, ...went];
  if (held(all.join(" ")) < words.length) return [];
  const best = (lines: string[], count: number): string[] =>
    lines.toSorted((a, b) => held(b) - held(a)).slice(0, count);
  const shown = [...best(went, came.length > 0 ? MAX_LINES / 2 : MAX_LINES), ...best(came, MAX_LINES)];
  const what = replay?.how === "delete" ? " deleted" : isWholeFile ? " written whole" : "";
  const size = shown.length < all.length ? ` (+${came.length} -${went.length} lines)` : "";
  const near = (line: string): string => {
    const start = line.toLowerCase().indexOf(words[0]) - LINE_WIDTH / 2;
    return clipped(start > 2 ? `${line[0]} …${line.slice(start)}` : line, LINE_WIDTH);
  };
  return [oneLine(path) + what + size, ...shown.map(near)];
}

function requestsBehind(outline: Outline, edit: number): Entry["requests"] {
  const { corpus, own } = outline;
  const { length } = corpus.columns;
  const among = corpus.isRewound(edit) ? messagesIn(corpus, own, () => true) : outline.messages;
  const prompts = outline.ofKind("prompt", among).filter((prompt) => !outline.isBefore(edit, prompt));
  const task = prompts.findLast((prompt) => length[prompt] >= MIN_TASK_WORDS);
  const last = prompts.findLast(outline.opensTurn);
  const isAssent = last !== undefined && length[last] < MIN_TASK_WORDS;
  return [isAssent ? task : undefined, last].filter((prompt) => prompt !== undefined).map(outline.read)
    .map((prompt) => ({ messageUuid: prompt.id, text: clipped(planIn(prompt) ?? prompt.text, REQUEST_WIDTH) }));
}

/** The newest session comes first, and each tells its changes in the order in which they were made. */
function historyText(writer: TextWriter, entries: Entry[]): string {
  return [...groupBy(entries, ({ sessionId }) => sessionId)].map(([sessionId, newestFirst]) => {
    const session = writer.view.catalog.resolve(sessionId);
    const lines = newestFirst.toReversed().flatMap(({ messageUuid, requests, lines, marks }) => [
      ...requests.map(({ messageUuid: id, text }) => writer.message(session, { id, kind: "prompt" }, text)),
      writer.message(session, { id: messageUuid, kind: "edit" }, lines.join("\n"), marks),
    ]);
    return [writer.heading(session, { ts: newestFirst[0].ts }), ...new Set(lines)].join("\n");
  }).join("\n\n");
}
