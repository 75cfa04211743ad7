import { counted, listed, shorten } from "../../base/mod.ts";
import { formsOf, termOf, wordsOf } from "../../index/mod.ts";
import { textOfPassage } from "../passage_text.ts";
import type { Scope } from "../scope.ts";
import { MAX_OTHER_WORDINGS, MAX_QUERY_LENGTH, MAX_WORDING_LENGTH, type Query } from "./query.ts";

export function quoted(text: string): string {
  return `"${shorten(text, 60)}"`;
}

/** A term is a stem, so it is shown as a word that the history has for it. */
function wordFor(term: string, scope: Scope): string {
  const text = textOfPassage(scope, scope.corpus.segments.postings(term).passages[0]);
  for (const { text: word } of wordsOf(text)) {
    const forms = formsOf(word);
    const at = forms.findIndex((form) => termOf(form) === term);
    if (at >= 0) return at > 0 ? forms[at] : forms.length > 1 ? word : word.toLowerCase();
  }
  return term;
}

/** What was made of the query. That the history lacks one of its `ids`, or a word of another wording, goes unsaid. */
export function queryNotes(query: Query, ids: string[], scope: Scope): string[] {
  const isNoId = (word: string): boolean => !ids.some((id) => id.includes(word));
  const [unknown, corrections] = [query.unknown.filter(isNoId), query.corrections.filter(({ typed }) => isNoId(typed))];
  const { termsLeftOut, phrasesLeftOut } = query;
  const notes: string[] = [];
  if (unknown.length > 0) notes.push(`Not in the history: ${listed(unknown.map(quoted), 8)}.`);
  const readings = corrections.map(({ typed, term }) => `${quoted(typed)} as ${quoted(wordFor(term, scope))}`);
  if (readings.length > 0) notes.push(`Not in the history as typed, so read ${readings.join(", ")}.`);
  if (termsLeftOut > 0) notes.push(`The query is long: its ${counted(termsLeftOut, "commonest word")} did not count.`);
  if (phrasesLeftOut > 0) {
    notes.push(`The query has too many quoted phrases: ${phrasesLeftOut} more counted only as words.`);
  }
  return notes;
}

/** What `readQuery` leaves unread. */
export function lengthNotes(text: string, also: string[]): string[] {
  const notes: string[] = [];
  if (text.length > MAX_QUERY_LENGTH) {
    notes.push(`Only the first ${counted(MAX_QUERY_LENGTH, "character")} of the query were read.`);
  }
  if (also.length > MAX_OTHER_WORDINGS) notes.push(`Only the first ${MAX_OTHER_WORDINGS} other wordings were read.`);
  if (also.some((other) => other.length > MAX_WORDING_LENGTH)) {
    notes.push(`Only the first ${MAX_WORDING_LENGTH} characters of each other wording were read.`);
  }
  return notes;
}
