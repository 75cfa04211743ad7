/** What the readers of several agents share. */

export { toolTable } from "./actions.ts";
export { fieldsOf, insideTag, objectsIn, requiredText, textOfParts, wordOf } from "./fields.ts";
export { geminiAction, geminiOutcome, sayGeminiPrompt } from "./gemini_family.ts";
export { findHiddenFolder } from "./hidden_folder.ts";
export { PATCH_START } from "./patch.ts";
export { REWIND_REACH, type RewindCursor, RewindFinder } from "./rewinds.ts";
export { countingUnknown, readRows, tryRow } from "./rows.ts";
export { SideFiles } from "./side_files.ts";
export { type CallOutcome, transcribe, Transcriber } from "./transcriber.ts";
