import { chooseMerges } from "../index/mod.ts";
import type { Entry, Manifest } from "../snapshot/mod.ts";
import { callsForAction, type DataWriter, rememberArchiveMode } from "../store/mod.ts";
import { batchesOf, INLINE_BYTES, weightOf } from "./batches.ts";
import { keysWith } from "./changes.ts";
import { Draft } from "./draft.ts";
import { followEdits } from "./follow_edits.ts";
import type { IndexJob, Job, JobResult, MergeJob } from "./jobs.ts";
import { followMoves } from "./moves.ts";
import { tasksFor } from "./plan_tasks.ts";
import { type PoolOptions, runJobs, threadCount } from "./pool.ts";
import { Settler } from "./settle.ts";
import type { Survey, Surveyor } from "./survey.ts";
import type { Task } from "./task.ts";

/** A merge of more passages than this is worth a worker thread. */
const INLINE_PASSAGES = 30_000;

interface PassOptions extends Pick<PoolOptions<Job>, "threads" | "signal" | "onRead"> {
  writer: DataWriter;
  manifest: Manifest;
  surveyor: Surveyor;
  /** Transcripts that cannot be read, by key, with the reason. The pass skips them, and adds those that it meets. */
  unreadable: Map<string, string>;
  /** Keys of records that are to be made anew. The pass takes out those that it has made. */
  suspects: Set<string>;
}

/** Equal for records that may be copies of each other: a session's own, or its subagents'. */
const roleOf = ({ sessionId, isSubagent }: Entry): string => `${sessionId} ${isSubagent}`;

/** One turn as the writer: it does what a survey found, and commits as it goes. */
export class Pass {
  #draft: Draft;
  /** The keys that have had a task. A file that keeps growing is thus read only once a pass. */
  #handled = new Set<string>();
  /** The records that have taken their transcripts' edits, which they do once a pass. */
  #followed = new Set<string>();
  /** By `roleOf`: the records that this pass read have no new message older than this time. */
  #newSince = new Map<string, string>();

  constructor(readonly options: PassOptions) {
    this.#draft = new Draft(options.manifest.load());
  }

