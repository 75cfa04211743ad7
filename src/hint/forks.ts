import { hashText } from "../hash.ts";
import type { Corpus } from "../search/corpus.ts";
import type { Session } from "../sessions/catalog.ts";
import type { Shelf } from "../sessions/shelf.ts";

const OPENING_MESSAGES = 8;

/** The session in which a tool has failed. */
export interface Present {
  sessionId: string;
  /** Ids of its first messages, since it may not be indexed yet. */
  messageIds: string[];
}

function openingOf(shelf: Shelf, session: Session): string[] {
  const ids: string[] = [];
  for (const { id, origin } of shelf.messages(session)) if (ids.push(origin ?? id) === OPENING_MESSAGES) break;
  return ids;
}

/** The index keeps only a short hash of each message's origin, so the store has the last word. */
function holdsAny(shelf: Shelf, corpus: Corpus, session: Session, ids: string[]): boolean {
  const { origin } = corpus.columns;
  const hashes = new Set(ids.map((id) => hashText(id) % 256 ** origin.BYTES_PER_ELEMENT));
  for (const { transcript, start, end } of corpus.unitsOf(session)) {
    for (let passage = start; passage < end; passage++) {
      if (!hashes.has(origin[passage])) continue;
      const message = shelf.record(transcript).at(corpus.placeOf(passage).position);
      if (ids.includes(message.origin ?? message.id)) return true;
    }
  }
  return false;
}

/** Whether one of two sessions is a fork of the other, or both are of a third: a fork opens with copied messages. */
export function isKin(shelf: Shelf, corpus: Corpus, { sessionId, messageIds }: Present, other: Session): boolean {
  const own = corpus.catalog.sessions.find(({ id }) => id === sessionId);
  if (holdsAny(shelf, corpus, other, [...messageIds, ...own ? openingOf(shelf, own) : []])) return true;
  return own !== undefined && holdsAny(shelf, corpus, own, openingOf(shelf, other));
}
