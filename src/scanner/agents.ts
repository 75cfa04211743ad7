// Every agent whose history can be read. A new one needs its folder and a line here.

export { CLAUDE_CODE } from "./claude/mod.ts";
export { CODEX } from "./codex/mod.ts";
export { COPILOT_CLI } from "./copilot/mod.ts";
export { COWORK } from "./cowork/mod.ts";
export { CURSOR } from "./cursor/mod.ts";
export { GEMINI_CLI } from "./gemini/mod.ts";
export { PI } from "./pi/mod.ts";
export { PROMPT_LOG } from "./prompts/mod.ts";
export { QWEN_CODE } from "./qwen/mod.ts";
