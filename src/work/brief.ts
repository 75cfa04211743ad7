// All that another agent needs to carry a session on.

import { type Commit, faultOf, type Message } from "../conversation/mod.ts";
import { Chains, describeSubagent, Outline, type Subagent, subagentTranscripts } from "../sessions/mod.ts";
import { resumeCommandOf, type Session } from "../snapshot/mod.ts";
import type { TextWriter } from "../text/mod.ts";
import { briefText, FIRST_TURNS } from "./brief_text.ts";
import { type Standing, standingOf } from "./standing.ts";
import { relativePath, type Written } from "./wording.ts";

/** Of a longer session, the first few requests and the last ones are read. */
const MAX_TURNS = 44;
/** A session is stored in parts. This many may be unpacked for the turns' edits, and as many for their commits. */
const MAX_PARTS = 60;
const MAX_SUBAGENTS = 20;

export type Said = Pick<Message, "id" | "kind" | "text">;

export interface Turn {
  /** How many prompts come before it. */
  offset: number;
  request?: Said;
  outcome?: Said;
  files: string[];
  commits: Commit[];
  /** It has earlier edits or commits than those that were read. */
  isPartial?: true;
}

export interface Brief extends Standing {
  sessionId: string;
  continues?: string;
  turns: Turn[];
  /** Requests between the first turns and the others. */
  requestsLeftOut: number;
  pullRequests: string[];
  subagents: Subagent[];
  resumeCommand: string | null;
}

export function briefOf(writer: TextWriter, session: Session): Written<Brief> {
  const { view, corpus } = writer;
  const outline = new Outline(view, corpus, session);
  const chains = new Chains(corpus);
  const shortId = ({ id }: Session): string => view.catalog.shortId(id);
  const { value: standing, notes } = standingOf(outline, chains.successors(session).slice(-5).map(shortId));
  const origin = chains.origin(session);
  const brief: Brief = {
    sessionId: session.id,
    continues: origin && shortId(origin),
    ...standing,
    ...turnsOf(outline),
    pullRequests: outline.pullRequests(),
    subagents: subagentTranscripts(session).slice(-MAX_SUBAGENTS).map((one) => describeSubagent(view, one)),
    resumeCommand: resumeCommandOf(view, session),
  };
  return { value: brief, text: briefText(writer, session, brief), notes };
}

function turnsOf(outline: Outline): Pick<Brief, "turns" | "requestsLeftOut"> {
  const { messages, read, session } = outline;
  const prompts = outline.ofKind("prompt");
  const offsets = prompts.length > 0 ? [...prompts.keys()] : messages.length > 0 ? [0] : [];
  const requestsLeftOut = offsets.splice(FIRST_TURNS, Math.max(offsets.length - MAX_TURNS, 0)).length;
  const parts = Math.ceil(MAX_PARTS / offsets.length);
  const [editing, committing] = [outline.edits(), outline.delivered("commit")];
  const said = (passage: number | undefined): Said | undefined => {
    const message = passage === undefined ? undefined : read(passage);
    return message && { id: message.id, kind: message.kind, text: message.text };
  };
  const turns = offsets.flatMap((offset): Turn | [] => {
    const [prompt, next] = [prompts.at(offset), prompts.at(offset + 1)];
    // The first turn also has what came before its prompt.
    const inTurn = (passages: number[]): number[] => {
      const indexAt = (at: number): number => passages.findLastIndex((passage) => outline.isBefore(passage, at)) + 1;
      return passages.slice(offset > 0 ? indexAt(prompt!) : 0, next === undefined ? Infinity : indexAt(next));
    };
    const end = next === undefined ? Infinity : messages.indexOf(next);
    const steps = messages.slice(offset > 0 ? messages.indexOf(prompt!) : 0, end);
    if (prompt !== undefined && steps.length === 1 && !outline.isRequest(prompt)) return [];
    const all = [editing, committing].map(inTurn);
    const [edits, commits] = all.map((passages) => outline.recent(passages, parts));
    const paths = edits.filter((edit) => !outline.ask(faultOf, edit)).flatMap((edit) => read(edit).edited ?? []);
    return {
      offset,
      request: said(prompt),
      outcome: said(outline.ofKind("reply", steps).findLast(outline.stands)),
      files: [...new Set(paths)].map((path) => relativePath(path, session)),
      commits: outline.commits(commits).map(({ hash, subject }) => ({ hash, subject })),
      isPartial: edits.length + commits.length < all.flat().length || undefined,
    };
  });
  return { turns, requestsLeftOut };
}
