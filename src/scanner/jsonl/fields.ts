// Rows come from many versions of an agent, so a member may be absent or of any type.

import { isObject, stringOf } from "../../base/mod.ts";

export type JsonRow = Record<string, unknown>;

export function fieldsOf(value: unknown): JsonRow {
  return isObject(value) ? value : {};
}

export function objectsIn(list: unknown): JsonRow[] {
  return Array.isArray(list) ? list.filter(isObject) : [];
}

/** The text of a string, of a part `{text}`, or of a list of those. Reasoning is left out. */
export function textOfParts(content: unknown): string {
  return [content].flat()
    .flatMap((part) => stringOf(isObject(part) && !part.thought ? part.text : part) ?? [])
    .join("\n");
}

/** `textOfParts`, for a field that a row of its kind must have. It throws for anything else, so that the row is counted. */
export function requiredText(content: unknown): string {
  if (typeof content === "string" || Array.isArray(content) || "text" in fieldsOf(content)) return textOfParts(content);
  throw new TypeError("The row has no text");
}

/** From the first opening tag to the last closing one, or to the end if there is none. */
export function insideTag(text: string, tag: string): string | undefined {
  const start = text.indexOf(`<${tag}>`);
  const end = text.lastIndexOf(`</${tag}>`);
  return start < 0 ? undefined : text.slice(start + tag.length + 2, end > start ? end : undefined).trim();
}

/** An id or a name, which may be given as a number. Empty for anything else. */
export function wordOf(value: unknown): string {
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}
