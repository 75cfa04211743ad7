// Some agents keep only a hash of a project's folder, or a lossy form of it. The paths in their rows give it away.

import { type OpenFile, unreadableReason, withOpenFile } from "../jsonl/mod.ts";

const SEARCHED_BYTES = 1024 * 1024;
const MAX_NEIGHBOURS = 8;
const MAX_CANDIDATES = 20_000;
/** As it stands in JSON or in plain text. A folder's name may have spaces, so a match may run on past the path. */
const ABSOLUTE_PATH =
  /(?:(?<![\w./\\])|(?<=\\[nt]))(?:\/(?!\/)|[A-Za-z]:(?:\\{1,2}|\/))(?:[^\\"\n:<>|*?]|\\\\|\\(?![nrt"])){1,300}/g;
const PLACE_TO_END = /[\\/ '`),;.]|$/g;

/**
 * The folder that `isIt` knows, if the transcript names it or a path in it from `offset` on, or a few others of its
 * project do. So that an append costs little, those are searched again only when the transcript has doubled.
 */
export function findHiddenFolder(
  file: OpenFile,
  offset: number,
  neighbours: () => string[],
  isIt: (folder: string) => boolean,
): string | undefined {
  const search = (source: OpenFile, from = 0): string | undefined =>
    folderIn(source.bytes(from, Math.min(source.state.size, from + SEARCHED_BYTES)).toString(), isIt);
  let folder = search(file, offset);
  const hasDoubled = Math.floor(Math.log2(file.state.size)) > Math.log2(offset);
  for (const other of folder || !hasDoubled ? [] : neighbours().sort().slice(-MAX_NEIGHBOURS)) {
    if (!folder && unreadableReason(other) === undefined) folder = withOpenFile(other, search);
  }
  return folder;
}

function folderIn(text: string, isIt: (folder: string) => boolean): string | undefined {
  const tried = new Set<string>();
  for (const [match] of text.matchAll(ABSOLUTE_PATH)) {
    const path = match.replaceAll("\\\\", "\\");
    for (const { index } of path.matchAll(PLACE_TO_END)) {
      const folder = path.slice(0, index);
      if (!tried.has(folder) && isIt(folder)) return folder;
      if (tried.add(folder).size > MAX_CANDIDATES) return undefined;
    }
  }
  return undefined;
}
