import { type Message, VOICES } from "../../conversation/mod.ts";
import { wordsOf } from "../../index/mod.ts";
import { newestPassageFirst, type Place, type Session } from "../../snapshot/mod.ts";
import { lastName } from "../filters/mod.ts";
import { textOfPassage } from "../passage_text.ts";
import { isStopWord, matchesIn, termsOfWord } from "../query/mod.ts";
import type { Ranking } from "../rank/mod.ts";
import { RANKING } from "../tuning.ts";
import { GIVES_UP, IS_GIVEN_UP } from "./cues.ts";

const TALK = (["typed", "conclusion", "remark", "note", "commit"] as const).map((voice) => VOICES.indexOf(voice));
/** A decision is stated early in its reply. */
const OPENING = 300;
const MAX_NAMES = 3;
const MAX_READ = 4;
/** The characters on either side of a name that can say it was given up. */
const NEAR = 60;

/** Clones and worktrees of a repository lie anywhere, but bear its name. */
export function isSameProject({ repository: a = "" }: Session, { repository: b = "" }: Session): boolean {
  return a === b || lastName(a) === lastName(b);
}

/** What a decision chose: the words in its opening that are capitalized within a sentence, or set as code. */
function choicesIn(text: string): string[] {
  const names = wordsOf(text).filter(({ text: word, start }) => {
    const isMarked = text[start - 1] === "`" || (/\p{Lu}/u.test(word) && /[\p{L},] \**$/u.test(text.slice(0, start)));
    return isMarked && word.length > 2 && !isStopWord(word.toLowerCase());
  });
  return [...new Set(names.flatMap(({ text }) => termsOfWord(text).slice(0, 1)))].slice(0, MAX_NAMES);
}

/**
 * The last that was said, in the same project, on the subject of a match: where the query's most telling words come up
 * again, and where a sentence gives up what the `decision` chose. The latter need share no word with the query.
 */
export function laterWords(ranking: Ranking, match: Place & { message: Message }, decision?: Message): Place[] {
  const { corpus, reader, lexicon, query, termWeights, scores } = ranking;
  const { voice, time } = corpus.columns;
  const { session } = match.transcript;
  const best = scores.partsOf(session).passage;
  const since = Math.floor(Date.parse(match.message.ts) / 1000);

  const lastWith = (terms: string[], isAboutIt: (passage: number) => boolean): Place[] => {
    const later = new Set<number>();
    for (const { passages, length } of terms.map((term) => lexicon.postings(term))) {
      for (const passage of passages.subarray(0, length)) {
        if (time[passage] < since || !TALK.includes(voice[passage])) continue;
        const other = corpus.catalog.sessions[corpus.blockSession[corpus.blockOf[passage]]];
        if (isSameProject(other, session) && other.isProgram <= session.isProgram) later.add(passage);
      }
    }
    const newest = [...later].sort(newestPassageFirst(corpus)).slice(0, MAX_READ).find((passage) => {
      const { transcript, position } = corpus.placeOf(passage);
      const isLater = transcript === match.transcript ? position > match.position : !transcript.entry.isSubagent;
      return isLater && !corpus.isRewound(passage) && !ranking.scope.inView.has(passage) && isAboutIt(passage);
    });
    return newest === undefined ? [] : [corpus.placeOf(newest)];
  };
  const givesUp = (terms: string[], passage: number): boolean => {
    const text = textOfPassage(corpus, reader, passage);
    return matchesIn(text, new Map(terms.map((term) => [term, 1]))).some(({ start, end }) =>
      GIVES_UP.test(text.slice(Math.max(start - NEAR, 0), start)) || IS_GIVEN_UP.test(text.slice(end, end + NEAR))
    );
  };
  const held = matchesIn(match.message.text, termWeights).map(({ term }) => term);
  const subject = query.terms.map(({ term }) => term).filter((term) => held.includes(term)).slice(0, MAX_NAMES);
  const choices = choicesIn(decision?.text.slice(0, OPENING) ?? "");
  const matchesWell = (passage: number): boolean => scores.passageScores[passage] >= RANKING.half * best;
  return [
    ...lastWith(subject, (passage) => matchesWell(passage) || givesUp(subject, passage)),
    ...lastWith(choices, (passage) => givesUp(choices, passage)),
  ];
}
