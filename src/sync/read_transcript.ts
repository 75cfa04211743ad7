import { namesIn, unlessDamaged } from "../base/mod.ts";
import { foldersOf, type Summary } from "../conversation/mod.ts";
import { RULES_VERSION } from "../redactor/mod.ts";
import {
  adapterOf,
  continues,
  Ingest,
  isSameState,
  MessageList,
  startPosition,
  startsAsRead,
  startState,
  UnreadableFileError,
  withOpenFile,
} from "../scanner/mod.ts";
import type { Adapter, MessageLog, OpenFile, Reading, TranscriptFile } from "../scanner/mod.ts";
import { bareEntry } from "../snapshot/mod.ts";
import {
  actionFor,
  type Head,
  type Identity,
  isInProjects,
  isPinned,
  NewerFormatError,
  readHead,
  recordFolder,
  RecordReader,
  RecordWriter,
} from "../store/mod.ts";
import { adoptRecord } from "./adopt_record.ts";
import { stampOf } from "./changes.ts";
import { missingSince } from "./retention_policy.ts";
import { PartIndexer, type Task, type TaskContext, type TaskResult } from "./task.ts";

/** A long transcript is committed in steps of at least this many bytes. */
const STEP_BYTES = 256 * 1024 * 1024;

class ForgottenError extends Error {
  constructor(readonly sessionId: string) {
    super("The session is on the forget list");
  }
}

class RowlessError extends Error {}

type ReadSoFar = Pick<Head, "reader" | "position" | "secrets">;

const nothingRead = (): ReadSoFar => ({ reader: startState(), position: startPosition(), secrets: {} });

/** Brings a transcript's record up to date: from where it was left if the file only grew, and otherwise anew. */
export function readTranscript(task: Task, found: TranscriptFile, context: TaskContext): TaskResult {
  const { key } = task;
  const { place: { path, root, folder, sessionId, isSubagent }, size, mtime, changed } = found;
  const state = { size, mtime, changed, stamp: stampOf(found) };
  const known = { ...state, source: root.name, folder, sessionId: sessionId ?? "", isSubagent };
  try {
    return withOpenFile(path, (file) => new TranscriptRead(task, found, file, context).run(), found.excerpt);
  } catch (error) {
    if (error instanceof UnreadableFileError) {
      // What was stored of it stays in the search, also when the index is made anew.
      const entry = task.indexed.length === 0 ? adoptRecord(task, context).entry : undefined;
      return { key, entry: entry?.isDamaged ? undefined : entry, unreadable: error.message };
    }
    if (error instanceof NewerFormatError) return { key, entry: bareEntry(known, "newer") };
    if (error instanceof RowlessError) {
      const { entry } = adoptRecord(task, context);
      return { key, entry: entry ? { ...entry, ...state, status: "rowless" } : bareEntry(known, "blank") };
    }
    if (!(error instanceof ForgottenError)) throw error;
    context.writer.carryOut(actionFor("live", "forgotten"), key);
    return { key, entry: bareEntry({ ...known, sessionId: error.sessionId }, "excluded"), rewritten: true };
  }
}

class TranscriptRead {
  #folder: string;
  #parts: PartIndexer;
  #adapter: Adapter;
  #isRewritten = false;
  #reads: Map<string, string> | undefined;

  constructor(
    readonly task: Task,
    readonly found: TranscriptFile,
    readonly file: OpenFile,
    readonly context: TaskContext,
  ) {
    this.#folder = recordFolder(context.layout, task.key);
    this.#parts = new PartIndexer(task, context);
    this.#adapter = adapterOf(found.place.root);
  }

