import { setImmediate as nextTurn } from "node:timers/promises";
import { DamagedFileError, errorCode, messageOf } from "../base/mod.ts";
import { mergeSegments, SegmentReader } from "../index/mod.ts";
import { type Excerpt, type OriginalSink, prepareToRead, readOriginal, UnreadableFileError } from "../scanner/mod.ts";
import { DataWriter, StoredOutputs } from "../store/mod.ts";
import { adoptRecord } from "./adopt_record.ts";
import { readTranscript } from "./read_transcript.ts";
import { SecretsTally } from "./secrets_tally.ts";
import { newSegmentName, SegmentOutput, writeSegment, type WrittenSegment } from "./segment_output.ts";
import type { Task, TaskResult, TaskSettings } from "./task.ts";

export interface IndexJob extends TaskSettings {
  kind: "index";
  tasks: Task[];
}

export interface MergeJob extends Pick<TaskSettings, "layout" | "ticket"> {
  kind: "merge";
  inputs: { name: string; units: number[] }[];
  passages: number;
}

/** Looks for secrets in agents' own files. */
export interface SecretsJob {
  kind: "secrets";
  files: { path: string; sessionId: string; size: number; excerpt?: Excerpt }[];
}

interface SecretsFound {
  tally: Pick<SecretsTally, "byHash" | "overflowed">;
  /** Each file that was not read in full, with the reason. */
  missed: string[];
}

/** Work that runs the same on any thread. If it writes files, it leaves the commit to its caller. */
export type Job = IndexJob | MergeJob | SecretsJob;

export interface JobResult {
  segments: WrittenSegment[];
  outcomes: TaskResult[];
  secrets?: SecretsFound;
}

/** What a worker thread says: progress any number of times, then a result or a failure. */
export type JobMessage =
  | { bytesRead: number }
  | { result: JobResult }
  | { failure: { message: string; code?: string; damagedFile?: string } };

const PROGRESS_STEP = 4 * 1024 * 1024;

export async function runJob(job: Job, onRead: (bytes: number) => void): Promise<JobResult> {
  if (job.kind === "merge") return { segments: [merge(job)], outcomes: [] };
  if (job.kind === "secrets") return { segments: [], outcomes: [], secrets: await findSecretsIn(job, onRead) };
  await prepareToRead(job.tasks.flatMap(({ file }) => file ? [file.place.path, ...file.beside?.laterFiles ?? []] : []));
  const writer = new DataWriter(job.layout, job.ticket);
  const output = new SegmentOutput(writer);
  const context = { ...job, writer, output, storedOutputs: new StoredOutputs(writer), onRead };
  const outcomes = job.tasks.map((task) => {
    writer.beat();
    return task.file ? readTranscript(task, task.file, context) : adoptRecord(task, context);
  });
  output.flush();
  return { segments: output.written, outcomes };
}

function merge({ layout, ticket, inputs, passages }: MergeJob): WrittenSegment {
  const name = newSegmentName();
  const segments = inputs.map(({ name, units }) => ({ reader: new SegmentReader(layout.segments, name), units }));
  try {
    writeSegment(new DataWriter(layout, ticket), name, mergeSegments(name, segments));
  } finally {
    for (const { reader } of segments) reader.close();
  }
  return { name, passages };
}

async function findSecretsIn({ files }: SecretsJob, onRead: (bytes: number) => void): Promise<SecretsFound> {
  const tally = new SecretsTally();
  const missed: string[] = [];
  for (const { path, sessionId, excerpt } of files) {
    const sink: OriginalSink = {
      text: (text, origin, rowId) => tally.add(text, sessionId, origin, rowId),
      missed: (reason) => missed.push(`${path} (${reason})`),
    };
    try {
      // Between blocks, progress is drawn and a signal is handled.
      for await (const bytes of readOriginal(path, sink, excerpt)) await nextTurn(onRead(bytes));
    } catch (error) {
      if (!(error instanceof UnreadableFileError)) throw error;
      sink.missed(messageOf(error).split(",")[0]);
    }
  }
  return { tally: { byHash: tally.byHash, overflowed: tally.overflowed }, missed };
}

/** All that a worker thread does with a message from its parent. */
export async function serveJob(job: Job, post: (message: JobMessage) => void): Promise<void> {
  let unreported = 0;
  try {
    const result = await runJob(job, (bytes) => {
      if ((unreported += bytes) < PROGRESS_STEP) return;
      post({ bytesRead: unreported });
      unreported = 0;
    });
    post({ bytesRead: unreported });
    post({ result });
  } catch (error) {
    const damagedFile = error instanceof DamagedFileError ? error.file : undefined;
    post({ failure: { message: messageOf(error), code: errorCode(error), damagedFile } });
  }
}
