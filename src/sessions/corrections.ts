// What the user said when the agent went wrong. It is told by what happened around it, and so in any language.

import { KINDS, type Message, planIn, VOICES, withoutQuestions } from "../conversation/mod.ts";
import type { Scope } from "../search/mod.ts";
import { KEYS, messagesIn, newestPassageFirst, passagesWith, seenPassages, threadsOf } from "../snapshot/mod.ts";
import type { Session } from "../snapshot/mod.ts";

/** A shorter prompt, such as "no" or "continue", says nothing by itself, and a longer one is mostly pasted. */
const LENGTHS = [20, 1_200];

/** A note counts for the prompt before it if it is written within so many passages. */
const NOTE_REACH = 60;

/** Something that the user typed. */
export interface Quote {
  text: string;
  sessionId: string;
  messageUuid: string;
  ts: string;
  /** It stopped the agent or declined a call, or its turn wrote to CLAUDE.md, AGENTS.md or a memory file. */
  occasion?: "stop" | "note";
}

/** The prompts of people within a scope, newest first, each with its occasion. Only the index is read. */
export function promptsIn(scope: Scope): { session: Session; passage: number; occasion: Quote["occasion"] }[] {
  const { corpus, corpus: { columns: { tag, voice } } } = scope;
  const stops = new Set(passagesWith(corpus, KEYS.landmark("stop")));
  const [prompt, note] = [KINDS.indexOf("prompt"), VOICES.indexOf("note")];
  const noted = new Set<number | undefined>();
  const prompts = corpus.catalog.sessions.filter((it) => !it.isProgram && scope.allows(it)).flatMap((session) => {
    const marks = messagesIn(corpus, threadsOf(corpus, session).own, (at) => tag[at] === prompt || voice[at] === note);
    marks.forEach((at, index) => {
      if (voice[at] === note && at - marks[index - 1] <= NOTE_REACH) noted.add(marks[index - 1]);
    });
    return marks.filter((at) => VOICES[voice[at]] === "typed" && scope.allowsPassage(at) && !corpus.isRewound(at));
  });
  return prompts.sort(newestPassageFirst(corpus)).filter(seenPassages(corpus).add).map((passage) => {
    const { session } = corpus.unitOf(passage).transcript;
    return { session, passage, occasion: stops.has(passage) ? "stop" : noted.has(passage) ? "note" : undefined };
  });
}

/** The user's own words in a prompt, if they are of a length to say something. A command that the user ran is none. */
export function quoteOf(session: Session, message: Message, occasion: Quote["occasion"]): Quote[] {
  const text = (message.call ? withoutQuestions(message.text) : message.text).replace(/^\/\S+/, "").trim();
  const isTelling = Buffer.byteLength(text) >= LENGTHS[0] && text.length <= LENGTHS[1] && !text.startsWith("! ");
  const { id: sessionId } = session;
  return isTelling && !planIn(message) ? [{ text, sessionId, messageUuid: message.id, ts: message.ts, occasion }] : [];
}