  run(): TaskResult {
    const { key, indexed } = this.task;
    // While the transcript exists, a damaged record is simply made again.
    const result = namesIn(this.#folder).length === 0 ? undefined : unlessDamaged(() => {
      const stored = readHead(this.#folder);
      if (!this.#canGoOn(stored)) return this.#keepWhatWasCut(stored);
      // The store can be ahead of the index, so the part that was indexed last may stem from other text.
      this.#isRewritten = indexed.slice(0, -1).some(({ id }, at) => stored.parts[at]?.id !== id);
      return { key, entry: this.#parts.entry(this.#goOn(stored)), rewritten: this.#isRewritten };
    });
    return result ?? { key, entry: this.#parts.entry(this.#store()), rewritten: true };
  }

  #isCurrent({ transcript }: Head): boolean {
    return transcript.complete && isSameState(transcript, this.file.state) &&
      transcript.stamp === stampOf(this.found) &&
      transcript.folder === this.found.place.folder;
  }

  #canGoOn(stored: Head): boolean {
    const { file, task, found } = this;
    if (task.isSuspect || stored.rules < RULES_VERSION || stored.transcript.stamp !== stampOf(found)) return false;
    if (this.#isCurrent(stored)) return true;
    const { place } = found;
    const soFar = { place, file, position: stored.position, cursor: stored.reader.cursor };
    if (this.#adapter.isReadWhole?.(place) || this.#adapter.isOutdated?.(soFar)) return false;
    // A file that was appended to is told by its ends. One that was touched or replaced may differ anywhere.
    const isAppended = stored.transcript.inode === file.inode &&
      (file.state.size > stored.transcript.size || isSameState(stored.transcript, file.state));
    if (isAppended) return continues(file, stored.position);
    return startsAsRead(file, stored.position, this.context.writer.beat);
  }

  #goOn(stored: Head): Head {
    const isCurrent = this.#isCurrent(stored);
    this.#identity(stored.reader.summary);
    // The head of a file that has grown is indexed when it is replaced.
    this.#parts.addStored(stored, (ref) => !this.#parts.has(ref) && (isCurrent || ref.id !== stored.id));
    if (!isCurrent) return this.#store(stored);
    this.context.writer.removeStrayParts(this.#folder, stored);
    return stored;
  }

  /** Reads the transcript into its record: from its start, or on from `stored`. */
  #store(stored?: Head): Head {
    const { found: { place }, file, context } = this;
    const { reader, position, secrets } = stored ?? nothingRead();
    const record = new RecordWriter({
      writer: context.writer,
      folder: this.#folder,
      stored: stored?.parts,
      durable: place.restored,
      identity: () => this.#identity(reader.summary),
      onPart: this.#parts.add,
      revise: (message) => context.storedOutputs.inFull(this.task.key, message),
    });
    // A step may have to read the ids stored so far, so steps grow to keep the total linear.
    const step = this.#adapter.isReadWhole?.(place) ? Infinity : Math.max(STEP_BYTES, position.offset);
    let reported = 0;
    const { ingest, complete } = this.#read({ reader, position, secrets }, record, (bytesRead) => {
      context.onRead(bytesRead - reported);
      reported = bytesRead;
      return bytesRead >= step;
    });
    this.#isRewritten ||= record.hasWithdrawnText;
    const { root: { name: root }, folder, restored } = place;
    const stamp = stampOf(this.found);
    const transcript = { ...file.state, inode: file.inode, root, stamp, folder, restored, complete };
    return record.finish({ rules: RULES_VERSION, transcript, position, reader: ingest.finish(), secrets });
  }

  #read({ reader: state, position, secrets }: ReadSoFar, log: MessageLog, shouldPause: Reading["shouldPause"]) {
    const { found: { place, beside }, file } = this;
    const sink = new Ingest(state, log, {
      isSubagent: place.isSubagent,
      fallbackTs: new Date(file.state.mtime).toISOString(),
      secrets,
      earlierRead: (id) => (this.#reads ??= wholeReadsIn(this.found, this.context.writer.beat)).get(id),
    });
    const complete = this.#adapter.read({ place, file, beside, position, cursor: state.cursor, sink, shouldPause });
    if (complete && position.rows === 0) throw new RowlessError();
    if (beside) sink.emit({ type: "facts", ...beside });
    return { ingest: sink, complete };
  }

  /** Whose transcript it is. Throws if the user asked to forget that session. */
  #identity(summary: Summary): Identity {
    const { found: { place }, file, context: { forgetting, layout } } = this;
    const sessionId = place.sessionId ?? summary.sessionId ?? place.name.split(".")[0];
    if (place.copyName && forgetting.keptOut.has(place.copyName)) throw new ForgottenError(place.copyName);
    if (forgetting.keptOut.has(sessionId) || isInProjects(foldersOf(summary), forgetting.projects, layout.platform)) {
      throw new ForgottenError(sessionId);
    }
    return { sessionId, isSubagent: place.isSubagent || summary.isSubagent === true, mtime: file.state.mtime };
  }

  /** Moves the record away if the file no longer has all its messages, so that reading the file anew loses none. */
  #keepWhatWasCut(old: Head): undefined {
    const { task: { key, retention }, context: { writer } } = this;
    const folder = this.#folder;
    const action = actionFor("live", "cut", {
      mode: retention!.mode,
      isOld: old.mtime <= retention!.oldBefore,
      isPinned: old.transcript.restored || isPinned(folder),
    });
    // A record that is to be erased is simply written over.
    if (action === "erase" || this.#startsAsStored(old)) return;
    const log = new MessageList();
    this.#read(nothingRead(), log, () => (writer.beat(), false));
    const stored = unlessDamaged(() => [...new RecordReader(folder, old).messages(writer.beat)]);
    if (!stored?.every(({ id }) => log.has(id))) writer.carryOut(action, key, missingSince(old.transcript, retention));
  }

  /** Whether the file has every byte that was read. If a new reader finds fewer messages there, that is no cut. */
  #startsAsStored({ transcript, position }: Head): boolean {
    const { file, found, context } = this;
    if (this.#adapter.isReadWhole?.(found.place)) return isSameState(transcript, file.state);
    // Format 1 kept no checksum.
    return position.checksum ? startsAsRead(file, position, context.writer.beat) : continues(file, position);
  }
}

/** The raw text of each file that a transcript read whole, by the id of the call. Only the transcript holds these. */
export function wholeReadsIn({ place, beside, excerpt }: TranscriptFile, beat = (): void => {}): Map<string, string> {
  const state = startState();
  const sink = new Ingest(state, new MessageList(), { isSubagent: place.isSubagent, fallbackTs: "" });
  const shouldPause = () => (beat(), false);
  const reading = { place, beside, position: startPosition(), cursor: state.cursor, sink, shouldPause };
  withOpenFile(place.path, (file) => adapterOf(place.root).read({ ...reading, file }), excerpt);
  return sink.files.reads;
}
