/** Gemini CLI. */

export { GEMINI_CLI } from "./adapter.ts";
