import fs from "node:fs";
import { unlessMissing } from "../base/mod.ts";
import { sourceOf } from "../scanner/mod.ts";
import { type DataWriter, ownerOf, recordFolder } from "../store/mod.ts";
import { keyOf, keysWith } from "./changes.ts";
import type { Draft } from "./draft.ts";
import type { Survey } from "./survey.ts";

/**
 * Gives each record whose transcript was renamed the key of its new place, which spares indexing it again. The file is
 * then checked against the record as any changed file is. Returns whether a record moved.
 */
export function followMoves(survey: Survey, writer: DataWriter, draft: Draft): boolean {
  const { entries } = survey.index;
  const vanished = new Map(
    keysWith(survey, "vanished").filter((key) => !entries.get(key)!.restored).map((key) => {
      const { source, size, inode } = entries.get(key)!;
      return [`${source} ${ownerOf(key)} ${size} ${inode}`, key];
    }),
  );
  const count = vanished.size;
  for (const file of count > 0 ? survey.changed : []) {
    const { place: { root, path }, size } = file;
    const key = keyOf(file), folder = recordFolder(writer.layout, key);
    if (entries.has(key) || !sourceOf(root).readsAlikeAnywhere) continue;
    const likeness = `${root.name} ${ownerOf(key)} ${size} ${unlessMissing(() => fs.lstatSync(path).ino)}`;
    const oldKey = vanished.get(likeness);
    if (!oldKey || fs.existsSync(folder)) continue;
    vanished.delete(likeness);
    writer.move(recordFolder(writer.layout, oldKey), folder);
    draft.rekey(oldKey, key, { ...entries.get(oldKey)!, stamp: undefined });
  }
  return vanished.size < count;
}
