import type { Corpus } from "../../snapshot/mod.ts";
import { readWording, type Wording } from "../query/mod.ts";
import { DOUBT, RANKING } from "../tuning.ts";
import type { ChosenHit } from "./choose_hits.ts";
import { coverage, lackingWords } from "./coverage.ts";
import type { Ranking } from "./ranking.ts";

/** How many of a hit's session's best passages are checked for an error's key line. */
const PASSAGES_CHECKED = 10;

export interface Fit {
  /** With `partial` the hits may be about something else, and with `poor` they are. `guessed` has one other wording whole. */
  level: "good" | "guessed" | "partial" | "poor";
  notes: string[];
}

/** How much of a wording a hit answers. What its own passage holds counts twice as much as what stands near it. */
export function shareAnswered(corpus: Corpus, wording: Wording, { passage }: ChosenHit): number {
  return (coverage(corpus, wording, passage, 0) + coverage(corpus, wording, passage)) / 2;
}

/** Whether the query is a pasted error whose key line is in none of the hits' sessions. Its other lines prove little. */
function isNewError({ corpus, query, lexicon }: Ranking, hits: ChosenHit[]): boolean {
  const { keyLine } = query;
  // Paths and addresses differ from one machine to the next.
  const wording = keyLine && readWording(keyLine.split(" ").filter((word) => !/[\\/]/.test(word)).join(" "), lexicon);
  if (!wording || wording.terms.length + wording.unknown.length === 0) return false;
  return !hits.flatMap(({ standing }) => standing.passages.slice(0, PASSAGES_CHECKED))
    .some(({ passage }) => coverage(corpus, wording, passage, 0) >= DOUBT.keyLine);
}

/** How well the first of some hits answers the query, or else its other wordings on average. */
export function fitOf(ranking: Ranking, hits: ChosenHit[]): Fit {
  const { corpus, query, exact } = ranking;
  const isQuoted = !query.isPasted && exact.get(hits[0]?.passage) === query.phrases.length;
  if (hits.length === 0 || hits[0].standing.isNamed || isQuoted) return { level: "good", notes: [] };
  const [own, ...others] = [query, ...query.others].map((wording) => shareAnswered(corpus, wording, hits[0]));
  const share = Math.max(own, others.reduce((sum, share) => sum + share / others.length, 0));
  const notes = isNewError(ranking, hits) ? ["This error seems new: its key line was not found."] : [];
  const isPoor = share < (lackingWords(query) > 0 ? DOUBT.poorIfLacking : DOUBT.poor) &&
    others.every((share) => share < DOUBT.partial);
  if (isPoor) {
    notes.push("Only the query's common words matched, so this was probably never discussed.");
    return { level: "poor", notes };
  }
  if (share >= DOUBT.partial && notes.length === 0) return { level: "good", notes };
  const isGuessed = others.some((share) => share >= DOUBT.wholeGuess) && notes.length === 0;
  notes.push("Only part of the query matched, so the hits may be about something else.");
  return { level: isGuessed ? "guessed" : "partial", notes };
}

/**
 * Whether a hit matches far worse than the first and holds less of the query. Matches are compared and not scores, so
 * that what was lowered for another reason is still shown.
 */
export function isFarWeaker({ corpus, query }: Ranking, hit: ChosenHit, first: ChosenHit): boolean {
  if (hit.standing.isNamed) return hit.isRepeat;
  const answered = shareAnswered(corpus, query, hit);
  if (first.standing.isNamed) return answered < DOUBT.partial;
  const match = hit.standing.match * (hit.isRepeat ? hit.share : 1);
  return match < RANKING.leastShare.hit * first.standing.match && answered < RANKING.wholeMatch;
}