  /**
   * Does one kind of work at a time, and compares the same transcripts with the draft again after each, since one kind
   * uncovers the next: only once a transcript's copy is read can the record of the vanished original be seen to be
   * redundant. What is unwanted goes first, so that it is not read; nothing is decided until all is read; and files
   * are deleted only after the commit that stops naming them. Returns a survey of what the pass left.
   */
  async run(first: Survey): Promise<Survey> {
    const { writer, surveyor, unreadable, suspects } = this.options;
    let survey = first;
    surveyor.deleteLeftovers(writer, survey);
    for (;; survey = surveyor.survey(first.discovery, this.#draft.snapshot())) {
      if (survey.archiving.isNew) rememberArchiveMode(writer, survey.archiving.mode);
      if (survey.archiving.isNew || this.#dropUnwanted(survey) || followMoves(survey, writer, this.#draft)) continue;
      const tasks = tasksFor(survey, suspects).filter(({ key, file }) =>
        !(file && unreadable.has(key)) &&
        (!this.#handled.has(key) || (file && this.#draft.index.entries.get(key)?.status === "partial"))
      );
      if (tasks.length > 0) await this.#index(tasks, survey);
      else if (!this.#settleSessions(survey)) break;
    }
    await this.#merge();
    this.#commit();
    surveyor.deleteLeftovers(writer, { ...survey, index: this.#draft.index });
    return survey;
  }

  #commit(): void {
    if (this.#draft.isChanged) this.options.manifest.commit(this.options.writer, this.#draft.seal());
  }

  /** Returns whether there was anything to drop. */
  #dropUnwanted(survey: Survey): boolean {
    if (!survey.forgetting.isCurrent) this.#draft.setForgetList(survey.forgetting.hash);
    const keys = keysWith(survey, "baseless", "forgotten", "expired").filter((key) => survey.due.has(key));
    if (keys.length === 0) return false;
    const settler = new Settler(this.options.writer, this.#draft, survey);
    for (const key of keys) settler.apply(key, survey.due.get(key)!);
    return true;
  }

  /** Decides on vanished transcripts, and on possible copies of what was just read. Returns whether there were any. */
  #settleSessions(survey: Survey): boolean {
    const copies = new Set<string>();
    for (const [key, entry] of this.#newSince.size > 0 ? survey.index.entries : []) {
      if (entry.status === "live" || survey.files.has(key) || survey.watched.has(key)) continue;
      // Live records lacked part of this one. They can hold it now only if its last message is among their new ones.
      const since = this.#newSince.get(roleOf(entry));
      if (since !== undefined && (entry.lastTs ?? "") >= since && callsForAction(entry.status, "copied")) {
        copies.add(key);
      }
    }
    this.#newSince.clear();
    if (survey.due.size + copies.size === 0) return false;
    new Settler(this.options.writer, this.#draft, survey).settleSessions(copies);
    for (const key of copies) {
      if (!this.#followed.has(key)) this.#followed.add(followEdits(this.options.writer, this.#draft, key) ?? key);
    }
    return true;
  }

  async #index(tasks: Task[], survey: Survey): Promise<void> {
    const { writer: { layout, ticket }, signal, onRead } = this.options;
    for (const { key } of tasks) this.#handled.add(key);
    const threads = weightOf(tasks) > INLINE_BYTES ? this.options.threads : undefined;
    const shared = { layout, ticket, forgetting: survey.forgetting };
    const jobs = batchesOf(tasks, threads ? threadCount(threads) : 0)
      .map((tasks): IndexJob => ({ kind: "index", tasks, ...shared }));
    const onResult = (_: IndexJob, result: JobResult): void => {
      this.#accept(result);
      // A single job's result is committed with the merges that follow it.
      if (jobs.length > 1 || result.outcomes.some(({ entry }) => entry?.status === "partial")) this.#commit();
    };
    await runJobs(jobs, { threads, signal, onRead, onResult });
  }

  #accept({ segments, outcomes }: JobResult): void {
    const draft = this.#draft;
    const unclaimed = new Map(segments.map(({ name, passages }) => [name, passages]));
    for (const { name, passages } of segments) draft.addSegment(name, passages);
    for (const { key, entry, rewritten, unreadable } of outcomes) {
      this.options.suspects.delete(key);
      if (unreadable) this.options.unreadable.set(key, unreadable);
      if (unreadable && !entry) continue;
      const old = draft.index.entries.get(key);
      draft.set(key, entry);
      if (rewritten && old) draft.purge(old.sessionId);
      if (entry) {
        const since = (rewritten ? undefined : old?.lastTs) ?? "";
        if (since <= (this.#newSince.get(roleOf(entry)) ?? since)) this.#newSince.set(roleOf(entry), since);
      }
      for (const { segment, passages } of entry?.parts ?? []) {
        if (unclaimed.has(segment)) unclaimed.set(segment, unclaimed.get(segment)! - passages);
      }
    }
    // A task that failed or started over leaves units that no entry names.
    for (const [name, passages] of unclaimed) if (passages > 0) draft.purgeSegment(name);
  }

  async #merge(): Promise<void> {
    const { writer: { layout, ticket }, threads, signal, onRead } = this.options;
    const onResult = ({ inputs }: MergeJob, { segments: [{ name, passages }] }: JobResult): void =>
      this.#draft.merged(inputs, name, passages);
    for (;;) {
      const loads = this.#draft.loads();
      const live = new Map(loads.map(({ name, live }) => [name, live]));
      const jobs = chooseMerges(loads).map((names): MergeJob => {
        const passages = names.reduce((sum, name) => sum + live.get(name)!, 0);
        return { kind: "merge", layout, ticket, inputs: this.#draft.liveUnits(names), passages };
      });
      if (jobs.length === 0) return;
      const isLong = jobs.reduce((sum, job) => sum + job.passages, 0) > INLINE_PASSAGES;
      if (isLong) this.#commit();
      await runJobs(jobs, { threads: isLong ? threads : undefined, signal, onRead, onResult });
    }
  }
}
