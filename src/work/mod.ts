/** Answers that are put together from many messages: a brief, a log, a file's history and the file itself. */

export { type Brief, briefOf } from "./brief.ts";
export { fileHistoryOf } from "./file_history.ts";
export { logOf, type LogRequest } from "./log.ts";
export { redactionNotes, type RestoredFile, type WholeReads } from "./rebuild.ts";
export * from "./restore.ts";
export type { Written } from "./wording.ts";
export { timelineOf } from "./timeline.ts";
export { projectBriefOf } from "./project_brief.ts";
