// The one test of whether two messages are copies of each other, as forks, backups and synced folders make them.

import { hashText } from "../base/mod.ts";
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
 * A copy has the same text and the same origin. A fork of a fork names the first fork's message as its origin, so the
 * same text and time are enough where one of the two is marked as a copy. Hence a message is filed under two names,
 * and its copies are looked up under two or three.
 */
function namesFiled({ text, origin, time, isMarked }: Likeness): string[] {
  return [`${text} from ${origin}`, `${text} ${isMarked ? "marked" : "at"} ${time}`];
}

function namesOfCopies(likeness: Likeness): string[] {
  const names = namesFiled({ ...likeness, isMarked: true });
  return likeness.isMarked ? [...names, `${likeness.text} at ${likeness.time}`] : names;
}

/** Messages that were seen, and their copies. */
class SeenSet<T> {
  #names = new Set<string>();

  constructor(readonly likenessOf: (item: T) => Likeness) {}

  has(item: T): boolean {
    return namesOfCopies(this.likenessOf(item)).some((name) => this.#names.has(name));
  }

  /** Returns whether it is new. */
  add = (item: T): boolean => {
    const isNew = !this.has(item);
    for (const name of namesFiled(this.likenessOf(item))) this.#names.add(name);
    return isNew;
  };
}

function likenessAt(corpus: Corpus, passage: number): Likeness {
  const { origin, time, isCopy } = corpus.columns;
  const text = corpus.wordingOf(passage);
  return { text, origin: origin[passage], time: time[passage], isMarked: isCopy[passage] > 0 };
}

export function seenPassages(corpus: Corpus): SeenSet<number> {
  return new SeenSet((passage) => likenessAt(corpus, passage));
}

/** Makes a function that gives one number for a passage and all its copies: the first that it was asked about. */
export function firstCopies(corpus: Corpus): (passage: number) => number {
  const firsts = new Map<string, number>();
  return (passage) => {
    const likeness = likenessAt(corpus, passage);
    const first = firsts.get(namesOfCopies(likeness).find((name) => firsts.has(name)) ?? "") ?? passage;
    for (const name of namesFiled(likeness)) firsts.set(name, first);
    return first;
  };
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
