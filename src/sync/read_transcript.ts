import { namesIn, unlessDamaged } from "../base/mod.ts";
import { foldersOf, type Message, type Summary } from "../conversation/mod.ts";
import { RULES_VERSION } from "../redactor/mod.ts";
import {
  type Adapter,
  adapterOf,
  continues,
  Ingest,
  type IngestState,
  isSameState,
  MessageList,
  type MessageLog,
  type OpenFile,
  type Reading,
  type ScanPosition,
  type SecretCounts,
  startPosition,
  startsAsRead,
  startState,
  type TranscriptFile,
  UnreadableFileError,
  withOpenFile,
} from "../scanner/mod.ts";
import { bareEntry } from "../snapshot/mod.ts";
import {
  actionFor,
  type Head,
  type Identity,
  isInProjects,
  isPinned,
  messagesOf,
  NewerFormatError,
  readHead,
  readPart,
  recordFolder,
  RecordReader,
  RecordWriter,
  redactAgain,
  removeStrayParts,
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

/** Brings a transcript's record up to date: from where it was left if the file only grew, and otherwise anew. */
export function readTranscript(task: Task, found: TranscriptFile, context: TaskContext): TaskResult {
  const { key } = task;
  const { place: { root, folder, sessionId, isSubagent }, size, mtime, changed } = found;
  const state = { size, mtime, changed, stamp: stampOf(found) };
  const known = { ...state, source: root.name, folder, sessionId: sessionId ?? "", agent: isSubagent || undefined };
  try {
    return withOpenFile(
      found.place.path,
      (file) => new TranscriptRead(task, found, file, context).run(),
      found.excerpt,
    );
  } catch (error) {
    if (error instanceof UnreadableFileError) return { key, unreadable: error.message };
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

  constructor(
    readonly task: Task,
    readonly found: TranscriptFile,
    readonly file: OpenFile,
    readonly context: TaskContext,
  ) {
    this.#folder = recordFolder(context.layout, task.key);
    this.#parts = new PartIndexer(task, context.output);
    this.#adapter = adapterOf(found.place.root);
  }

  run(): TaskResult {
    const { key, indexed } = this.task;
    // While the transcript exists, a damaged record is simply made again.
    const result = namesIn(this.#folder).length === 0 ? undefined : unlessDamaged(() => {
      const stored = readHead(this.#folder);
      if (!this.#canGoOn(stored)) return this.#keepWhatWasCut(stored);
      // The store can be ahead of the index, so the part that was indexed last may stem from other text.
      const rewritten = indexed.slice(0, -1).some(({ id }, at) => stored.parts[at]?.id !== id);
      return { key, entry: this.#parts.entry(this.#goOn(stored)), rewritten };
    });
    return result ?? { key, entry: this.#parts.entry(this.#store()), rewritten: true };
  }

  #isCurrent({ transcript }: Head): boolean {
    return transcript.complete && isSameState(transcript, this.file.state) &&
      transcript.stamp === stampOf(this.found) &&
      transcript.folder === this.found.place.folder;
  }

  #canGoOn(stored: Head): boolean {
    const { file, task } = this;
    if (
      task.isSuspect || stored.rules < RULES_VERSION || stored.transcript.stamp !== stampOf(this.found)
    ) {
      return false;
    }
    if (this.#isCurrent(stored)) return true;
    const { place } = this.found;
    const soFar = { place, file, position: stored.position, cursor: stored.reader.cursor };
    if (this.#adapter.isReadWhole?.(place) || this.#adapter.isOutdated?.(soFar)) return false;
    // A file that was appended to is told by its ends. One that was touched or replaced may differ anywhere.
    const isAppended = stored.transcript.inode === file.inode &&
      (file.state.size > stored.transcript.size || isSameState(stored.transcript, file.state));
    return isAppended
      ? continues(file, stored.position)
      : startsAsRead(file, stored.position, this.context.writer.beat);
  }

  #goOn(stored: Head): Head {
    const { writer } = this.context;
    const isCurrent = this.#isCurrent(stored);
    const messagesAt = (
      index: number,
    ): Message[] => (writer.beat(), messagesOf(readPart(this.#folder, stored.parts, index)));
    this.#identity(stored.reader.summary);
    for (const [index, ref] of stored.parts.slice(0, isCurrent ? undefined : -1).entries()) {
      if (!this.#parts.has(ref)) this.#parts.add(ref, messagesAt(index), ref.id === stored.id ? stored : undefined);
    }
    if (!isCurrent) return this.#store(stored, messagesAt(stored.parts.length - 1));
    removeStrayParts(writer, this.#folder, stored);
    return stored;
  }

  /** Reads the transcript into its record: from its start, or on from `stored`, whose head holds `tail`. */
  #store(stored?: Head, tail: Message[] = []): Head {
    const { found: { place }, file, context } = this;
    const state = stored?.reader ?? startState();
    const position = stored?.position ?? startPosition();
    const record = new RecordWriter({
      writer: context.writer,
      folder: this.#folder,
      stored: stored && { parts: stored.parts, tail },
      durable: place.restored,
      identity: () => this.#identity(state.summary),
      onPart: this.#parts.add,
    });
    // A step may have to read the ids stored so far, so steps grow to keep the total linear.
    const step = this.#adapter.isReadWhole?.(place) ? Infinity : Math.max(STEP_BYTES, position.offset);
    const secrets = stored?.secrets ?? {};
    let reported = 0;
    const { ingest, complete } = this.#read(state, position, record, secrets, (bytesRead) => {
      context.onRead(bytesRead - reported);
      reported = bytesRead;
      return bytesRead >= step;
    });
    const { root, folder, restored } = place;
    const transcript = {
      ...file.state,
      inode: file.inode,
      root: root.name,
      stamp: stampOf(this.found),
      folder,
      restored,
      complete,
    };
    return record.finish({
      rules: RULES_VERSION,
      transcript,
      position,
      reader: ingest.finish(),
      secrets,
    });
  }

  #read(
    state: IngestState,
    position: ScanPosition,
    log: MessageLog,
    secrets: SecretCounts,
    shouldPause: Reading["shouldPause"],
  ): { ingest: Ingest; complete: boolean } {
    const { found: { place, beside }, file } = this;
    // An appended row cannot have been stored before.
    const sink = new Ingest(state, position.offset > 0 ? log : this.#withStoredOutputs(log), {
      isSubagent: place.isSubagent,
      fallbackTs: new Date(file.state.mtime).toISOString(),
      secrets,
    });
    const complete = this.#adapter.read({ place, file, beside, position, cursor: state.cursor, sink, shouldPause });
    if (complete && position.rows === 0) throw new RowlessError();
    if (beside) sink.emit({ type: "facts", ...beside });
    return { ingest: sink, complete };
  }

  #withStoredOutputs(log: MessageLog): MessageLog {
    return {
      get length(): number {
        return log.length;
      },
      at: (position) => log.at(position),
      has: (id) => log.has(id),
      add: (message) => log.add(this.context.storedOutputs.inFull(this.task.key, message)),
    };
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
    const { task: { key, retention }, found: { place }, context: { writer } } = this;
    const [folder, file] = [this.#folder, this.file];
    const action = actionFor("live", "cut", {
      mode: retention!.mode,
      isOld: old.mtime <= retention!.oldBefore,
      isPinned: old.transcript.restored || isPinned(folder),
    });
    // The same bytes may give fewer messages under a new reader, and that is no cut.
    const isWhole = this.#adapter.isReadWhole?.(place)
      ? isSameState(old.transcript, file.state)
      : continues(file, old.position);
    // A record that is to be erased is simply written over.
    if (isWhole || action === "erase") return;
    const log = new MessageList();
    this.#read(startState(), startPosition(), log, {}, () => (writer.beat(), false));
    const stored = unlessDamaged(() => [...new RecordReader(folder, old.parts).messages(writer.beat)]);
    if (stored?.every(({ id }) => log.has(id))) return;
    // A message that is still there with other text follows the file, in this copy too.
    const inFile = new Map(log.messages.map((message) => [message.id, message]));
    if (stored?.some(({ id, text }) => (inFile.get(id)?.text ?? text) !== text)) {
      redactAgain(old, stored.map((message) => inFile.get(message.id) ?? message), { writer, folder, onPart() {} });
    }
    writer.carryOut(action, key, missingSince(old.transcript, retention));
  }
}
