import { setTimeout as sleep } from "node:timers/promises";
import { DamagedFileError, disk, messageOf, UserError } from "../base/mod.ts";
import type { Settings } from "../config.ts";
import { TranscriptFinder, unreadableReason } from "../scanner/mod.ts";
import { emptyIndex, Manifest, type ProfileIndex } from "../snapshot/mod.ts";
import { DataWriter, findLayout, isHeld, type Layout, Lease, readRoots } from "../store/mod.ts";
import { findDamaged } from "./audit.ts";
import { keyOf } from "./changes.ts";
import { explainFailure, prepareDataFolder, refuseOverlap } from "./data_folder.ts";
import { Pass } from "./pass.ts";
import type { Threads } from "./pool.ts";
import { needsWriter, type Survey, Surveyor } from "./survey.ts";

const FIRST_POLL_MS = 5;
const MAX_POLL_MS = 100;

export interface Progress {
  /** Bytes of history. */
  done: number;
  total: number;
}

/** The index to answer from, and what is known of its state. */
export interface SyncResult {
  index: ProfileIndex;
  survey: Survey;
  /** Transcripts that cannot be read, by key, with the reason. */
  unreadable: Map<string, string>;
  /** Present when the wait ended before the work did. */
  progress?: Progress;
  /** Present when the index could not be brought up to date. */
  failure?: UserError;
}

export interface RefreshOptions {
  /** When to stop waiting, in milliseconds since 1970. The work goes on. */
  deadline?: number;
  /** Ends the wait with the signal's reason. The work goes on. */
  signal?: AbortSignal;
}

/** What the runtime gives the writer. */
export interface Facilities {
  /** Without them, all indexing is done on the calling thread. */
  threads?: Threads;
  /** The folders that the sandbox may read, if there is one. */
  granted?: string[];
  /** Is told of work that failed after its caller had stopped waiting. */
  warn?(message: string): void;
}

/** Keeps one profile's index up to date, in turns with every other process that uses the data folder. */
export class Indexer {
  readonly layout: Layout;
  readonly manifest: Manifest;
  #finder: TranscriptFinder;
  #surveyor: Surveyor;
  #unreadable = new Map<string, string>();
  /** The keys of records to make anew from their transcripts, though those have not changed. */
  #suspects = new Set<string>();
  #closing = new AbortController();
  /** Settles when this process's current work ends, and never rejects. */
  #busy: Promise<void> | undefined;
  #lease: Lease | undefined;
  #lastSurvey: Survey | undefined;
  #progress: Progress = { done: 0, total: 0 };

  constructor(settings: Settings, readonly facilities: Facilities = {}) {
    this.layout = findLayout(settings);
    this.manifest = new Manifest(this.layout);
    this.#finder = new TranscriptFinder(this.layout.restored, facilities.granted);
    this.#surveyor = new Surveyor(this.layout, this.manifest, settings.archive);
  }

