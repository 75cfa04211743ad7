import type { Message } from "./message.ts";
import { anyOf } from "./patterns.ts";
import { commandOf } from "./spans.ts";

/** A longer command is judged by its start. */
const MAX_READ_LENGTH = 4_000;
const QUOTED = /\\[^]|'[^']*'|"(?:\\[^]|[^"\\])*"/g;
const BETWEEN_PROGRAMS = /&&|[|;\n]|[$<]\(/;
const SHELL_WORDS = /^(?:[\s({!]|(?:if|then|else|do|while|xargs|sudo) |\w+=\S*)+/;
const WRITES = /(?<![\d=-])>>? *(?!&|\/dev\/null)[^\s>]|\bsed (?:-\w+ )*-i| -delete\b| -exec (?!grep|cat|ls|wc|head)/;
/** Programs that only look. */
const VIEWERS = [
  /cd|pwd|ls|tree|find|fd|stat|file|du|df|which|type|command -v|ps|lsof|pgrep|env$|printenv|date|sleep|true|test/,
  /cat|head|tail|less|nl|sed|awk|e?grep|rg|wc|sort|uniq|cut|tr|jq|diff|cmp|xxd|od|echo|printf|for|done|fi/,
  /git (?:-C \S+ |--no-pager )*(?:status|diff|log|show|grep|blame|reflog|ls-\w+|rev-\w+|merge-base)/,
  /git (?:branch|remote|tag)(?: -[arv]+| --(?:show-current|list).*)*(?: 2>\S+)?$|git config --(?:get|list)/,
  /(?:git|gh) \w+ (?:view|list|status|diff|checks)|(?:docker|kubectl) (?:ps|logs|get|describe|inspect)/,
  /\S+ (?:\w+ )?(?:--version|--help)|\S+ (?:version|status|help)(?: 2>\S+)?$|go (?:env|doc|list)|p?npm (?:ls|view)/,
];
/** One of those, a comment, a test in brackets, or the end of a group. */
const VIEWER = new RegExp(`^(?:${anyOf(VIEWERS).source})(?![\\w-])|^[#[]|^[)}]*$`);

const CHECK =
  /^(?:\S+ ){0,4}?((?:\S*:)?(?:tests?|pytest|jest|vitest|rspec|lint|check|typecheck|tsc|vet|clippy|verify)(?![\w./]).*)/;

function withoutQuoted(command: string): string {
  return command.slice(0, MAX_READ_LENGTH).replace(QUOTED, "_");
}

/** Each program that a command line runs, with its arguments. Quoted text is blanked. */
export function programsIn(command: string): string[] {
  return withoutQuoted(command).split(BETWEEN_PROGRAMS).map((part) => part.replace(SHELL_WORDS, "").trim());
}

/** Whether a program in a command may fail while the whole exits with 0, as in `npm test | tail`. */
export function hidesExitCode(command: string): boolean {
  return /[|;\n]/.test(withoutQuoted(command).trim());
}

/** The tests, linters and the like that a command runs, less what starts them: `test cart` for `npm run test cart`. */
export function checksIn(command: string): string[] {
  return programsIn(command).filter((program) => !VIEWER.test(program)).flatMap((program) =>
    CHECK.exec(program)?.[1] ?? []
  );
}

export function runsCheck(command: string): boolean {
  return checksIn(command).length > 0;
}

/** Whether a command changes nothing and runs nothing of a project's, so that an error in its output is only quoted. */
export function onlyViews(command: string): boolean {
  return !WRITES.test(withoutQuoted(command)) && programsIn(command).every((program) => VIEWER.test(program));
}

/** Whether a message is a command that may have changed something. */
export function acts(message: Message): boolean {
  return message.kind === "command" && !onlyViews(commandOf(message));
}

/** `npm test 2>&1 | tail -5` is `npm test`. */
export function withoutTrimming(command: string): string {
  return command.replace(/ 2>&1| \| *(?:head|tail|grep)\b(?: *(?:"[^"]*"|'[^']*'|[^;&\s"']))*/g, "");
}

export function withoutChangeOfFolder(command: string): string {
  return command.replace(/^cd \S+ *(?:&&|;) */, "");
}
