/** One commit of the index, to read. */

export { Catalog, newestFirst, resolveId, type Session, type Transcript } from "./catalog.ts";
export { copyFilter, firstCopies, originOf, seenPassages } from "./copies.ts";
export { Corpus, type Place, type Unit } from "./corpus.ts";
export { bareEntry, differences, type Entry, entryOf, type IndexedPart } from "./entry.ts";
export { KEYS, type Landmark, pathOfTerm, SHORT_HASH } from "./keys.ts";
export {
  branchStarts,
  commitsAt,
  isInMainThread,
  isSubagents,
  landmarksIn,
  messageAt,
  messagesIn,
  newestPassageFirst,
  passagesWith,
  pullRequestsAt,
  threadsOf,
} from "./lookups.ts";
export { CHECKPOINT_ENDING, emptyIndex, Manifest, type ProfileIndex } from "./manifest.ts";
export { findMessage, shortMessageId } from "./message_ids.ts";
export { inProjectAt } from "./project.ts";
export { passageEnds, passagesOf, TITLE_TAG } from "./passages.ts";
export { openRecord, SessionReader } from "./session_reader.ts";
export {
  type Answer,
  findCaller,
  isArchived,
  isCurrent,
  isLast,
  resolveSession,
  resumeCommandOf,
  resumeOf,
  type View,
} from "./view.ts";
