import { KINDS } from "../../conversation/mod.ts";
import { wordsOf } from "../../index/mod.ts";
import type { Place } from "../../snapshot/mod.ts";
import { textOfPassage } from "../passage_text.ts";
import { isStopWord, matchesIn, termsOfWord } from "../query/mod.ts";
import type { Ranking } from "../rank/mod.ts";
import type { Evidence } from "./gather.ts";

/** Words with which a reply takes a decision back. */
export const REVERSAL =
  /\b(?:instead|revert|switch(?:ed|ing)|no longer|rolled back|dropp(?:ed|ing)|changed? (?:my mind|back)|on second)|改用|改回|戻し|되돌/i;
/** Another session shares less with the decision, so there the name must come right after such words. */
const GIVES_UP =
  /(?:\b(?:instead of|no longer \w+|replaced|reverted|dropped|removed|(?:switched|moved|migrated|changed) (?:\w+ ){0,4}(?:from|off)) (?:the |using )?[*`]*)$/i;

const REPLY_TAG = KINDS.indexOf("reply");
/** A decision is stated early in its reply. */
const OPENING = 300;
const MAX_NAMES = 3;
const MAX_READ = 4;

/** What a decision chose: the words in its opening that are capitalized within a sentence, or set as code. */
function choicesIn(text: string): string[] {
  const names = wordsOf(text).filter(({ text: word, start }) => {
    const isMarked = text[start - 1] === "`" || (/\p{Lu}/u.test(word) && /[\p{L},] \**$/u.test(text.slice(0, start)));
    return isMarked && word.length > 2 && !isStopWord(word.toLowerCase());
  });
  return [...new Set(names.flatMap(({ text }) => termsOfWord(text).slice(0, 1)))].slice(0, MAX_NAMES);
}

/**
 * The last reply that takes back what a reply chose, in its transcript or a later session in the same folder. It need
 * share no word with the query.
 */
export function findReversal(
  { corpus, reader, lexicon, query }: Ranking,
  { transcript, position, message }: Evidence,
): Place | undefined {
  const names = new Map(choicesIn(message.text.slice(0, OPENING)).map((name) => [name, 1]));
  const { tag, time } = corpus.columns;
  const decidedAt = Math.floor(Date.parse(message.ts) / 1000);
  const [own, elsewhere] = [new Set<number>(), new Set<number>()];
  for (const name of names.keys()) {
    const { passages, length } = lexicon.postings(name);
    for (let at = 0; at < length; at++) {
      const passage = passages[at];
      if (tag[passage] !== REPLY_TAG || time[passage] < decidedAt) continue;
      const session = corpus.catalog.sessions[corpus.blockSession[corpus.blockOf[passage]]];
      if (session.cwd === transcript.session.cwd) (session === transcript.session ? own : elsewhere).add(passage);
    }
  }
  const latestFirst = (a: number, b: number): number => time[b] - time[a] || b - a;
  const last = (passages: Set<number>, takesBack: (text: string) => boolean): number | undefined =>
    [...passages].sort(latestFirst).filter((passage) => {
      const place = corpus.placeOf(passage);
      const counts = place.transcript === transcript ? place.position > position : !place.transcript.entry.isSubagent;
      return counts && !corpus.isRewound(passage);
    }).slice(0, MAX_READ).find((passage) => takesBack(textOfPassage(corpus, reader, passage)));
  const givesUpName = (text: string): boolean =>
    matchesIn(text, names).some(({ start }) => GIVES_UP.test(text.slice(Math.max(start - 60, 0), start)));
  const reversesName = (text: string): boolean =>
    text.split(/\n|(?<=[.!?。]) /).some((sentence) => REVERSAL.test(sentence) && matchesIn(sentence, names).length > 0);
  const [found] = [last(own, reversesName), query.intent === "error" ? undefined : last(elsewhere, givesUpName)]
    .filter((passage) => passage !== undefined).sort(latestFirst);
  return found === undefined ? undefined : corpus.placeOf(found);
}
