// The `exec` tool runs JavaScript that calls the other tools. It is never run here: its literals tell what it does.

import { PATCH_START } from "../common/mod.ts";

interface ScriptCall {
  tool: string;
  input: unknown;
}

/** The model speaks to the user through these while it goes on working. */
export const REPLY_TOOLS = ["send_message_to_user_async", "send_user_message_async"];

/** A longer script is stored as text. */
const MAX_SCRIPT_LENGTH = 1_000_000;
/** A comment, a string, a tool's name, a word or a colon. An unclosed string runs to the end, so the scan is linear. */
const TOKEN = /\/\/.*|"(?:[^"\\\n]|\\[^])*"?|'(?:[^'\\\n]|\\[^])*'?|`(?:[^`\\]|\\[^])*`?|tools\.\w+|\w+|\S/g;
const ESCAPE = /\\(?:u([\da-f]{4})|x([\da-f]{2})|([^]))/gi;
const ESCAPED: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\n": "" };

/** The calls that can be made out, one for each tool. The last is the one that the script's output most likely stems from. */
export function scriptCalls(script: string): ScriptCall[] {
  const tokens = script.length > MAX_SCRIPT_LENGTH ? [] : script.match(TOKEN) ?? [];
  const tools = new Set(tokens.flatMap((token) => token.startsWith("tools.") ? token.slice("tools.".length) : []));
  const literals = literalsAmong(tokens);
  const valuesOf = (name: string): string[] => literals.filter(({ key }) => key === name).map(({ value }) => value);
  const patches = literals.filter(({ key, value }) => key !== "cmd" && value.includes(PATCH_START));
  const commands = [...valuesOf("cmd"), ...valuesOf("command")];

  const calls: ScriptCall[] = [];
  const take = (tool: string, isLegible: boolean, input: unknown): void => {
    if (isLegible && tools.delete(tool)) calls.push({ tool, input });
  };
  const messages = valuesOf("message");
  for (const tool of REPLY_TOOLS) take(tool, messages.length > 0, { message: messages.join("\n") });
  const statuses = valuesOf("status");
  take("update_plan", true, { plan: valuesOf("step").map((step, at) => ({ step, status: statuses[at] })) });
  take("apply_patch", patches.length > 0, patches.map(({ value }) => value).join("\n"));
  take("write_stdin", true, { session_id: valuesOf("session_id")[0], chars: valuesOf("chars").join("") });
  const run = { cmd: commands.join("\n"), workdir: valuesOf("workdir")[0] };
  for (const shell of ["exec_command", "shell_command"]) take(shell, commands.length > 0, run);
  // Of other tools and of commands that it puts together, the script itself says most. Our own replies must not be kept.
  const rest = [...tools].find((tool) => tool.includes("remind_")) ?? [...tools][0];
  if (!rest) return calls;
  return [...calls, { tool: rest, input: rest === "exec_command" ? { cmd: script } : script }];
}

/** The strings and numbers, each with the name of the member that it is the value of. */
function literalsAmong(tokens: string[]): { key?: string; value: string }[] {
  const isString = (token: string): boolean => `"'\``.includes(token[0]);
  return tokens.flatMap((token, at) => {
    if (!isString(token) && !/^\d+$/.test(token)) return [];
    const key = tokens[at - 1] === ":" || tokens[at - 1] === "=" ? tokens[at - 2]?.replace(/["']/g, "") : undefined;
    const isRaw = tokens[at - 1] === "raw";
    const value = !isString(token) ? token : isRaw ? token.slice(1, -1) : token.slice(1, -1).replace(ESCAPE, unescaped);
    return { key, value };
  });
}

function unescaped(_: string, unit: string | undefined, byte: string | undefined, letter: string | undefined): string {
  return letter === undefined ? String.fromCharCode(parseInt(unit ?? byte!, 16)) : ESCAPED[letter] ?? letter;
}
