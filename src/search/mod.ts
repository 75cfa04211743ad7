/** From a request to hits with evidence. */

export { excerpt } from "./excerpt.ts";
export { filesNamed, FILTERS, type Filters, type FilterValues, isThisProject } from "./filters/mod.ts";
export { type Format, type Hit, type Related, SNIPPET_LENGTHS } from "./hit.ts";
export { forgetWords, isStopWord, type Match, matchesIn, type TermWeights } from "./query/mod.ts";
export { DEFAULT_LIMIT, MAX_HITS, type SearchAnswer, type SearchRequest } from "./request.ts";
export { sessionsInScope } from "./listing.ts";
export { Scope } from "./scope.ts";
export { search } from "./search.ts";
export { type Contender } from "./rank/ranking.ts";
export { inOrder } from "./evidence/pack.ts";
export { partsAbout, scoreTexts } from "./score_texts.ts";
export { subjectOf } from "./find_hits.ts";
