import { remembering, stringOf } from "../../base/mod.ts";
import { type JsonRow, type LineSpan, type OpenFile, rowsAt } from "../jsonl/mod.ts";
import { textsOf } from "./rows.ts";
import { readUserText } from "./user_text.ts";

/** A prompt in the queue. Its text stays in the transcript, so that a cursor is small and holds no secret. */
interface QueuedPrompt {
  line: LineSpan;
  /** When a turn took it. */
  absorbedAt?: string;
}

const MAX_QUEUED = 50;
const AT_ONCE_MS = 100;
/** Queued text that is not followed. A slash command waits for the end of the turn, and then has rows of its own. Some versions queue a task's start as JSON. */
const NO_PROMPT = /^\/[\w:-]+(?:\s|$)|^\{"task_id":/;

/**
 * Follows what is typed, or sent by others, while a turn runs. It mostly comes again, as a `user` row or an attachment, and is
 * read there. One that the turn absorbs may stand nowhere else. That is known only at the first row written after it,
 * since the queue's rows reach the file ahead of the turn's.
 */
export class PromptQueue {
  /** Each row is parsed once, however many are compared with it. */
  #about = remembering((prompt: QueuedPrompt) => {
    const { content, timestamp } = this.#rowOf(prompt);
    return { text: saidIn(content), time: stringOf(timestamp) };
  }, new WeakMap());

  constructor(readonly file: OpenFile, readonly cursor: { queued?: QueuedPrompt[] }) {}

  /** Takes a `queue-operation` row. */
  follow(row: JsonRow, line: LineSpan): void {
    const { queued = [] } = this.cursor;
    if (row.operation === "enqueue") {
      const isNew = saidIn(row.content) && !this.#find(row.content);
      if (isNew) this.cursor.queued = [...queued, { line }].slice(-MAX_QUEUED);
    } else if (row.operation === "popAll") this.drop(row.content);
    else if (row.operation === "dequeue") {
      // The row does not name its prompt, but one that was queued a moment ago is it. That counts as absorbed, since
      // its `user` row is lost if a compaction follows.
      const [last, time] = [queued.at(-1), stringOf(row.timestamp) ?? ""];
      const since = last && this.#about(last).time;
      if (since && Date.parse(time) - Date.parse(since) < AT_ONCE_MS) last.absorbedAt ??= time;
    } else if (row.operation === "remove") {
      // A turn absorbs all that waits, and older versions do not say which prompt each row is for.
      const absorbed = row.content === undefined ? queued : [this.#find(row.content)];
      for (const prompt of absorbed) if (prompt) prompt.absorbedAt ??= stringOf(row.timestamp) ?? "";
    }
  }

  /** Forgets the prompts that `content` repeats: they were delivered, or taken back to be edited. */
  drop(content: unknown): void {
    let rest = saidIn(content);
    if (!rest) return;
    const found = this.#find(content);
    this.#take((prompt) => {
      if (found) return prompt === found;
      // Several may be delivered as one, or with something added.
      const [before, text] = [rest, this.#about(prompt).text];
      return (rest = rest.replace(text, "")) !== before;
    });
  }

  /** Hands out the rows of the prompts that were absorbed before a row of this time, and did not come again. */
  takeAbsorbed(time: string | undefined): JsonRow[] {
    return this.#take(({ absorbedAt }) => absorbedAt !== undefined && (time === undefined || time >= absorbedAt))
      .map((prompt) => this.#rowOf(prompt));
  }

  #find(content: unknown): QueuedPrompt | undefined {
    const text = saidIn(content);
    return this.cursor.queued?.find((prompt) => this.#about(prompt).text === text);
  }

  #take(test: (prompt: QueuedPrompt) => boolean): QueuedPrompt[] {
    const { queued = [] } = this.cursor;
    const taken = queued.filter(test);
    this.cursor.queued = taken.length < queued.length ? queued.filter((it) => !taken.includes(it)) : undefined;
    return taken;
  }

  #rowOf({ line }: QueuedPrompt): JsonRow {
    return rowsAt(this.file, line).find((row) => row.operation === "enqueue") ?? {};
  }
}

function saidIn(content: unknown): string {
  const said = textsOf(content).flatMap(readUserText).filter(({ kind }) => kind !== "output");
  const text = said.map(({ text }) => text).join("\n");
  return NO_PROMPT.test(text) ? "" : text;
}
