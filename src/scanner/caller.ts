import type { Buffer } from "node:buffer";
import type { Environment } from "../config.ts";
import type { TranscriptFile } from "./discover.ts";
import { UnreadableFileError, withOpenFile } from "./jsonl/mod.ts";
import type { CallerSign, ClientCall } from "./adapter.ts";
import { ADAPTERS } from "./adapters.ts";

const NEWEST_FILES = 24;
const TAIL_BYTES = 512 * 1024;

export interface Caller {
  agent: string;
  sign: CallerSign;
}

/** How to know the session that makes a call, and whose agent it is. */
export function callerSignOf(call: ClientCall, env: Environment): Caller | undefined {
  const callersGiven = (env: Environment): Caller[] =>
    ADAPTERS.flatMap(({ agent, callerOf }) => {
      const sign = callerOf?.(call, env);
      return sign ? [{ agent, sign }] : [];
    });
  // What the call says comes first, since an agent that another has started inherits that one's environment.
  return callersGiven(() => undefined)[0] ?? callersGiven(env)[0];
}

/** The transcript that bears a caller's sign. It is among the last ones that its agent wrote. */
export function callersFile(files: Iterable<TranscriptFile>, { agent, sign }: Caller): TranscriptFile | undefined {
  const newest: TranscriptFile[] = [];
  for (const file of files) {
    if (file.place.root.agent !== agent || file.mtime <= (newest[NEWEST_FILES - 1]?.mtime ?? -Infinity)) continue;
    newest.splice(newest.findLastIndex(({ mtime }) => mtime >= file.mtime) + 1, 0, file);
    newest.splice(NEWEST_FILES);
  }
  return newest.find(({ place: { path } }) => {
    if ("sessionId" in sign) return path.includes(sign.sessionId);
    if ("text" in sign) return tailPasses(path, (tail) => tail.lastIndexOf(sign.text) >= 0);
    return tailPasses(path, (tail) => sign.lastRow.test(tail.toString("utf8", tail.lastIndexOf("\n", -2) + 1)));
  });
}

function tailPasses(path: string, test: (tail: Buffer) => boolean): boolean {
  try {
    return withOpenFile(path, (file) => test(file.bytes(Math.max(file.state.size - TAIL_BYTES, 0), file.state.size)));
  } catch (error) {
    // The refresh reports an unreadable transcript.
    if (error instanceof UnreadableFileError) return false;
    throw error;
  }
}
