/** Finds each agent's transcripts, and reads them into redacted messages. */

export type { SecretCounts } from "./bodies.ts";
export { type Caller, callersFile, callerSignOf } from "./caller.ts";
export { isPreview, OwnTranscript, readToolUse, restoredCopy, resumeInClaude, wasAddedTo } from "./claude/mod.ts";
export { type Discovery, mayHide, type TranscriptFile, TranscriptFinder } from "./discover.ts";
export { Ingest, type IngestState, type MessageLog, startState } from "./ingest.ts";
export {
  continues,
  type Excerpt,
  type FileState,
  isSameState,
  prepareToRead,
  type ScanPosition,
  SourceFile,
  startPosition,
  startsAsRead,
  unreadableReason,
  UnreadableSourceError,
  withSourceFile,
} from "./jsonl/mod.ts";
export { MessageList } from "./message_list.ts";
export { type OriginalSink, readOriginal } from "./originals.ts";
export type { Origin } from "./origins.ts";
export {
  type ClientCall,
  OWN_ROOT,
  type Reading,
  type ResumeCommand,
  type Root,
  type Source,
  type TranscriptPlace,
} from "./source.ts";
export { historyFoldersOf, ownRoot, promptLogRoot, rootMeantBy, sourceOf, SOURCES } from "./sources.ts";
