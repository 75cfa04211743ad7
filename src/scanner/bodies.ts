// Turns the blocks of an event into redacted text of bounded length.

import { pathFrom, remembering, shorten } from "../base/mod.ts";
import type { FileVersion, Kind, Message, Piece, Replay, TodoChange } from "../conversation/mod.ts";
import {
  actingPrograms,
  hereDocumentTargets,
  mapReplayText,
  mapTodoText,
  MAX_TODOS,
  programsIn,
  showsFailure,
  verdictOfRunner,
  withFolders,
} from "../conversation/mod.ts";
import { find, redact, type SecretCounts } from "../redactor/mod.ts";
import { cutMiddle, cutOutput, cutPieces, INPUT_LIMIT, label, LABEL_LIMIT, PATH_LIMIT, PROSE_LIMIT } from "./cut.ts";
import type { Action, CallBlock, FileEdit, ResultBlock, ResultForm, TextBlock } from "./events.ts";
import { storedVersion } from "./file_keeper.ts";

type BlockField = "kind" | "tools" | "edited" | "read" | "call" | "exit" | "replays" | "files" | "todos" | "plan";

/** What one block adds to its message. */
export interface Body extends Pick<Message, BlockField> {
  pieces: Piece[];
  isCut?: boolean;
}

const OWN_TOOL = /(?:^|[_./-])remind_(?:search|message|session|resume)$/;
const OWN_COMMAND =
  /(?:^|[;&|(\n] *)(?:[\w./~-]*\/)?claude-remind(?:-mcp)? +(?:search|show|session|resume|pick|export|lessons|brief|log|restore)\b/;
/** A message of several blocks takes the kind that comes first here. */
const PRECEDENCE: Kind[] = ["error", "edit", "command", "prompt", "reply", "summary", "tool", "output"];
const MAX_COMPARED_LENGTH = 1_000_000;
const MAX_REPEATED_NAME_LENGTH = 40;
const MAX_INPUT_DEPTH = 12;

function prose(kind: Kind, text: string, most = PROSE_LIMIT): Body {
  return { kind, pieces: [cutMiddle(text, most)], isCut: text.length > most };
}

function output(text: string, isFailure: (kept: string) => boolean): Body {
  const kept = cutOutput(text);
  return { kind: isFailure(kept) ? "error" : "output", pieces: [kept], isCut: kept !== text };
}

/** `isSubagent`: what a subagent is told was written by its parent, not typed. */
export function textBody({ kind, text }: TextBlock, isSubagent: boolean, secrets: SecretCounts, call = 0): Body {
  if (kind === "output") return output(redact(text, secrets, call), showsFailure);
  return prose(kind === "prompt" && isSubagent ? "tool" : kind, redact(text, secrets).trim());
}

/** Makes an action's paths absolute, as seen from the folder that it works in. */
export function locate(action: Action, cwd: string | undefined): void {
  const folder = "folder" in action && action.folder ? pathFrom(cwd, action.folder) : cwd;
  if (action.does === "run") action.folder = folder;
  if (action.does === "read") action.path &&= pathFrom(folder, action.path);
  for (const edit of action.does === "edit" ? action.edits : []) {
    edit.path = pathFrom(folder, edit.path);
    edit.replay.movedFrom &&= pathFrom(folder, edit.replay.movedFrom);
  }
}

/** Our own calls have no body: their results would repeat the history within itself. */
export function callBody(call: CallBlock, tool: string, secrets: SecretCounts): { body?: Body; form: ResultForm } {
  const { input, action } = call;
  if (OWN_TOOL.test(tool) || (action.does === "run" && OWN_COMMAND.test(action.command))) return { form: "own" };
  const tools = [tool];
  if (action.does === "run") {
    const whole = redact(action.command, secrets);
    const command = cutMiddle(whole, INPUT_LIMIT);
    const purpose = action.purpose?.trim() && shorten(redact(action.purpose, secrets), LABEL_LIMIT);
    const pieces: Piece[] = [["command", command], ...purpose ? [`\n# ${purpose}`] : []];
    const files = hereDocumentsOf(action.command, action.folder);
    const written = files.length > 0 && { files, edited: [...new Set(files.map(({ path }) => path))] };
    const body: Body = { kind: "command", pieces, tools, isCut: whole !== command, ...written };
    const acting = actingPrograms(programsIn(command));
    return { body, form: acting.some(({ role }) => role === "check") ? "check" : acting.length > 0 ? "run" : "plain" };
  }
  if (action.does === "edit") return { body: { ...editBody(tool, action.edits, secrets), tools }, form: "receipt" };
  if (action.does === "plan" || action.does === "reply") {
    const body = { ...prose("reply", redact(action.text, secrets)), tools };
    return action.does === "plan" ? { body: { ...body, plan: true }, form: "receipt" } : { body, form: "own" };
  }
  if (action.does === "todos") {
    const body = prose("tool", `${tool} ${redact(describeFields(input), secrets)}`.trimEnd());
    return { body: { ...body, tools, todos: storedTodos(action.change) }, form: "receipt" };
  }
  const path = action.does === "read" ? label(action.path, PATH_LIMIT) : undefined;
  const body = prose("tool", `${tool} ${path ?? redact(describeFields(input), secrets)}`.trimEnd(), INPUT_LIMIT);
  const form = action.does === "read" ? "file" : action.does === "delegate" ? "report" : "plain";
  return { body: { ...body, tools, read: path ? [path] : undefined }, form };
}

/** `form` is undefined when the call is not known. `call` is its `weightOfCall`. */
export function resultBody(result: ResultBlock, secrets: SecretCounts, form?: ResultForm, call = 0): Body | undefined {
  const { failed, isTyped, todos, exit, text } = result;
  if (form === "own" || (form === "file" && !failed && !isTyped)) return undefined;
  if (isTyped) return prose("prompt", redact(text(), secrets));
  if (failed) return { ...output(redact(text(), secrets, call) || "(failed)", () => true), exit };
  if (form === "report") return prose("summary", redact(text(), secrets));
  // After its first line, a receipt repeats the file.
  if (form === "receipt") {
    const line = shorten(redact(text().trimStart().split("\n", 1)[0], secrets), 300);
    return { kind: "output", pieces: [line], todos: todos && storedTodos(todos) };
  }
  const acts = form === "run" || form === "check";
  // Without a message, a command that passed in silence could not be told from one that was declined.
  const printed = redact(text(), secrets, call) || (acts && exit !== "none" ? "(no output)" : "");
  const hasFailed = (kept: string): boolean =>
    acts && (showsFailure(kept) || form === "check" && verdictOfRunner(kept) === "failed");
  const body = output(printed, hasFailed);
  return { ...body, exit: exit ?? (body.kind === "error" ? "zero" : undefined) };
}

function hereDocumentsOf(command: string, start: string | undefined): FileVersion[] {
  if (!/\b(?:cat|tee)\b.*<</.test(command.replaceAll("$(cat", ""))) return [];
  return withFolders(programsIn(command), start).flatMap(([program, folder]) =>
    hereDocumentTargets(program).map(({ path, appends }) => {
      const { text, isLiteral } = program.input!;
      const stored = storedVersion(label(pathFrom(folder, path), PATH_LIMIT) ?? "(unnamed)", text);
      return { ...stored, redirect: appends ? ">>" : ">", ...!isLiteral && { isRough: true } };
    })
  );
}

function storedTodos({ how, items }: TodoChange): TodoChange[] {
  return [mapTodoText({ how, items: items.slice(0, MAX_TODOS) }, (text) => label(text) ?? "")];
}

/** What `restore` needs to make the edits again. Once they pass twice `PROSE_LIMIT`, the rest are stored as `unknown`. */
function storedReplays(edits: FileEdit[]): Replay[] {
  let room = 2 * PROSE_LIMIT;
  const keep = (text: string): string => (room -= text.length) < 0 ? "" : redact(text);
  return edits.map(({ before, replay }) => {
    const stored = mapReplayText(replay.how.startsWith("replace") ? { ...replay, before } : replay, keep);
    return room < 0 ? { how: "unknown" } : stored;
  });
}

/** For each edit: the file if it is another, the new text, then the lines of the old text that did not survive. */
function editBody(tool: string, edits: FileEdit[], secrets: SecretCounts): Body {
  let lostEscapes = false;
  const labelOf = remembering((path: string) => label(path, PATH_LIMIT) ?? "(unnamed)");
  const paths = edits.map(({ path }) => labelOf(path));
  const pieces = edits.flatMap(({ before, after, replay }, index): Piece[] => {
    const heading: Piece[] = paths[index] === paths[index - 1]
      ? ["\n[next edit:]\n"]
      : [`${index > 0 ? "\n" : ""}${tool} `, ["path", paths[index]], "\n"];
    const added = redact(after, secrets);
    lostEscapes ||= added !== after && find(after).text !== after;
    const removed = before ? linesGone(redact(before, secrets), added) : "";
    const replaced: Piece[] = removed ? ["\n[replaced:]\n", ["removed", removed]] : [];
    return [...heading, [replay.how === "write" ? "file" : "added", added], ...replaced];
  });
  const kept = cutPieces(pieces);
  const isCut = kept.isCut || lostEscapes;
  return { kind: "edit", pieces: kept.pieces, isCut, edited: [...new Set(paths)], replays: storedReplays(edits) };
}

function linesGone(before: string, after: string): string {
  if (before.length + after.length > MAX_COMPARED_LENGTH) return before;
  const surviving = new Set(after.split("\n"));
  return before.split("\n").filter((line) => !surviving.has(line)).join("\n");
}

/** One `name: value` line a field, so that the redactor sees each value beside its name. */
function describeFields(input: unknown): string {
  const lines: string[] = [];
  const visit = (name: string, value: unknown, depth: number): void => {
    if (typeof value !== "object") {
      if (value !== undefined && value !== "") lines.push(`${name}: ${value}`);
    } else if (depth > MAX_INPUT_DEPTH) lines.push(`${name}: [… nested too deeply …]`);
    else if (Array.isArray(value)) {
      // The name is repeated for each item, so a long one stands once.
      if (name.length > MAX_REPEATED_NAME_LENGTH) lines.push(`${name}:`);
      value.forEach((item) => visit(name.length > MAX_REPEATED_NAME_LENGTH ? "item" : name, item, depth + 1));
    } else if (value) Object.entries(value).forEach(([key, item]) => visit(key, item, depth + 1));
  };
  visit("input", input, 0);
  return lines.join("\n");
}

/** Joins the bodies of one message's blocks. Undefined if none has any text. */
export function joinBodies(all: Body[]): Body | undefined {
  const hasText = (piece: Piece): boolean => /\S/.test(typeof piece === "string" ? piece : piece[1]);
  const bodies = all.filter(({ pieces }) => pieces.some(hasText));
  if (bodies.length <= 1) return bodies[0];
  const gather = <Item>(listOf: (body: Body) => Item[] | undefined): Item[] | undefined => {
    const items = [...new Set(bodies.flatMap((body) => listOf(body) ?? []))];
    return items.length > 0 ? items : undefined;
  };
  const { pieces, isCut } = cutPieces(bodies.flatMap(({ pieces }, index) => index > 0 ? ["\n\n", ...pieces] : pieces));
  return {
    kind: PRECEDENCE.find((kind) => bodies.some((body) => body.kind === kind))!,
    pieces,
    isCut: isCut || bodies.some((body) => body.isCut),
    tools: gather((body) => body.tools),
    edited: gather((body) => body.edited),
    read: gather((body) => body.read),
    replays: gather((body) => body.replays),
    files: gather((body) => body.files),
    todos: gather((body) => body.todos),
    plan: bodies.find((body) => body.plan)?.plan,
    call: bodies[0].call,
    exit: bodies[0].exit,
  };
}
