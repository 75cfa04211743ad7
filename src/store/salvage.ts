import type { Buffer } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";
import { namesIn } from "../disk.ts";
import { parseJson } from "../errors.ts";
import { digest } from "../hash.ts";
import { redact } from "../redactor/mod.ts";
import { KINDS, type Message } from "../scanner/message.ts";
import { startState } from "../scanner/row_reader.ts";
import { startPosition } from "../scanner/scan.ts";
import { emptyTally, tallyMessage } from "../scanner/summary.ts";
import { asHeader, asMessage, type PartHeader } from "./part.ts";
import type { Head } from "./record.ts";

export interface Salvage {
  head: Head;
  /** One list for each of `head.parts`. */
  runs: Message[][];
}

/** Reads a damaged record as far as it goes, and changes nothing. The same files always give the same result. */
export function salvageRecord(folder: string): Salvage {
  const headers: PartHeader[] = [];
  const runs: Message[][] = [];
  const seen = new Set<string>();
  for (const name of namesIn(folder).filter((name) => name.endsWith(".jsonl.gz")).sort()) {
    const [first, ...rest] = inflateStart(fs.readFileSync(path.join(folder, name))).split("\n").map(parseJson);
    const header = asHeader(first);
    if (header) headers.push(header);
    const messages = rest.flatMap((value) => asMessage(value) ?? []).filter(({ kind }) => KINDS.includes(kind));
    // The files stay as they are, so today's rules are applied on the way out.
    runs.push(messages.filter(({ id }) => !seen.has(id) && seen.add(id)).map((m) => ({ ...m, text: redact(m.text) })));
  }
  if (runs.length === 0) runs.push([]);

  const known: Partial<Head> = headers.at(-1) ?? {};
  const [label, role] = path.basename(folder).split(".");
  const mtime = known.mtime ?? 0;
  const reader = startState();
  reader.summary = { ...reader.summary, ...known.reader?.summary, ...emptyTally() };
  reader.count = seen.size;
  for (const message of runs.flat()) tallyMessage(reader.summary, message);
  const parts = runs.map((run, index) => ({
    id: digest([JSON.stringify([index, runs.length, run])]),
    count: run.length,
    own: run.filter((message) => !message.side).length,
  }));
  const head: Head = {
    id: parts.at(-1)!.id,
    sessionId: known.sessionId ?? label,
    agent: known.agent ?? role === "agent",
    mtime,
    rules: 0,
    source: { folder: "", restored: false, ...known.source, size: -1, mtime, changed: 0, complete: true },
    position: known.position ?? startPosition(),
    reader,
    secrets: known.secrets ?? {},
    salvaged: true,
    parts,
  };
  return { head, runs };
}

/** The text of the longest start of the file that still inflates. */
function inflateStart(packed: Buffer): string {
  const inflate = (length: number): Buffer | undefined => {
    try {
      return zlib.gunzipSync(packed.subarray(0, length), { finishFlush: zlib.constants.Z_SYNC_FLUSH });
    } catch {
      // Failing is how zlib says that the damage lies within this length.
      return undefined;
    }
  };
  let best: Buffer | undefined;
  for (let low = 1, high = packed.length; low <= high;) {
    const length = (low + high) >> 1;
    const bytes = inflate(length);
    if (bytes) [best, low] = [bytes, length + 1];
    else high = length - 1;
  }
  return best?.toString("utf8") ?? "";
}
