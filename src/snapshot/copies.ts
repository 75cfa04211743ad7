// The one test of whether two messages are copies of each other, as forks, backups and synced folders make them.

import { hashText, IdSet } from "../base/mod.ts";
import type { Message } from "../conversation/mod.ts";
import type { Corpus } from "./corpus.ts";

/** What copies have in common. A stored message gives it in full, and the index as short hashes. */
interface Likeness {
  text: number;
  origin: string | number;
  time: string | number;
  /** Its agent marked it as copied by a fork. */
  isMarked: boolean;
}

/** The id of the message that a fork copied this one from, or else its own. */
export function originOf({ id, origin }: Message): string {
  return origin ?? id;
}

/**
 * Messages that were seen, and their copies. A copy has the same text and the same origin. A fork of a fork names the
 * first fork's message as its origin, so the same text and time are enough where one of the two is marked as a copy.
 */
export class SeenSet<T> {
  #keys = new IdSet();

  constructor(readonly likenessOf: (item: T) => Likeness) {}

  has(item: T): boolean {
    const { text, origin, time, isMarked } = this.likenessOf(item);
    return this.#keys.has(`${text} from ${origin}`) || this.#keys.has(`${text} marked ${time}`) ||
      (isMarked && this.#keys.has(`${text} at ${time}`));
  }

  /** Returns whether it is new. */
  add = (item: T): boolean => {
    const isNew = !this.has(item);
    const { text, origin, time, isMarked } = this.likenessOf(item);
    this.#keys.add(`${text} from ${origin}`);
    this.#keys.add(`${text} ${isMarked ? "marked" : "at"} ${time}`);
    return isNew;
  };
}

export function seenPassages(corpus: Corpus): SeenSet<number> {
  const { origin, time, isCopy } = corpus.columns;
  return new SeenSet((at) => ({
    text: corpus.wordingOf(at),
    origin: origin[at],
    time: time[at],
    isMarked: isCopy[at] > 0,
  }));
}

/** Makes a test that passes each message once, however many forks and transcripts have copied it. */
export function copyFilter(): (message: Message) => boolean {
  return new SeenSet((message: Message) => ({
    text: hashText(message.text),
    origin: originOf(message),
    time: message.ts,
    isMarked: message.origin !== undefined,
  })).add;
}
