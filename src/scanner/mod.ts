/** Finds each agent's transcripts, and reads them into redacted messages. */

export { type Caller, callersFile, callerSignOf } from "./caller.ts";
export * from "./claude/mod.ts";
export { type Discovery, mayHide, type TranscriptFile, TranscriptFinder } from "./discover.ts";
export { Ingest, type IngestState, type MessageLog, startState } from "./ingest.ts";
export * from "./jsonl/open_file.ts";
export { prepareToRead } from "./jsonl/packed.ts";
export { continues, type ScanPosition, startPosition, startsAsRead } from "./jsonl/scan.ts";
export { MessageList } from "./message_list.ts";
export { type OriginalSink, readOriginal } from "./originals.ts";
export type { Origin } from "./origins.ts";
export * from "./adapter.ts";
export * from "./adapters.ts";
export { storedVersion } from "./file_keeper.ts";
