import { PROJECT_TAG, TITLE_TAG } from "../indexer/passages.ts";
import { type Kind, KINDS } from "../scanner/message.ts";
import { T } from "./tune.ts";

/** What people said counts for more than what tools printed, and an original for more than its summary. */
const KIND_WEIGHTS: Record<Kind, number> = {
  prompt: T.prompt,
  reply: T.reply,
  error: T.error,
  command: T.command,
  edit: T.edit,
  summary: T.summary,
  tool: T.tool,
  output: T.output,
};

/** By a passage's tag. */
export const TAG_WEIGHTS = Float64Array.from([...KINDS.map((kind) => KIND_WEIGHTS[kind]), 0, 0]);
TAG_WEIGHTS[TITLE_TAG] = T.title;
TAG_WEIGHTS[PROJECT_TAG] = 0.4;
