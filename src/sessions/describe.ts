import { counted } from "../base/mod.ts";
import { type Commit, MAX_FILES, type SolvedHint, solvedHint, titleOf } from "../conversation/mod.ts";
import { branchStarts, isArchived, landmarksIn, Outline, resumeCommandOf } from "../snapshot/mod.ts";
import type { Answer, Corpus, Session, View } from "../snapshot/mod.ts";
import { Chains } from "./chains.ts";
import { describeSubagent, type Subagent, subagentTranscripts } from "./subagents.ts";

const MAX_COMMITS = 100, MAX_SUBAGENTS = 50;

/** What a session delivered and what it left. Each field is there only if it has something. */
interface Handover {
  openTodos?: string[];
  commits?: Commit[];
  pullRequests?: string[];
  /** The message with its last plan. */
  planUuid?: string;
  branches?: string[];
  continues?: string;
  continuedIn?: string[];
  subagents?: Subagent[];
}

export interface SessionSummary extends Handover {
  sessionId: string;
  cwd: string | null;
  gitBranch: string | null;
  aiTitle: string | null;
  firstTs: string | null;
  lastTs: string | null;
  messageCount: number;
  hasError: boolean;
  errorCount: number;
  endedCleanly: boolean;
  solvedHint: SolvedHint;
  toolNames: string[];
  files: string[];
  firstUserText: string | null;
  lastUserText: string | null;
  lastAssistantText: string | null;
  archived: boolean;
  resumeCommand: string | null;
}

export function describeSession(view: View, corpus: Corpus, session: Session): Answer<SessionSummary> {
  const summary = view.reader.summary(session);
  const files = [...new Set([...summary.edited, ...summary.read])];
  const handover = handoverOf(new Outline(view, corpus, session));
  const notes = [...skippedLines(view, session), ...handover.notes];
  if (files.length > MAX_FILES) notes.push(`Only the first ${MAX_FILES} files are listed.`);
  const value: SessionSummary = {
    sessionId: session.id,
    cwd: session.cwd ?? null,
    gitBranch: summary.branch ?? null,
    aiTitle: titleOf(summary),
    firstTs: summary.firstTs ?? null,
    lastTs: summary.lastTs ?? null,
    messageCount: summary.messageCount,
    hasError: summary.errorCount > 0,
    errorCount: summary.errorCount,
    endedCleanly: summary.endedCleanly,
    solvedHint: solvedHint(summary),
    toolNames: summary.toolNames,
    files: files.slice(0, MAX_FILES),
    firstUserText: summary.firstUserText ?? null,
    lastUserText: summary.lastUserText ?? null,
    lastAssistantText: summary.lastAssistantText ?? null,
    ...handover.value,
    archived: isArchived(view, session),
    resumeCommand: resumeCommandOf(view, session),
  };
  return { value, notes };
}

function handoverOf(outline: Outline): Answer<Handover> {
  const { view, corpus, session, own } = outline;
  const { value: openTodos, notes } = outline.todos();
  const committing = outline.delivered("commit");
  const latest = outline.recent(committing, MAX_COMMITS);
  const made = outline.commits(latest);
  const commits = made.filter(({ hash }) => hash).map(({ hash, subject }) => ({ hash, subject }));
  if (latest.length < committing.length || commits.length > MAX_COMMITS) {
    notes.push("Only the latest commits are listed.");
  }
  const unlisted = made.length - commits.length;
  if (unlisted > 0) {
    notes.push(`Not listed: ${counted(unlisted, "commit")} whose hash was never printed. The brief has those too.`);
  }
  const subagents = subagentTranscripts(session);
  if (subagents.length > MAX_SUBAGENTS) {
    notes.push(`Only the last ${MAX_SUBAGENTS} of ${subagents.length} subagents are listed.`);
  }
  const branchAt = new Map(branchStarts(corpus).flatMap(([name, starts]) => starts.map((start) => [start, name])));
  const plan = landmarksIn(corpus, own, "plan").findLast(outline.stands);
  const chains = new Chains(corpus);
  const fields: Handover = {
    openTodos,
    commits: commits.slice(-MAX_COMMITS),
    pullRequests: outline.pullRequests(),
    branches: [...new Set(landmarksIn(corpus, own, "branch").flatMap((start) => branchAt.get(start) ?? []))],
    planUuid: plan === undefined ? undefined : outline.read(plan).id,
    continues: chains.origin(session)?.id,
    continuedIn: chains.successors(session).map(({ id }) => id),
    subagents: subagents.slice(-MAX_SUBAGENTS).map((transcript) => describeSubagent(view, transcript)),
  };
  return { value: Object.fromEntries(Object.entries(fields).filter(([, value]) => value?.length)), notes };
}

function skippedLines({ reader }: View, { mains, subagents }: Session): string[] {
  const positions = [...mains, ...subagents].map((transcript) => reader.record(transcript).head().position);
  const oversized = positions.reduce((sum, position) => sum + position.oversizedLines, 0);
  const broken = positions.reduce((sum, position) => sum + position.brokenLines, 0);
  const notes: string[] = [];
  if (oversized > 0) notes.push(`Skipped ${counted(oversized, "line")} over 32 MB.`);
  if (broken > 0) {
    notes.push(
      `${counted(broken, "line")} could not be parsed as one row: whole rows were read, and the rest skipped.`,
    );
  }
  if (positions.some((position) => position.unfinished)) {
    notes.push("1 line at the end is not a whole row, and is skipped until it is.");
  }
  return notes;
}
