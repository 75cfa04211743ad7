import fs from "node:fs";
import { readText, unlessMissing } from "../../base/mod.ts";
import { type FileState, isSameState, stateOf } from "../jsonl/mod.ts";

/** Small files beside the transcripts. They are asked for on every call, so each is parsed only when it has changed. */
export class SideFiles<Content> {
  #known = new Map<string, { state: FileState; content: Content }>();

  constructor(readonly parse: (text: string) => Content) {}

  /** Undefined unless it is a regular file. */
  read(file: string): Content | undefined {
    const stats = unlessMissing(() => fs.lstatSync(file, { throwIfNoEntry: false }));
    if (!stats?.isFile()) return undefined;
    const state = stateOf(stats);
    const known = this.#known.get(file);
    if (known && isSameState(known.state, state)) return known.content;
    const content = this.parse(readText(file) ?? "");
    this.#known.set(file, { state, content });
    return content;
  }
}
