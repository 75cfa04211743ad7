import fs from "node:fs";
import path from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { counted, errorCode, isRefusal, listed, messageOf } from "../base/mod.ts";
import {
  BLOCK_BYTES,
  type Excerpt,
  type OriginalSink,
  readOriginal,
  sourceOf,
  type TranscriptPlace,
  UnreadableSourceError,
} from "../scanner/mod.ts";
import type { Answer } from "../snapshot/mod.ts";
import { liveKey } from "../store/mod.ts";
import type { Progress, SyncResult } from "../sync/mod.ts";
import { type ExposedSecret, MAX_SECRETS_LISTED, SecretsTally } from "./secrets_tally.ts";

const PATHS_LISTED = 5;

export interface SecretsAudit {
  secrets: ExposedSecret[];
  transcripts: number;
}

/**
 * Finds the secrets in the agents' own files, forgotten sessions' too, and moves `progress` as it goes.
 * The copies that `resume` restored are redacted already.
 */
export async function auditSecrets({ index, survey }: SyncResult, progress: Progress): Promise<Answer<SecretsAudit>> {
  const files = survey.discovery.files.filter(({ place }) => !place.restored);
  const audit = new Audit();
  progress.total = files.reduce((sum, { size }) => sum + size, 0);
  for (const { place, size, excerpt } of files) {
    const sessionId = place.sessionId ?? index.entries.get(liveKey(place.name))?.sessionId ?? path.basename(place.path);
    const end = progress.done + size;
    await audit.readFile(
      place.path,
      sessionId,
      () => progress.done = Math.min(progress.done + BLOCK_BYTES, end),
      excerpt,
    );
    await audit.readSavedOutput(place, sessionId);
    progress.done = end;
  }
  return { value: { secrets: audit.tally.list(), transcripts: files.length }, notes: audit.notes() };
}

class Audit {
  readonly tally = new SecretsTally();
  #missed = new Set<string>();
  /** A session and its subagents share one. */
  #foldersRead = new Set<string>();

  readFile(file: string, sessionId: string, onBlock?: () => void, excerpt?: Excerpt): Promise<void> {
    const sink: OriginalSink = {
      text: (text, time) => this.tally.add(text, sessionId, time),
      missed: (reason) => this.#missed.add(`${file} (${reason})`),
    };
    return this.#unlessUnreadable(file, async () => {
      // Between blocks, progress is drawn and a signal is handled.
      for await (const _ of readOriginal(file, sink, excerpt)) await nextTurn(onBlock?.());
    });
  }

  readSavedOutput(place: TranscriptPlace, sessionId: string): Promise<void> {
    return this.#unlessUnreadable(`the output saved beside ${place.path}`, async () => {
      const folder = sourceOf(place.root).savedOutputFolder?.(place, sessionId);
      if (!folder || this.#foldersRead.has(folder)) return;
      this.#foldersRead.add(folder);
      for (const file of filesUnder(folder)) await this.readFile(file, sessionId);
    });
  }

  notes(): string[] {
    const notes = [...this.tally.overflowed]
      .map((certainty) => `Only the first ${counted(MAX_SECRETS_LISTED, `${certainty} secret`)} are listed.`);
    const missed = listed([...this.#missed], PATHS_LISTED);
    return missed ? [...notes, `Not looked at in full: ${missed}.`] : notes;
  }

  async #unlessUnreadable(what: string, read: () => Promise<void>): Promise<void> {
    try {
      await read();
    } catch (error) {
      if (!(error instanceof UnreadableSourceError) && errorCode(error) === undefined && !isRefusal(error)) throw error;
      this.#missed.add(`${what} (${messageOf(error).split(",")[0]})`);
    }
  }
}

/** No link is followed. */
function filesUnder(folder: string): string[] {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const target = path.join(folder, entry.name);
    return entry.isDirectory() ? filesUnder(target) : entry.isFile() ? [target] : [];
  });
}
