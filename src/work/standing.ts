import {
  endOfSubstance,
  faultOf,
  isPlan,
  looseEndsIn,
  type Message,
  planIn,
  stepsOf,
  withoutTrimming,
} from "../conversation/mod.ts";
import type { Outline } from "../sessions/mod.ts";
import type { Answer } from "../snapshot/mod.ts";
import { clipped, relativePath } from "./wording.ts";

const COMMAND_WIDTH = 70;
/** A temporary file or the agent's own memory, which nobody commits. */
const SCRATCH_FILE = /^\/(?:private\/)?tmp\/|[\\/]\.claude[\\/]projects[\\/]/;

/** Where a session's work stands at its end. The brief, the log and the note after a compaction all tell it from this. */
export interface Standing {
  /** Facts in a few words each, such as "`npm test` passed" and "committed". */
  ending: string[];
  /** Those of the facts that show work left unfinished. */
  unfinished: string[];
  todos: string[];
  /** What its last reply says is still to do, or asks. */
  looseEnds: string[];
  plan?: { messageUuid: string; text: string; steps: string[] };
}

/** Agents do not always record whether a reply was complete. One is if it ends a sentence, and announces no next step. */
function isFinished({ kind, text }: Message): boolean {
  return kind === "reply" && /[.!?。！？]\W*$/.test(text.slice(-10)) && endOfSubstance(text) === text.length;
}

/** `continuedIn` are the ids of the sessions that went on from it. */
export function standingOf(outline: Outline, continuedIn: string[] = []): Answer<Standing> {
  const { view, session, read } = outline;
  const { endedCleanly, verdict } = view.reader.summary(session);
  const ending: string[] = [];
  const unfinished: string[] = [];
  const tell = (fact: string, isUnfinished = false): void => {
    ending.push(fact);
    if (isUnfinished) unfinished.push(fact);
  };
  const isAfter = (a: number | undefined, b: number): boolean => a !== undefined && outline.isBefore(b, a);

  const isProjects = (path: string): boolean => !SCRATCH_FILE.test(relativePath(path, session));
  const edit = outline.recent(outline.edits())
    .findLast((at) => !isPlan(read(at)) && read(at).edited?.some(isProjects) && !outline.ask(faultOf, at));
  const commit = outline.commits(outline.recent(outline.delivered("commit"))).at(-1)?.passage;
  const planned = outline.plan();
  const last = outline.messages.findLast((at) => outline.stands(at) && outline.isRequest(at));
  const isPlanWaiting = planned !== undefined && isPlan(read(planned)) && !isAfter(edit, planned) &&
    !isAfter(commit, planned);
  if (continuedIn.length > 0) tell(`continued in ${continuedIn.join(", ")}`);
  else if (isPlanWaiting) tell("no edit after its plan", true);
  else if (endedCleanly) tell("with a reply");
  else if (last !== undefined && isFinished(read(last))) tell("interrupted after a reply");
  else if (last !== undefined) {
    tell(read(last).kind === "prompt" ? "last request unanswered" : "stopped mid-turn", true);
  }
  if (verdict === "unsolved") tell("the user's last word was a complaint", true);

  const check = outline.lastCheck();
  if (check) {
    const command = clipped(withoutTrimming(check.command), COMMAND_WIDTH);
    const when = isAfter(edit, check.passage) ? " before the last edit" : "";
    tell(`\`${command}\` ${check.outcome}${when}`, check.outcome === "failed" && !when);
  }
  if (commit !== undefined && !isAfter(edit, commit)) tell("committed");
  else if (edit !== undefined) tell(commit === undefined ? "no commit" : "edits after the last commit");

  const reply = outline.ofKind("reply").findLast(outline.stands);
  const isClosing = reply !== undefined && reply !== planned && (endedCleanly || reply === last);
  const looseEnds = isClosing ? looseEndsIn(read(reply).text) : [];
  const text = planned !== undefined && planIn(read(planned));
  const plan = text ? { messageUuid: read(planned).id, text, steps: stepsOf(text) } : undefined;
  const { value: todos, notes } = outline.todos();
  return { value: { ending, unfinished, todos, looseEnds, plan }, notes };
}
