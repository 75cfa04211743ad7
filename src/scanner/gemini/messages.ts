import { isObject, stringOf } from "../../base/mod.ts";
import type { Transcriber } from "../common/mod.ts";
import { countingUnknown, geminiAction, geminiOutcome, sayGeminiPrompt, tryRow } from "../common/mod.ts";
import { insideTag, type JsonRow, objectsIn, requiredText, textOfParts, wordOf } from "../jsonl/mod.ts";

const SNAPSHOT_THANKS = "Got it. Thanks for the additional context!";
const INTERRUPTED = /^(?:Request cancelled|\[The previous response was interrupted)/;
/** A compaction writes the turns that it keeps again, at once and perhaps under new ids. */
export const RESTATING_MS = 1_000;
const countUnknown = countingUnknown("info warning");

/** `beat` is called after each message. */
export function sayChat(out: Transcriber, entries: JsonRow[], beat: () => void): void {
  const positions = new Map<unknown, number>();
  const said = new Set<string>([SNAPSHOT_THANKS]);
  let compactedAt = NaN;
  for (const message of entries) {
    const { id, timestamp, content, toolCalls, $rewindTo } = message;
    if (positions.has($rewindTo)) out.sink.emit({ type: "rewind", position: positions.get($rewindTo)! });
    if ($rewindTo) continue;
    if (id) positions.set(id, out.sink.thread.length);
    const text = textOfParts(content).trim();
    if (Math.abs(timeOf(message) - compactedAt) < RESTATING_MS && said.has(text) && !toolCalls) continue;
    if (isCompaction(message)) compactedAt = timeOf(message);
    said.add(text);
    out.row = { time: timestamp };
    if (id) out.anchor(`${wordOf(id)} ${wordOf(timestamp)}`);
    tryRow(out.sink, message, () => sayMessage(out, message, text));
    beat();
  }
}

export function timeOf({ timestamp }: JsonRow): number {
  return Date.parse(wordOf(timestamp));
}

export function isCompaction({ type, content }: JsonRow): boolean {
  return type === "user" && textOfParts(content).includes("</state_snapshot>");
}

export function hasEnded({ status }: JsonRow): boolean {
  return status === "success" || status === "error" || status === "cancelled";
}

function sayMessage(out: Transcriber, message: JsonRow, text: string): void {
  const { type, content, displayContent, toolCalls } = message;
  if (isCompaction(message)) out.sayCompaction(insideTag(text, "state_snapshot"));
  else if (type === "user") sayGeminiPrompt(out, requiredText(content).trim(), displayContent);
  else if (INTERRUPTED.test(text) && !objectsIn(toolCalls).length) out.sink.emit({ type: "interruption" });
  else if (type === "error") out.say("error", text);
  else if (type !== "gemini") countUnknown(out.sink, type);
  else {
    out.say("reply", requiredText(content ?? ""), objectsIn(toolCalls).length > 0);
    for (const call of objectsIn(toolCalls)) sayToolCall(out, call);
  }
}

/** A call has its result in the same row, which comes again whenever one of its calls moves on. */
function sayToolCall(out: Transcriber, call: JsonRow): void {
  const { id, name, args, status, result, timestamp } = call;
  const [callId, tool] = [wordOf(id), stringOf(name) ?? ""];
  out.call(callId, tool, args, geminiAction(tool, args));
  if (hasEnded(call)) out.row = { time: timestamp ?? out.row.time };
  if (!hasEnded(call) || !out.waitingCall(callId)) return out.skipResult(callId);
  // Some versions give each of a batch's calls the responses to all of them.
  const responses = objectsIn([result].flat()).map((part) => part.functionResponse).filter(isObject);
  const { response } = responses.find((response) => response.id === id) ?? responses[0] ?? {};
  out.result(callId, geminiOutcome(tool, status, response ?? { output: textOfParts(result) }, call.resultDisplay));
}
