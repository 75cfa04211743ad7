import type { Answer } from "../snapshot/mod.ts";
import { Evidence, packHits, type Quotation, weigh } from "./evidence/mod.ts";
import { lastMentionNote } from "./outlook.ts";
import { chooseHits, contenders, fitOf, isFarWeaker, multiply, preferSolved, rankingOf } from "./rank/mod.ts";
import type { ChosenHit, Contender } from "./rank/mod.ts";
import type { Page, SearchAnswer } from "./request.ts";
import type { Scope } from "./scope.ts";
import { RANKING, READING } from "./tuning.ts";

const POOR_HITS = 3;

export function findHits(scope: Scope, text: string, page: Page): SearchAnswer {
  const { isLimitGiven, offset, isText } = page;
  const isPaging = offset > 0 || scope.isOneSession;
  // Without a limit, a hit in the text format must win its place, and every session that is read may try.
  const limit = isText && !isLimitGiven && !isPaging ? READING.sessions : page.limit;
  const { value: ranking, notes } = rankingOf(scope, text, page.also);

  const all = contenders(ranking);
  const leading = take(all, READING.sessions);
  let evidence = new Evidence(ranking, leading);
  let quotations = weigh(evidence);
  raiseByQuotations(leading, quotations);
  const chosen = take(chooseHits(ranking, preferSolved(leading, ranking.reader), all), offset + limit);
  const { level: fit, notes: doubts } = fitOf(ranking, chosen);
  notes.push(...doubts);

  // Whoever gives a limit, turns a page or names a session wants all that there is, but a miss is told in few words.
  const wantsAll = isPaging || (isLimitGiven && (!isText || fit === "good"));
  const hits = chosen.slice(offset, wantsAll || fit !== "poor" ? undefined : isText ? 1 : POOR_HITS);
  const onPage = [...new Set(hits.map(({ standing }) => standing))];
  if (offset > 0) quotations = weigh(evidence = new Evidence(ranking, onPage));
  const isOwed = (hit: ChosenHit): boolean =>
    wantsAll || hit === hits[0] || ((!isText || !!hit.standing.isNamed) && !isFarWeaker(ranking, hit, hits[0]));
  const value = packHits(hits, { ...page, evidence, quotations, fit, isOwed });
  const isSubject = fit === "good" && hits.length > 0 && !hits[0].standing.isNamed;
  if (isText && isSubject && !isPaging) notes.push(...lastMentionNote(ranking, hits[0], value));
  return { value, notes, termWeights: ranking.termWeights, isMiss: fit !== "good" };
}

/** The next `count` items. The iterator can go on afterwards. */
function take<T>(items: Iterator<T>, count: number): T[] {
  const taken: T[] = [];
  for (let next; taken.length < count && !(next = items.next()).done;) taken.push(next.value);
  return taken;
}

/** The index knows which passages hold a word, but not whether one sentence holds them all. Reading them has told. */
function raiseByQuotations(leading: Contender[], quotations: Quotation[]): void {
  const matching = quotations.filter(({ match }) => match > 0).sort((a, b) => b.ownOdds - a.ownOdds);
  const bestIn = ({ session }: Contender): number =>
    matching.find(({ candidate }) => candidate.transcript.session === session)?.ownOdds ?? 0;
  const bests = leading.map(bestIn);
  const [least, most] = [Math.min(...bests.filter(Boolean)), Math.max(...bests)];
  if (most === 0) return;
  for (const [at, contender] of leading.entries()) {
    multiply(contender, ((bests[at] || least) / most) ** RANKING.quotationPower, "its best lines say less");
  }
}

interface Subject extends Pick<SearchAnswer, "termWeights" | "isMiss"> {
  sessions: Contender[];
}

/** The sessions that lead for a query, each with its matching passages, for an answer that is put together elsewhere. */
export function subjectOf(scope: Scope, text: string, also: string[], count: number): Answer<Subject> {
  const { value: ranking, notes } = rankingOf(scope, text, also);
  const sessions = take(contenders(ranking), count);
  const hits = take(chooseHits(ranking, sessions), 1);
  const { level, notes: doubts } = fitOf(ranking, hits);
  const mention = level === "good" && hits[0] && !scope.isOneSession ? lastMentionNote(ranking, hits[0]) : [];
  const value = { sessions, termWeights: ranking.termWeights, isMiss: level === "poor" };
  return { value, notes: [...notes, ...doubts, ...mention] };
}
