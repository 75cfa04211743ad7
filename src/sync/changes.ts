import { hashName, remembering } from "../base/mod.ts";
import { adapterOf, isSameState, mayHide } from "../scanner/mod.ts";
import type { Discovery, TranscriptFile, TranscriptPlace } from "../scanner/mod.ts";
import { differences, type Entry } from "../snapshot/mod.ts";
import { callsForAction, expiryOf, liveKey, type Observation, recordNameOf } from "../store/mod.ts";
import { type Forgetting, isForgotten } from "./forgetting.ts";

/** How the transcripts, the records and the entries differ. Maps are by key. */
export interface Changes {
  /** The transcripts on disk. */
  files: Map<string, TranscriptFile>;
  /** Transcripts that are new or have changed. */
  changed: TranscriptFile[];
  /** The keys of records that have neither a transcript nor an entry. */
  unindexed: string[];
  /** Any other observation that calls for an action, such as `vanished`. */
  due: Map<string, Observation>;
  /** Observations that call for none, such as `away`. Replies tell of them. */
  watched: Map<string, Observation>;
}

export function keysWith({ due, watched }: Changes, ...observations: Observation[]): string[] {
  return [...due, ...watched].filter(([, observation]) => observations.includes(observation)).map(([key]) => key);
}

/** How long before the program starts its sandbox may have been granted its folders. */
const GRANTING_MS = 10_000;

/** Making and hashing the same key on every call would cost as much as comparing the files. */
const keyAt = remembering((place: TranscriptPlace): string => liveKey(place.name), new WeakMap());

export function keyOf({ place }: TranscriptFile): string {
  return keyAt(place);
}

/** What a record depends on besides its transcript: the adapter's version, and facts from other files, like a title. */
export function stampOf({ place, beside }: TranscriptFile): string {
  const { version } = adapterOf(place.root);
  return beside ? `${version}/${hashName(JSON.stringify(beside))}` : String(version);
}

/** All that is compared. */
interface Sides {
  discovery: Discovery;
  /** The keys of the records on disk. */
  records: { keys: Set<string>[]; has(key: string): boolean };
  entries: Map<string, Entry>;
  forgetting: Forgetting;
}

/** Compares transcripts, records and entries. While no file comes or goes, it looks only at what has changed. */
export class ChangeFinder {
  /** `unsettled` are the keys for which there was something to do or to watch. */
  #last: Sides & { files: Changes["files"]; unsettled: string[] } | undefined;

  find(sides: Sides): Changes {
    const { entries, records, forgetting } = sides;
    const { files, keys } = this.#sinceLast(sides) ?? everything(sides);
    const changes: Changes = { files, changed: [], unindexed: [], due: new Map(), watched: new Map() };
    const { changed, unindexed, due, watched } = changes;
    const setAside: string[] = [];
    for (const key of keys) {
      const file = files.get(key), entry = entries.get(key);
      const isRead = file !== undefined && !forgetting.keptOut.has(file.place.sessionId ?? "");
      const observation = entry ? observe(key, entry, file, sides) : "changed";
      if (observation === "changed" && isRead) changed.push(file);
      else if (!entry && records.has(key)) unindexed.push(key);
      else if (entry && observation && observation !== "changed") {
        (callsForAction(entry.status, observation) ? due : watched).set(key, observation);
      }
      if (entry?.status === "missing" || entry?.status === "cut") setAside.push(key);
    }
    const missing = setAside.filter((key) => callsForAction(entries.get(key)!.status, "returned"));
    for (const key of returnedAmong(missing, entries, files)) {
      if (!due.has(key) || due.get(key) === "expired") due.set(key, "returned");
    }
    const unsettled = [...changed.map(keyOf), ...unindexed, ...due.keys(), ...watched.keys(), ...setAside];
    this.#last = { ...sides, files, unsettled };
    return changes;
  }

  /** The few keys that need a new look. Undefined if a file or record came or went, or the forget list changed. */
  #sinceLast({ discovery, records, entries, forgetting }: Sides): Candidates | undefined {
    const last = this.#last;
    const ruleOf = ({ hash, isCurrent, keptOut }: Forgetting): string => `${hash} ${isCurrent} ${keptOut.size}`;
    const isAlike = last?.discovery.files.length === discovery.files.length &&
      records.keys.every((keys, at) => keys === last.records.keys[at]) &&
      ruleOf(forgetting) === ruleOf(last.forgetting);
    if (!isAlike) return undefined;
    const keys = new Set([...last.unsettled, ...differences(last.entries, entries).map(({ key }) => key)]);
    for (let at = 0; at < discovery.files.length; at++) {
      const file = discovery.files[at], old = last.discovery.files[at];
      if (file === old) continue;
      if (file.place !== old.place) return undefined;
      keys.add(keyOf(file));
      last.files.set(keyOf(file), file);
    }
    return { files: last.files, keys: [...keys] };
  }
}

/** The transcripts by key, and the keys to compare. */
type Candidates = Pick<Changes, "files"> & { keys: string[] };

function everything({ discovery, records, entries }: Sides): Candidates {
  const files = new Map<string, TranscriptFile>();
  for (const file of discovery.files) files.set(keyOf(file), file);
  const keys = [...files.keys()];
  for (const key of entries.keys()) if (!files.has(key)) keys.push(key);
  for (const stored of records.keys) for (const key of stored) if (!files.has(key) && !entries.has(key)) keys.push(key);
  return { files, keys };
}

/** Undefined if all is as the entry says. */
function observe(key: string, entry: Entry, file: TranscriptFile | undefined, sides: Sides): Observation | undefined {
  const { discovery: { obstacles, sealed, reached }, records, forgetting } = sides;
  const { status, source, folder } = entry;
  if (status === "blank" || status === "excluded") {
    if (!file || (status === "excluded" && !forgetting.isCurrent)) return "baseless";
  } else if (!records.has(key)) return "baseless";
  else if (isForgotten(entry, file !== undefined, forgetting)) return "forgotten";
  if (file) {
    return status === "partial" || !isSameState(entry, file) || entry.stamp !== stampOf(file) ? "changed" : undefined;
  }
  if (!callsForAction(status, "vanished")) return expiryOf(key) < Date.now() ? "expired" : undefined;
  // The sandbox is granted every project that exists at its start. So an older project that it lacks is gone.
  const mayBeNewer = entry.changed > performance.timeOrigin - GRANTING_MS;
  if (sealed.get(source)?.has(folder) === false && mayBeNewer) return "ungranted";
  if (obstacles.some((obstacle) => mayHide(obstacle, { source, folder, name: recordNameOf(key) }))) return "hidden";
  return entry.restored || reached.has(source) ? "vanished" : "away";
}

/** The missing records whose transcript is back in its root. Subagents come back with their parent, from any root. */
function returnedAmong(missing: string[], entries: Map<string, Entry>, files: Changes["files"]): string[] {
  if (missing.length === 0) return [];
  const parents = missing.map((key) => entries.get(key)!).filter(({ isSubagent }) => !isSubagent);
  const rootsBack = new Map(parents.map(({ sessionId }): [string, string[]] => [sessionId, []]));
  for (const [key, { sessionId, source, isSubagent, lastTs, status }] of entries) {
    if (!isSubagent && lastTs && status !== "partial" && files.has(key)) rootsBack.get(sessionId)?.push(source);
  }
  return missing.filter((key) => {
    const { isSubagent, sessionId, source } = entries.get(key)!;
    const roots = rootsBack.get(sessionId) ?? [];
    return isSubagent ? roots.length > 0 || files.has(liveKey(recordNameOf(key))) : roots.includes(source);
  });
}
