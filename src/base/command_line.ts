import { type Command, forEachChild, parse, type SyntaxNode, type Word } from "unbash";
import { RecentMap, remembering } from "./remembering.ts";

/** One program that a command line starts. */
export interface Invocation {
  /** Its name and arguments without their quotes. `"$(cat <<EOF …)"` counts as the here-document's text. */
  words: string[];
  /** The same as they were typed, after any `NAME=value` before them. */
  typed: string[];
  /** Where it starts in the command line, and where its pipeline does. */
  start: number;
  pipeStart: number;
  /** The files that its output goes to. */
  writes: { path: string; appends: boolean }[];
  /** Its here-document. In one that is not literal, the shell expands or strips something. */
  input?: { text: string; isLiteral: boolean };
  /** If the whole exits with 0, so did this. In `a | b; c && d`, that holds for `c` and `d`. */
  decidesExit: boolean;
}

/** The parser's time grows with the square of the nesting, so a line with more brackets is not parsed. */
const MAX_BRACKETS = 2_000;
const MAX_DEPTH = 100;
/** Stands for what could not be parsed, which may do anything. */
const UNREADABLE: Invocation = { words: ["?"], typed: [], start: 0, pipeStart: 0, writes: [], decidesExit: false };

/** The programs of a shell command, those in substitutions first. The last few lines are remembered. */
export const invocationsIn: (line: string) => Invocation[] = remembering((line: string) => {
  if (line.split(/[$<>]\(|\$\{/).length > MAX_BRACKETS) return [UNREADABLE];
  const found: Invocation[] = [];
  const visit = (node: SyntaxNode, decides: boolean, depth: number, pipeStart?: number): void => {
    if (depth > MAX_DEPTH) return void found.push(UNREADABLE);
    // Taking a word apart is most of the parser's work, and only a substitution in it can start a program.
    if (node.type === "Word" && !/[(`]/.test(node.text)) return;
    if (node.type === "Pipeline") pipeStart ??= node.pos;
    const first = found.length;
    forEachChild(node, (child) => visit(child, decides && passesExitOn(node, child), depth + 1, pipeStart));
    if (node.type === "Command") {
      const inner = found.slice(first);
      found.push(invocationOf(node, inner, pipeStart ?? node.pos, decides));
    } else if (node.type === "Redirected" && found.length > first) found.at(-1)!.writes.push(...writesOf(node));
  };
  const script = parse(line);
  visit(script, true, 0);
  return script.errors?.length ? [...found, UNREADABLE] : found;
}, new RecentMap(256));

function passesExitOn(node: SyntaxNode, child: SyntaxNode): boolean {
  if (node.type === "Statement") return !node.background;
  if (node.type === "AndOr") {
    const at = (node.commands as SyntaxNode[]).indexOf(child);
    return !node.operators.includes("||", Math.max(at - 1, 0));
  }
  if (node.type === "Pipeline" && node.prefixes.some(({ type }) => type === "Negation")) return false;
  return "commands" in node ? child === node.commands.at(-1) : /^(?:Subshell|BraceGroup|Redirected)$/.test(node.type);
}

function invocationOf(command: Command, inner: Invocation[], pipeStart: number, decidesExit: boolean): Invocation {
  const all = command.name ? [command.name, ...command.args] : [];
  const valueOf = ({ text, value, pos, end }: Word): string => {
    const cat = inner.find(({ words, start }) => words.join() === "cat" && start > pos && start < end);
    return cat?.input && /^[\w=-]*"?\$\(\s*cat\b/.test(text) ? text.split(/["$]/, 1)[0] + cat.input.text : value;
  };
  const { body, delimiter, operator } = command.redirects.findLast((one) => one.type === "HereDoc") ?? {};
  return {
    words: all.map((word) => word.type === "Word" ? valueOf(word) : word.text),
    typed: [...command.prefix.filter((one) => one.type === "Assignment"), ...all].map(({ text }) => text),
    start: command.pos,
    pipeStart,
    decidesExit,
    writes: writesOf(command),
    input: body &&
      { text: body.text, isLiteral: operator === "<<" && (delimiter?.quoted === true || !/[$`\\]/.test(body.text)) },
  };
}

function writesOf({ redirects }: Pick<Command, "redirects">): Invocation["writes"] {
  return redirects.flatMap((one) =>
    one.type === "Redirect" && /^&?>[>|]?$/.test(one.operator) && one.target && !one.target.value.startsWith("/dev/")
      ? { path: one.target.value, appends: one.operator.endsWith(">>") }
      : []
  );
}
