// How a session ended, as far as its record shows. The brief, the log and the summary all tell it from here.

import { lastName } from "../base/mod.ts";
import { isPlan, type Message, type Outcome, pullRequestsIn } from "../conversation/mod.ts";
import { adapterOf } from "../scanner/mod.ts";
import { isSameProject, type Outline, type Session } from "../snapshot/mod.ts";
import type { Chains } from "./chains.ts";

/** A session that starts this soon after another's end, in its folder, is taken to go on with its work. */
const RESTART_MS = 10 * 60_000;
/** So many later sessions are looked at for one that names the same plan or pull request. */
const MAX_FOLLOWERS = 30;
const PLAN_NAME = /[\w./\\-]{0,200}(?:plan|spec|stor(?:y|ie)|task|todo)[\w./\\-]{0,200}\.md\b/gi;
/** A temporary file or the agent's own memory, which nobody commits. */
const SCRATCH_FILE = /^\/(?:private\/)?tmp\/|[\\/]\.claude[\\/]projects[\\/]/;

/** What a session's last message was, and whether work is cut off there. */
const STOPS = {
  reply: ["with a reply", false],
  plan: ["with a plan", false],
  earlyReply: ["after a reply, before the turn was over", false],
  request: ["last request unanswered", true],
  call: ["a call was never answered", true],
  step: ["stopped mid-turn", true],
  error: ["stopped by an API error or a usage limit", true],
} as const;

export interface Ending {
  /** In a few words. Undefined if the agent records too little to tell. */
  stop?: string;
  /** The call that was never answered, or the error that ended the session. */
  cause?: Message;
  /** The last run of tests, a linter or the like. */
  check?: { command: string; outcome: Outcome; isBeforeEdit: boolean };
  hasCommit: boolean;
  /** The files that were edited after its last commit, or else at all. Only the latest edits are read. */
  uncommitted: string[];
  /** The sessions that were forked from it, or open with its plan or summary. */
  continuedIn: Session[];
  /** Where work was cut off: a later session that starts at once, or names the same plan or pull request. */
  followedBy?: Session;
  /** What is cut off, unless a later session took the work up. */
  unfinished: ("stop" | "check")[];
}

export function endingOf(outline: Outline, chains: Chains): Ending {
  const { view, session, read } = outline;
  const root = view.roots.find(({ name }) => name === session.source);
  const { kind, cause } = root && adapterOf(root).hasOnlyPrompts ? {} : lastWordOf(outline);
  const [stop, isCutOff] = kind ? STOPS[kind] : [];
  const commit = outline.commits(outline.recent(outline.delivered("commit"))).at(-1)?.passage;
  const isAfter = (a: number | undefined, b: number): boolean => a !== undefined && outline.isBefore(b, a);
  const isProjects = (path: string): boolean => !SCRATCH_FILE.test(outline.relative(path));
  const edits = outline.effective(outline.recent(outline.edits()))
    .filter((at) => !isPlan(read(at)) && read(at).edited?.some(isProjects));
  const paths = edits.filter((at) => !isAfter(commit, at)).flatMap((at) => read(at).edited!.filter(isProjects));
  const uncommitted = [...new Set(paths.map(outline.relative))];
  const [last] = outline.checks();
  const formatted = [...outline.commands(2)].find(({ programs }) => programs.some(({ role }) => role === "format"));
  const isBeforeEdit = [edits.at(-1), formatted?.passage].some((at) => last && isAfter(at, last.passage));
  const check = last && { ...last, isBeforeEdit };
  const hasFailed = check?.outcome === "failed" && !check.isBeforeEdit && !isAfter(commit, check.passage);
  const continuedIn = chains.successors(session);
  const isOpen = { stop: isCutOff, check: hasFailed };
  const open = (["stop", "check"] as const).filter((what) => isOpen[what] && continuedIn.length === 0);
  const followedBy = open.length > 0 ? followerOf(outline) : undefined;
  const unfinished = followedBy ? [] : open;
  return { stop, cause, check, hasCommit: commit !== undefined, uncommitted, continuedIn, followedBy, unfinished };
}

function lastWordOf(outline: Outline): { kind?: keyof typeof STOPS; cause?: Message } {
  const { view, session, read } = outline;
  // Results, recaps and the user's own commands neither ask nor answer.
  const counts = (at: number, { kind, role, text } = read(at)): boolean =>
    outline.stands(at) && (role === "assistant" ? kind !== "summary" : outline.opensTurn(at) && !text.startsWith("! "));
  const passage = outline.messages.findLast((at) => counts(at));
  if (passage === undefined) return {};
  const last = read(passage);
  if (last.kind === "prompt") return { kind: "request" };
  if (last.kind === "error") return { kind: "error", cause: last };
  const { pending, summary } = view.reader.record(outline.corpus.placeOf(passage).transcript).head().reader;
  if (last.kind === "reply") {
    const isLast = passage === outline.messages.at(-1);
    const isOver = summary.endedCleanly || view.reader.summary(session).endedCleanly || last.tools || !isLast;
    return { kind: last.plan ? "plan" : isOver ? "reply" : "earlyReply" };
  }
  const waiting = new Set(pending.filter(({ isOfTurn }) => isOfTurn).map(({ messageId }) => messageId));
  const cause = outline.recent(outline.messages, 2).map(read).findLast((it) => waiting.has(it.id) && !it.unanswered);
  return { kind: cause ? "call" : "step", cause };
}

function followerOf(outline: Outline): Session | undefined {
  const { view: { catalog, reader }, session } = outline;
  const startOf = ({ mains }: Session): number => Date.parse(mains[0]?.entry.firstTs ?? "");
  const end = Date.parse(session.lastTs);
  const later = catalog.sessions.filter((it) => isSameProject(it, session) && !it.isProgram && startOf(it) > end)
    .sort((a, b) => startOf(a) - startOf(b)).slice(0, MAX_FOLLOWERS);
  const { firstUserText = "", edited } = reader.summary(session);
  const own = subjectsIn([firstUserText, ...edited, ...outline.pullRequests()].join("\n"));
  const sharesSubject = (other: Session): boolean =>
    own.length > 0 && subjectsIn(reader.summary(other).firstUserText ?? "").some((it) => own.includes(it));
  return later.find((it) => it.cwd === session.cwd && startOf(it) - end < RESTART_MS) ?? later.find(sharesSubject);
}

/** The plan files that a text names, each with its folder, and the numbers of its pull requests. */
function subjectsIn(text: string): string[] {
  const plans = text.match(PLAN_NAME)?.map((path) => path.split(/[\\/]/).slice(-2).join("/")) ?? [];
  const numbers = text.match(/(?<=\b(?:PR|MR|pull request) ?#?)\d+\b/gi) ?? [];
  return [...plans, ...pullRequestsIn(text).map(lastName), ...numbers];
}
