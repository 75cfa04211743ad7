import { remembering } from "./base/mod.ts";
import type { Settings } from "./config.ts";
import type { Alias } from "./conversation/mod.ts";
import { askerOf, failureOf, followsCompaction, hintFor, type HookEvent, recapOf } from "./hook/mod.ts";
import { type Lessons, lessonsOf } from "./lessons/mod.ts";
import type { Root } from "./scanner/mod.ts";
import { type Filters, type Hit, Scope, search, type SearchAnswer, type SearchRequest } from "./search/mod.ts";
import * as admin from "./admin/mod.ts";
import { Answerer, type CallOptions, deadlineAfter } from "./answerer.ts";
import * as sessions from "./sessions/mod.ts";
import { type Answer, type Corpus, isCurrent, resolveSession, type Session, type View } from "./snapshot/mod.ts";
import { type DataWriter, readAliases, writeAliases } from "./store/mod.ts";
import { type Facilities, Indexer, type Progress, type SyncResult, wholeReadsIn } from "./sync/mod.ts";
import { conversationText, hitsText, TextWriter } from "./text/mod.ts";
import * as work from "./work/mod.ts";

/** Claude Code waits for the note after a compaction, though a first build may be under way. */
const RECAP_PATIENCE_MS = 3_000;

type Read<A, More extends unknown[] = []> = (view: View, corpus: Corpus, ...more: More) => A | Promise<A>;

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
    // A first build has just written or read every record.
    const isFirst = this.#indexer.manifest.load().entries.size === 0;
    let synced = await this.#indexer.refresh({ deadline });
    if (auditMs > 0 && !isFirst && !synced.progress && this.#indexer.audit(synced, auditMs)) {
      synced = await this.#indexer.refresh({ deadline });
    }
    if (synced.failure) throw synced.failure;
  }

  search(request: SearchRequest, options: CallOptions = {}): Promise<SearchAnswer> {
    return this.#read(options, (view, corpus) => search(view, corpus, request, options.signal));
  }

  /** A search for a person, who knows sessions by their names. */
  namedSearch(request: SearchRequest): Promise<sessions.NamedAnswer> {
    return this.#read({}, async (view, corpus) => sessions.withNames(view, await search(view, corpus, request)));
  }

  /** A search in the text format, in which a listing and a file's edits are logs. `fit` shortens the hits first. */
  searchText(
    request: work.LogRequest,
    fit = (found: SearchAnswer): Answer<Hit[]> => found,
    options: CallOptions = {},
  ): Promise<work.Written> {
    const { query, file, kind = [] } = request;
    const isLog = kind.length === 0 ? !query?.trim() || request.timeline : file?.trim() && kind.join() === "edit";
    return isLog ? this.log(request, options) : this.#read(options, async (view, corpus) => {
      const found = await search(view, corpus, { ...request, isText: true }, options.signal);
      const { value, notes } = fit(found);
      // The corpus is not valid after a wait, and so is taken again.
      const write = (corpus: Corpus): string =>
        hitsText(new TextWriter(view, corpus), value, found.listing === "messages");
      return { value, notes, text: this.#answerer.withCorpus(view, write) };
    });
  }

  /** The work that passes the filters, with a query that on its subject, or with `kind` the changes to `file`. */
  log(request: work.LogRequest, options: CallOptions = {}): Promise<work.Written> {
    return this.#read(options, (view, corpus) => {
      // A here-document is a command, and one of a file's edits all the same.
      const scope = new Scope(corpus, view, { ...request, kind: undefined });
      const tell = request.kind?.length ? work.fileHistoryOf : request.query?.trim() ? work.timelineOf : work.logOf;
      const log = tell(new TextWriter(view, corpus), scope, request);
      const nothing = request.offset ? `Nothing from offset ${request.offset} on.` : "Nothing matches.";
      return log.text ? log : { ...log, notes: [nothing, ...log.notes, ...scope.whyEmpty()] };
    });
  }

  brief(id: string, options: CallOptions = {}): Promise<work.Written<work.Brief>> {
    return this.#about(id, options, (view, corpus, session) => work.briefOf(new TextWriter(view, corpus), session));
  }

  projectBrief(project: string, options: CallOptions = {}): Promise<work.Written> {
    return this.#read(options, (view, corpus) => work.projectBriefOf(new TextWriter(view, corpus), project));
  }

  restore(request: work.RestoreRequest): Promise<Answer<work.RestoredFile | undefined>> {
    return this.#restoring(work.restoreFile, request);
  }

  restoreFolder(request: work.RestoreRequest): Promise<Answer<work.FolderFile[]>> {
    return this.#restoring(work.restoreFolder, request);
  }

  /** A conversation to move about in, with the position of one message if that is given. */
  open(id: string, messageId?: string): Promise<Answer<sessions.OpenSession>> {
    return this.#about(id, {}, (view, corpus, session) => sessions.openSession(view, corpus, session, messageId));
  }

  /** The secrets that the original transcripts hold. It reads them all, and moves `progress` as it goes. */
  secrets(progress: Progress): Promise<Answer<sessions.SecretsAudit>> {
    const { threads } = this.#indexer.facilities;
    return this.#answerer.answer({}, (view, synced) => sessions.auditSecrets(view, synced, progress, threads));
  }

  stats(): Promise<Answer<sessions.Stats>> {
    return this.#read({}, (view, corpus) => ({ value: sessions.statsOf(view, corpus), notes: [] }));
  }

  /** The failures that keep coming back, and what the user keeps saying. */
  lessons(filters: Filters): Promise<work.Written<Lessons>> {
    return this.#read({}, (view, corpus) => lessonsOf(new TextWriter(view, corpus), filters));
  }

  /** The start of a session's id that tells it apart. */
  shortId(sessionId: string): string {
    return this.#lastCommit().catalog.shortId(sessionId);
  }

  messages(request: sessions.MessagesRequest, options: CallOptions = {}): Promise<Answer<sessions.Conversation>> {
    const id = request.sessionId;
    return this.#about(id, options, (view, corpus, session) => sessions.readMessages(view, corpus, session, request));
  }

  /** Messages in the text format. `fit` shortens them first. */
  messagesText(
    request: sessions.MessagesRequest,
    fit: (read: Answer<sessions.Conversation>) => Answer<sessions.Conversation>,
    options: CallOptions = {},
  ): Promise<Answer<string>> {
    return this.#about(request.sessionId, options, (view, corpus, session) => {
      const { value, notes } = fit(sessions.readMessages(view, corpus, session, request));
      return { value: conversationText(new TextWriter(view, corpus), value), notes };
    });
  }

  session(id: string, options: CallOptions = {}): Promise<Answer<sessions.SessionSummary>> {
    return this.#about(id, options, sessions.describeSession);
  }

  /** For an archived session, this writes the copy that the command resumes. */
  resume(id: string, options: CallOptions = {}): Promise<Answer<sessions.Resumption>> {
    return this.#about(id, options, async (view, _, session) => {
      const restore = (writer: DataWriter): string => sessions.restoreSession(writer, view, session);
      const copy = sessions.needsRestoring(view, session)
        ? await this.#indexer.exclusively(restore, options.signal)
        : undefined;
      return sessions.resumptionOf(view, session, copy);
    });
  }

  status(): Promise<Answer<admin.Status>> {
    return this.#plainly((view, synced) => admin.statusOf(view, synced, this.settings));
  }

  /** What `forget` would erase. */
  planForgetting(target: admin.ForgetTarget): Promise<Answer<admin.ForgetPlan>> {
    return this.#read({}, (view, corpus) => ({ value: admin.planForgetting(view, corpus, target), notes: [] }));
  }

  /** Erases the sessions of a plan from the data folder, and keeps its target from being indexed again. */
  async forget(plan: admin.ForgetPlan): Promise<Answer<void>> {
    await this.#change((writer) => admin.forget(writer, plan));
    return this.#plainly(() => {});
  }

  /** Lets a forgotten target be indexed again, as far as its transcripts exist. Returns the target in full. */
  undoForgetting(target: admin.ForgetTarget): Promise<admin.ForgetTarget> {
    return this.#change((writer) => admin.undoForgetting(writer, target));
  }

  aliases(): Alias[] {
    return readAliases(this.#indexer.layout);
  }

  changeAliases(change: (aliases: Alias[]) => Alias[]): Promise<void> {
    return this.#change((writer) => writeAliases(writer, change(this.aliases())));
  }

  /** The missing sessions, or the one with this id. With `recover`, they are archived. */
  async missing(request: { sessionId?: string; recover?: boolean }): Promise<Answer<admin.ListedSession[]>> {
    let chosen: admin.MissingSession[] = [];
    const answer = await this.#plainly((view) => {
      for (const { id } of admin.missingSessions(view)) this.#answerer.missingTold.add(id);
      return (chosen = admin.chooseMissing(view, request.sessionId)).map((session) => session.list());
    });
    if (request.recover) await this.#change((writer) => admin.archiveMissing(writer, chosen));
    return answer;
  }

  sources(): Promise<Answer<admin.SourceList>> {
    return this.#plainly((view, { survey }) => admin.listSources(view, survey, this.settings));
  }

  addSource(request: admin.SourceRequest): Promise<Root> {
    return this.#change((writer) => admin.addSource(writer, request, this.settings, this.#indexer.facilities.granted));
  }

  /** Returns how many sessions left. It looks first, so that what has been swept is archived, and stays. */
  async removeSource(name: string): Promise<Answer<number>> {
    const synced = await this.#indexer.refresh();
    if (synced.failure) throw synced.failure;
    const count = await this.#change((writer) =>
      admin.removeSource(writer, { ...synced, index: this.#indexer.manifest.load() }, name)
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
  #read<A extends Answer<unknown>>(options: CallOptions, read: Read<A>): Promise<A> {
    return this.#answerer.answer(options, (view) => this.#answerer.withCorpus(view, (corpus) => read(view, corpus)));
  }

  #restoring<T>(
    restore: (writer: TextWriter, request: work.RestoreRequest, readsIn: work.WholeReads) => Answer<T>,
    request: work.RestoreRequest,
  ): Promise<Answer<T>> {
    return this.#answerer.answer({}, (view, { survey: { files } }) => {
      const readsIn = remembering((key: string) => files.has(key) ? wholeReadsIn(files.get(key)!) : undefined);
      return this.#answerer.withCorpus(view, (corpus) => restore(new TextWriter(view, corpus), request, readsIn));
    });
  }

  #lastCommit(): View {
    return this.#answerer.viewOf(this.#indexer.manifest.load());
  }

  #plainly<T>(read: (view: View, synced: SyncResult) => T): Promise<Answer<T>> {
    return this.#answerer.answer({}, (view, synced) => ({ value: read(view, synced), notes: [] }));
  }

  /** Answers about one session. The caller is looked for only if that is the one. */
  #about<A extends Answer<unknown>>(sessionId: string, options: CallOptions, read: Read<A, [Session]>): Promise<A> {
    const client = isCurrent(sessionId) ? options.client : undefined;
    return this.#read({ ...options, client }, (view, corpus) => read(view, corpus, resolveSession(view, sessionId)));
  }
}
