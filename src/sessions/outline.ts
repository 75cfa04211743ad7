import {
  commandOf,
  type Commit,
  commitsMade,
  distinctCommits,
  faultOf,
  hasPassed,
  isSettingsCommand,
  type Kind,
  KINDS,
  MAX_TODOS,
  type Message,
  openTodos,
  planIn,
  pullRequestsOpened,
  replacesTodos,
  resultOf,
  runsCheck,
  type Thread,
} from "../conversation/mod.ts";
import {
  type Answer,
  copyFilter,
  type Corpus,
  isInMainThread,
  type Landmark,
  landmarksIn,
  messageAt,
  messagesIn,
  seenPassages,
  type Session,
  threadsOf,
  type Unit,
  type View,
} from "../snapshot/mod.ts";

/** How many stored parts a look back from a session's end may unpack. */
const RECENT_PARTS = 8, MAX_TODO_PARTS = 100;

/**
 * A session's shape as the index knows it: where its requests, edits and commits stand. A message is named by its first
 * passage, and is unpacked only when it is read, so that a session's length costs little.
 */
export class Outline {
  readonly own: Unit[];
  readonly subagents: Unit[];
  /** The messages of its own transcripts that were not rewound, in order. */
  readonly messages: number[];

  constructor(readonly view: View, readonly corpus: Corpus, readonly session: Session) {
    ({ own: this.own, subagents: this.subagents } = threadsOf(corpus, session));
    this.messages = messagesIn(corpus, this.own, (at) => !corpus.isRewound(at));
    if (session.mains.length > 1) this.messages = this.messages.filter(seenPassages(corpus).add);
  }

  read = (passage: number): Message => messageAt(this.view, this.corpus, passage);
  /** Whether a message was not rewound, and is not a subagent's. */
  stands = (passage: number): boolean => isInMainThread(this.view, this.corpus, passage);
  /** `/model opus` is typed like a request, and asks for no work. */
  isRequest = (prompt: number): boolean => !isSettingsCommand(this.read(prompt).text);

  ofKind(kind: Kind, among = this.messages): number[] {
    const tag = KINDS.indexOf(kind);
    return among.filter((passage) => this.corpus.columns.tag[passage] === tag);
  }

  /** The last of these messages, as many as are stored in `parts` parts. */
  recent(passages: number[], parts = RECENT_PARTS): number[] {
    const units = new Set<Unit>();
    return passages.slice(passages.findLastIndex((at) => units.add(this.corpus.unitOf(at)).size > parts) + 1);
  }

  /** Oldest first. What subagents delivered counts, and so does a rewound turn's, since a rewind undoes no commit. */
  delivered(landmark: Landmark): number[] {
    const { time } = this.corpus.columns;
    return landmarksIn(this.corpus, [...this.own, ...this.subagents], landmark).sort((a, b) => time[a] - time[b]);
  }

  commits(passages: number[]): (Commit & { passage: number })[] {
    return distinctCommits(
      passages.flatMap((passage) => this.ask(commitsMade, passage).map((one) => ({ ...one, passage }))),
    );
  }

  /** Those that included messages opened, and those that the agent linked to the session with no such message. */
  pullRequests(isIncluded = (_passage: number): boolean => true): string[] {
    const opened = (included: boolean): string[] =>
      this.delivered("pullRequest").filter((at) => isIncluded(at) === included)
        .flatMap((at) => this.ask(pullRequestsOpened, at));
    const excluded = opened(false);
    const linked = this.view.reader.summary(this.session).pullRequests ?? [];
    return [...new Set([...opened(true), ...linked.filter((address) => !excluded.includes(address))])];
  }

  todos(): Answer<string[]> {
    const all = landmarksIn(this.corpus, this.own, "todo");
    const changes = this.recent(all, MAX_TODO_PARTS);
    const counts = (passage: number): boolean => this.stands(passage) && this.ask(faultOf, passage) !== "failed";
    const lastList = changes.findLastIndex((passage) => counts(passage) && replacesTodos(this.read(passage)));
    const messages = changes.slice(Math.max(lastList, 0)).filter(counts).map(this.read).filter(copyFilter());
    const isCut = (lastList < 0 && changes.length < all.length) ||
      messages.some(({ todos }) => todos!.some(({ items }) => items.length === MAX_TODOS));
    const notes = isCut ? ["The todo list is very long, so some may be missing."] : [];
    return { value: openTodos(messages), notes };
  }

  /** The last plan that is stored whole: one that the session made, or else the one that it was given. */
  plan(): number | undefined {
    return [...this.ofKind("prompt").slice(0, 1), ...landmarksIn(this.corpus, this.own, "plan")]
      .findLast((passage) => this.stands(passage) && planIn(this.read(passage)) !== undefined);
  }

  /** Puts a question about a message in its transcript, as in `ask(resultOf, call)`. */
  ask<T>(question: (thread: Thread, position: number) => T, passage: number): T {
    const { transcript, position } = this.corpus.placeOf(passage);
    return question(this.view.reader.record(transcript), position);
  }

  /** Clocks may go backwards within a transcript, so times decide only between two transcripts. */
  isBefore(a: number, b: number): boolean {
    const [first, second] = [this.corpus.placeOf(a), this.corpus.placeOf(b)];
    const { time } = this.corpus.columns;
    return first.transcript === second.transcript ? first.position < second.position : time[a] < time[b];
  }

  /** Its own edits that were not rewound, and its subagents', oldest first. */
  edits(): number[] {
    const delegated = this.ofKind("edit", messagesIn(this.corpus, this.subagents, () => true));
    return [...delegated, ...this.ofKind("edit")].sort((a, b) =>
      Number(this.isBefore(b, a)) - Number(this.isBefore(a, b))
    );
  }

  /** The last run of tests, a linter or the like, if one is near the end. */
  lastCheck(): { passage: number; command: string; outcome: "passed" | "failed" | "ran" } | undefined {
    for (const passage of this.recent(this.ofKind("command")).reverse()) {
      // What follows `<<` is text, such as a commit's message.
      const command = commandOf(this.read(passage)).split("<<")[0].split(/&&|[;\n]/).findLast(runsCheck);
      const result = command && this.ask(resultOf, passage);
      if (!result) continue;
      // Code under test may log errors, and a long output may have lost the runner's verdict.
      const isUnclear = result.cut && !result.text.startsWith("Exit code") && hasPassed({ ...result, kind: "output" });
      return { passage, command, outcome: hasPassed(result) ? "passed" : isUnclear ? "ran" : "failed" };
    }
    return undefined;
  }
}
