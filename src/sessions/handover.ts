import {
  type Commit,
  distinctCommits,
  MAX_TODOS,
  type Message,
  openTodos,
  replacesTodos,
} from "../conversation/mod.ts";
import {
  type Answer,
  branchStarts,
  commitsAt,
  copyFilter,
  type Corpus,
  isInMainThread,
  type Landmark,
  landmarksIn,
  messageAt,
  pullRequestsAt,
  type Session,
  threadsOf,
  type Unit,
  type View,
} from "../snapshot/mod.ts";

const MAX_COMMITS = 100;

/** What a session delivered and what it left. Each field is there only if it has something. */
export interface Handover {
  openTodos?: string[];
  commits?: Commit[];
  pullRequests?: string[];
  /** The message with its last plan. */
  planUuid?: string;
  branches?: string[];
}

/** Reads only the messages that the index marks as landmarks. What subagents delivered counts, but not their plans. */
export function handoverOf(view: View, corpus: Corpus, session: Session): Answer<Handover> {
  const { own, agents } = threadsOf(corpus, session);
  const { time } = corpus.columns;
  const read = (passage: number): Message => messageAt(view, corpus, passage);
  const stands = (passage: number): boolean => isInMainThread(view, corpus, passage);
  const delivered = (landmark: Landmark): number[] =>
    landmarksIn(corpus, [...own, ...agents], landmark).sort((a, b) => time[a] - time[b]);
  const notes: string[] = [];

  const todoChanges = landmarksIn(corpus, own, "todo");
  const lastList = todoChanges.findLastIndex((passage) => stands(passage) && replacesTodos(read(passage)));
  const todos = openTodos(todoChanges.slice(Math.max(lastList, 0)).filter(stands).map(read).filter(copyFilter()));
  if (lastList >= 0 && read(todoChanges[lastList]).todos!.some(({ items }) => items.length === MAX_TODOS)) {
    notes.push("The todo list was too long to store whole, so some may be missing.");
  }

  const committing = delivered("commit");
  const commits = distinctCommits(committing.flatMap((passage) => commitsAt(view, corpus, passage))).filter((
    { hash },
  ) => hash);
  if (commits.length > MAX_COMMITS) notes.push("Only the latest commits are listed.");

  const opened = delivered("pullRequest").flatMap((passage) => pullRequestsAt(view, corpus, passage));
  const plan = landmarksIn(corpus, own, "plan").findLast(stands);
  const lists = {
    openTodos: todos,
    commits: commits.slice(-MAX_COMMITS),
    pullRequests: [...new Set([...opened, ...view.reader.summary(session).pullRequests ?? []])],
    branches: branchesOf(corpus, own),
  };
  const value: Handover = Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0));
  if (plan !== undefined) value.planUuid = read(plan).id;
  return { value, notes };
}

/** In the order of their first use. */
function branchesOf(corpus: Corpus, units: Unit[]): string[] {
  const names = new Map(
    branchStarts(corpus).flatMap(([name, starts]) => starts.map((start) => [start, name] as const)),
  );
  return [...new Set(landmarksIn(corpus, units, "branch").flatMap((start) => names.get(start) ?? []))];
}
