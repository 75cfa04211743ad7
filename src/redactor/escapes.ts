// deno-lint-ignore-file no-control-regex

const CONTROL_SEQUENCE = /(?:\x1b\[|\x9b)[0-?]{0,128}[ -/]{0,4}[@-~]/;
const CONTROL_STRING = /\x1b[\]P^_][^\x07\x1b\x9b\n]*(?:\x07|\x1b\\)/;
const SHORT_OR_BROKEN = /\x1b(?:[()][0-2AB]|[78=>M])?|\x9b/;
const ESCAPE = new RegExp(`${CONTROL_SEQUENCE.source}|${CONTROL_STRING.source}|${SHORT_OR_BROKEN.source}`, "g");

const SPELLED_ESCAPE = /\\{1,4}(?:u001[bB]|x1[bB]|033|e)\[[\d;]{0,64}[mK]/g;

/** Removes terminal escape sequences. No escape character is left, so the remains cannot form a new sequence. */
export function stripEscapes(text: string): string {
  return text.includes("\x1b") || text.includes("\x9b") ? text.replace(ESCAPE, "") : text;
}

/** Removes colour codes that are written with a backslash, such as `\u001b[31m`. */
export function stripSpelledEscapes(text: string): string {
  return text.includes("\\") ? text.replace(SPELLED_ESCAPE, "") : text;
}
