// Whether one call tries another again, and which words it changed.

import { lastName, nearest } from "../base/mod.ts";
import { actingPrograms, acts, commandLineOf, type Program, programsOf } from "./command.ts";
import type { Message } from "./message.ts";
import { symptomsOf } from "./symptom.ts";

/** A few words that a call's second try had in place of others. One side may be empty. */
export interface Correction {
  from: string[];
  to: string;
  /** Where nothing was dropped: the word that the new ones follow, or else the one that they stand before. */
  after?: string;
  before?: string;
  /** The error named what was dropped, or that was a wrapper. */
  isBlamed: boolean;
}

const MAX_WORDS = 4, MAX_LENGTH = 160;
/** Quotes and commas are tokens of their own, so that a word is found inside `ssh host "…"` and `--json a,b`. */
const TOKEN = /[^\s"',]+|\S/g;
const JOINT = /^(?:&&|\|)$/;

/** A call without `| tail` and the like. */
export function callLineOf(call: Message): string {
  return call.kind === "command" ? commandLineOf(programsOf(call)) : call.text;
}

export function onlyLooks(call: Message): boolean {
  return call.kind === "command" ? !acts(call) : call.read !== undefined;
}

const tokensOf = (text: string): RegExpExecArray[] => [...text.matchAll(TOKEN)];
const isWord = (token: string): boolean => /[\p{L}\d]/u.test(token);
const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
const formsOf = (call: Message): string[] => actingPrograms(programsOf(call)).map(({ form }) => form);

/** What a call's checks run, less the runner: `test cart` for `npm run test cart`. */
function checksOf(call: Message): string {
  return programsOf(call).filter(({ role }) => role === "check")
    .map(({ form }) => form.replace(/^(?:p?npm|yarn|bun)(?: run)? /, "")).join();
}

/** Whether `later` runs what failed as it was. After `git add . && git push`, both that and `git push` do. */
export function repeats(failed: Message, later: Message): boolean {
  if (later.kind !== failed.kind || later.tools?.[0] !== failed.tools?.[0]) return false;
  const [line, last] = [callLineOf(later), commandLineOf(actingPrograms(programsOf(failed)).slice(-1))];
  return line === callLineOf(failed) || (last !== "" && line.endsWith(last)) ||
    (checksOf(failed) !== "" && checksOf(failed) === checksOf(later));
}

/**
 * How `later` corrects the call that gave `error`, if it is that call with a few words changed in one place, and so
 * still does the same work. A command may gain an option, a variable, a launcher such as `npx`, or a `cd`. It may lose a
 * wrapper or what the error names. Any other new word must be like the one that it replaces: `python3` for `python`, but
 * not `seed` for `migrate`. Its kind of work stays, so `lint:fix` does not correct `lint`. A program that is known to
 * change things only loses what the error names, so `rm` never becomes `rm -rf`.
 */
export function correctionOf(failed: Message, error: Message, later: Message): Correction | undefined {
  if (later.kind !== failed.kind || later.tools?.[0] !== failed.tools?.[0]) return undefined;
  const line = callLineOf(later), found = tokensOf(line);
  const [old, next] = [tokensOf(callLineOf(failed)), found].map((all) => all.map(([token]) => token));
  let [start, end] = [0, 0];
  while (start < old.length && old[start] === next[start]) start++;
  while (start + end < Math.min(old.length, next.length) && old.at(-end - 1) === next.at(-end - 1)) end++;
  const [from, added] = [old, next].map((all) => all.slice(start, all.length - end));
  const to = added.length > 0 ? line.slice(found[start].index, found[start + added.length]?.index).trimEnd() : "";
  const counts = [from, added].map((tokens) => tokens.filter(isWord).length);
  if (from.length + added.length === 0 || Math.max(...counts) > MAX_WORDS || to.length > MAX_LENGTH) return undefined;

  const named = wordsIn(symptomsOf(error).map(({ text }) => text).join(" "));
  const opensProgram = start === 0 || JOINT.test(old[start - 1]);
  const isBlamed = from.length > 0 && ((opensProgram && to === "") ||
    from.filter(isWord).some((token) => wordsIn(lastName(token)).every((word) => named.includes(word))));
  const correction = { from, to, isBlamed, ...opensProgram ? { before: old[start] } : { after: old[start - 1] } };
  const stemOf = (token: string): string => lastName(token).replace(/(?<=.)\..*/, "");
  const isLike = (token: string): boolean => nearest(stemOf(token), from.map(stemOf)).length > 0;
  if (failed.kind !== "command") {
    // `step-1-mix.md` may have been meant as `step-1-mixer.md`, but `step-1-bake.md` is other work.
    const [was, is] = [from, added].map((tokens) => stemOf(tokens.join()).toLowerCase());
    return isBlamed || (was && is && (was.includes(is) || is.includes(was))) ? correction : undefined;
  }

  const roles = programsOf(failed).map(({ role }) => role);
  const changes = ({ role }: Program): boolean => role === "change" || role === "commit" || role === "install";
  const isKnown = actingPrograms(programsOf(failed)).every(({ role }) => role);
  const others = actingPrograms(programsOf(later)).filter(({ role }) => role && !roles.includes(role));
  if (others.some((program) => isKnown || changes(program))) return undefined;
  if (!isBlamed && programsOf(later).some(({ role }) => role === "change")) return undefined;
  if (from.some((token) => JOINT.test(token)) && from[0] !== "cd") return undefined;
  if (`${formsOf(failed)}` === `${formsOf(later)}` && acts(failed)) return correction;
  const gains = counts[1] > counts[0] && (programsOf(later).some(changes) || (checksOf(later) !== "" && end > 0));
  const isOption = (token = ""): boolean => /^-|^\w+=/.test(token);
  const fits = (token: string, at: number): boolean =>
    !isWord(token) || isOption(token) || isLike(token) || (added[0] === "cd" && at < 2) ||
    (isOption(next[start + at - 1]) && (at > 0 || isBlamed));
  return !gains && added.every(fits) && (isBlamed || from.length === 0 || added.some(isLike)) ? correction : undefined;
}

/** A call's text with a correction made in it. Undefined if it lacks the old words, or has the new ones already. */
export function corrected(text: string, { from, to, after, before }: Correction): string | undefined {
  const tokens = tokensOf(text);
  const sought = from.length > 0 ? from : [after ?? before];
  const at = tokens.findIndex((_, at) => sought.every((token, offset) => tokens[at + offset]?.[0] === token));
  if (at < 0 || (from.length === 0 && text.includes(to))) return undefined;
  const last = tokens[at + sought.length - 1];
  const [start, end] = [tokens[at].index, last.index + last[0].length];
  const middle = from.length > 0 ? to : after ? `${after} ${to}` : `${to} ${before}`;
  return (text.slice(0, start) + middle + (middle ? text.slice(end) : text.slice(end).replace(/^[ ,]/, ""))).trim();
}
