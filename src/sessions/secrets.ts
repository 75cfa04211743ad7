import fs from "node:fs";
import path from "node:path";
import { counted, errorCode, groupBy, isOutsideSandbox, listed, messageOf, oneLine } from "../base/mod.ts";
import type { Message } from "../conversation/mod.ts";
import { MARKER_START } from "../redactor/mod.ts";
import { adapterOf } from "../scanner/mod.ts";
import type { Answer, View } from "../snapshot/mod.ts";
import { liveKey } from "../store/mod.ts";
import { MAX_SECRETS_LISTED, runJobs, SecretsTally } from "../sync/mod.ts";
import type { ExposedSecret, Progress, SecretsJob, SyncResult, Threads } from "../sync/mod.ts";

const PATHS_LISTED = 5;
const JOB_BYTES = 16 * 1024 * 1024;

export interface SecretsAudit {
  secrets: ExposedSecret[];
  transcripts: number;
}

/**
 * Finds the secrets in the agents' own files, forgotten sessions' too, and moves `progress` as it goes.
 * The copies that `resume` restored are redacted already.
 */
export async function auditSecrets(
  view: View,
  { index, survey }: SyncResult,
  progress: Progress,
  threads?: Threads,
): Promise<Answer<SecretsAudit>> {
  const transcripts = survey.discovery.files.filter(({ place }) => !place.restored);
  const missed = new Set<string>();
  // A session and its subagents share one folder of saved output.
  const folders = new Set<string>();
  const files = transcripts.flatMap(({ place, size, excerpt }): SecretsJob["files"] => {
    const sessionId = place.sessionId ?? index.entries.get(liveKey(place.name))?.sessionId ?? path.basename(place.path);
    const found = [{ path: place.path, sessionId, size, excerpt }];
    try {
      const folder = adapterOf(place.root).savedOutputFolder?.(place, sessionId);
      if (!folder || folders.has(folder)) return found;
      folders.add(folder);
      return [...found, ...filesUnder(folder).map((path) => ({ path, sessionId, size: fs.lstatSync(path).size }))];
    } catch (error) {
      if (errorCode(error) === undefined && !isOutsideSandbox(error)) throw error;
      missed.add(`the output saved beside ${place.path} (${messageOf(error).split(",")[0]})`);
      return found;
    }
  });
  const tally = new SecretsTally();
  const jobs = jobsFor(files);
  progress.total = files.reduce((sum, { size }) => sum + size, 0);
  await runJobs(jobs, {
    threads: jobs.length > 1 ? threads : undefined,
    signal: new AbortController().signal,
    onRead: (bytes) => progress.done = Math.min(progress.done + bytes, progress.total),
    onResult(_, { secrets }): void {
      tally.merge(secrets!.tally);
      for (const file of secrets!.missed) missed.add(file);
    },
  });
  progress.done = progress.total;
  const notes = [...tally.overflowed]
    .map((certainty) => `Only the first ${counted(MAX_SECRETS_LISTED, `${certainty} secret`)} are listed.`);
  if (missed.size > 0) notes.push(`Not looked at in full: ${listed([...missed], PATHS_LISTED)}.`);
  const secrets = tally.list();
  addMessageIds(view, secrets);
  return { value: { secrets, transcripts: transcripts.length }, notes };
}

/** The largest first, so that the threads finish together. */
function jobsFor(files: SecretsJob["files"]): SecretsJob[] {
  const jobs: (SecretsJob & { bytes: number })[] = [];
  for (const file of files) {
    if ((jobs.at(-1)?.bytes ?? Infinity) >= JOB_BYTES) jobs.push({ kind: "secrets", files: [], bytes: 0 });
    jobs.at(-1)!.files.push(file);
    jobs.at(-1)!.bytes += file.size;
  }
  return jobs.sort((a, b) => b.bytes - a.bytes);
}

/** No link is followed. */
function filesUnder(folder: string): string[] {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const target = path.join(folder, entry.name);
    return entry.isDirectory() ? filesUnder(target) : entry.isFile() ? [target] : [];
  });
}

/** Where an agent's rows have no ids, a secret gets that of its session's stored message with its line or time. */
function addMessageIds({ catalog, reader }: View, secrets: ExposedSecret[]): void {
  const unknown = secrets.map(({ seen }) => seen).filter(({ messageUuid }) => !messageUuid);
  for (const [sessionId, sightings] of groupBy(unknown, ({ sessionId }) => sessionId)) {
    const session = catalog.get(sessionId);
    const messages = session ? [...reader.messages(session)].filter(({ text }) => text.includes(MARKER_START)) : [];
    for (const seen of sightings) {
      const holding = messages.filter(({ text }) => oneLine(text).includes(seen.line));
      const isOfTime = ({ ts }: Message): boolean => ts === seen.ts;
      seen.messageUuid = (holding.find(isOfTime) ?? holding[0] ?? messages.find(isOfTime))?.id;
    }
  }
}
