// Makes one file again: its newest whole version, the edits after that, and all that may make it differ from the disk.

import { counted, groupBy, lastName, overlap, remembering } from "../base/mod.ts";
import {
  changesTo,
  fileAfter,
  hereDocumentTargets,
  KINDS,
  mayChange,
  type Message,
  type Program,
  programsOf,
  replay,
  stepAt,
  versionIn,
  withFolders,
} from "../conversation/mod.ts";
import { termsOf } from "../index/mod.ts";
import { MARKER_START, redact } from "../redactor/mod.ts";
import { storedVersion } from "../scanner/mod.ts";
import { Scope } from "../search/mod.ts";
import { type Answer, copyFilter, KEYS, messageAt, passagesWith, type Unit } from "../snapshot/mod.ts";
import { TextWriter } from "../text/mod.ts";
import { type FileStep, fileStepsOf } from "./file_steps.ts";
import { clipped } from "./wording.ts";

const DOUBTS_LISTED = 5, COMMAND_WIDTH = 80;
/** What a receipt says if the user altered an edit before accepting it. */
const ALTERED = /\buser modified\b/i;
const ROUGH =
  "not recorded to the letter (altered by the user, expanded by the shell, or with curly quotes or escapes)";

export interface RestoredFile {
  path: string;
  content: string;
  /** The message that holds it whole. */
  sessionId: string;
  messageUuid: string;
  editsApplied: number;
  /** Edits that went through, but could not be made again. */
  editsLeftOut: number;
  /** Of the last step that went into it. */
  ts: string;
}

/** A step or a command, and why the file may differ for it. */
type Doubt = Pick<FileStep, "transcript" | "message"> & { why: string; command?: string };

/** The files that a transcript read whole, by the call's id. Undefined if the transcript is gone. */
export type WholeReads = (key: string) => Map<string, string> | undefined;

export class Rebuilder {
  constructor(readonly writer: TextWriter, readonly scope: Scope, readonly readsIn: WholeReads) {}

  /** Its value is undefined if no whole version is stored. Without a note, the content is known to be exact. */
  rebuild(path: string, steps: FileStep[]): Answer<RestoredFile | undefined> {
    const doubts: Doubt[] = [];
    const value = this.#replay(path, steps, doubts);
    if (value) value.content = redact(value.content);
    const notes = [...groupBy(doubts, ({ why }) => why)].map(([why, alike]) => {
      const ids = alike.slice(0, DOUBTS_LISTED).map(({ transcript: { session }, message, command }) =>
        this.writer.reference(session.id, message.id) + (command ? ` \`${command}\`` : "")
      );
      const more = alike.length > ids.length ? ` and ${alike.length - ids.length} more` : "";
      return `${counted(alike.length, alike[0].command ? "command" : "change")} ${why}: ${ids.join(", ")}${more}.`;
    });
    return { value, notes: [...notes, ...redactionNotes(value?.content ?? "")] };
  }

