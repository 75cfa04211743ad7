import fs from "node:fs";
import path from "node:path";
import { isWithin, unlessMissing } from "../../base/mod.ts";
import { withOpenFile } from "../jsonl/mod.ts";

const BLOCK_BYTES = 256 * 1024;
const COMPACTION = '"subtype":"compact_boundary"';

/** What the transcript of a hook's caller says that the index does not know. */
export class OwnTranscript {
  /** A subagent has a context and a file of its own, though its events name its parent's. */
  #context: string | undefined;

  /** A transcript that lies outside `folders`, or is not written yet, says nothing. */
  constructor(file: string | undefined, agentId: string | undefined, folders: string[]) {
    if (file === undefined) return;
    const isReadable = (candidate: string): boolean =>
      folders.some((folder) => isWithin(path.resolve(candidate), folder)) &&
      unlessMissing(() => fs.lstatSync(candidate))?.isFile() === true;
    const { dir, name } = path.parse(file);
    const own = `agent-${agentId}.jsonl`;
    const subagents = [path.join(dir, name, "subagents", own), path.join(dir, own)];
    this.#context = (agentId ? subagents : [file]).find(isReadable);
  }

  /** Whether a text that JSON does not escape stands in a row since the last compaction. */
  hasInContext(text: string): boolean {
    return this.#context !== undefined && withOpenFile(this.#context, (file) => {
      const { size } = file.state;
      for (let end = size; end > 0; end -= BLOCK_BYTES) {
        // Blocks overlap, so that neither text is missed where two meet.
        const block = file.bytes(Math.max(end - BLOCK_BYTES, 0), Math.min(end + text.length + COMPACTION.length, size));
        const [found, compacted] = [block.lastIndexOf(text), block.lastIndexOf(COMPACTION)];
        if (found >= 0 || compacted >= 0) return found > compacted;
      }
      return false;
    });
  }
}
