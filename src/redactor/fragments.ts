/** A part of a file is redacted as it stands in the file: `hunter2` is a secret where `password = ` comes before it. */

import { MARKER, marker, MARKER_START } from "./marker.ts";
import { find, type SecretCounts } from "./redact.ts";

/** A shorter part of a secret is as likely to be in a line by chance. */
const MIN_OVERLAP = 4;
/** A longer line says enough of itself. */
const MAX_LINE_LENGTH = 500;

/**
 * Makes a function that removes from a fragment what is a secret in one of these texts. Each of its lines is looked for
 * around each secret, so the fragment may be redacted already, or hold only some of the lines.
 */
export function redactorWithin(contexts: string[], counts: SecretCounts): ((fragment: string) => string) | undefined {
  const secrets = contexts.flatMap((raw) => {
    const { text, secrets } = find(raw);
    return secrets.map((secret) => ({ ...secret, text }));
  });
  const redactLine = (line: string): string => {
    let redacted = line;
    for (const { text, start, end, kind } of secrets) {
      const least = Math.min(MIN_OVERLAP, end - start);
      const from = Math.max(start + least - line.length, 0);
      const at = line.length < least ? -1 : text.slice(from, end - least + line.length).indexOf(line);
      const value = at < 0 ? "" : line.slice(Math.max(start - from - at, 0), end - from - at);
      if (!value || !redacted.includes(value)) continue;
      counts[kind] = (counts[kind] ?? 0) + 1;
      redacted = redacted.replace(value, marker(kind));
    }
    return redacted;
  };
  return secrets.length === 0 ? undefined : (fragment) => fragment.replace(/[^\r\n]+/g, redactLine);
}

/**
 * A redacted file with the secrets put back that a fragment of it quotes. For `PIN=[REDACTED:…]` and the fragment
 * `=4711`, which is in no line of it, that is `PIN=4711`.
 */
export function withQuotedSecrets(file: string, fragment: string): string {
  if (!file.includes(MARKER_START)) return file;
  for (const line of fragment.split(/\r?\n/)) {
    if (line.length > MAX_LINE_LENGTH || file.includes(line)) continue;
    const longest = (fits: (length: number) => boolean): number =>
      Array.from({ length: line.length }).findLastIndex((_, length) => fits(length));
    const guesses = [...file.matchAll(MARKER)].map(({ index: start, 0: { length } }) => {
      const head = longest((count) => file.endsWith(line.slice(0, count), start));
      const tail = longest((count) => file.startsWith(line.slice(line.length - count), start + length));
      return { start, end: start + length, value: line.slice(head, line.length - tail) };
    });
    const [best] = guesses.filter(({ value }) => /^\S+$/.test(value)).sort((a, b) => a.value.length - b.value.length);
    if (best) file = file.slice(0, best.start) + best.value + file.slice(best.end);
  }
  return file;
}
