import type { Settings } from "./config.ts";
import { askerOf, failureOf, followsCompaction, hintFor, type HookEvent, recapOf } from "./hook/mod.ts";
import { type Lessons, lessonsOf } from "./lessons/mod.ts";
import type { Root } from "./scanner/mod.ts";
import { type Filters, type Hit, Scope, search, type SearchAnswer, type SearchRequest } from "./search/mod.ts";
import {
  addSource,
  archiveMissing,
  chooseMissing,
  type ForgetPlan,
  type ForgetTarget,
  type ListedSession,
  listSources,
  type MissingSession,
  missingSessions,
  planForgetting,
  removeSource,
  type SourceList,
  type SourceRequest,
  type Status,
  statusOf,
  withoutTarget,
  withTarget,
} from "./admin/mod.ts";
import { Answerer, type CallOptions, deadlineAfter } from "./answerer.ts";
import {
  auditSecrets,
  type Conversation,
  describeSession,
  type MessagesRequest,
  type NamedAnswer,
  needsRestoring,
  type OpenSession,
  openSession,
  readMessages,
  restoreSession,
  type Resumption,
  resumptionOf,
  type SecretsAudit,
  type SessionSummary,
  type Stats,
  statsOf,
  withNames,
} from "./sessions/mod.ts";
import { type Answer, type Corpus, isCurrent, resolveSession, type Session, type View } from "./snapshot/mod.ts";
import { type DataWriter, readForgetList, writeForgetList } from "./store/mod.ts";
import { type Facilities, Indexer, type Progress, type SyncResult } from "./sync/mod.ts";
import { conversationText, hitsText, TextWriter } from "./text/mod.ts";
import {
  briefOf,
  fileHistoryOf,
  logOf,
  type LogRequest,
  type RestoredFile,
  restoreFile,
  type RestoreRequest,
  type Written,
} from "./work/mod.ts";

/** Claude Code waits for the note after a compaction, though a first build may be under way. */
const RECAP_PATIENCE_MS = 3_000;

/** The one interface of the front ends. Every call sees the history as it is on disk at that moment. */
export class History {
  #indexer: Indexer;
  #answerer: Answerer;

  constructor(readonly settings: Settings, facilities?: Facilities, workingFolder?: string) {
    this.#indexer = new Indexer(settings, facilities);
    this.#answerer = new Answerer(this.#indexer, settings, workingFolder);
  }

  /** How far the indexing is that this process does or waits for. */
  get progress(): Progress {
    return this.#indexer.progress;
  }

  /**
   * Brings the index up to date, and then spends up to `auditMs` on finding and mending damaged records.
   * With `rebuild`, the index is first dropped, and made again from the transcripts and the archive.
   */
  async refresh({ rebuild = false, auditMs = 0, patienceMs = undefined as number | undefined } = {}): Promise<void> {
    if (rebuild) await this.#indexer.startOver();
    const deadline = deadlineAfter(patienceMs);
    let synced = await this.#indexer.refresh({ deadline });
    if (auditMs > 0 && !synced.progress && this.#indexer.audit(synced, auditMs)) {
      synced = await this.#indexer.refresh({ deadline });
    }
    if (synced.failure) throw synced.failure;
  }

  search(request: SearchRequest, options: CallOptions = {}): Promise<SearchAnswer> {
    return this.#read(options, (view, corpus) => search(view, corpus, request, options.signal));
  }

  /** A search for a person, who knows sessions by their names. */
  namedSearch(request: SearchRequest): Promise<NamedAnswer> {
    return this.#read({}, async (view, corpus) => withNames(view, await search(view, corpus, request)));
  }

