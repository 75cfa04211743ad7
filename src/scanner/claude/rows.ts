import { isObject } from "../../base/mod.ts";
import { Skimmer } from "../jsonl/mod.ts";

/** Marks the rows of a restored copy, whose text the archive holds already. */
export const RESTORED_MARK = "restoredByClaudeRemind";

const BLOCK_FIELDS = {
  type: true,
  text: true,
  id: true,
  name: true,
  input: true,
  tool_use_id: true,
  content: true,
  is_error: true,
} as const;

/** All that is ever read of a row. The rest, most of a transcript's bytes, is checked but never built. */
const ROW_FIELDS = {
  type: true,
  subtype: true,
  uuid: true,
  parentUuid: true,
  sessionId: true,
  timestamp: true,
  cwd: true,
  gitBranch: true,
  entrypoint: true,
  forkedFrom: true,
  origin: true,
  commandRun: true,
  isSidechain: true,
  isMeta: true,
  isCompactSummary: true,
  isApiErrorMessage: true,
  [RESTORED_MARK]: true,
  customTitle: true,
  aiTitle: true,
  summary: true,
  leafUuid: true,
  operation: true,
  content: true,
  prUrl: true,
  relocatedCwd: true,
  worktreeSession: true,
  message: { model: true, stop_reason: true, content: BLOCK_FIELDS },
  attachment: { type: true, commandMode: true, prompt: true, origin: true, isMeta: true },
} as const;

export const ROW_SKIMMER: Skimmer = new Skimmer(ROW_FIELDS);

export type Row = { [Field in keyof typeof ROW_FIELDS]?: unknown };
export type Block = { [Field in keyof typeof BLOCK_FIELDS]?: unknown };

/** The text blocks of a `content` field, which is a string or a list of blocks. */
export function textsOf(content: unknown): string[] {
  if (typeof content === "string") return [content];
  return blocksOf(content, "text").map((block) => block.text).filter((text) => typeof text === "string");
}

export function blocksOf(content: unknown, type: string): Block[] {
  return Array.isArray(content) ? content.filter((block) => isObject(block) && block.type === type) : [];
}
