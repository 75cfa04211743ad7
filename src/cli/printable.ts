/** What a terminal acts on and does not show: C0, DEL, C1, line separators, and marks that reorder text. */
const CONTROL = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** Line breaks and tabs stay, and any other control becomes U+FFFD. */
export function withoutControls(text: string): string {
  const breaksFor = (run: string): string => "\n".repeat(run.endsWith("\n") ? 1 : run.length);
  return text.toWellFormed().replace(/\r+\n?|[\u2028\u2029]/g, breaksFor)
    .replace(CONTROL, (control) => control === "\n" || control === "\t" ? control : "\ufffd");
}

/** Text that a terminal only shows, and whose width can be told: a tab becomes spaces. */
export function printable(text: string): string {
  return withoutControls(text).replaceAll("\t", "    ");
}

export function printableLine(text: string): string {
  return printable(text).replaceAll("\n", " ");
}

/** JSON that parses to the exact value, with every control escaped. */
export function printableJson(value: unknown, indent = 0): string {
  const escaped = (control: string): string => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const json = JSON.stringify(value, null, indent);
  return json.replace(CONTROL, (control) => control === "\n" ? control : escaped(control));
}