  /** A search in the text format, in which a listing and a file's edits are logs. `fit` shortens the hits first. */
  searchText(
    request: LogRequest,
    fit = (found: SearchAnswer): Answer<Hit[]> => found,
    options: CallOptions = {},
  ): Promise<Written> {
    const { query, file, kind = [] } = request;
    const isLog = kind.length === 0 ? !query?.trim() : file?.trim() && kind.join() === "edit";
    return isLog ? this.log(request, options) : this.#read(options, async (view, corpus) => {
      const found = await search(view, corpus, { ...request, isText: true }, options.signal);
      const { value, notes } = fit(found);
      // The corpus is not valid after a wait, and so is taken again.
      const write = (corpus: Corpus): string =>
        hitsText(new TextWriter(view, corpus), value, found.listing === "messages");
      return { value, notes, text: this.#answerer.withCorpus(view, write) };
    });
  }

  /** The work that passes the filters, or with `kind` the changes to `file`. */
  log(request: LogRequest, options: CallOptions = {}): Promise<Written> {
    return this.#read(options, (view, corpus) => {
      const scope = new Scope(corpus, view, request);
      const log = (request.kind?.length ? fileHistoryOf : logOf)(new TextWriter(view, corpus), scope, request);
      const nothing = request.offset ? `Nothing from offset ${request.offset} on.` : "Nothing matches.";
      return log.text ? log : { ...log, notes: [nothing, ...log.notes, ...scope.whyEmpty()] };
    });
  }

  brief(sessionId: string, options: CallOptions = {}): Promise<Written> {
    return this.#about(sessionId, options, (view, corpus, session) => briefOf(new TextWriter(view, corpus), session));
  }

  restore(request: RestoreRequest): Promise<Answer<RestoredFile | undefined>> {
    return this.#read({}, (view, corpus) => restoreFile(new TextWriter(view, corpus), request));
  }

  /** A conversation to move about in, with the position of one message if that is given. */
  open(sessionId: string, messageId?: string): Promise<Answer<OpenSession>> {
    return this.#about(sessionId, {}, (view, corpus, session) => openSession(view, corpus, session, messageId));
  }

  /** The secrets that the original transcripts hold. It reads them all, and moves `progress` as it goes. */
  secrets(progress: Progress): Promise<Answer<SecretsAudit>> {
    return this.#answerer.answer({}, (_, synced) => auditSecrets(synced, progress, this.#indexer.facilities.threads));
  }

  stats(): Promise<Answer<Stats>> {
    return this.#read({}, (view, corpus) => ({ value: statsOf(view, corpus), notes: [] }));
  }

  /** The failures that keep coming back, and what the user keeps saying. */
  lessons(filters: Filters): Promise<Answer<Lessons>> {
    return this.#read({}, (view, corpus) => lessonsOf(view, corpus, filters));
  }

  /** The start of a session's id that tells it apart. */
  shortId(sessionId: string): string {
    return this.#lastCommit().catalog.shortId(sessionId);
  }

  messages(request: MessagesRequest, options: CallOptions = {}): Promise<Answer<Conversation>> {
    return this.#about(
      request.sessionId,
      options,
      (view, corpus, session) => readMessages(view, corpus, session, request),
    );
  }

  /** Messages in the text format. `fit` shortens them first. */
  messagesText(
    request: MessagesRequest,
    fit: (read: Answer<Conversation>) => Answer<Conversation>,
    options: CallOptions = {},
  ): Promise<Answer<string>> {
    return this.#about(request.sessionId, options, (view, corpus, session) => {
      const { value, notes } = fit(readMessages(view, corpus, session, request));
      return { value: conversationText(new TextWriter(view, corpus), value), notes };
    });
  }

  session(sessionId: string, options: CallOptions = {}): Promise<Answer<SessionSummary>> {
    return this.#about(sessionId, options, describeSession);
  }

  /** For an archived session, this writes the copy that the command resumes. */
  resume(sessionId: string, options: CallOptions = {}): Promise<Answer<Resumption>> {
    return this.#about(sessionId, options, async (view, _, session) => {
      const restore = (writer: DataWriter): string => restoreSession(writer, view, session);
      const copy = needsRestoring(view, session) ? await this.#indexer.exclusively(restore, options.signal) : undefined;
      return resumptionOf(view, session, copy);
    });
  }

  status(): Promise<Answer<Status>> {
    return this.#plainly((view, synced) => statusOf(view, synced, this.settings));
  }

  /** What `forget` would erase. */
  planForgetting(target: ForgetTarget): Promise<Answer<ForgetPlan>> {
    return this.#plainly((view) => planForgetting(view, target));
  }

  /** Erases the sessions of a plan from the data folder, and keeps its target from being indexed again. */
  async forget(plan: ForgetPlan): Promise<Answer<void>> {
    await this.#change((writer) => writeForgetList(writer, withTarget(readForgetList(writer.layout), plan)));
    return this.#plainly(() => {});
  }

  /** Lets a forgotten target be indexed again, as far as its transcripts exist. Returns the target in full. */
  undoForgetting(target: ForgetTarget): Promise<ForgetTarget> {
    return this.#change((writer) => {
      const { list, lifted } = withoutTarget(readForgetList(writer.layout), target, this.settings.platform);
      writeForgetList(writer, list);
      return lifted;
    });
  }

  /** The missing sessions, or the one with this id. With `recover`, they are archived. */
  async missing({ sessionId, recover }: { sessionId?: string; recover?: boolean }): Promise<Answer<ListedSession[]>> {
    let chosen: MissingSession[] = [];
    const answer = await this.#plainly((view) => {
      for (const { id } of missingSessions(view)) this.#answerer.missingTold.add(id);
      return (chosen = chooseMissing(view, sessionId)).map((session) => session.list());
    });
    if (recover) await this.#change((writer) => archiveMissing(writer, chosen));
    return answer;
  }

  sources(): Promise<Answer<SourceList>> {
    return this.#plainly((view, { survey }) => listSources(view, survey, this.settings));
  }

  addSource(request: SourceRequest): Promise<Root> {
    return this.#change((writer) => addSource(writer, request, this.settings, this.#indexer.facilities.granted));
  }

  /** Returns how many sessions left. It looks first, so that what has been swept is archived, and stays. */
  async removeSource(name: string): Promise<Answer<number>> {
    const synced = await this.#indexer.refresh();
    if (synced.failure) throw synced.failure;
    const count = await this.#change((writer) =>
      removeSource(writer, { ...synced, index: this.#indexer.manifest.load() }, name)
    );
    return this.#plainly(() => count);
  }

  /**
   * The context to add for a hook's event. A failure is looked up in the last commit as it is, with no wait or write.
   * After a compaction the session's newest rows matter most, so they are read first.
   */
  async hint(event: HookEvent, isEligible?: (session: Session) => boolean): Promise<string | undefined> {
    const asker = askerOf(event);
    if (followsCompaction(event)) {
      const { view, synced } = await this.#answerer.look({}, deadlineAfter(RECAP_PATIENCE_MS));
      if (synced.failure) throw synced.failure;
      return this.#answerer.withCorpus(view, (corpus) => recapOf(view, corpus, asker.sessionId));
    }
    const failure = failureOf(event);
    if (!failure) return undefined;
    const view = this.#lastCommit();
    return this.#answerer.withCorpus(view, (corpus) => hintFor(view, corpus, asker, failure, isEligible));
  }

  /** Lets go of what only speeds up the next call. */
  rest(): void {
    this.#answerer.rest();
  }

  /** Stops any indexing at once. What was committed stays. */
  close(): void {
    this.#indexer.close();
  }

  async #change<T>(change: (writer: DataWriter) => T): Promise<T> {
    const result = await this.#indexer.exclusively(change);
    await this.refresh();
    return result;
  }

  /** Answers from the index and the store, after bringing them up to date. */
  #read<A extends Answer<unknown>>(
    options: CallOptions,
    read: (view: View, corpus: Corpus) => A | Promise<A>,
  ): Promise<A> {
    return this.#answerer.answer(options, (view) => this.#answerer.withCorpus(view, (corpus) => read(view, corpus)));
  }

  #lastCommit(): View {
    return this.#answerer.viewOf(this.#indexer.manifest.load());
  }

  #plainly<T>(read: (view: View, synced: SyncResult) => T): Promise<Answer<T>> {
    return this.#answerer.answer({}, (view, synced) => ({ value: read(view, synced), notes: [] }));
  }

  /** Answers about one session. The caller is looked for only if that is the one. */
  #about<A extends Answer<unknown>>(
    sessionId: string,
    options: CallOptions,
    read: (view: View, corpus: Corpus, session: Session) => A | Promise<A>,
  ): Promise<A> {
    const client = isCurrent(sessionId) ? options.client : undefined;
    return this.#read({ ...options, client }, (view, corpus) => read(view, corpus, resolveSession(view, sessionId)));
  }
}
