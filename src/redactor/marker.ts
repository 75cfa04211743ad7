export const MARKER_START = "[REDACTED:";

export const MARKER = /\[REDACTED:([a-z0-9-]{1,40})\]/g;

/** What stands in place of a secret. */
export function marker(kind: string): string {
  return `${MARKER_START}${kind}]`;
}

/** Adds the markers found in `text` to `counts`, by kind. */
export function countRedactions(text: string, counts: Record<string, number>): void {
  if (!text.includes(MARKER_START)) return;
  for (const [, kind] of text.matchAll(MARKER)) counts[kind] = Object.hasOwn(counts, kind) ? counts[kind] + 1 : 1;
}
