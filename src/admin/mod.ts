/** Looking after the data folder: its sources and its state, and what is forgotten or recovered. */

export { conditionNotes } from "./condition.ts";
export * from "./forget.ts";
export { type ListedSession, type MissingSession, missingSessions } from "./known.ts";
export { archiveMissing, chooseMissing, missingNotes } from "./recover.ts";
export { addSource, listSources, removeSource, type SourceList, type SourceRequest } from "./sources.ts";
export { type Status, statusOf } from "./status.ts";
export * from "./alias.ts";
