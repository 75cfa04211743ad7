// A step is a call with its result. All that is said of how a call went comes from here.

import { actingPrograms, commandLineOf, type Program, programsOf } from "./command.ts";
import { showsFailure, verdictOfRunner } from "./failure.ts";
import type { Message, Thread } from "./message.ts";

export type Outcome = "passed" | "failed" | "unknown";

export interface Step {
  call: Message;
  /** How it ended, or its last news. A read has none, and nor has a call that was declined or never answered. */
  result: Message | undefined;
  programs: Program[];
  outcome: Outcome;
}

/** A result is looked for this many messages on, and beyond that until someone speaks. */
const NEAR = 40;
/** News of a command that runs on may come much later. Nothing is looked for further away than this. */
const FAR = 2_000;

/** The position of the call that the result at `position` answers. What the user's own command printed follows it. */
export function callBefore(thread: Thread, position: number): number | undefined {
  const { call, kind } = thread.at(position);
  for (let at = position - 1; call && at >= Math.max(position - FAR, 0); at--) if (thread.at(at).id === call) return at;
  const before = !call && position > 0 && (kind === "output" || kind === "error") && thread.at(position - 1);
  return before && before.kind === "prompt" && programsOf(before).length > 0 ? position - 1 : undefined;
}

/** All that came back for the call at `position`. A slow command has several results. */
export function resultsAfter(thread: Thread, position: number): Message[] {
  const { id, kind, read } = thread.at(position);
  const results: Message[] = [];
  let isBatchOver = read !== undefined;
  for (let at = position + 1; at < Math.min(thread.length, position + FAR); at++) {
    const message = thread.at(at);
    if (kind === "prompt") return callBefore(thread, at) === position ? [message] : [];
    // What the user said on declining a call is no result.
    if (message.call === id && (message.kind === "prompt" || (results.push(message) && message.exit !== "none"))) break;
    isBatchOver ||= message.kind === "reply" || message.kind === "prompt";
    if (isBatchOver && results.length === 0 && at > position + NEAR) break;
  }
  return results;
}

export function stepAt(thread: Thread, position: number): Step {
  const results = resultsAfter(thread, position);
  const last = results.at(-1);
  // An exit code stands at the start of the last result.
  const text = results.length > 1 ? results.map((result) => result.text).reverse().join("\n") : last?.text;
  return stepOf(thread.at(position), last && { ...last, text: text! });
}

/** The step that the result at `position` belongs to, as far as that result tells it. */
export function stepEndingAt(thread: Thread, position: number): Step | undefined {
  const at = callBefore(thread, position);
  return at === undefined ? undefined : stepOf(thread.at(at), thread.at(position));
}

export function stepOf(call: Message, result: Message | undefined): Step {
  const programs = programsOf(call);
  return { call, result, programs, outcome: outcomeOf(actingPrograms(programs), programs, result) };
}

/** How `some` of a command's programs went. The exit code tells if it is theirs, and otherwise the output may. */
function outcomeOf(some: Program[], all: Program[], result: Message | undefined): Outcome {
  if (!result || result.exit === "none") return "unknown";
  const hasFailed = result.kind === "error" && !result.exit;
  if (!hasFailed && result.exit !== "hidden" && some.every(({ decidesExit }) => decidesExit)) return "passed";
  const isAlone = actingPrograms(all).length === some.length;
  if (hasFailed && isAlone && (some.length === 0 || some.at(-1) === all.at(-1))) return "failed";
  const verdict = verdictOfRunner(result.text);
  if (verdict === "failed" || (verdict && !(hasFailed && isAlone))) return verdict;
  return isAlone && (hasFailed || showsFailure(result.text)) ? "failed" : "unknown";
}

/** The tests, linters and the like that a step ran, and how that went. Undefined if it ran none. */
export function checkOf({ programs, result }: Step): { command: string; outcome: Outcome } | undefined {
  const checks = programs.filter(({ role }) => role === "check");
  const outcome = outcomeOf(checks, programs, result);
  // "12 passed" in the output speaks for the tests alone, and which of several checks those are is not known.
  const isVague = checks.length > 1 && outcome === "passed" && !checks.every(({ decidesExit }) => decidesExit);
  const command = checks.map((check) => commandLineOf([check])).join(" && ");
  return checks.length > 0 ? { command, outcome: isVague ? "unknown" : outcome } : undefined;
}

/**
 * Why an edit or a like call had no effect. Undefined if it went through, or if its agent records no results. A command
 * that fails has mostly written its here-document by then.
 */
export function faultOf({ call, result, outcome }: Step): "failed" | "declined or never ended" | undefined {
  const hasWritten = call.kind === "command" && result?.exit !== "none";
  if (!hasWritten && (outcome === "failed" || result?.kind === "error" && result.exit === "none")) return "failed";
  return result || call.unanswered ? undefined : "declined or never ended";
}
