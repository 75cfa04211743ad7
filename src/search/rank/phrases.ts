import { fold, type Postings } from "../../index/mod.ts";
import type { Answer, Corpus, Session } from "../../snapshot/mod.ts";
import { textOfPassage } from "../passage_text.ts";
import { type Lexicon, type Query, quoted } from "../query/mod.ts";
import { occursWithin } from "./coverage.ts";

/** The index holds no word positions, so each passage that has a phrase's words must be read. */
const MAX_READ = 400, MAX_READ_IF_PASTED = 20;
const ENOUGH_SESSIONS = 60;
/** A word that starts with a mark, as `.env`, `--force` and `#1234` do. */
const MARKED_WORD = /(?<!\S)[.#@$-]+\w[\w-]*/g;

/** Text as phrases are compared: with each run of spaces and punctuation as one space. */
function plain(folded: string): string {
  const spaced = folded.replace(/[^\p{L}\p{N}]+/gu, " ");
  return ` ${spaced.replace(/[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]/g, " $& ")} `.replace(/ +/g, " ");
}

/** A test of whether a text holds the phrase. Case and punctuation do not count, except a word's leading mark. */
function testFor(phrase: string): (text: string) => boolean {
  const wanted = plain(fold(phrase));
  // `process.env` is not `.env`, but `shop#12` is `#12`.
  const marked = (fold(phrase).match(MARKED_WORD) ?? []).map((word) =>
    new RegExp(`${word[0] === "#" ? "" : "(?<![\\w-])"}${word.replace(/[.$]/g, "\\$&")}(?![\\w-])`)
  );
  return (text) => {
    const folded = fold(text.replace(/\s+/g, " "));
    return marked.every((word) => word.test(folded)) && plain(folded).includes(wanted);
  };
}

/** The passages that have every term, themselves or with a neighbour in their message: a phrase may cross an end. */
function placesOf(corpus: Corpus, [rarest, ...others]: Postings[]): number[] {
  const { ordinal } = corpus.columns;
  return [...rarest.passages.subarray(0, rarest.length)].filter((passage) => {
    const from = ordinal[passage - 1] === ordinal[passage] ? passage - 1 : passage;
    const to = ordinal[passage + 1] === ordinal[passage] ? passage + 2 : passage + 1;
    return others.every((postings) => occursWithin(postings, from, to));
  });
}

/** How many of the phrases each passage holds, for the best such passage of a session. */
export function findPhrases(query: Query, lexicon: Lexicon, scores: Float32Array): Answer<Map<number, number>> {
  const { scope, scope: { corpus, isOneSession } } = lexicon;
  const exact = new Map<number, number>();
  const missing: string[] = [];
  let isPartial = false;
  for (const { text: phrase, terms } of query.phrases) {
    const holdsPhrase = testFor(phrase);
    const sessions = new Set<Session>();
    let toRead = query.isPasted ? MAX_READ_IF_PASTED : MAX_READ;
    const places = placesOf(corpus, terms.map((term) => lexicon.postings(term)));
    for (const passage of places.sort((a, b) => scores[b] - scores[a])) {
      const { session } = corpus.unitOf(passage).transcript;
      if (sessions.has(session) && !isOneSession) continue;
      if (sessions.size >= ENOUGH_SESSIONS || --toRead < 0) break;
      if (!holdsPhrase(textOfPassage(scope, passage, 2 * phrase.length))) continue;
      exact.set(passage, (exact.get(passage) ?? 0) + 1);
      sessions.add(session);
    }
    if (toRead < 0) isPartial = true;
    else if (sessions.size === 0) missing.push(quoted(phrase));
  }
  const notes = missing.length > 0 ? [`There is no exact match for ${missing.join(", ")}.`] : [];
  if (isPartial && !query.isPasted) {
    notes.push("The quoted words are common, so only the likeliest places were checked for the exact phrase.");
  }
  return { value: exact, notes };
}
