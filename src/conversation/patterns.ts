/** A pattern that matches what any of these does. Their own flags are ignored. */
export function anyOf(patterns: (RegExp | string)[], flags?: string): RegExp {
  return new RegExp(patterns.map((pattern) => typeof pattern === "string" ? pattern : pattern.source).join("|"), flags);
}
