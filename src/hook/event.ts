import { isObject } from "../base/mod.ts";
import { showsFailure, stepOf } from "../conversation/mod.ts";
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

/** The failure that an event tells of, also one that a pipe hid. It is redacted and cut as a stored one was. */
export function failureOf(event: HookEvent): Failure | undefined {
  const isReported = event.hook_event_name === "PostToolUseFailure" && event.is_interrupt !== true;
  const { stdout, stderr, interrupted } = isObject(event.tool_response) ? event.tool_response : {} as HookEvent;
  const printed = event.hook_event_name === "PostToolUse" && !interrupted && [stdout, stderr].filter(textOf).join("\n");
  // Most commands show no failure, so that is asked before anything costlier.
  const output = isReported ? event.error : printed && showsFailure(printed) && printed;
  if (!output) return undefined;
  const [call, error] = readToolUse(event.tool_name, event.tool_input, output, isReported);
  return error && stepOf(call, error).outcome === "failed" ? { call, error, folder: textOf(event.cwd) } : undefined;
}

/** What a hook prints to add to the model's context. */
export function hookOutput(event: HookEvent, additionalContext: string): object {
  return { hookSpecificOutput: { hookEventName: event.hook_event_name, additionalContext } };
}
