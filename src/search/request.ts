import type { Answer } from "../snapshot/mod.ts";
import type { Filters } from "./filters/mod.ts";
import type { Format, Hit } from "./hit.ts";
import type { TermWeights } from "./query/mod.ts";

export const DEFAULT_LIMIT = 5;
export const MAX_HITS = 50;

export interface SearchRequest extends Filters {
  /** Without it, the newest sessions are listed. */
  query?: string;
  /** Other wordings of the same need. */
  also?: string[];
  /** Find every message that holds the query as typed. */
  exact?: boolean;
  explain?: boolean;
  /** Tell the sessions on the subject from the oldest on. */
  timeline?: boolean;
  limit?: number;
  offset?: number;
  format?: Format;
  /** The hits will be shown in the text format, where ids and labels take less room. */
  isText?: boolean;
}

export interface SearchAnswer extends Answer<Hit[]> {
  /** The terms that were searched for; `matchesIn` finds them in a text. */
  termWeights: TermWeights;
  /** What the hits stand for, if they are in order of time and not ranked. */
  listing?: "sessions" | "messages";
  /** The hits may be about something else, as a note says. */
  isMiss?: boolean;
  /** What an exact search looked for. */
  pattern?: RegExp;
}

export interface Page extends Pick<SearchRequest, "explain" | "isText"> {
  also: string[];
  limit: number;
  isLimitGiven: boolean;
  offset: number;
  format: Format;
}
