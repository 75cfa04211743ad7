import { setImmediate as nextTurn } from "node:timers/promises";
import { messageOf } from "../base/mod.ts";
import { type Excerpt, type OriginalSink, readOriginal, UnreadableFileError } from "../scanner/mod.ts";
import { SecretsTally } from "./secrets_tally.ts";

/** Looks for secrets in agents' own files. */
export interface SecretsJob {
  kind: "secrets";
  files: { path: string; sessionId: string; size: number; excerpt?: Excerpt }[];
}

export interface SecretsFound {
  tally: Pick<SecretsTally, "byHash" | "overflowed">;
  /** Each file that was not read in full, with the reason. */
  missed: string[];
}

export async function findSecretsIn({ files }: SecretsJob, onRead: (bytes: number) => void): Promise<SecretsFound> {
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
