import { localDate } from "../base/mod.ts";
import type { Conversation } from "../sessions/mod.ts";
import { findMessage, isSubagents } from "../snapshot/mod.ts";
import type { TextWriter } from "./writer.ts";

/** Messages under their session's heading. The first message of a later day tells its date. */
export function conversationText(writer: TextWriter, { sessionId, messages }: Conversation): string {
  const { view, corpus } = writer;
  const session = view.catalog.resolve(sessionId);
  const [first] = messages;
  const isSubagent = first && isSubagents(view, corpus, findMessage(view, corpus, session, first.messageUuid));
  let day = dayOf(first?.ts);
  const lines = messages.map(({ messageUuid: id, ts, kind, content, rewound, cut }) => {
    const marks = [...dayOf(ts) !== day ? [day = dayOf(ts)] : [], ...cut ? ["cut"] : []].filter(Boolean);
    return writer.message(session, { id, kind, rewound }, content, marks);
  });
  return [writer.heading(session, { ts: first?.ts, marks: isSubagent ? ["subagent"] : [] }), ...lines].join("\n");
}

function dayOf(ts = ""): string {
  return Date.parse(ts) ? localDate(Date.parse(ts)) : "";
}
