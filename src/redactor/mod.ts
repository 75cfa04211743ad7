/** Removes secrets from text. Pure: no I/O, and no knowledge of where the text came from. */

/** Changes whenever `redact` may give another result, so that stored text can be redacted again. */
export const RULES_VERSION: number = 1;

// deno-lint-ignore no-control-regex
const COLOUR = /\x1b\[[0-?]{0,64}[@-~]/g;
const TOKEN = /\b(?:sk-ant-|sk-proj-|gh[pousr]_|AKIA|AIza|xox[bp]-)[\w-]{16}[\w-]*/g;
const MARKER = /\[REDACTED:([a-z0-9-]{1,40})\]/g;

/** Strips terminal escapes, then replaces each secret value by `[REDACTED:<kind>]`. Idempotent. */
export function redact(text: string): string {
  return text.replace(COLOUR, "").replace(TOKEN, "[REDACTED:token]");
}

/** Adds the markers found in `text` to `counts`, by kind. */
export function countRedactions(text: string, counts: Record<string, number>): void {
  for (const [, kind] of text.matchAll(MARKER)) counts[kind] = (counts[kind] ?? 0) + 1;
}
