// Codex has no flag for a failed call. The head of the output tells, in a form that depends on the tool and the version.

import { isObject, parseJson, stringOf } from "../../base/mod.ts";
import type { CallOutcome } from "../common/mod.ts";
import { fieldsOf, textOfParts, wordOf } from "../jsonl/mod.ts";

const HEAD_START = /^(?:Command: |Chunk ID: |Exit code: |Wall time|Script |Process |Total output lines)/;
const HEAD_END = /^Output:(?:\r?\n|$)/m;
/** Text that Codex has cut has a mark at that place too. */
const TEXT_START = /^[\r\n]*(?:Warning: truncated output .*\n)?(?:Total output lines: \d+\n+)?/;
const EXIT_CODE = /^(?:Process exited with code|Exit code:) (-?\d+)/m;
const RUNNING = /^(?:Process|Script) running with (session|cell) ID (\S+)/m;
/** Of a call that never ran. */
const REFUSAL =
  /^(?:\S+ (?:verification )?failed\b|failed (?:to|in) |patch rejected|execution error|unsupported call|err: )/;
const DECLINED = /^(?:(?:exec command|patch) rejected by user|(?:Wall time.*\n)?aborted\b)/;

/** `tool` is that of the call, if it is known. */
export function readCodexOutput(output: unknown, tool?: string): CallOutcome {
  const whole = textOfParts(isObject(output) ? output.content : output);
  if (DECLINED.test(whole)) return { text: "", isTyped: true };
  if (tool === "request_user_input") return answersIn(whole);
  if (tool === "wait_agent") return { text: reportsIn(whole) };
  if (!HEAD_START.test(whole)) {
    return unwrapped(whole) ?? { text: whole, ...REFUSAL.test(whole) && { failed: true, exit: "none" } };
  }

  const end = HEAD_END.exec(whole) ?? /\n|$/.exec(whole)!;
  const head = whole.slice(0, end.index);
  const text = whole.slice(end.index + end[0].length).replace(TEXT_START, "");
  const [exit, running] = [EXIT_CODE.exec(head), RUNNING.exec(head)];
  if (running) return { text, runningAs: `${running[1]} ${running[2]}` };
  if (exit) return { text, exitCode: Number(exit[1]) };
  // A script completes though a command in it failed.
  if (head.startsWith("Script completed")) return unwrapped(text) ?? { text, exit: "hidden" };
  return { text, failed: head.startsWith("Script failed") };
}

/** Old versions give a command's outcome as JSON, and a script may print that of each of its commands so. */
function unwrapped(text: string): CallOutcome | undefined {
  if (!text.startsWith("{")) return undefined;
  const whole = parseJson(text);
  const runs = (whole ? [whole] : text.trim().split("\n").map(parseJson)).map(fieldsOf);
  if (!runs.every(({ output }) => typeof output === "string")) return undefined;
  const codes = runs.map((run) => run.exit_code ?? fieldsOf(run.metadata).exit_code)
    .filter((code) => typeof code === "number");
  const { session_id } = runs.at(-1)!;
  return {
    text: runs.map(({ output }) => output).join("\n"),
    exitCode: codes.find((code) => code !== 0) ?? codes[0],
    runningAs: session_id ? `session ${wordOf(session_id)}` : undefined,
  };
}

function answersIn(output: string): CallOutcome {
  const { answers } = fieldsOf(parseJson(output));
  if (!isObject(answers)) return { text: output };
  const texts = Object.values(answers).map((answer) => textOfParts(fieldsOf(answer).answers));
  return { text: texts.join("\n"), isTyped: true };
}

function reportsIn(output: string): string {
  const states = Object.values(fieldsOf(fieldsOf(parseJson(output)).status)).map(fieldsOf);
  return states.flatMap(({ completed, errored }) => stringOf(completed ?? errored) ?? []).join("\n\n");
}
