import type { Root, TranscriptFile } from "../scanner/mod.ts";
import { keyOf, keysWith, stampOf } from "./changes.ts";
import { retentionsOf, sweepTest } from "./retention_policy.ts";
import type { Survey } from "./survey.ts";
import type { Task } from "./task.ts";

/** Indexing a stored part costs about as much as reading this many bytes of a transcript. */
const STORED_BYTES_PER_PART = 256 * 1024;

/** First the transcripts that may be swept at any moment, youngest first. Then the others, newest or oldest first. */
export function inUrgentOrder(files: TranscriptFile[], roots: Root[], then: "newest" | "oldest"): TranscriptFile[] {
  if (files.length < 2) return files;
  const tests = new Map(roots.map((root) => [root.name, sweepTest(root)]));
  const due = new Set(files.filter(({ place, mtime }) => tests.get(place.root.name)!(mtime)));
  const byAge = files.toSorted((a, b) => b.mtime - a.mtime);
  const others = byAge.filter((file) => !due.has(file));
  return [...byAge.filter((file) => due.has(file)), ...then === "newest" ? others : others.reverse()];
}

/** The reading that a survey calls for. `suspects` are keys of records that are to be made anew. */
export function tasksFor(survey: Survey, suspects: Set<string>): Task[] {
  const { changed, unindexed, archiving, index: { entries }, discovery: { roots } } = survey;
  const retentions = changed.length > 0 ? retentionsOf(roots, archiving.mode, entries) : undefined;
  const transcripts = inUrgentOrder(changed, roots, "newest").map((file): Task => {
    const key = keyOf(file);
    const entry = entries.get(key);
    const isSuspect = suspects.has(key);
    const hasGrown = entry?.status === "live" && !isSuspect && file.size > entry.size && entry.stamp === stampOf(file);
    const bytes = hasGrown ? file.size - entry.size : file.size;
    const retention = retentions!.get(file.place.root.name);
    return { key, file, indexed: entry?.parts ?? [], bytes, isSuspect, retention };
  });
  // The store may be ahead of the index, so a vanished transcript's record is checked before it is decided on.
  const records = [...unindexed, ...keysWith(survey, "vanished")].map((key): Task => {
    const indexed = entries.get(key)?.parts ?? [];
    return { key, indexed, bytes: Math.max(indexed.length, 1) * STORED_BYTES_PER_PART };
  });
  return [...transcripts, ...records];
}
