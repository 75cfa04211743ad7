import { isObject } from "../base/mod.ts";
import { countsOnlyPasses, hidesExitCode, onlyViews, showsFailure } from "../conversation/mod.ts";
import type { Failure } from "../lessons/mod.ts";
import { readToolUse } from "../scanner/mod.ts";

/** The JSON that Claude Code gives a hook. */
export type HookEvent = Record<string, unknown>;

/** The conversation that an event comes from. */
export interface Asker {
  sessionId: string;
  transcriptPath: string | undefined;
  /** Set in a subagent. */
  agentId: string | undefined;
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value ? value : undefined;
}

export function askerOf(event: HookEvent): Asker {
  return {
    sessionId: textOf(event.session_id) ?? "",
    transcriptPath: textOf(event.transcript_path),
    agentId: textOf(event.agent_id),
  };
}

export function followsCompaction(event: HookEvent): boolean {
  return event.hook_event_name === "SessionStart" && event.source === "compact";
}

/** What a command printed, if it shows a failure though the command exited with 0. Most do not, so this is kept cheap. */
function hiddenFailureOf({ tool_input: input, tool_response: response }: HookEvent): string | undefined {
  const command = isObject(input) && textOf(input.command);
  if (!command || !isObject(response) || response.interrupted === true || !hidesExitCode(command)) return undefined;
  const output = [response.stdout, response.stderr].filter(textOf).join("\n");
  return showsFailure(output) && !countsOnlyPasses(output) && !onlyViews(command) ? output : undefined;
}

/** The failure that an event tells of. It is redacted and cut as a stored one was. */
export function failureOf(event: HookEvent): Failure | undefined {
  const isReported = event.hook_event_name === "PostToolUseFailure" && event.is_interrupt !== true;
  const output = isReported ? event.error : event.hook_event_name === "PostToolUse" && hiddenFailureOf(event);
  if (!output) return undefined;
  const [call, error] = readToolUse(event.tool_name, event.tool_input, output, true);
  return error?.kind === "error" ? { call, error } : undefined;
}

/** What a hook prints to add to the model's context. */
export function hookOutput(event: HookEvent, additionalContext: string): object {
  return { hookSpecificOutput: { hookEventName: event.hook_event_name, additionalContext } };
}
