import { remembering } from "../../base/mod.ts";
import { CUES, type Message, VOICES } from "../../conversation/mod.ts";
import { wordsOf } from "../../index/mod.ts";
import { isSameProject, newestPassageFirst, type Place } from "../../snapshot/mod.ts";
import { textOfPassage } from "../passage_text.ts";
import { isStopWord, matchesIn, termsOfWord } from "../query/mod.ts";
import type { Ranking } from "../rank/mod.ts";
import { EVIDENCE } from "../tuning.ts";

const TALK = (["typed", "conclusion", "remark", "note", "commit"] as const).map((voice) => VOICES.indexOf(voice));
/** A decision is stated early in its reply. */
const OPENING = 150;
const MAX_NAMES = 3;
/** A word in more passages than this is the name of no one thing. Of a name's passages, only the newest few are read. */
const MAX_MENTIONS = 400, MAX_READ = 2;
/** The characters on either side of a name that can say it was given up. */
const NEAR = 60;

/** What a decision chose: the rarest words of its opening that the query lacks, as in "We use moment for dates". */
function choicesIn(text: string, { corpus, termWeights }: Ranking): string[] {
  const words = wordsOf(text.slice(0, OPENING)).map((word) => word.text);
  const telling = words.filter((word) => word.length > 2 && !isStopWord(word.toLowerCase()));
  const terms = new Set(telling.flatMap((word) => termsOfWord(word).slice(0, 1)));
  const frequency = remembering((term: string) => corpus.segments.frequency(term));
  // A word that never comes up again was not given up.
  const choices = [...terms].filter((term) => !termWeights.has(term) && frequency(term) > 1);
  return choices.sort((a, b) => frequency(a) - frequency(b)).slice(0, MAX_NAMES);
}

function givesUp(text: string, name: string, isTyped: boolean): boolean {
  return isTyped && text.length <= OPENING && CUES.OBJECTS.test(text) ||
    matchesIn(text, new Map([[name, 1]])).some(({ start, end }) =>
      CUES.GIVES_UP.test(text.slice(Math.max(start - NEAR, 0), start)) ||
      CUES.IS_GIVEN_UP.test(text.slice(end, end + NEAR))
    );
}

/**
 * The last words, in the same project, on the subject of a match: the newest talk that matches well too, and the newest
 * that gives up a name from the match or from the `decision` after it. The latter need share no word with the query.
 */
export function laterWords(ranking: Ranking, match: Place & { message: Message }, decision?: Message): Place[] {
  const { corpus, scope, lexicon, query, termWeights, scores } = ranking;
  const { voice, time } = corpus.columns;
  const { session } = match.transcript;
  const since = Math.floor(Date.parse(match.message.ts) / 1000);
  const follows = (passage: number): boolean => {
    const { transcript, position } = corpus.placeOf(passage);
    if (corpus.isRewound(passage) || scope.inView.has(passage)) return false;
    if (transcript === match.transcript) return position > match.position;
    return !transcript.entry.isSubagent && transcript.session.isProgram <= session.isProgram &&
      isSameProject(transcript.session, session);
  };
  /** The newest passages of talk that have a term and at least this score. */
  const newestWith = (term: string, leastScore: number): number[] => {
    const { passages, length } = lexicon.postings(term);
    const later = passages.subarray(0, length)
      .filter((at) => time[at] >= since && scores.passageScores[at] >= leastScore && TALK.includes(voice[at]));
    const newest: number[] = [];
    for (const at of later.sort(newestPassageFirst(corpus))) if (follows(at) && newest.push(at) === MAX_READ) break;
    return newest;
  };

  const held = matchesIn(match.message.text, termWeights).map(({ term }) => term);
  const subject = query.terms.map(({ term }) => term).filter((term) => held.includes(term)).slice(0, MAX_NAMES);
  const names = [...new Set([...subject, ...choicesIn(decision?.text ?? "", ranking)])];
  const matching = subject.flatMap((term) => newestWith(term, EVIDENCE.onSubject * scores.partsOf(session).passage));
  const reversing = names.filter((name) => lexicon.frequency(name) <= MAX_MENTIONS).flatMap((name) =>
    newestWith(name, 0).filter((at) => givesUp(textOfPassage(scope, at), name, VOICES[voice[at]] === "typed"))
  );
  const newest = [matching, reversing].flatMap((all) => all.sort(newestPassageFirst(corpus)).slice(0, 1));
  return newest.map((at) => corpus.placeOf(at));
}
