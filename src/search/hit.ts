import { type Kind, type Message, type SolvedHint, solvedHint, titleOf } from "../conversation/mod.ts";
import { OWN_ROOT } from "../scanner/mod.ts";
import { isArchived, resumeCommandOf, type Session, type View } from "../snapshot/mod.ts";

export const SNIPPET_LENGTHS = { compact: 400, detailed: 1_000, full: 2_000 };
export type Format = keyof typeof SNIPPET_LENGTHS;

export interface Related {
  /** These two are given for a message of a later session, which changed a decision. */
  sessionId?: string;
  ts?: string;
  messageUuid: string;
  kind: Kind;
  text: string;
}

export interface Hit {
  sessionId: string;
  messageUuid: string;
  score: number;
  ts: string;
  role: Message["role"];
  project: string | null;
  gitBranch: string | null;
  hasError: boolean;
  solvedHint: SolvedHint;
  aiTitle: string | null;
  snippet: string;
  resumeCommand: string | null;
  related?: Related[];
  /** Its session is newer than the first hit's, and speaks of the same thing. */
  later?: true;
  rewound?: true;
  archived?: true;
  /** The name of the added source that it is from. */
  source?: string;
  /** Why it stands where it does, if that was asked for. */
  explanation?: [label: string, text: string][];
}

/** Hits in order of time are equals, so in the default format each gets half of the longest snippet. */
export function unrankedLength(format: Format): number {
  return SNIPPET_LENGTHS[format] / (format === "detailed" ? 2 : 1);
}

type HitContent = { session: Session; message: Message; snippet: string; score?: number; related?: Related[] };

export function makeHit(view: View, { session, message, snippet, score = 0, related = [] }: HitContent): Hit {
  const summary = view.reader.summary(session);
  const resumeCommand = resumeCommandOf(view, session);
  return {
    sessionId: session.id,
    messageUuid: message.id,
    score: Math.round(score * 100) / 100,
    ts: message.ts,
    role: message.role,
    project: session.cwd ?? null,
    gitBranch: message.branch ?? summary.branch ?? null,
    hasError: message.kind === "error",
    solvedHint: solvedHint(summary),
    aiTitle: titleOf(summary),
    snippet,
    resumeCommand,
    ...related.length > 0 && { related },
    ...message.rewound && { rewound: true },
    ...isArchived(view, session) && { archived: true },
    ...session.source !== OWN_ROOT && { source: session.source },
  };
}
