import type { Transcript } from "../sessions/catalog.ts";
import type { Answer, View } from "../sessions/view.ts";
import { characterBoundary } from "../text.ts";
import { listSession, newestSessions } from "./browse.ts";
import type { Corpus } from "./corpus.ts";
import type { Worths } from "./excerpt.ts";
import type { Format, Hit } from "./hit.ts";
import { packHits } from "./pack.ts";
import { findPhrases } from "./phrases.ts";
import { type Pick, pickHits } from "./picks.ts";
import { readQuery } from "./query.ts";
import { fitOf, queryNotes } from "./query_notes.ts";
import { type Filters, Scope } from "./scope.ts";
import { shortlist } from "./shortlist.ts";

export const DEFAULT_LIMIT = 5;
export const MOST_HITS = 50;
const POOR_HITS = 3;
const LONGEST_QUERY = 10_000;

export interface SearchRequest extends Filters {
  /** Without it, the newest sessions are listed. */
  query?: string;
  limit?: number;
  offset?: number;
  format?: Format;
}

export interface SearchAnswer extends Answer<Hit[]> {
  /** The terms that were searched for; `matchesIn` finds them in a text. */
  worths: Worths;
}

/** `caller` is the transcript of the conversation that asks, if there is one. */
export function search(view: View, corpus: Corpus, request: SearchRequest, caller?: Transcript): SearchAnswer {
  const { query = "", limit = DEFAULT_LIMIT, offset = 0, format = "detailed" } = request;
  const scope = new Scope(corpus, request, caller);
  const page = { limit, isLimitGiven: request.limit !== undefined, offset, format };
  const answer = query.trim() ? findHits(view, scope, query, page) : listHits(view, scope, page);
  if (answer.value.length === 0 && view.catalog.sessions.length > 0) {
    const subject = offset > 0 ? `Nothing from offset ${offset} on` : "Nothing";
    answer.notes.push(`${subject} ${scope.isFiltered ? "matches within these filters" : "in the history matches"}.`);
  }
  return answer;
}

interface Page {
  limit: number;
  isLimitGiven: boolean;
  offset: number;
  format: Format;
}

function listHits(view: View, scope: Scope, { limit, offset, format }: Page): SearchAnswer {
  const sessions = newestSessions(view, scope);
  const value = sessions.slice(offset, offset + limit).map((session) => listSession(view, session, format));
  const older = sessions.length - offset - limit;
  return { value, notes: older > 0 ? [`${older} more from offset ${offset + limit}.`] : [], worths: new Map() };
}

function findHits(view: View, scope: Scope, text: string, { limit, isLimitGiven, offset, format }: Page): SearchAnswer {
  const { corpus } = scope;
  const query = readQuery(text.slice(0, characterBoundary(text, LONGEST_QUERY)), scope);
  const notes = queryNotes(query);
  if (text.length > LONGEST_QUERY) notes.push("Only the first 10,000 characters of the query were read.");
  const worths = new Map(query.terms.map(({ term, weight, idf }) => [term, weight * idf]));
  if (query.terms.length === 0) return { value: [], notes, worths };

  const scores = shortlist(corpus, query.terms);
  const { exact, isPartial } = findPhrases(corpus, view.shelf, query, scores.passageScores);
  if (isPartial) {
    notes.push("The quoted words are common, so only the likeliest places were checked for the exact phrase.");
  }
  const picks: Pick[] = [];
  for (const pick of pickHits({ corpus, shelf: view.shelf, scope, query, shortlist: scores, exact })) {
    if (picks.push(pick) === offset + limit) break;
  }
  const fit = picks.length === 0 || (exact.size > 0 && !query.isPasted) ? "good" : fitOf(corpus, query, picks[0]);
  if (fit === "partial") notes.push("Only part of the query matched, so the hits may be about something else.");
  if (fit === "poor") notes.push("Only the query's common words matched, so this was probably never discussed.");
  const shown = picks.slice(offset, fit === "poor" && !isLimitGiven ? offset + POOR_HITS : undefined);
  if (shown.length < picks.length - offset) notes.push("Give a limit to see more hits all the same.");
  return { value: packHits(shown, { view, corpus, worths, format, limit, isBrief: fit === "poor" }), notes, worths };
}
