import { acts, runsCheck, withoutChangeOfFolder, withoutTrimming } from "./command.ts";
import { hasPassed } from "./failure.ts";
import type { Message, Thread } from "./message.ts";
import { commandOf } from "./spans.ts";
import { callOf, messagesAfter, resultOf } from "./turn.ts";

/** The share of the failed command's words that another must have to count as a second try. */
const MIN_LIKENESS = 0.6;

function wordsIn(command: string): string[] {
  return withoutTrimming(command).match(/[\p{L}\d_][\p{L}\d_.-]*/gu) ?? [];
}

function repeats(failed: string, later: string): boolean {
  const [first, second] = [failed, later].map((command) => wordsIn(withoutChangeOfFolder(command)));
  // Tests also pass when the failing ones are left out, so a check must be run again with the same arguments.
  if (runsCheck(failed)) {
    return ` ${second.join(" ")}`.endsWith(` ${first.join(" ")}`);
  }
  const [wanted, words] = [new Set(first), new Set(second)];
  return wanted.size > 0 && [...wanted].filter((word) => words.has(word)).length >= wanted.size * MIN_LIKENESS;
}

/** Whether `later` tries `failed` again. After `git add . && git push`, both that and `git push -u origin` do. */
function isSecondTry(failed: Message, later: Message): boolean {
  if (later.kind !== failed.kind || later.tools?.[0] !== failed.tools?.[0]) return false;
  if (acts(failed) && !acts(later)) return false;
  const [whole, again] = [commandOf(failed), commandOf(later)];
  const lastLink = whole.split("&& ").at(-1)!;
  // A link that is merely run again was not what failed, or failed by chance.
  const isAltered = wordsIn(again).length > wordsIn(lastLink).length && again.startsWith(wordsIn(lastLink).join(" "));
  return repeats(whole, again) || (isAltered && repeats(lastLink, again));
}

/** Whether a second try is the failed call as it was, or just the last links of its chain. */
export function isMereRetry(failed: Message, later: Message): boolean {
  const links = commandOf(failed).split("&& ");
  const again = wordsIn(commandOf(later)).join();
  return links.some((_, first) => wordsIn(links.slice(first).join(" ")).join() === again);
}

export interface Rerun {
  position: number;
  result: Message;
}

/** The calls within `reach` messages of the error at `position` that tried the failed one again, and ended. */
export function* rerunsAfter(thread: Thread, position: number, reach: number): Generator<Rerun> {
  const failed = callOf(thread, position);
  if (!failed) return;
  for (const [at, message] of messagesAfter(thread, position, reach)) {
    const result = isSecondTry(failed, message) && resultOf(thread, at);
    if (result) yield { position: at, result };
  }
}

/** The position of the first of those calls that passed. */
export function passingRerun(thread: Thread, position: number, reach: number): number | undefined {
  for (const rerun of rerunsAfter(thread, position, reach)) if (hasPassed(rerun.result)) return rerun.position;
  return undefined;
}

/** How many messages after an error its recovery may end. */
const RECOVERY_REACH = 60;

/** What mended a failure, as positions in its thread. */
export interface Recovery {
  /** The edits and commands after which the error was gone, in order. There are none if only the call was altered. */
  changes: number[];
  /** The second try that passed. */
  confirmation: number;
}

/** What mended the failure whose error stands at `position`, if the thread shows that anything did. */
export function recoveryOf(thread: Thread, position: number): Recovery | undefined {
  const confirmation = passingRerun(thread, position, RECOVERY_REACH);
  if (confirmation === undefined) return undefined;
  const between = [...messagesAfter(thread, position, confirmation - position - 1)];
  return { changes: between.filter(([, step]) => step.kind === "edit" || acts(step)).map(([at]) => at), confirmation };
}
