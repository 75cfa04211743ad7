import fs from "node:fs";
import { adapterOf, type TranscriptFile, UnreadableFileError, withOpenFile } from "../scanner/mod.ts";
import { type DataWriter, ownerOf, recordFolder } from "../store/mod.ts";
import { keyOf, keysWith } from "./changes.ts";
import type { Draft } from "./draft.ts";
import { Settler } from "./settle.ts";
import type { Survey } from "./survey.ts";

/**
 * Gives each record whose transcript was moved the key of its new place, which spares indexing it again. The file is
 * then checked against the record as any changed file is. Returns whether a record moved.
 */
export function followMoves(survey: Survey, writer: DataWriter, draft: Draft): boolean {
  const { entries } = survey.index;
  const keys = keysWith(survey, "vanished").filter((key) => !entries.get(key)!.restored);
  if (keys.length === 0) return false;
  const owners = new Set(keys.map(ownerOf));
  const vanished = new Map(keys.map((key) => {
    const { source, size, fingerprint } = entries.get(key)!;
    return [`${source} ${ownerOf(key)} ${size} ${fingerprint}`, key];
  }));
  const count = vanished.size;
  const settler = new Settler(writer, draft, survey);
  for (const file of survey.changed) {
    const key = keyOf(file), folder = recordFolder(writer.layout, key), { root } = file.place;
    if (!owners.has(ownerOf(key)) || !adapterOf(root).readsAlikeAnywhere) continue;
    if (entries.has(key) || fs.existsSync(folder)) continue;
    const likeness = `${root.name} ${ownerOf(key)} ${file.size} ${fingerprintOf(file)}`;
    const oldKey = vanished.get(likeness);
    if (!oldKey) continue;
    vanished.delete(likeness);
    const entry = entries.get(oldKey)!;
    settler.pinHolders([oldKey, entry], [[oldKey, { ...entry, mtime: file.mtime }]]);
    writer.move(recordFolder(writer.layout, oldKey), folder);
    draft.rekey(oldKey, key, { ...entry, stamp: undefined });
  }
  return vanished.size < count;
}

/** Null for a file that cannot be read, which is reported when its turn comes. */
function fingerprintOf({ place, size }: TranscriptFile): string | null {
  try {
    return withOpenFile(place.path, (file) => file.fingerprint(size));
  } catch (error) {
    if (error instanceof UnreadableFileError) return null;
    throw error;
  }
}
