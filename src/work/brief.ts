// All that another agent needs to carry a session on.

import { type Commit, type Message, planIn } from "../conversation/mod.ts";
import { Chains, describeSubagent, endingOf, type Subagent, subagentTranscripts } from "../sessions/mod.ts";
import { Outline, resumeCommandOf, type Session } from "../snapshot/mod.ts";
import type { TextWriter } from "../text/mod.ts";
import { briefText, FIRST_TURNS } from "./brief_text.ts";
import { endingFacts, type Written } from "./wording.ts";

/** Of a longer session, the first few requests and the last ones are read. */
const MAX_TURNS = 44;
/** A session is stored in parts. This many may be unpacked for the turns' edits, and as many for their commits. */
const MAX_PARTS = 60;
const MAX_SUBAGENTS = 20;

export type Said = Pick<Message, "id" | "kind" | "text">;

export interface ToldTurn {
  /** How many prompts come before it. */
  offset: number;
  request?: Said;
  outcome?: Said;
  files: string[];
  commits: Commit[];
  /** It has earlier edits or commits than those that were read. */
  isPartial?: true;
}

export interface Brief {
  sessionId: string;
  continues?: string;
  /** Facts in a few words each, such as "`npm test` passed", and those of them that show work cut off. */
  ending: string[];
  unfinished: string[];
  /** The call that was never answered, or the error that ended the session. */
  stoppedAt?: Said;
  uncommitted?: string[];
  todos: string[];
  /** Like a plan's `steps`, this is always empty, and is kept for programs that read it. */
  looseEnds: never[];
  plan?: { messageUuid: string; text: string; steps: never[] };
  turns: ToldTurn[];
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
  const ending = endingOf(outline, chains);
  const { continuedIn, followedBy, uncommitted, hasCommit } = ending;
  const facts = endingFacts(ending);
  const [origin, plan, { value: todos, notes }] = [chains.origin(session), outline.plan(), outline.todos()];
  const brief: Brief = {
    sessionId: session.id,
    continues: origin && shortId(origin),
    ending: [
      continuedIn.length > 0 ? `continued in ${continuedIn.slice(-5).map(shortId).join(", ")}` : facts.stop,
      followedBy && `followed by ${shortId(followedBy)}`,
      facts.check,
      hasCommit && `${uncommitted.length > 0 ? "edits" : "no edit"} after the last commit`,
      !hasCommit && uncommitted.length > 0 && "no commit",
    ].filter((fact) => typeof fact === "string"),
    unfinished: ending.unfinished.map((what) => facts[what]!),
    stoppedAt: saidIn(ending.cause),
    uncommitted: uncommitted.length > 0 ? uncommitted : undefined,
    todos,
    looseEnds: [],
    plan: plan && { messageUuid: plan.id, text: planIn(plan)!, steps: [] },
    ...turnsOf(outline),
    pullRequests: outline.pullRequests(),
    subagents: subagentTranscripts(session).slice(-MAX_SUBAGENTS).map((one) => describeSubagent(view, one)),
    resumeCommand: resumeCommandOf(view, session),
  };
  return { value: brief, text: briefText(writer, session, brief), notes };
}

function saidIn(message: Message | undefined): Said | undefined {
  return message && { id: message.id, kind: message.kind, text: message.text };
}

function turnsOf(outline: Outline): Pick<Brief, "turns" | "requestsLeftOut"> {
  const all = outline.turns();
  const requestsLeftOut = all.splice(FIRST_TURNS, Math.max(all.length - MAX_TURNS, 0)).length;
  const parts = Math.ceil(MAX_PARTS / all.length);
  const work = [outline.edits(), outline.delivered("commit")];
  const said = (at: number | undefined): Said | undefined => at === undefined ? at : saidIn(outline.read(at));
  const turns = all.flatMap(({ offset, request, messages, holds }): ToldTurn | [] => {
    if (request !== undefined && messages.length === 1 && !outline.opensTurn(request)) return [];
    const own = work.map((passages) => passages.filter(holds));
    const [edits, commits] = own.map((passages) => outline.recent(passages, parts));
    const edited = outline.effective(edits).flatMap((edit) => outline.read(edit).edited ?? []);
    return {
      offset,
      request: said(request),
      outcome: said(outline.closingReply(messages)),
      files: [...new Set(edited)].map(outline.relative),
      commits: outline.commits(commits).map(({ hash, subject }) => ({ hash, subject })),
      isPartial: edits.length + commits.length < own.flat().length || undefined,
    };
  });
  return { turns, requestsLeftOut };
}
