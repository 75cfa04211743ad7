// Finds a message by the start of its id, and tells how short that may be.

import { listed, shorten, UserError } from "../base/mod.ts";
import { type Session, SHORT_ID_LENGTH, uniquePrefix } from "./catalog.ts";
import type { Corpus, Unit } from "./corpus.ts";
import { messageAt, messagesIn, threadsOf } from "./lookups.ts";
import { hashIdStart } from "./passages.ts";
import type { View } from "./view.ts";

const CANDIDATES_LISTED = 10;

/** The first passage of each of a session's messages whose id starts so, by that id. */
function startingWith(view: View, corpus: Corpus, session: Session, prefix: string): Map<string, number> {
  const { own, subagents } = threadsOf(corpus, session);
  const [wanted, hash, { idStart }] = [prefix.toLowerCase(), hashIdStart(prefix), corpus.columns];
  // The index cannot help with fewer characters than it hashes, so then every message is read.
  const isShort = prefix.length < SHORT_ID_LENGTH;
  const mayHold = ({ start, end }: Unit): boolean => isShort || idStart.subarray(start, end).includes(hash);
  const units = [...own, ...subagents].filter(mayHold);
  const found = new Map<string, number>();
  for (const passage of messagesIn(corpus, units, (at) => isShort || idStart[at] === hash)) {
    const { id } = messageAt(view, corpus, passage);
    if (id.toLowerCase().startsWith(wanted) && !found.has(id)) found.set(id, passage);
  }
  return found;
}

/** The first passage of the session's message with this id, or of the only one whose id starts so. */
export function findMessage(view: View, corpus: Corpus, session: Session, prefix: string): number {
  const found = startingWith(view, corpus, session, prefix);
  if (found.has(prefix)) return found.get(prefix)!;
  if (prefix && found.size === 1) return [...found.values()][0];
  const ids = listed([...found.keys()], CANDIDATES_LISTED);
  const ambiguous = `Cannot tell which message "${prefix}" means: ${ids}. Give more of the id, or none`;
  const unknown = `Session ${session.id} has no message "${shorten(prefix, 80)}". Give no message id`;
  throw new UserError(`${ids ? ambiguous : unknown} to read from the start`);
}

/** The shortest start of a message's id, of 8 characters or more, that `findMessage` takes for it. */
export function shortMessageId(view: View, corpus: Corpus, session: Session, id: string): string {
  if (id.length <= SHORT_ID_LENGTH) return id;
  return uniquePrefix(id, startingWith(view, corpus, session, id.slice(0, SHORT_ID_LENGTH)).keys());
}
