// Whether one call tries another again, and how the two differ.

import { acts, checksIn, programsIn, withoutChangeOfFolder, withoutTrimming } from "./command.ts";
import type { Message } from "./message.ts";
import { commandOf } from "./spans.ts";

/** The arguments, quotes and names of folders in a call. */
export function partsOf(call: Message): string[] {
  return withoutTrimming(commandOf(call)).match(/["']|[^\s/\\"'=;]+/g) ?? [];
}

/** As `git push -u origin` does after `git add . && git push`, whose first link had passed and so is not run again. */
function extendsLastLink(failed: Message, later: Message): boolean {
  const [before, after] = [failed, later].map((call) => withoutTrimming(commandOf(call)));
  return after.startsWith(`${before.split("&& ").at(-1)} `);
}

/** From `wrap make test` to `make test -j1`, `wrap` was dropped and `-j1` added. */
export function alterationOf(failed: Message, later: Message): { dropped: string[]; added: string[] } {
  const [before, after] = [failed, later].map((call) => new Set(partsOf(call)));
  const only = (some: Set<string>, others: Set<string>): string[] => [...some].filter((part) => !others.has(part));
  return { dropped: extendsLastLink(failed, later) ? [] : only(before, after), added: only(after, before) };
}

export function onlyLooks(call: Message): boolean {
  return call.kind === "command" ? !acts(call) : call.read !== undefined;
}

/** The words of a text, less the folders of its paths, which unrelated calls share. */
export function wordsIn(text: string): string[] {
  return withoutChangeOfFolder(text).replace(/(?<!\S)\S*[\\/](?=\S)/g, "").toLowerCase().match(/[\p{L}\d_]+/gu) ?? [];
}

/** Whether `later` has over `times` as many of these words as it lacks. Single letters, and those that are `excused`, may go. */
function keeps(words: string[], later: string[], times: number, excused: string[] = []): boolean {
  const lost = words.filter((word) => !later.includes(word));
  return words.length - lost.length > times * lost.filter((word) => word.length > 1 && !excused.includes(word)).length;
}

/** `complaint` has the words of the error's key line, which a second try may well drop. */
export function isSecondTry(failed: Message, complaint: string[], later: Message): boolean {
  if (later.kind !== failed.kind || later.tools?.[0] !== failed.tools?.[0]) return false;
  if (failed.read) {
    // `Setup.md` and `docs/setup.txt` are tries at `setup.md`.
    const [first, second] = [failed, later].map(({ read }) => wordsIn(read?.[0].replace(/\.\w+$/, "") ?? ""));
    return keeps(first, second, 1);
  }
  const [before, after] = [failed, later].map((call) => withoutTrimming(commandOf(call)));
  const [first, second] = [before, after].map(wordsIn);
  if (failed.kind !== "command") return keeps(first, second, 1, complaint);
  // The same words, or a wrapper came or went: `make`, then `CC=gcc make`; `time make all`, then `make all`.
  if (`,${second}`.endsWith(`,${first}`) || (second.length > 1 && `${first.slice(1)}` === `${second}`)) return true;
  if (onlyLooks(failed) !== onlyLooks(later)) return false;
  // Tests also pass when the failing ones are left out. After `npm test`, `pnpm test` is a second try, but neither
  // `npm test cart` nor `npm -w cart test` is.
  const checks = [before, after].map((command) => checksIn(command).join());
  if (checks[0] || checks[1]) {
    const addsOption = alterationOf(failed, later).added.some((part) => part.startsWith("-"));
    return checks[0] === checks[1] && (!addsOption || after.includes(before));
  }
  if (extendsLastLink(failed, later)) return true;
  // A chain also passes when it ends before the link that failed, so its last link must be kept too.
  const lastLink = wordsIn(before.split("&& ").at(-1)!);
  const dropsBlamed = first.some((word) => complaint.includes(word) && !second.includes(word));
  if (!keeps(first, second, dropsBlamed ? 1 : 2, complaint) || !keeps(lastLink, second, 1, complaint)) return false;
  // Another program may do other work on the same file, so little else may differ: `python3 a.py`, not `wget -q a.py`.
  const isSameProgram = programsIn(after).some((run) => first.includes(run.split(" ")[0]));
  return first.every((word) => second.includes(word)) || keeps(second, first, isSameProgram ? 1 : 3) ||
    (second.length > 1 && `${first.slice(1)}` === `${second.slice(1)}`);
}
