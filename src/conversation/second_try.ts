// Whether one call tries another again, and how the two differ.

import { remembering } from "../base/mod.ts";
import { actingPrograms, acts, commandLineOf, programsOf } from "./command.ts";
import type { Message } from "./message.ts";
import { symptomsOf } from "./symptom.ts";

/** A call without `| tail` and the like. */
export function callLineOf(call: Message): string {
  return call.kind === "command" ? commandLineOf(programsOf(call)) : call.text;
}

/** A call as it is compared. Its links are its programs, and its words are those of the links that are no `cd`. */
const formOf = remembering((call: Message) => {
  const text = callLineOf(call);
  const links = programsOf(call).filter(({ words }) => words[0] !== "cd").map((one) => commandLineOf([one]));
  const words = wordsIn(call.kind === "command" ? links.join(" ") : text);
  return { text, links: links.filter(Boolean), words, parts: text.match(/["']|[^\s/\\"'=;,]+/g) ?? [] as string[] };
}, new WeakMap());

/** The arguments, quotes and names of folders in a call. */
export function partsOf(call: Message): string[] {
  return formOf(call).parts;
}

/** Whether `later` adds to the last link of a chain: `git push -u origin`, after `git add . && git push`. */
function extendsLastLink(failed: Message, later: Message): boolean {
  return formOf(later).text.startsWith(`${formOf(failed).links.at(-1)} `);
}

/** From `wrap make test` to `make test -j1`, `wrap` was dropped and `-j1` added. */
export function alterationOf(failed: Message, later: Message): { dropped: string[]; added: string[] } {
  const [before, after] = [failed, later].map((call) => new Set(partsOf(call)));
  const only = (some: Set<string>, others: Set<string>): string[] => [...some].filter((part) => !others.has(part));
  return { dropped: extendsLastLink(failed, later) ? [] : only(before, after), added: only(after, before) };
}

/** The parts that a later call dropped and the error's symptoms name: `--fast`, after "unknown option: fast". */
export function blamedParts(failed: Message, error: Message, later: Message): string[] {
  const [before, after] = [failed, later].map((call) => actingPrograms(programsOf(call)));
  // Leaving out the link that failed corrects nothing.
  if (after.length < before.length) return [];
  const named = wordsIn(symptomsOf(error).map(({ text }) => text).join(" "));
  return alterationOf(failed, later).dropped.filter((part) =>
    /\p{L}{2}|^-\w/u.test(part) && isWithin(wordsIn(part), named)
  );
}

export function onlyLooks(call: Message): boolean {
  return call.kind === "command" ? !acts(call) : call.read !== undefined;
}

/** The words of a text, less the folders of its paths, which unrelated calls share. */
export function wordsIn(text: string): string[] {
  return text.replace(/(?<!\S)\S*[\\/](?=\S)/g, "").toLowerCase().match(/[\p{L}\d_]+/gu) ?? [];
}

/** What a call's checks run, less the runner: `test cart` for `npm run test cart`. */
function testsOf(call: Message): string {
  return programsOf(call).filter(({ role }) => role === "check")
    .map(({ form }) => form.replace(/^(?:p?npm|yarn|bun)(?: run)? /, "")).join();
}

function isWithin(words: string[], others: string[]): boolean {
  return words.every((word) => others.includes(word));
}

/**
 * Whether `later` still has most of `words`: with `times` 2, more than two kept for each one lost. Losing a single
 * letter or an `excused` word does not count.
 */
function keeps(words: string[], later: string[], times: number, excused: string[] = []): boolean {
  const lost = words.filter((word) => !later.includes(word));
  return words.length - lost.length > times * lost.filter((word) => word.length > 1 && !excused.includes(word)).length;
}

/**
 * Whether `later` tries `failed` again, as it was or altered. Mostly it then keeps the greater part of its words.
 * `complaint` has the words of the error's key line, which may well go: `--fast`, after "unknown option --fast".
 */
export function isSecondTry(failed: Message, complaint: string[], later: Message): boolean {
  if (later.kind !== failed.kind || later.tools?.[0] !== failed.tools?.[0]) return false;
  if (failed.read) {
    // `Setup.md` and `docs/setup.txt` are tries at `setup.md`.
    const [first, second] = [failed, later].map(({ read }) => wordsIn(read?.[0].replace(/\.\w+$/, "") ?? ""));
    return keeps(first, second, 1);
  }
  const [{ text: before, words: first }, { text: after, words: second }] = [failed, later].map(formOf);
  if (failed.kind !== "command") return keeps(first, second, 1, complaint);
  // The same words, or a wrapper came or went: `make`, then `CC=gcc make`; `time make all`, then `make all`.
  if (`,${second}`.endsWith(`,${first}`) || (second.length > 1 && `${first.slice(1)}` === `${second}`)) return true;
  if (onlyLooks(failed) !== onlyLooks(later)) return false;
  // Tests also pass when the failing ones are left out. After `npm test`, `pnpm test` is a second try, but neither
  // `npm test cart` nor `npm -w cart test` is.
  const checks = [failed, later].map(testsOf);
  if (checks[0] || checks[1]) {
    const addsOption = alterationOf(failed, later).added.some((part) => part.startsWith("-"));
    return checks[0] === checks[1] && (!addsOption || after.includes(before));
  }
  if (extendsLastLink(failed, later)) return true;
  // A chain also passes when it ends before the link that failed, so a shorter one must keep its last link.
  const { links } = formOf(failed);
  if (formOf(later).links.length < links.length && !keeps(wordsIn(links.at(-1)!), second, 1, complaint)) return false;
  const dropsBlamed = first.some((word) => complaint.includes(word) && !second.includes(word));
  // An option that was refused goes with its value, however long: `git -C some-long-path status`, then `git status`.
  if (dropsBlamed && second.length > 1 && isWithin(second, first) && second.at(-1) === first.at(-1)) return true;
  if (!keeps(first, second, dropsBlamed ? 1 : 2, complaint)) return false;
  // Another program may do other work on the same file, so little else may differ: `python3 a.py`, not `wget -q a.py`.
  return programsOf(later).some(({ words }) => first.includes(words[0])) || isWithin(first, second) ||
    keeps(second, first, 3) || (second.length > 1 && `${first.slice(1)}` === `${second.slice(1)}`);
}
