import { isWithin } from "../base/mod.ts";
import {
  actingPrograms,
  checkOf,
  commandLineOf,
  commandOf,
  commitsMade,
  distinctCommits,
  faultOf,
  isRequest,
  KINDS,
  MAX_TODOS,
  openTodos,
  planIn,
  pullRequestsOpened,
  replacesTodos,
  stepAt,
} from "../conversation/mod.ts";
import type { Commit, Kind, Message, Outcome, Step, Thread } from "../conversation/mod.ts";
import type { Session } from "./catalog.ts";
import { copyFilter, seenPassages } from "./copies.ts";
import { Corpus, type Unit } from "./corpus.ts";
import { type Landmark, USUAL_BRANCHES } from "./keys.ts";
import { isInMainThread, landmarksIn, messageAt, messagesIn, threadsOf } from "./lookups.ts";
import type { Answer, View } from "./view.ts";

/** How many stored parts a look back from a session's end may unpack. */
const RECENT_PARTS = 8, MAX_TODO_PARTS = 100;
const REPLIES_IN_A_ROW = 3;

/** A request and all that follows it, up to the next prompt. What came before the first one belongs to that. */
export interface Turn {
  /** How many prompts come before it. */
  offset: number;
  request: number | undefined;
  messages: number[];
  /** Whether a message of the session falls in it. A subagent's may too. */
  holds(passage: number): boolean;
}

/**
 * A session's shape as the index knows it: where its requests, edits and commits stand. A message is named by its first
 * passage, and is unpacked only when it is read, so that a session's length costs little.
 */
export class Outline {
  readonly own: Unit[];
  readonly subagents: Unit[];
  #messages: number[] | undefined;

  constructor(readonly view: View, readonly corpus: Corpus, readonly session: Session) {
    ({ own: this.own, subagents: this.subagents } = threadsOf(corpus, session));
  }

  /** The messages of its own transcripts that were not rewound, in order. */
  get messages(): number[] {
    const { corpus, session } = this;
    const isNew = session.mains.length > 1 ? seenPassages(corpus).add : () => true;
    return this.#messages ??= messagesIn(corpus, this.own, (at) => !corpus.isRewound(at)).filter(isNew);
  }

  read = (passage: number): Message => messageAt(this.view, this.corpus, passage);
  /** Whether a message was not rewound, and is not a subagent's. */
  stands = (passage: number): boolean => isInMainThread(this.view, this.corpus, passage);
  opensTurn = (passage: number): boolean => isRequest(this.read(passage));
  step = (call: number): Step => this.ask(stepAt, call);
  /** A path from the session's folder, if it lies in that. */
  relative = (path: string): string => {
    const { cwd } = this.session;
    return cwd && isWithin(path, cwd) ? path.slice(cwd.length).replace(/^[\\/]/, "") : path;
  };

  ofKind(kind: Kind, among = this.messages): number[] {
    const tag = KINDS.indexOf(kind);
    return among.filter((passage) => this.corpus.columns.tag[passage] === tag);
  }

  turns(messages = this.messages): Turn[] {
    const prompts = this.ofKind("prompt", messages);
    let end = 0;
    return (prompts.length > 0 ? prompts : messages.length > 0 ? [undefined] : []).map((request, offset) => {
      const next = prompts.at(offset + 1);
      const holds = (at: number): boolean =>
        (offset === 0 || !this.isBefore(at, request!)) && (next === undefined || this.isBefore(at, next));
      const own = messages.slice(end, end = next === undefined ? messages.length : messages.indexOf(next, end));
      return { offset, request, messages: own, holds };
    });
  }

