/** Finds each agent's transcripts, and reads them into redacted messages. */

export { type Caller, callersFile, callerSignOf } from "./caller.ts";
export {
  isPreview,
  NOT_ENDED,
  OwnTranscript,
  readToolUse,
  restoredCopy,
  resumeInClaude,
  wasAddedTo,
} from "./claude/mod.ts";
export { type Discovery, mayHide, type TranscriptFile, TranscriptFinder } from "./discover.ts";
export { Ingest, type IngestState, type MessageLog, startState } from "./ingest.ts";
export {
  continues,
  type Excerpt,
  type FileState,
  isSameState,
  OpenFile,
  prepareToRead,
  type ScanPosition,
  startPosition,
  startsAsRead,
  UnreadableFileError,
  unreadableReason,
  withOpenFile,
} from "./jsonl/mod.ts";
export { MessageList } from "./message_list.ts";
export { type OriginalSink, readOriginal } from "./originals.ts";
export type { Origin } from "./origins.ts";
export {
  type Adapter,
  type ClientCall,
  OWN_ROOT,
  type Reading,
  type ResumeCommand,
  type Root,
  type TranscriptPlace,
} from "./adapter.ts";
export {
  adapterOf,
  ADAPTERS,
  historyFoldersOf,
  ownRoot,
  promptLogRoot,
  rootMeantBy,
  usualFolderOf,
} from "./adapters.ts";
export { storedVersion } from "./file_keeper.ts";
