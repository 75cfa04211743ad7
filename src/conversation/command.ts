import { type Invocation, invocationsIn, pathFrom, RecentMap, remembering } from "../base/mod.ts";
import type { Message } from "./message.ts";
import { purposeOf } from "./roles.ts";
import { commandOf } from "./spans.ts";

export type Program = Invocation & ReturnType<typeof purposeOf>;

/** What `bash -c` is given counts as run. A program that would only look changes something if it writes a file. */
export const programsIn: (command: string) => Program[] = remembering(
  (command: string) =>
    invocationsIn(command).flatMap((one): Program[] => {
      const { words, typed, writes, input, start, pipeStart, decidesExit } = one;
      if (/^(?:ba|z)?sh -l?c$/.test(words.slice(0, 2).join(" ")) && words.length === 3 && writes.length === 0) {
        const inner = programsIn(words[2]);
        return inner.map((it) => ({ ...it, start, pipeStart, decidesExit: decidesExit && it.decidesExit }));
      }
      const { form, role, isWrapped } = purposeOf(words);
      const told = role === "view" && writes.length > 0 ? "change" : role;
      return [{ words, typed, start, pipeStart, writes, input, decidesExit, form, role: told, isWrapped }];
    }),
  new RecentMap(256),
);

/** The programs of an agent's command, or of a prompt such as `! git push`. */
export function programsOf(message: Message): Program[] {
  if (message.kind === "command") return programsIn(commandOf(message));
  return message.kind === "prompt" && message.text.startsWith("! ") ? programsIn(message.text.slice(2)) : [];
}

/** Those that do more than look. If there is none, an error in the output is only quoted. */
export function actingPrograms(programs: Program[]): Program[] {
  return programs.filter(({ role }) => role !== "view");
}

/** Whether a message is a command that may have changed something. */
export function acts(message: Message): boolean {
  return message.kind === "command" && actingPrograms(programsOf(message)).length > 0;
}

/** The programs as one command, less what only trims their output: `cd api && make` for `cd api; make 2>&1 | tail`. */
export function commandLineOf(programs: Program[]): string {
  const kept = programs.filter(({ role, start, pipeStart }) => role !== "view" || start === pipeStart);
  const joint = ({ start, pipeStart }: Program, at: number): string =>
    at === 0 ? "" : start > pipeStart ? " | " : " && ";
  return kept.map((program, at) => joint(program, at) + program.typed.join(" ")).join("");
}

/** Each program with the folder that it runs in, as far as the `cd`s before it tell. */
export function withFolders(programs: Program[], start: string | undefined): [Program, string | undefined][] {
  let folder = start;
  return programs.map((program) => {
    const [name, target = "~"] = program.words;
    if (name === "cd" || name === "pushd") folder = pathFrom(folder, target);
    return [program, folder];
  });
}

/** The files that a program writes its here-document to, as `cat > f <<EOF` and `tee f <<EOF` do. */
export function hereDocumentTargets({ form, words, writes, input }: Program): Invocation["writes"] {
  if (!input || !/^(?:cat(?: -)?$|tee )/.test(form)) return [];
  const named = words.slice(words.indexOf("tee") + 1 || Infinity).filter((word) => !word.startsWith("-"));
  return [...writes, ...named.map((path) => ({ path, appends: words.includes("-a") }))];
}
