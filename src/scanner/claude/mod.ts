/** Claude Code: its files, rows, settings and resume command. */

export { OwnTranscript } from "./own_transcript.ts";
export { restoredCopy, wasAddedTo } from "./restored_copy.ts";
export { isPreview } from "./saved_output.ts";
export { CLAUDE_CODE, resumeInClaude } from "./adapter.ts";
export { NOT_ENDED } from "./tools.ts";
export { readToolUse } from "./tool_use.ts";
export { readUserText } from "./user_text.ts";
