import { setTimeout as sleep } from "node:timers/promises";
import { conditionNotes, missingNotes } from "./admin/mod.ts";
import { DamagedFileError, UserError } from "./base/mod.ts";
import type { Settings } from "./config.ts";
import { aliased } from "./conversation/mod.ts";
import { callerSignOf, type ClientCall, ownRoot } from "./scanner/mod.ts";
import { forgetWords } from "./search/mod.ts";
import type { Answer, ProfileIndex, View } from "./snapshot/mod.ts";
import { Catalog, Corpus, findCaller, SessionReader } from "./snapshot/mod.ts";
import { readAliases } from "./store/mod.ts";
import { explainFailure, type Indexer, keysWith, type Survey, type SyncResult } from "./sync/mod.ts";

/** A reader that keeps meeting files which writers have just replaced gives up after this many tries. */
const MAX_TRIES = 12;
/** Claude Code writes a call's id to its transcript within about 130 ms of making it. */
const CALLER_WAIT_MS = 200, CALLER_POLL_MS = 30;

export interface CallOptions {
  /** After this long, the call answers from what is indexed and says so. Without it, it waits for all. */
  patienceMs?: number;
  signal?: AbortSignal;
  /** By this, the caller's own conversation is known. */
  client?: ClientCall;
}

export function deadlineAfter(patienceMs: number | undefined): number | undefined {
  return patienceMs === undefined ? undefined : Date.now() + patienceMs;
}

/** What every call has in common: a fresh view, notes on what it lacks, and another try when files change under it. */
export class Answerer {
  /** The missing sessions that this process has told of. */
  readonly missingTold = new Set<string>();
  #catalog: Catalog | undefined;
  #corpus: Corpus | undefined;

  /** `folder` is the working folder of a person at a terminal. */
  constructor(readonly indexer: Indexer, readonly settings: Settings, readonly folder?: string) {}

  /** Without a survey, it knows only what the index does. */
  viewOf(index: ProfileIndex, survey?: Survey): View {
    const { layout } = this.indexer;
    const aliases = readAliases(layout);
    if (JSON.stringify(aliases) !== JSON.stringify(this.#catalog?.aliases)) this.#catalog = new Catalog(index, aliases);
    const catalog = this.#catalog!;
    catalog.follow(index);
    return {
      catalog,
      reader: new SessionReader(layout),
      roots: survey?.discovery.roots ?? [ownRoot(layout.configDir)],
      files: survey?.files ?? new Map(),
      gone: new Set(survey && keysWith(survey, "away", "vanished")),
      platform: layout.platform,
      shell: this.settings.shell,
    };
  }

  /** The corpus is valid only until `read` returns or first waits. */
  withCorpus<T>({ catalog, reader }: View, read: (corpus: Corpus) => T): T {
    const kept = this.#corpus;
    // One that meets damage half-way is not used again.
    this.#corpus = undefined;
    const isKept = kept?.catalog === catalog && kept.follow();
    const corpus = this.#corpus = isKept ? kept : new Corpus(catalog, reader.layout.segments);
    try {
      return read(corpus);
    } finally {
      corpus.close();
    }
  }

  /** Lets go of what only speeds up the next call. */
  rest(): void {
    this.#catalog = this.#corpus = undefined;
    forgetWords();
  }

  /** Refreshes, and again while the call that is being answered may yet reach its caller's transcript. */
  async look({ client, signal }: CallOptions, deadline?: number): Promise<{ view: View; synced: SyncResult }> {
    const caller = client && callerSignOf(client, this.settings.env);
    for (const waitUntil = Date.now() + CALLER_WAIT_MS;; await sleep(CALLER_POLL_MS)) {
      const isLastLook = Date.now() + CALLER_POLL_MS > waitUntil;
      const synced = await this.indexer.refresh({ deadline, signal });
      signal?.throwIfAborted();
      const view = this.viewOf(synced.index, synced.survey);
      view.caller = caller && findCaller(view, caller);
      const folder = client ? view.caller?.session.cwd ?? this.settings.env("CLAUDE_PROJECT_DIR") : this.folder;
      view.folder = folder && aliased(folder, view.catalog.aliases);
      if (!caller || view.caller || isLastLook || "sessionId" in caller.sign) return { view, synced };
    }
  }

  /** Looks, then reads. A file that fails twice under the same commit is damaged, and the index is made again. */
  async answer<A extends Answer<unknown>>(
    options: CallOptions,
    read: (view: View, synced: SyncResult) => A | Promise<A>,
  ): Promise<A> {
    const { layout } = this.indexer;
    const deadline = deadlineAfter(options.patienceMs);
    let failedUnder: ProfileIndex | undefined;
    for (let tries = 1;; tries++) {
      const { view, synced } = await this.look(options, deadline);
      const condition =
        (): string[] => [...conditionNotes(layout, synced, view.catalog), ...missingNotes(view, this.missingTold)];
      try {
        const answer = await read(view, synced);
        return { ...answer, notes: [...condition(), ...answer.notes] };
      } catch (error) {
        const isDamage = error instanceof DamagedFileError;
        if (!isDamage && !(error instanceof UserError)) throw explainFailure(layout, error);
        if (!isDamage || tries === MAX_TRIES || synced.progress || synced.failure) {
          const reason = isDamage ? "The index changed while it was read. Try again" : error.message;
          throw new UserError([`${reason}.`, ...condition()].join(" "), { cause: error });
        }
        if (failedUnder === synced.index) await this.indexer.discardIndex(options.signal, failedUnder);
        failedUnder = synced.index;
      }
    }
  }
}
