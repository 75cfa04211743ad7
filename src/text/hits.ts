import { type Hit, inOrder } from "../search/mod.ts";
import { findMessage, isSubagents, messageAt, type Session } from "../snapshot/mod.ts";
import type { TextWriter } from "./writer.ts";

/** What is shown of one session: the texts of each message, by its id. */
interface Section {
  texts: Map<string, string[]>;
  isLater: boolean;
}

/**
 * Hits and their evidence, under one heading for each session. Ranked hits tell a session's messages in the order in
 * which they were written, and a listing keeps its own.
 */
export function hitsText(writer: TextWriter, hits: Hit[], isListing: boolean): string {
  const sections = new Map<Session, Section>();
  const add = (sessionId: string, messageId: string, text: string, isLater: boolean): void => {
    const session = writer.view.catalog.resolve(sessionId);
    const section = sections.get(session) ?? sections.set(session, { texts: new Map(), isLater }).get(session)!;
    section.texts.set(messageId, [...section.texts.get(messageId) ?? [], text]);
  };
  for (const { sessionId, messageUuid, snippet, related = [], later } of hits) {
    add(sessionId, messageUuid, snippet, later === true);
    for (const item of related) add(item.sessionId ?? sessionId, item.messageUuid, item.text, true);
  }
  return [...sections].map(([session, section]) => sectionText(writer, session, section, isListing)).join("\n\n");
}

function sectionText(writer: TextWriter, session: Session, { texts, isLater }: Section, isListing: boolean): string {
  const { view, corpus } = writer;
  const items = [...texts].map(([id, parts]) => {
    const passage = findMessage(view, corpus, session, id);
    const text = parts.join("\n").replace(/…\n…/g, "…").replace(/\n\s*\n/g, "\n");
    return { ...corpus.placeOf(passage), passage, message: messageAt(view, corpus, passage), text };
  });
  const { ts, branch } = items[0].message;
  const marks = [...isListing ? [] : writer.pullRequestMark(session, items[0].passage), ...isLater ? ["later"] : []];
  if (!isListing) items.sort(inOrder);
  const lines = items.map(({ passage, message, text }) =>
    writer.message(session, message, text, isSubagents(view, corpus, passage) ? ["subagent"] : [])
  );
  return [writer.heading(session, { ts, branch, marks }), ...lines].join("\n");
}