  /** The last reply among these messages. Of several in a row, such as an answer and then "Done.", the longest. */
  closingReply(messages: number[]): number | undefined {
    const isReply = (at: number): boolean => KINDS[this.corpus.columns.tag[at]] === "reply";
    const last = messages.findLastIndex((at) => isReply(at) && this.stands(at));
    const run = messages.slice(messages.findLastIndex((at, index) => index < last && !isReply(at)) + 1, last + 1);
    const lengthOf = (at: number): number => this.stands(at) ? this.read(at).text.length : 0;
    const lastFew = run.slice(-REPLIES_IN_A_ROW);
    return lastFew.reduce((best, at) => 2 * lengthOf(best) < lengthOf(at) ? at : best, run.at(-1)!);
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
    const made = passages.flatMap((passage) => this.ask(commitsMade, passage).map((one) => ({ ...one, passage })));
    return distinctCommits(made);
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

  /** The pull request that a message's work went into: the next one opened, unless that is from another branch of work. */
  pullRequestAfter(passage: number): string | undefined {
    const { branch } = this.read(passage);
    const opened = this.delivered("pullRequest");
    const isOnBranch = (at: number): boolean => this.read(at).branch === branch;
    const isOwnBranch = branch !== undefined && !USUAL_BRANCHES.includes(branch);
    const later = opened.filter((at) => !this.isBefore(at, passage));
    const chosen = isOwnBranch ? [...later, ...opened.reverse()].find(isOnBranch) : later[0];
    if (chosen !== undefined) return this.ask(pullRequestsOpened, chosen)[0];
    const summary = this.view.reader.summary(this.session);
    const linked = opened.length === 0 && summary.branch === branch && summary.pullRequests?.length === 1;
    return linked ? summary.pullRequests![0] : undefined;
  }

  todos(): Answer<string[]> {
    const all = landmarksIn(this.corpus, this.own, "todo");
    const changes = this.recent(all, MAX_TODO_PARTS);
    const counts = (passage: number): boolean => this.stands(passage) && this.step(passage).outcome !== "failed";
    const lastList = changes.findLastIndex((passage) => counts(passage) && replacesTodos(this.read(passage)));
    const messages = changes.slice(Math.max(lastList, 0)).filter(counts).map(this.read).filter(copyFilter());
    const isCut = (lastList < 0 && changes.length < all.length) ||
      messages.some(({ todos }) => todos!.some(({ items }) => items.length === MAX_TODOS));
    const notes = isCut ? ["The todo list is very long, so some may be missing."] : [];
    return { value: openTodos(messages), notes };
  }

  /** The last plan that is stored whole: one that the session made, or else the one that it was given. */
  plan(): Message | undefined {
    const passage = [...this.ofKind("prompt").slice(0, 1), ...landmarksIn(this.corpus, this.own, "plan")]
      .findLast((passage) => this.stands(passage) && planIn(this.read(passage)) !== undefined);
    return passage === undefined ? undefined : this.read(passage);
  }

  /** Puts a question about a message in its transcript, as in `ask(stepAt, call)`. */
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
    const own = new Set(landmarksIn(this.corpus, this.own, "edit"));
    const edits = [...landmarksIn(this.corpus, this.subagents, "edit"), ...this.messages.filter((at) => own.has(at))];
    return edits.sort((a, b) => Number(this.isBefore(b, a)) - Number(this.isBefore(a, b)));
  }

  /** Those of these edits that neither failed nor were declined. */
  effective(edits: number[]): number[] {
    return edits.filter((edit) => !faultOf(this.step(edit)));
  }

  /** Its commands that ran or may have, the last one first, as far back as `parts` stored parts reach. */
  *commands(parts = RECENT_PARTS): Generator<Step & { passage: number }> {
    for (const passage of this.recent(this.ofKind("command"), parts).reverse()) {
      const step = this.stands(passage) && this.step(passage);
      if (step && (step.result || step.call.unanswered)) yield { ...step, passage };
    }
  }

  /** Its runs of tests, linters and the like, the last one first. */
  *checks(): Generator<{ passage: number; command: string; outcome: Outcome }, undefined> {
    for (const step of this.commands()) {
      const check = checkOf(step);
      if (check) yield { ...check, passage: step.passage };
    }
  }

  /** The commands with a known outcome that do nothing but build or check, the last one first. */
  *buildsAndChecks(parts: number): Generator<{ command: string; outcome: Outcome }> {
    for (const { call, programs, outcome } of this.commands(parts)) {
      const acting = actingPrograms(programs);
      const isPlain = acting.length > 0 && acting.every(({ role }) => role === "check" || role === "build");
      // A script or a subshell cannot be put on one line.
      if (outcome === "unknown" || !isPlain || /[(\n]/.test(commandOf(call))) continue;
      const shown = programs.filter((one) => acting.includes(one) || one.words[0] === "cd");
      yield { command: commandLineOf(shown), outcome };
    }
  }
}
