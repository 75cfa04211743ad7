/** Codex: its CLI, editor extension and desktop app. */

export { CODEX } from "./adapter.ts";
