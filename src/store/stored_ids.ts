import { RecentMap } from "../base/mod.ts";
import { type PartRef, readPart } from "./record.ts";

/** By folder, the longest unused first. Sealed parts never change, so what was read of them holds for good. */
const remembered = new RecentMap<string, { parts: string[]; ids: Set<string> }>(16);

/** The ids of the messages in a record's sealed parts. An append thus reads only those sealed since the last one. */
export function sealedIds(folder: string, parts: PartRef[], onPart: () => void): Set<string> {
  let known = remembered.get(folder);
  remembered.delete(folder);
  if (!known?.parts.every((id, at) => at < parts.length - 1 && parts[at].id === id)) {
    known = { parts: [], ids: new Set<string>() };
  }
  for (let index = known.parts.length; index < parts.length - 1; index++) {
    const part = readPart(folder, parts, index);
    for (let at = 0; at < part.length; at++) known.ids.add(part.idAt(at));
    known.parts.push(parts[index].id);
    onPart();
  }
  remembered.set(folder, known);
  return known.ids;
}
