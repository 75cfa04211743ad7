// The one notion of "this failed, and that mended it", for any tool.

import { acts, programsOf } from "./command.ts";
import { keyLinesOf } from "./failure.ts";
import type { Message, Thread } from "./message.ts";
import { statedOutcome } from "./outcome.ts";
import { type Correction, correctionOf, onlyLooks, repeats } from "./second_try.ts";
import { type Step, stepAt, stepEndingAt } from "./step.ts";
import { keysIn, symptomsOf } from "./symptom.ts";
import { messagesAfter, turnAfter } from "./turn.ts";

/** How many messages after an error its recovery may end. */
const REACH = 60;

/** What mended a failure, as positions in its thread. */
export interface Recovery {
  /**
   * The edits and commands after which the error was gone, in order. There are none if only the call was altered, or
   * if the error went by itself.
   */
  changes: number[];
  correction?: Correction;
  /** The second try that passed. For an error that the user pasted: the prompt that says it works. */
  confirmation: number;
}

/** A read has no stored result. Nor has a call that was declined, but a prompt follows that. */
function wentWell(thread: Thread, position: number): boolean {
  const { call, result, outcome } = stepAt(thread, position);
  if (result) return outcome !== "failed" && result.exit !== "none";
  return position + 1 < thread.length ? thread.at(position + 1).kind !== "prompt" : onlyLooks(call);
}

/** Looks, checks and calls that failed have changed nothing. */
function isChange(thread: Thread, position: number): boolean {
  const call = thread.at(position);
  const mayChange = call.kind === "edit" || (acts(call) && !programsOf(call).some(({ role }) => role === "check"));
  return mayChange && wentWell(thread, position);
}

/** From 0 to 1: how many of an error's symptoms an output shows again. NaN if it has none, so that nothing is told. */
function shareRepeated(error: Message, output: string): number {
  const [symptoms, shown] = [symptomsOf(error), keysIn(output)];
  return symptoms.filter(({ key }) => shown.has(key)).length / symptoms.length;
}

/** Whether a second try only hid its outcome: `make || true`, or `make | tail` that prints trouble or the same error. */
function hidesOutcome(error: Message, { programs, outcome, result }: Step): boolean {
  if (outcome === "passed" || !result) return false;
  const isTrimmed = programs.every(({ role, start, pipeStart, words }) =>
    role !== "view" || start > pipeStart || words[0] === "cd"
  );
  return !isTrimmed || keyLinesOf(result.text).length > 0 || shareRepeated(error, result.text) === 1;
}

/**
 * Follows the second tries up to the first that passes. Changes count from the last try that still showed the error:
 * after "fails, edit a, fails alike, edit b, fails otherwise, edit c, passes", only b mended it.
 */
function recoveryOfCall(thread: Thread, position: number, failed: Message): Recovery | undefined {
  const error = thread.at(position);
  let changes: number[] = [];
  let isGone = false;
  for (const [at, step] of messagesAfter(thread, position, REACH)) {
    const correction = correctionOf(failed, error, step);
    if (!correction && !repeats(failed, step)) {
      if (!isGone && isChange(thread, at)) changes.push(at);
      continue;
    }
    const output = stepAt(thread, at).result?.text ?? "";
    if (!wentWell(thread, at)) {
      isGone = changes.length > 0 && shareRepeated(error, output) <= 0.5;
      if (!isGone) changes = [];
    } else if (!hidesOutcome(error, stepAt(thread, at))) {
      // If the call lost the very word that the error named, that mended it, whatever else was done meanwhile.
      const isAll = correction && (correction.isBlamed || onlyLooks(failed) || changes.length === 0);
      return isAll ? { changes: [], correction, confirmation: at } : { changes, confirmation: at };
    }
  }
  return undefined;
}

function recoveryOfPaste(thread: Thread, position: number): Recovery | undefined {
  const turn = [...messagesAfter(thread, position, turnAfter(thread, position).end - position)].map(([at]) => at);
  const confirmation = position + turn.length + 1;
  const next = confirmation < thread.length ? thread.at(confirmation) : undefined;
  if (next?.kind !== "prompt" || statedOutcome(next.text) !== "solved") return undefined;
  const changes = turn.filter((at) => isChange(thread, at));
  return changes.length > 0 ? { changes, confirmation } : undefined;
}

/** What mended the error at `position`, a call's result or a prompt, if the thread shows it. A rewound fix is none. */
export function recoveryOf(thread: Thread, position: number): Recovery | undefined {
  const failed = stepEndingAt(thread, position)?.call;
  if (!failed && thread.at(position).kind !== "prompt") return undefined;
  const recovery = failed ? recoveryOfCall(thread, position, failed) : recoveryOfPaste(thread, position);
  const isRewound = recovery && [...recovery.changes, recovery.confirmation].some((at) => thread.at(at).rewound);
  return isRewound ? undefined : recovery;
}
