import { compareText, shorten } from "../base/mod.ts";
import { copyFilter, messageAt, newestPassageFirst, type View } from "../snapshot/mod.ts";
import { type Format, type Hit, makeHit, SNIPPET_LENGTHS } from "./hit.ts";
import type { Page, SearchAnswer } from "./request.ts";
import type { Scope } from "./scope.ts";

/** The messages in scope, newest first. With a `file` filter, those that touch the file. */
export function listMessages(view: View, scope: Scope, { limit, offset, format }: Page): SearchAnswer {
  const { corpus, filters } = scope;
  const passages = scope.messages(corpus.units, (at) => filters.every(({ listed }) => listed?.(at) ?? true));
  passages.sort(newestPassageFirst(corpus));
  const isNew = copyFilter();
  const value: Hit[] = [];
  const notes: string[] = [];
  let count = 0;
  for (const passage of passages) {
    const message = messageAt(view, corpus, passage);
    if (!isNew(message) || count++ < offset) continue;
    if (value.length === limit) {
      notes.push(`More from offset ${offset + limit}.`);
      break;
    }
    const { session } = corpus.unitOf(passage).transcript;
    const snippet = shorten(message.text, unrankedLength(format));
    value.push(makeHit(view, { session, message, score: 0, snippet, related: [] }));
  }
  if (count === 0 && filters.some(({ listed }) => listed)) {
    notes.push("Without a query, only messages that touch the file are listed: of the kind edit, or tool for a read.");
  }
  return { value: value.sort((a, b) => compareText(b.ts, a.ts)), notes, termWeights: new Map(), listing: "messages" };
}

/** Hits in order of time are equals, so in the default format each gets half of the longest snippet. */
export function unrankedLength(format: Format): number {
  return SNIPPET_LENGTHS[format] / (format === "detailed" ? 2 : 1);
}
