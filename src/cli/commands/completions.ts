import type { Command } from "commander";
import { KINDS } from "../../conversation/mod.ts";
import { type Context, EXIT } from "../context.ts";

/**
 * At each Tab, a script hands the words typed so far back to this command, so it never falls behind the program.
 * It gets one candidate a line, with a tab before the description. Without candidates, the shell offers file names.
 */
export const COMPLETION_SCRIPTS: Record<string, string> = {
  bash: `_claude_remind() {
  local IFS=$'\\n'
  COMPREPLY=($(claude-remind completions bash -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null | cut -f1))
}
complete -o default -F _claude_remind claude-remind`,
  zsh: `_claude_remind() {
  local -a found=(\${(f)"$(claude-remind completions zsh -- "\${(@)words[2,CURRENT]}" 2>/dev/null | tr '\\t' :)"})
  _describe claude-remind found || _files
}
compdef _claude_remind claude-remind`,
  fish: `function __claude_remind
  set -l typed (commandline -opc)
  set -l last (commandline -ct)
  claude-remind completions fish -- $typed[2..] "$last" 2>/dev/null | string match -e ''; or __fish_complete_path "$last"
end
complete -c claude-remind -f -a '(__claude_remind)'`,
};

type Candidate = [word: string, description?: string];

/** Prints the shell's script or, given the words of a command line, the ways to finish the last one. */
export function completions({ streams }: Context, program: Command, shell: string, words: string[]): number {
  const last = words.at(-1);
  const lines = last === undefined ? [COMPLETION_SCRIPTS[shell]] : candidatesAfter(words.slice(0, -1), last, program)
    .filter(([word]) => word.startsWith(last)).map((candidate) => candidate.join("\t"));
  streams.out(lines.map((line) => `${line}\n`).join(""));
  return EXIT.success;
}

function candidatesAfter(typed: string[], last: string, command: Command): Candidate[] {
  const help = command.createHelp();
  const inner = command.commands.find((it) => it.name() === typed[0]);
  if (inner) return candidatesAfter(typed.slice(1), last, inner);
  if (typed.includes("--")) return [];
  // Bash splits `--format=json` into three words.
  const previous = typed.findLast((word) => word !== "=");
  const option = command.options.find(({ required, flags }) => required && flags.split(/[ ,]+/).includes(previous!));
  if (option) return (option.argChoices ?? (option.long === "--kind" ? KINDS : [])).map((value) => [value]);
  if (last.startsWith("-")) return help.visibleOptions(command).map(({ long, description }) => [long!, description]);
  if (typed.some((word) => !word.startsWith("-") && word !== "help")) return [];
  return [
    ...help.visibleCommands(command).map((it): Candidate => [it.name(), it.description()]),
    ...(command.registeredArguments[0]?.argChoices ?? []).map((value): Candidate => [value]),
  ];
}
