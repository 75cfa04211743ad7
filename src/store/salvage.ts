import type { Buffer } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";
import { contentHash, namesIn, parseJson, readStored, unlessDamaged } from "../base/mod.ts";
import { emptyTally, type Message, tallyMessage } from "../conversation/mod.ts";
import { startPosition, startState } from "../scanner/mod.ts";
import { asHeader, asMessage, type PartHeader } from "./part.ts";
import { type Head, type PartRef, readHead } from "./record.ts";
import { redactFacts, redactMessages } from "./redact_stored.ts";

function filesOf(folder: string): string[] {
  return namesIn(folder).filter((name) => name.endsWith(".jsonl.gz")).sort().map((name) => path.join(folder, name));
}

/** Reads one file of a damaged record as far as it goes, and changes nothing. */
export function salvagePart(folder: string, index: number): { ref: PartRef; header?: PartHeader; messages: Message[] } {
  const files = filesOf(folder);
  const text = index < files.length ? readableStart(files[index]) : "";
  const [first, ...rest] = text.split("\n").map(parseJson);
  const header = asHeader(first);
  // The file stays as it is, so today's rules are applied on the way out.
  const messages = [...redactMessages(rest.flatMap((value) => asMessage(value, header) ?? []))];
  const own = messages.filter((message) => !message.side).length;
  const ref = { id: contentHash([`${index}/${files.length}`, text]), count: messages.length, own };
  return { ref, header, messages };
}

/** Makes up a head for what is left of a damaged record. */
export function salvageHead(folder: string, onPart?: () => void): Head {
  const reader = startState();
  const tally = emptyTally();
  const parts: PartRef[] = [];
  let known: Partial<Head> = {};
  for (let index = 0, count = Math.max(filesOf(folder).length, 1); index < count; index++) {
    const { ref, header, messages } = salvagePart(folder, index);
    onPart?.();
    parts.push(ref);
    known = header ?? known;
    reader.count += ref.count;
    for (const message of messages) tallyMessage(tally, message);
  }
  reader.summary = { ...redactFacts(known.reader?.summary ?? reader.summary), ...tally };
  const [label, role] = path.basename(folder).split(".");
  const mtime = known.mtime ?? 0;
  const unknownFile = { folder: "", restored: false, inode: 0 };
  return {
    id: parts.at(-1)!.id,
    sessionId: known.sessionId ?? label,
    isSubagent: known.isSubagent ?? role === "agent",
    mtime,
    rules: 0,
    transcript: { ...unknownFile, ...known.transcript, size: -1, mtime, changed: 0, complete: true },
    position: known.position ?? startPosition(),
    reader,
    secrets: known.secrets ?? {},
    isDamaged: true,
    parts,
  };
}

export function readHeadOrSalvage(folder: string): Head {
  return unlessDamaged(() => readHead(folder)) ?? salvageHead(folder);
}

/** The text of the longest start of the file that still inflates. */
function readableStart(file: string): string {
  const packed = unlessDamaged(() => readStored(file, () => fs.readFileSync(file)));
  if (!packed) return "";
  let best: Buffer | undefined;
  for (let low = 1, high = packed.length, length = high; low <= high; length = (low + high) >> 1) {
    try {
      best = zlib.gunzipSync(packed.subarray(0, length), { finishFlush: zlib.constants.Z_SYNC_FLUSH });
      low = length + 1;
    } catch {
      // Failing is how zlib says that the damage lies within this length.
      high = length - 1;
    }
  }
  return best?.toString("utf8") ?? "";
}
