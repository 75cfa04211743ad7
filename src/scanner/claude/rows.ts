import { type JsonRow, objectsIn } from "../jsonl/mod.ts";

/** Marks the rows of a restored copy, whose text the archive holds already. */
export const RESTORED_MARK = "restoredByClaudeRemind";

/** The text blocks of a `content` field, which is a string or a list of blocks. */
export function textsOf(content: unknown): string[] {
  if (typeof content === "string") return [content];
  return blocksOf(content, "text").map((block) => block.text).filter((text) => typeof text === "string");
}

export function blocksOf(content: unknown, type: string): JsonRow[] {
  return objectsIn(content).filter((block) => block.type === type);
}
