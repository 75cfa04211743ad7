import { compareText } from "../base/mod.ts";
import type { Corpus, View } from "../snapshot/mod.ts";
import { findExact } from "./exact.ts";
import { findHits } from "./find_hits.ts";
import { withUnknownIds } from "./ids.ts";
import { listMessages, listSessions } from "./listing.ts";
import { otherProjectNote } from "./outlook.ts";
import { DEFAULT_LIMIT, type Page, type SearchAnswer, type SearchRequest } from "./request.ts";
import { Scope } from "./scope.ts";

export async function search(
  view: View,
  corpus: Corpus,
  request: SearchRequest,
  signal?: AbortSignal,
): Promise<SearchAnswer> {
  const { query = "", limit = DEFAULT_LIMIT, offset = 0, format = "detailed", explain, isText } = request;
  const also = request.also?.filter((other) => other.trim()) ?? [];
  const scope = new Scope(corpus, view, request);
  const page = { limit, isLimitGiven: request.limit !== undefined, offset, format, also, explain, isText };
  const reasons = scope.whyEmpty();
  const answer = await find(scope, request, page, signal);
  if (request.exact && !query.trim()) answer.notes.push("An exact search needs a query, so this is a listing.");
  if (also.length > 0 && answer.listing) answer.notes.push("Other wordings count only with a query that is not exact.");
  if (request.timeline) answer.value.sort((a, b) => compareText(a.ts, b.ts));
  if (answer.value.length > 0 || view.catalog.sessions.length === 0) return answer;
  const subject = offset > 0 ? `Nothing from offset ${offset} on` : "Nothing";
  const nothing = `${subject} ${scope.filters.length > 0 ? "matches within these filters" : "in the history matches"}.`;
  return { ...answer, notes: reasons.length > 0 ? [nothing, ...reasons] : [...answer.notes, nothing] };
}

async function find(scope: Scope, request: SearchRequest, page: Page, signal?: AbortSignal): Promise<SearchAnswer> {
  const { query = "", exact, kind, project } = request;
  if (!query.trim()) return (kind?.length ? listMessages : listSessions)(scope, page);
  if (exact) return await findExact(scope, query, page, signal);
  const { value: text, notes } = withUnknownIds(scope, query);
  const answer = findHits(scope, text, page);
  const mayLieElsewhere = project?.trim() && !scope.isOneSession && page.offset === 0;
  return { ...answer, notes: [...notes, ...answer.notes, ...mayLieElsewhere ? otherProjectNote(scope, request) : []] };
}
