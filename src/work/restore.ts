// Brings a file back: its last whole version, with the later edits made again.

import { comparablePath, compareText, counted, groupBy, lastName, listed, UserError } from "../base/mod.ts";
import {
  actingPrograms,
  applyChange,
  type Change,
  changesOf,
  faultOf,
  KINDS,
  type Message,
  programsOf,
  stepAt,
} from "../conversation/mod.ts";
import { termsOf } from "../index/mod.ts";
import { countRedactions, MARKER_START } from "../redactor/mod.ts";
import { filesNamed, type Filters, Scope } from "../search/mod.ts";
import { type Answer, copyFilter, messageAt, passagesWith, type Session } from "../snapshot/mod.ts";
import type { TextWriter } from "../text/mod.ts";
import { clipped } from "./wording.ts";

const PATHS_LISTED = 20, EDITS_LISTED = 5;

export interface RestoreRequest extends Pick<Filters, "sessionId" | "until"> {
  /** A path, or the end of one. */
  path: string;
  /** Where `path` leads from the working folder. It is preferred to other paths that end alike. */
  absolutePath?: string;
}

export interface RestoredFile {
  path: string;
  content: string;
  /** The message that wrote it whole. */
  sessionId: string;
  messageUuid: string;
  editsApplied: number;
  /** Edits that went through, but could not be made again. */
  editsLeftOut: number;
}

/** One change to one file. `change` is undefined if it was cut from its message. */
interface FileStep {
  path: string;
  change: Change | undefined;
  message: Message;
  session: Session;
  /** Never earlier than that of the step before it in its transcript, where clocks may go backwards. */
  ts: string;
  /** Why it is left out, if it is. */
  fault?: string;
}

/** Its value is undefined if no whole version is stored. The notes tell all that may make the content differ. */
export function restoreFile(writer: TextWriter, request: RestoreRequest): Answer<RestoredFile | undefined> {
  const { sessionId, until, path: typed, absolutePath } = request;
  const scope = new Scope(writer.corpus, writer.view, { sessionId, until });
  const steps = stepsOf(writer, scope, typed);
  const paths = [...new Set(steps.map(({ path }) => path))];
  const path = [absolutePath, typed].find((exact) => paths.includes(exact!)) ?? paths[0];
  if (paths.length > 1 && path !== absolutePath && path !== typed) {
    throw new UserError(
      `Cannot tell which file "${typed}" means: ${listed(paths, PATHS_LISTED)}. Give more of its path`,
    );
  }
  const within = scope.filters.length > 0 ? ` within ${scope.filters.map(({ label }) => label).join(" and ")}` : "";
  if (!path) return { value: undefined, notes: [`No session wrote or edited "${typed}"${within}.`] };
  const faults: FileStep[] = [];
  const value = replay(writer, scope, steps.filter((step) => step.path === path), faults);
  const notes = [...groupBy(faults, ({ fault }) => fault)].map(([fault, alike]) => {
    const ids = alike.map(({ session, message }) =>
      `${writer.view.catalog.shortId(session.id)} ${writer.messageId(session, message.id)}`
    );
    return `${counted(alike.length, "change")} ${fault}: ${listed(ids, EDITS_LISTED)}.`;
  });
  if (!value) {
    return { value, notes: [`No whole version of ${path} is stored${within}. log --file shows its edits.`, ...notes] };
  }
  const base = steps.find(({ message }) => message.id === value.messageUuid);
  notes.push(...redactionNotes(value.content), ...commandNotes(writer, scope, path, base, steps));
  return { value, notes };
}

/** The changes to the files whose paths end in these names, oldest first. A fork's copies count once. */
function stepsOf({ view, corpus }: TextWriter, scope: Scope, typed: string): FileStep[] {
  const ending = comparablePath(`/${typed.replace(/^(?:\.{1,2}[\\/]|~(?=[\\/]))+/, "")}`);
  const isMeant = (path: string): boolean => comparablePath(`/${path}`).endsWith(ending);
  const files = filesNamed(typed, corpus).filter(({ use, path }) => use === "edited" && isMeant(path));
  const places = [...new Set(files.flatMap(({ passages }) => passages))].filter((at) => scope.allowsPassage(at))
    .sort((a, b) => corpus.columns.time[a] - corpus.columns.time[b]).map((at) => corpus.placeOf(at));
  // A fork may end before a call's result, so a copy that had no effect must not stand for one that had.
  const [isNew, isNewFault] = [copyFilter(), copyFilter()];
  return [...groupBy(places, ({ transcript }) => transcript)].flatMap(([transcript, inTranscript]) => {
    const record = view.reader.record(transcript);
    let latest = "";
    return inTranscript.map(({ position }) => position).sort((a, b) => a - b).flatMap((position): FileStep[] => {
      const message = record.at(position);
      const why = message.rewound ? "rewound" : faultOf(stepAt(record, position));
      if (!(why ? isNewFault : isNew)(message)) return [];
      const ts = latest = message.ts > latest ? message.ts : latest;
      const step = { message, session: transcript.session, ts, fault: why ? `left out (${why})` : undefined };
      return message.edited!.filter(isMeant).flatMap((path) => {
        const changes = changesOf(message).filter((change) => change.path === path);
        return (changes.length > 0 ? changes : [undefined]).map((change) => ({ ...step, path, change }));
      });
    });
  }).sort((a, b) => compareText(a.ts, b.ts));
}

