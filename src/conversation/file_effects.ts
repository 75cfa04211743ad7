// Which files a command may have changed. Where that cannot be told, it may have.

import { lastName, pathFrom, portablePath } from "../base/mod.ts";
import type { Program } from "./command.ts";

/** What git does that can change the files of its working tree. */
const GIT_WRITES =
  /^git (?:checkout(?! -b \S+$)|switch(?! -c \S+$)|restore(?! --staged)|reset (?:\S+ )*--(?:hard|merge|keep)|stash(?! list| show| drop)|pull|merge|rebase|cherry-pick|revert|apply|am|clean|rm|mv)(?: |$)/;
const KEEPS_CONTENT = /^(?:git|gh|chmod|mkdir|touch|p?kill|killall)(?: |$)/;
const WILDCARD = /[*?{$]/;

function mayWrite({ role, form }: Program): boolean {
  if (GIT_WRITES.test(form)) return true;
  return !KEEPS_CONTENT.test(form) &&
    (!role || role === "change" || role === "format" || role === "generate" || role === "install");
}

/**
 * The folders and patterns in which a program may change files that it does not name: `src` for `prettier --write src`,
 * and `.` for `git reset --hard` and `npm run format`.
 */
export function sweptPaths(program: Program): string[] {
  const { role, form, words, typed } = program;
  if (!role || role === "install" || !mayWrite(program)) return [];
  const operands = words.slice(words.indexOf("--") + 1 || 1).filter((word) => !/^-|\s/.test(word));
  const namesFiles = operands.some((word) => /\w\.[a-z]\w*$/i.test(word) && !WILDCARD.test(word));
  const isOfTree = role !== "change" || GIT_WRITES.test(form) || /^(?:patch|find) /.test(`${form} `) ||
    typed.includes("xargs");
  if (isOfTree && !namesFiles) return ["."];
  const takesFolders = isOfTree || /^(?:rm|mv|cp) /.test(form);
  return operands.filter((word) => WILDCARD.test(word) || takesFolders && !/\w\.[a-z]\w*$/i.test(word))
    .map((word) => word.replace(/\$\{?\w+\}?|\{.*?\}|\?/g, "*"));
}

/** Whether a program that runs in `folder` may change the file at `path`. */
export function mayChange(program: Program, folder: string | undefined, path: string): boolean {
  const { words, writes, input, form } = program;
  const name = new RegExp(String.raw`(?<![\w.-])${literal(lastName(path))}(?![\w-]|\.\w)`);
  // `src/a.ts` is another file than `lib/a.ts`, but a script or an option may name a file in any way.
  const namesIt = (word: string): boolean =>
    name.test(word) && (!/^[\w./-]+$/.test(word) || portablePath(path).endsWith(word.replace(/^(?:\.\.?\/)+/, "")));
  if (writes.some((target) => namesIt(target.path))) return true;
  if (!mayWrite(program) || /^(?:cat|echo|printf)(?: |$)/.test(form)) return false;
  const holdsIt = (pattern: string): boolean => {
    const fixed = portablePath(pathFrom(folder, pattern)).replace(/\/+$/, "").split(/\*[*/]*/);
    // Only the start and the end count, which errs on the safe side and takes no backtracking.
    const ends = [fixed[0], ...fixed.slice(1).slice(-1)];
    return new RegExp(`^${ends.map(literal).join(".*")}(?:/|$)`).test(portablePath(path));
  };
  return [...words, input?.text ?? ""].some(namesIt) || sweptPaths(program).some(holdsIt);
}

function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
