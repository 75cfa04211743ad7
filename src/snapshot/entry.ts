import type { Summary } from "../conversation/mod.ts";
import { type FileState, OWN_ROOT } from "../scanner/mod.ts";
import { type Head, type PartRef, type RecordStatus, statusOfKey } from "../store/mod.ts";

/** A part of the store, and the unit of a segment that indexes it. */
export interface IndexedPart extends PartRef {
  passages: number;
  segment: string;
  unit: number;
}

/** What the index knows of one record. Entries are replaced, never changed. */
export interface Entry extends FileState, Pick<Summary, typeof FACTS[number]> {
  sessionId: string;
  isSubagent?: true;
  restored?: true;
  /** The name of its root. */
  source: string;
  /** How its transcript was read: see `stampOf`. */
  stamp?: string;
  /** Of the two ends of what was read of its transcript. */
  fingerprint?: string;
  /** The hash of its transcript's project folder. */
  folder: string;
  /** Transcripts that start with the same message are copies of one. */
  firstId?: string;
  firstTs?: string;
  lastTs?: string;
  /** Empty if the record is not indexed. */
  parts: IndexedPart[];
  status: RecordStatus;
  /** The record was read as far as it goes. */
  isDamaged?: true;
}

const FOLDER_FACTS = ["cwd", "formerFolders", "repository"] as const;
/** The facts of a record's summary that its entry repeats, so that a call need not open the record for them. */
const FACTS = [...FOLDER_FACTS, "isProgram", "isFork", "continues", "opening", "compaction", "rewound"] as const;

export function entryOf(key: string, head: Head, parts: IndexedPart[]): Entry {
  const { sessionId, isSubagent, transcript, position, reader: { summary }, isDamaged } = head;
  const { firstId, firstTs, lastTs } = summary;
  const status = statusOfKey(key) === "live" && !transcript.complete ? "partial" : statusOfKey(key);
  const facts = Object.fromEntries(FACTS.map((name) => [name, summary[name]]));
  const bare = bareEntry({ ...transcript, source: transcript.root, sessionId, isSubagent }, status);
  return { ...bare, ...facts, firstId, firstTs, lastTs, fingerprint: position.fingerprint, parts, isDamaged };
}

type KnownFacts = Partial<Omit<Entry, "isSubagent" | "restored"> & { isSubagent: boolean; restored: boolean }>;

/** The entry of a record that is not indexed, with nothing of its text. */
export function bareEntry(known: KnownFacts, status: RecordStatus): Entry {
  const { sessionId = "", source = OWN_ROOT, stamp, folder = "", size = 0, mtime = 0, changed = 0 } = known;
  const [isSubagent, restored] = [known.isSubagent || undefined, known.restored || undefined];
  return { sessionId, isSubagent, restored, source, stamp, folder, size, mtime, changed, parts: [], status };
}

type Difference = { key: string; old?: Entry; entry?: Entry };

/** Each key whose entry is another object in the two. */
export function differences(before: ReadonlyMap<string, Entry>, after: Map<string, Entry>): Difference[] {
  const found: Difference[] = [];
  if (before === after) return found;
  // One is mostly a copy of the other, in the same order, and walking both costs far less than looking each key up.
  const [oldKeys, oldEntries] = [before.keys(), before.values()];
  let standing = 0;
  after.forEach((entry, key) => {
    const inStep = oldEntries.next().value;
    const old = oldKeys.next().value === key ? inStep : before.get(key);
    if (old) standing++;
    if (old !== entry) found.push({ key, old, entry });
  });
  if (standing < before.size) {
    for (const [key, old] of before) if (!after.has(key)) found.push({ key, old, entry: undefined });
  }
  return found;
}
