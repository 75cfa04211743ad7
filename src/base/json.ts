import { tolerating } from "./errors.ts";

/** Parses JSON, and gives undefined for text that is not JSON. */
export function parseJson(text: string): unknown {
  return tolerating((error) => error instanceof SyntaxError, () => JSON.parse(text));
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}