  get progress(): Progress {
    return { done: Math.min(this.#progress.done, this.#progress.total), total: this.#progress.total };
  }

  /** Waits until the index holds the history as it is on disk now. If nothing changed, nothing is written. */
  async refresh(options: RefreshOptions = {}): Promise<SyncResult> {
    try {
      while (this.#busy) if (!await settles(this.#busy, options)) return this.#result({ progress: this.progress });
      const survey = this.#survey();
      if (!needsWriter(survey)) return this.#result();
      const explain = (error: unknown): unknown => explainFailure(this.layout, error);
      const work = this.#occupy(() => this.#catchUp(survey)).then(() => undefined, explain);
      let isAwaited = false;
      try {
        if (!(isAwaited = await settles(this.#busy!, options))) return this.#result({ progress: this.progress });
      } finally {
        if (!isAwaited) work.then((failure) => this.#warnOf(failure));
      }
      const failure = await work;
      if (failure instanceof UserError && this.manifest.load().entries.size > 0) return this.#result({ failure });
      if (failure) throw failure;
      return this.#result();
    } catch (error) {
      throw explainFailure(this.layout, error);
    }
  }

  /** Reads stored records for up to `budgetMs`. Returns whether one is damaged, which the next refresh then mends. */
  audit({ survey, index }: SyncResult, budgetMs: number): boolean {
    const damaged = findDamaged(this.layout, { ...survey, index }, budgetMs);
    // Under another commit, a part may merely have been replaced.
    if (this.manifest.load() === index) damaged.forEach((key) => this.#suspects.add(key));
    return this.#suspects.size > 0;
  }

  /** Runs a change to the data folder as its only writer. */
  async exclusively<T>(change: (writer: DataWriter) => T, signal?: AbortSignal): Promise<T> {
    while (this.#busy) await settles(this.#busy, { signal });
    return this.#occupy(async () => {
      let writer;
      for (let wait = FIRST_POLL_MS; !(writer = this.#acquire()); wait = Math.min(2 * wait, MAX_POLL_MS)) {
        signal?.throwIfAborted();
        await sleep(wait, undefined, { signal: this.#closing.signal });
      }
      try {
        prepareDataFolder(writer);
        return change(writer);
      } finally {
        this.#release();
      }
    }).catch((error) => Promise.reject(explainFailure(this.layout, error)));
  }

  /** Drops the index, so that the next refresh makes it again from the store, checking every stored file. */
  discardIndex(signal?: AbortSignal, onlyIfStill?: ProfileIndex): Promise<void> {
    return this.exclusively((writer) => {
      const index = this.manifest.load();
      if (!onlyIfStill || index === onlyIfStill) this.#emptyIndex(writer);
    }, signal);
  }

  /** As `discardIndex`, and the next refresh also reads every transcript anew. */
  async startOver(): Promise<void> {
    await this.discardIndex();
    this.#suspects = new Set(this.#survey().changed.map(keyOf));
  }

  /** Stops the work and frees the lease at once. What was committed stays. */
  close(): void {
    this.#closing.abort(new Error("The index was closed"));
    this.#release();
  }

  /** Unreadable transcripts get another try, since that is what indexes their records again. */
  #emptyIndex(writer: DataWriter): void {
    this.manifest.commit(writer, emptyIndex());
    this.#unreadable = new Map();
  }

  #warnOf(failure: unknown): void {
    if (failure && !this.#closing.signal.aborted) this.facilities.warn?.(`Indexing failed: ${messageOf(failure)}`);
  }

  #result(more?: Partial<SyncResult>): SyncResult {
    const survey = this.#lastSurvey ?? this.#survey();
    return { index: this.manifest.load(), survey, unreadable: this.#unreadable, ...more };
  }

  /** Suspects count as changed. A transcript that could not be read does not, until it can be opened again. */
  #survey(): Survey {
    const index = this.manifest.load();
    const survey = this.#lastSurvey = this.#surveyor.survey(this.#finder.find(readRoots(this.layout)), index);
    this.#suspects = new Set([...this.#suspects].filter((key) => survey.files.has(key)));
    const wanted = new Set([...survey.changed, ...[...this.#suspects].map((key) => survey.files.get(key)!)]);
    const known = this.#unreadable;
    this.#unreadable = new Map();
    survey.changed = [...wanted].filter((file) => {
      const reason = known.has(keyOf(file)) ? unreadableReason(file.place.path) : undefined;
      if (reason) this.#unreadable.set(keyOf(file), reason);
      return !reason;
    });
    const sizeOf = (files: { size: number }[]): number => files.reduce((sum, { size }) => sum + size, 0);
    const total = sizeOf(survey.discovery.files);
    this.#progress = { done: total - sizeOf(survey.changed), total };
    return survey;
  }

  #occupy<T>(work: () => Promise<T>): Promise<T> {
    const result = work();
    const free = (): void => this.#busy = undefined;
    this.#busy = result.then(free, free);
    return result;
  }

  /** Undefined while another process holds the lease. */
  #acquire(): DataWriter | undefined {
    const { layout } = this;
    this.#closing.signal.throwIfAborted();
    refuseOverlap(layout, this.#lastSurvey?.discovery.roots ?? readRoots(layout));
    disk.makeFolder(layout.data);
    this.#lease = Lease.tryAcquire(layout.lease);
    return this.#lease && new DataWriter(layout, this.#lease.ticket);
  }

  #release(): void {
    const lease = this.#lease;
    this.#lease = undefined;
    lease?.release();
  }

  /**
   * Does the work that a survey found, or waits until another process has. Each round tries for the lease, and looks
   * again if there was a commit or a wait since the survey, because the work may be done or other by now. A pass that
   * fails is tried again in two cases: it lost the lease, and so goes back to waiting; or it met a damaged index file,
   * and so, once, starts from an empty index.
   */
  async #catchUp(first: Survey): Promise<void> {
    let survey = first;
    let isRebuilding = false;
    for (let wait = FIRST_POLL_MS;; wait = Math.min(2 * wait, MAX_POLL_MS)) {
      const writer = this.#acquire();
      try {
        if (this.manifest.load() !== survey.index || (writer && wait > FIRST_POLL_MS)) {
          if (!needsWriter(survey = this.#survey())) return;
        }
        if (writer) return await this.#write(writer, survey);
      } catch (error) {
        if (!writer || this.#closing.signal.aborted) throw error;
        if (isHeld(writer.ticket)) {
          if (!(error instanceof DamagedFileError) || isRebuilding) throw error;
          isRebuilding = true;
          this.#emptyIndex(writer);
        }
      } finally {
        this.#release();
      }
      await sleep(wait, undefined, { signal: this.#closing.signal });
    }
  }

  async #write(writer: DataWriter, survey: Survey): Promise<void> {
    prepareDataFolder(writer);
    const pass = new Pass({
      writer,
      manifest: this.manifest,
      surveyor: this.#surveyor,
      threads: this.facilities.threads,
      signal: this.#closing.signal,
      unreadable: this.#unreadable,
      suspects: this.#suspects,
      onRead: (bytes) => this.#progress.done += bytes,
    });
    this.#lastSurvey = await pass.run(survey);
  }
}

/** Whether the work ends before the deadline. */
function settles(work: Promise<void>, { deadline, signal }: RefreshOptions): Promise<boolean> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const end = (settle: () => void): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", onAbort);
      settle();
    };
    const onAbort = (): void => end(() => reject(signal!.reason));
    const onDeadline = (): void => end(() => resolve(false));
    const timer = deadline === undefined ? undefined : setTimeout(onDeadline, Math.max(deadline - Date.now(), 0));
    signal?.addEventListener("abort", onAbort);
    work.then(() => end(() => resolve(true)));
  });
}
