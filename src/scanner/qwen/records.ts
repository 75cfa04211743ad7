import { stringOf } from "../../base/mod.ts";
import { countingUnknown, geminiAction, geminiOutcome, sayGeminiPrompt, type Transcriber } from "../common/mod.ts";
import { fieldsOf, insideTag, type JsonRow, objectsIn, requiredText, textOfParts, wordOf } from "../jsonl/mod.ts";

/** The subtypes of a `user` record that a person typed or spoke. */
const TYPED = new Set<unknown>([undefined, "mid_turn_user_message", "realtime_message"]);
/** It follows the summary of a compaction. */
const SUMMARY_ADVICE = "\n\nResume the prior task using the summary above.";
const countUnknown = countingUnknown(`
  system/ui_telemetry system/*_snapshot system/at_command system/rewind system/session_* system/agent_* system/goal_*
  system/managed_session_* system/parent_session system/branch_checkpoint system/turn_result system/omni_recall
  system/background_task_completed system/user_text_elements user/goal_runtime`);

export function sayRecord(out: Transcriber, record: JsonRow): void {
  const { type, subtype, uuid, parentUuid, timestamp, forkedFrom } = record;
  const [{ parts }, payload] = [fieldsOf(record.message), fieldsOf(record.systemPayload)];
  const partsWith = (name: string): JsonRow[] => objectsIn(objectsIn(parts).map((part) => part[name]));
  const isRewind = subtype === "rewind";
  const parent = out.rewinds.follow(uuid, parentUuid, isRewind || (type === "user" && !subtype), isRewind);
  out.row = { time: timestamp, parent, isCopy: !!forkedFrom };
  if (uuid) out.anchor(wordOf(uuid));
  if (record.cwd !== out.cursor.cwd || record.gitBranch !== out.cursor.branch) out.locate(record.cwd, record.gitBranch);
  if (forkedFrom) out.sink.emit({ type: "facts", continues: stringOf(fieldsOf(forkedFrom).sessionId) });

  if (type === "user" && TYPED.has(subtype)) sayGeminiPrompt(out, requiredText(parts).trim(), payload.displayText);
  else if (type === "user" && (subtype === "notification" || subtype === "cron")) {
    out.say("summary", insideTag(requiredText(parts), "result") ?? textOfParts(parts));
  } else if (type === "assistant") {
    out.say("reply", requiredText(parts ?? []), partsWith("functionCall").length > 0);
    for (const call of partsWith("functionCall")) sayCall(out, call);
  } else if (type === "tool_result") {
    const { callId, status, resultDisplay } = fieldsOf(record.toolCallResult);
    for (const { id = callId, name, response } of partsWith("functionResponse")) {
      const pairedId = wordOf(out.waitingCall(wordOf(id)) ? id : callId);
      const tool = out.waitingCall(pairedId)?.tool ?? wordOf(name);
      out.result(pairedId, geminiOutcome(tool, status, response, resultDisplay));
    }
  } else if (type === "system") saySystemRecord(out, subtype, payload);
  else countUnknown(out.sink, [type, subtype].map(wordOf).filter(Boolean).join("/"));
}

/** Tools that were loaded on demand, such as an MCP server's, are called through `tool_call`. */
function sayCall(out: Transcriber, { id, name, args }: JsonRow): void {
  const [tool, input] = name === "tool_call" ? [fieldsOf(args).name, fieldsOf(args).arguments] : [name, args];
  out.call(wordOf(id), wordOf(tool), input, geminiAction(wordOf(tool), input));
}

function saySystemRecord(out: Transcriber, subtype: unknown, payload: JsonRow): void {
  if (subtype === "chat_compression") {
    const [text] = textOfParts(objectsIn(payload.compressedHistory)[0]?.parts).split(SUMMARY_ADVICE, 1);
    out.sayCompaction(insideTag(text, "state_snapshot") ?? text);
  } else if (subtype === "custom_title") {
    const name = stringOf(payload.customTitle);
    out.sink.emit({ type: "facts", ...payload.titleSource === "auto" ? { title: name } : { customTitle: name } });
  } else if (subtype === "slash_command") {
    // One that is sent to the model has a `user` record, and one without arguments says nothing.
    const { phase, rawCommand, sentToModel, hiddenInvocation } = payload;
    const isOnlyHere = phase === "invocation" && !sentToModel && !hiddenInvocation;
    if (isOnlyHere && /\s\S/.test(wordOf(rawCommand))) out.say("prompt", wordOf(rawCommand));
  } else countUnknown(out.sink, `system/${wordOf(subtype)}`);
}