/** The file from its last whole version on. Steps that were left out or are in doubt are added to `faults`. */
function replay(writer: TextWriter, scope: Scope, steps: FileStep[], faults: FileStep[]): RestoredFile | undefined {
  const start = steps.findLastIndex(({ change, fault }) =>
    !fault && (change?.isWholeFile || change?.replay?.movedFrom)
  );
  const origin = start < 0 ? undefined : versionBefore(writer, scope, steps[start], faults);
  if (!origin) return void faults.push(...steps.filter(({ fault, change }) => fault && change?.isWholeFile));
  const file = { ...origin, path: steps[start].path };
  for (const step of steps.slice(start)) {
    const fault = step.fault ?? apply(file, step);
    if (fault?.startsWith("not applied")) file.editsLeftOut++;
    if (fault) faults.push({ ...step, fault });
  }
  return file;
}

/** What a replay starts from: nothing before a whole write, and before a move the file under its former path. */
function versionBefore(
  writer: TextWriter,
  scope: Scope,
  first: FileStep,
  faults: FileStep[],
): RestoredFile | undefined {
  const { path, change, message: { id }, session, ts } = first;
  const movedFrom = change?.replay?.movedFrom;
  // The write is applied like an edit, and must not count as one.
  if (!movedFrom) {
    return { path, content: "", sessionId: session.id, messageUuid: id, editsApplied: -1, editsLeftOut: 0 };
  }
  const isEarlier = (step: FileStep): boolean =>
    step.message.id !== id && (step.ts < ts || (step.ts === ts && !step.change?.replay?.movedFrom));
  const former = stepsOf(writer, scope, movedFrom).filter((step) => step.path === movedFrom && isEarlier(step));
  return replay(writer, scope, former, faults);
}

/** Returns what is wrong with the step, if anything is. */
function apply(file: RestoredFile, { change, message }: FileStep): string | undefined {
  if (change?.replay?.how === "delete") return "deleted the file; this is the version before";
  if (!change || change.replay?.how === "unknown") {
    return "not applied (too long to store, or of a kind that cannot be replayed)";
  }
  if (!change.isWholeFile && !change.replay) return "not applied (an old record, which cannot be replayed)";
  const { content } = file;
  const { how, before = "" } = change.replay ?? {};
  // When Claude Code's Edit replaces text by nothing, it removes the line break after that text too.
  const takesLineBreak = /^(?:Multi)?Edit$/.test(message.tools?.[0] ?? "") && !change.added && /[^\n]$/.test(before) &&
    content.includes(`${before}\n`);
  const edit = takesLineBreak ? { added: "", replay: { ...change.replay!, before: `${before}\n` } } : change;
  const changed = change.isWholeFile ? change.added : applyChange(content, edit);
  if (changed === undefined) {
    return "not applied (the text to replace is not there, so the file was changed in another way too)";
  }
  file.content = changed;
  file.editsApplied++;
  if (message.cut) return "cut when stored, or stripped of terminal escapes";
  if (takesLineBreak) return "deleted text, and the line break after it as Claude Code does";
  return how === "replace" && content.indexOf(before) !== content.lastIndexOf(before)
    ? "applied at the first of several places"
    : undefined;
}

export function redactionNotes(text: string): string[] {
  const secrets: Record<string, number> = {};
  countRedactions(text, secrets);
  const count = Object.values(secrets).reduce((sum, count) => sum + count, 0);
  return count > 0 ? [`Warning: ${counted(count, "secret")} redacted. Look for "${MARKER_START}" in the text.`] : [];
}

/** Tells of commands that may have changed the file, in the sessions that edited it since it was written. */
function commandNotes(
  writer: TextWriter,
  scope: Scope,
  path: string,
  base: FileStep | undefined,
  steps: FileStep[],
): string[] {
  const { view, corpus } = writer;
  const { tag, time } = corpus.columns;
  const name = lastName(path);
  const since = base?.ts ?? steps[0].ts;
  const sessions = new Set(steps.filter(({ ts }) => ts >= since).map(({ session }) => session));
  const [longestWord = ""] = (name.match(/[\p{L}\d]+/gu) ?? []).sort((a, b) => b.length - a.length);
  const [term = ""] = termsOf(longestWord);
  const commands = passagesWith(corpus, term)
    .filter((at) => KINDS[tag[at]] === "command" && time[at] + 1 > Date.parse(since) / 1000 && scope.allowsPassage(at))
    .filter((at) => sessions.has(corpus.unitOf(at).transcript.session))
    .map((at) => messageAt(view, corpus, at)).filter(({ ts, rewound }) => ts > since && !rewound)
    .flatMap((message) => actingPrograms(programsOf(message)))
    .filter(({ words, writes }) => [...words, ...writes.map(({ path }) => path)].some((word) => word.includes(name)))
    .filter(({ role }) => !role || role === "change" || role === "format").map(({ typed }) => typed.join(" "));
  const shown = [...new Set(commands)].map((command) => `\`${clipped(command, 80)}\``);
  return shown.length > 0 ? [`Commands may have changed it too, and are not replayed: ${listed(shown, 3)}.`] : [];
}
