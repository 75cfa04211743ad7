export const MARKER_START = "[REDACTED:";

export const MARKER = /\[REDACTED:([a-z0-9-]{1,40})\]/g;

/** What stands in place of a secret. */
export function marker(kind: string): string {
  return `${MARKER_START}${kind}]`;
}
