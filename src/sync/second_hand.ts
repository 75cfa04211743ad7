// The prompt log and Codex's imports tell again what another transcript told first. They count only when that is lost.

import { adapterOf, type Discovery, type TranscriptFile } from "../scanner/mod.ts";
import type { Entry } from "../snapshot/mod.ts";
import { repeatsOf } from "../store/mod.ts";
import type { Forgetting } from "./forgetting.ts";

/** The transcripts to read, less what they repeat of sessions that have a transcript or a record, or were forgotten. */
export function withoutRepeats(
  { roots, files }: Pick<Discovery, "roots" | "files">,
  entries: Map<string, Entry>,
  { listed }: Forgetting,
): TranscriptFile[] {
  if (!files.some(({ excerpt, beside }) => excerpt || beside?.importedFrom)) return files;
  const logs = new Set(roots.filter((root) => adapterOf(root).split).map(({ name }) => name));
  const known = new Set<string | null | undefined>(listed);
  for (const { place, excerpt } of files) if (!excerpt && !place.isSubagent) known.add(place.sessionId);
  for (const { sessionId, isSubagent, source } of entries.values()) {
    if (!isSubagent && !logs.has(source)) known.add(sessionId);
  }
  const isKnown = (id?: string | null): boolean => !!id && (known.has(id) || listed.has(repeatsOf(id)));
  const marked = (file: TranscriptFile): TranscriptFile =>
    isKnown(file.beside?.importedFrom) ? { ...file, beside: { ...file.beside, isOriginalKnown: true } } : file;
  return files.filter(({ place, excerpt }) => !excerpt || !isKnown(place.sessionId)).map(marked);
}
