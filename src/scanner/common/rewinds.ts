import { hashName, stringOf } from "../../base/mod.ts";
import type { EventSink } from "../events.ts";

export interface RewindCursor {
  /** The last row of the conversation, if that had a parent. */
  tip?: string;
  /** For the latest rewinds: the last row that each threw away, and the position where it began. */
  abandoned?: { tip: string; position: number }[];
}

/** How many messages back a rewind is looked for. It bounds what an append reads from the disk. */
export const REWIND_REACH = 5_000;
const MAX_ABANDONED = 8;
const NO_PARENT = "none";

/**
 * Finds rewinds among rows that name their parents. That tree also forks at parallel calls, local commands and resumes,
 * so only one shape counts: a request with the same parent as an earlier request, which it then replaces.
 */
export class RewindFinder {
  /** The position of the latest request under each parent, from `#knownFrom` on. */
  #requests = new Map<string, number>();
  #knownFrom: number;

  constructor(readonly sink: EventSink, readonly cursor: RewindCursor) {
    this.#knownFrom = sink.thread.length;
  }

  /** Takes each row of the tree, just before it is stored. For a new request, returns the mark to store with it. */
  follow(id: unknown, parent: unknown, isRequest = false, isRewind = false): string | undefined {
    const hasParent = parent === null || typeof parent === "string";
    if (isRequest && hasParent && typeof id === "string") return this.#request(id, parent, isRewind);
    return void this.#pass(stringOf(id), parent);
  }

  #pass(id: string | undefined, parent: unknown): void {
    const { cursor } = this;
    const revived = parent === cursor.tip ? undefined : cursor.abandoned?.find(({ tip }) => tip === parent);
    if (revived) {
      // The branch goes on, as when a session is open in two windows.
      cursor.abandoned = cursor.abandoned!.filter((other) => other !== revived);
      this.sink.emit({ type: "rewind", position: revived.position, isUndone: true });
    }
    if (id !== undefined) cursor.tip = typeof parent === "string" ? id : undefined;
  }

  /** `isRewind`: the row says that it is one. */
  #request(id: string, parent: string | null, isRewind: boolean): string {
    const { cursor, sink } = this;
    const mark = parent === null ? NO_PARENT : hashName(parent);
    const position = parent === cursor.tip ? undefined : this.#requestUnder(mark);
    if (position !== undefined && (parent !== null || isRewind || this.#isOnlyTurn())) {
      sink.emit({ type: "rewind", position });
      const { tip, abandoned = [] } = cursor;
      if (tip) cursor.abandoned = [...abandoned, { tip, position }].slice(-MAX_ABANDONED);
    }
    this.#pass(id, parent);
    this.#requests.set(mark, sink.thread.length);
    return mark;
  }

  #requestUnder(mark: string): number | undefined {
    const { thread } = this.sink;
    const start = Math.max(thread.length - REWIND_REACH, 0);
    while (!this.#requests.has(mark) && this.#knownFrom > start) {
      const { parent } = thread.at(--this.#knownFrom);
      if (parent && !this.#requests.has(parent)) this.#requests.set(parent, this.#knownFrom);
    }
    const position = this.#requests.get(mark);
    return position !== undefined && position >= start ? position : undefined;
  }

  /** A request without a parent may only have lost it. It counts as a rewind if the session had just one turn so far. */
  #isOnlyTurn(): boolean {
    return this.#requests.get(NO_PARENT) === 0 && this.#requests.size === 1 && this.cursor.tip !== undefined;
  }
}
