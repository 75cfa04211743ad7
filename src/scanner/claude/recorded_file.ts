import { stringOf } from "../../base/mod.ts";
import { type Edit, replay } from "../../conversation/mod.ts";
import { fieldsOf, objectsIn, wordOf } from "../jsonl/mod.ts";
import type { RecordedFile } from "../events.ts";

/** What a row's `toolUseResult` tells of the file that was read, written or edited. */
export function recordedFile(toolUseResult: unknown): RecordedFile | undefined {
  const result = fieldsOf(toolUseResult);
  const { content, startLine, numLines, totalLines } = fieldsOf(result.file);
  if (typeof content === "string") {
    return Number(startLine) <= 1 && numLines === totalLines ? { after: content } : undefined;
  }
  if (!result.filePath) return undefined;
  const before = stringOf(result.originalFile ?? result.originalFileContents);
  if (typeof result.content === "string") return { after: result.content };
  const edits = objectsIn(result.edits ?? [result]).map((edit): Edit => {
    const { old_string, oldString = old_string, new_string, newString = new_string, replace_all } = edit;
    const how = oldString === "" ? "write" : edit.replaceAll ?? replace_all ? "replaceAll" : "replace";
    return { added: stringOf(newString) ?? "", replay: { how, before: stringOf(oldString) } };
  });
  const after = before === undefined ? undefined : replay(before, edits, "Edit");
  if (!after || after.leftOut > 0) return { before, isRough: result.userModified === true };
  // Where straight quotes matched curly ones, those of the new text were made curly too, which only the patch shows.
  const patch = objectsIn(result.structuredPatch).flatMap(({ lines }) => lines).map(wordOf);
  const isRough = patch.some((line) => /^\+[^]*[“”‘’]/.test(line) && !after.text.includes(line.slice(1).trim()));
  return { before, after: after.text, isRough };
}
