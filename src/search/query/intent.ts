import { keyLinesOf, type Voice } from "../../conversation/mod.ts";

const ASKS_FOR_COMMAND =
  /\bcommands?\b(?! line)|\bhow (?:do|did|can|to) (?:\w+ )?(?:run|start|install|invoke)\b|命令|指令|コマンド|명령/i;
/** The asker is the one who said it: "what did I tell you", "my rule for", "are you allowed to". */
const ASKS_FOR_INSTRUCTION =
  /\b(?:did|do|have|had|am) I\b|\b(?:I|user) (?:\w+ )?(?:t[eo]l[ld]|sa(?:y|id)|ask|want|like|prefer)|\b(?:are|should|can|may) you\b|\bmy (?:\w+ )?(?:rule|stance|style)|\b(?:preference|instruction|convention)s?\b|我[说說讓让要]|指示|지시/i;
const OPENS_QUESTION = /^(?:how|why|what|which|where|when|who|did|do|does|is|are|was|were|can|should)\b|[?？]$/i;
/** Punctuation and names that programs print and people seldom type. */
const LOOKS_PRINTED = /\S: |[\n[(]|[a-z](?:Error|Exception)\b/;

/** The line of a pasted error that says what went wrong. */
export function keyLineOf(text: string): string | undefined {
  const isPrinted = LOOKS_PRINTED.test(text) && (!OPENS_QUESTION.test(text) || text.includes("\n"));
  return isPrinted ? keyLinesOf(text)[0] : undefined;
}

/** The voices in which the answer is likely to stand, if the query tells. */
export function voicesAskedFor(text: string): Voice[] {
  if (ASKS_FOR_COMMAND.test(text)) return ["command", "tool"];
  return ASKS_FOR_INSTRUCTION.test(text) ? ["typed", "note"] : [];
}
