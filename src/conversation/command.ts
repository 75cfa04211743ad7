import { type Invocation, invocationsIn, RecentMap, remembering } from "../base/mod.ts";
import type { Message } from "./message.ts";
import { purposeOf } from "./roles.ts";
import { commandOf } from "./spans.ts";

export type Program = Invocation & ReturnType<typeof purposeOf>;

/** What `bash -c` is given counts as run. A program that would only look changes something if it writes a file. */
export const programsIn: (command: string) => Program[] = remembering(
  (command: string) =>
    invocationsIn(command).flatMap((one): Program[] => {
      const { words, writes, start, pipeStart, decidesExit } = one;
      if (/^(?:ba|z)?sh -l?c$/.test(words.slice(0, 2).join(" ")) && words.length === 3 && writes.length === 0) {
        return programsIn(words[2]).map((it) => ({
          ...it,
          start,
          pipeStart,
          decidesExit: decidesExit && it.decidesExit,
        }));
      }
      const purpose = purposeOf(words);
      return [{ ...one, ...purpose, ...purpose.role === "view" && writes.length > 0 && { role: "change" } }];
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