  #replay(path: string, all: FileStep[], doubts: Doubt[]): RestoredFile | undefined {
    const isAllowed = ({ passage }: FileStep): boolean => this.scope.allowsPassage(passage);
    const end = all.findLastIndex(isAllowed) + 1;
    const steps = all.slice(0, end).filter((step) => !step.isCopy || this.scope.isOneSession);
    let content: string | undefined;
    const start = steps.findLastIndex((step) =>
      isAllowed(step) && !step.fault && (content = this.#wholeAt(step, all, doubts)) !== undefined
    );
    if (content === undefined) {
      const writes = steps.filter((it) => it.fault && changesTo(it.message, it.path).some((one) => one.isWholeFile));
      return void doubts.push(...writes.map((step) => ({ ...step, why: `left out (${step.fault})` })));
    }
    const { transcript: { session: { id: sessionId } }, message: { id: messageUuid }, ts } = steps[start];
    const file = { path, content, sessionId, messageUuid, editsApplied: 0, editsLeftOut: 0, ts };
    for (const [at, step] of steps.slice(start).entries()) {
      const { message, fault } = step;
      const doubt = (...whys: string[]): number => doubts.push(...whys.map((why) => ({ ...step, why })));
      if (fault === "failed" || (!isAllowed(step) && (step.isCopy || !message.edited))) continue;
      if (fault || !isAllowed(step)) {
        doubt(`left out (${fault ?? "another session's"})`);
        continue;
      }
      if (at > 0 && message.edited) {
        const changes = changesTo(message, step.path);
        // A long message may have lost all of a file's change.
        const edits = changes.length > 0 ? changes : [{ added: "" }];
        const { text, leftOut, doubts } = replay(file.content, edits, message.tools?.[0]);
        Object.assign(file, { content: text, ts: step.ts });
        file.editsApplied += Math.max(changes.length - leftOut, 0);
        file.editsLeftOut += leftOut;
        doubt(...doubts);
      }
      doubt(...this.#flawsOf(step, file.content));
    }
    doubts.push(...this.#commandsAfter(steps[start], steps.at(-1)!, path));
    return file;
  }

  /** The file after a step that holds all of it, or that the agent's record vouches for. */
  #wholeAt(step: FileStep, all: FileStep[], doubts: Doubt[]): string | undefined {
    const { message, path, transcript, position, ts } = step;
    const [version, changes] = [versionIn(message, path), changesTo(message, path)];
    const movedFrom = changes[0]?.replay?.movedFrom;
    if (movedFrom) {
      const [steps = []] = fileStepsOf(this.writer, movedFrom, (it) => it === movedFrom).values();
      const isEarlier = (it: FileStep): boolean => it.transcript === transcript ? it.position < position : it.ts < ts;
      const former = this.#replay(movedFrom, steps.filter(isEarlier), doubts);
      const moved = former && replay(former.content, changes);
      doubts.push(...moved?.doubts.map((why) => ({ ...step, why })) ?? []);
      return moved?.text;
    }
    if (version?.isInTranscript) {
      const original = all.flatMap((it) => it.message.files ?? []).find(({ readIn }) => readIn === message.id);
      const raw = original ? undefined : this.readsIn(transcript.key)?.get(message.id);
      const { text, isRough } = original ?? (raw === undefined ? version : storedVersion(path, raw));
      if (text === undefined) doubts.push({ ...step, why: "seen in a read that is no longer stored" });
      else if (isRough) doubts.push({ ...step, why: ROUGH });
      return text;
    }
    const isRecorded = version?.length !== undefined && !version.redirect;
    if (!isRecorded && !changes.some(({ isWholeFile }) => isWholeFile)) return undefined;
    const own = all.filter((it) => it.transcript === transcript && it.position <= position && it.path === path);
    return own.reduce<string | undefined>((file, it) => fileAfter(file, it.message, path), undefined);
  }

  #flawsOf({ transcript, position, message, path }: FileStep, content: string): string[] {
    const { length, redirect, isRough } = versionIn(message, path) ?? {};
    const { result, outcome } = stepAt(this.writer.view.reader.record(transcript), position);
    const isRecorded = length !== undefined && !redirect;
    return [
      isRecorded && length !== content.length && "left a file that differs from this one, and is too long to store",
      !length && message.cut && "cut when stored, or stripped of terminal escapes",
      (isRough || !isRecorded && !redirect && ALTERED.test(result?.text ?? "")) && ROUGH,
      redirect && outcome === "failed" && "made by a command that failed",
    ].filter((flaw) => typeof flaw === "string");
  }

  /** The commands since the `first` step that may have changed the file. Outside the scope, only those up to the `last`. */
  #commandsAfter(first: FileStep, last: FileStep, path: string): Doubt[] {
    const { corpus } = this.writer;
    const { time, tag } = corpus.columns;
    const [word = ""] = (lastName(path).match(/[\p{L}\d]+/gu) ?? []).sort((a, b) => b.length - a.length);
    const isNear = ({ transcript: { session: { cwd } } }: Unit): boolean => !cwd || overlap(cwd, path);
    const sweeps = passagesWith(corpus, KEYS.landmark("sweep")).filter((at) => isNear(corpus.unitOf(at)));
    const isNew = copyFilter();
    return [...passagesWith(corpus, termsOf(word)[0] ?? ""), ...sweeps].flatMap((passage) => {
      const isInTime = this.scope.allowsPassage(passage) || time[passage] < time[last.passage];
      if (!isInTime || !/command|prompt/.test(KINDS[tag[passage]])) return [];
      const { transcript, position } = corpus.placeOf(passage);
      const isOwn = transcript === first.transcript;
      if (isOwn ? position < first.position : time[passage] < time[first.passage]) return [];
      const { message, programs } = this.#commandAt(passage);
      if (!isOwn && message.ts <= first.message.ts) return [];
      const { cwd } = transcript.session;
      // A here-document is replayed. What comes before the one that the file starts from cannot matter.
      const isReplayed = (program: Program): boolean =>
        !!message.edited?.includes(path) &&
        hereDocumentTargets(program).some((it) => lastName(it.path) === lastName(path));
      const from = message.id === first.message.id ? programs.findLastIndex(isReplayed) : 0;
      const [program] = withFolders(programs, cwd).slice(Math.max(from, 0)).find(([it, folder]) =>
        !isReplayed(it) && mayChange(it, folder, path) &&
        (overlap(folder ?? path, path) || isOwn || message.text.includes(path))
      ) ?? [];
      const command = program && clipped(program.typed.join(" ") || message.text, COMMAND_WIDTH);
      return command && isNew(message) ? { transcript, message, why: "may have changed it since", command } : [];
    });
  }

  /** The files of a folder have many commands in common. */
  #commandAt = remembering((passage: number): { message: Message; programs: Program[] } => {
    const message = messageAt(this.writer.view, this.writer.corpus, passage);
    return { message, programs: programsOf(message) };
  });
}

export function redactionNotes(text: string): string[] {
  const count = text.split(MARKER_START).length - 1;
  return count > 0 ? [`Warning: ${counted(count, "secret")} redacted. Look for "${MARKER_START}" in the text.`] : [];
}
