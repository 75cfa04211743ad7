import { hashText, isObject, parseJson, stringOf } from "../../base/mod.ts";
import type { Message, PositionRange } from "../../conversation/mod.ts";
import { redact } from "../../redactor/mod.ts";
import { readUserText } from "../claude/mod.ts";
import { countingUnknown, readRows, REWIND_REACH, Transcriber } from "../common/mod.ts";
import { fieldsOf, insideTag, type JsonRow, requiredText, textOfParts, wordOf } from "../jsonl/mod.ts";
import type { Reading } from "../adapter.ts";
import { type CallsCursor, readCallEnd, readCallItem } from "./calls.ts";
import { firstRewoundOrdinal } from "./continuations.ts";
import { readCodexOutput } from "./output.ts";
import { readUserMessage, sayReply } from "./prose.ts";

interface RolloutCursor {
  isStarted?: true;
  /** A guardian only approves another thread's requests, and quotes that thread, so it is not read. */
  isGuardian?: boolean;
  isSubagent?: boolean;
  /** When this fork was made. Turns that began earlier are copies. */
  forkedAt?: number;
  /** When the turn being read began, if it is a copy. Its rows have the time of the copying. */
  copiedFrom?: number;
  /** The turn being read was imported from another agent. */
  isImported?: boolean;
  /** The position of the first message that a later file has thrown away. */
  rewoundFrom?: number;
  /** The ranges that `thread_rolled_back` threw away last, which a further one must pass over. */
  rolledBack?: PositionRange[];
  /** A hash of the goal. Its event comes again whenever its status or its budget changes. */
  goal?: number;
}

type Out = Transcriber<RolloutCursor & CallsCursor>;

const UUID_V7 = /^([\da-f]{8})-([\da-f]{4})-7/;
const BARE_CWD = /<cwd>([^<\n]+)<\/cwd>|^Current working directory: (.+)/m;
const SUMMARY_PREFACE = /^Another language model started to solve this problem.*\n/;
/** Of what one agent of a team sent to another. */
const ENVELOPE = /^Message Type: [^]*?\nPayload:\n?/;
const MAX_ROLLBACKS = 20;
/** Marks a message that opened a turn and is no prompt, such as a timer's. */
const OPENS_TURN = "turn";
const countUnknownRow = countingUnknown("token_* world_state inter_agent_* security_risk_score retained_context");
const BOOKKEEPING_EVENTS = `
  agent_* task_* turn_* token_* thread_* item_* exec_* patch_* mcp_* web_search_* dynamic_tool_* collab_* sub_agent_*
  image_generation_* view_image_* guardian_* hook_* undo_* plan_* raw_* context_compacted entered_review_mode
  exited_review_mode warning stream_error`;
const countUnknownEvent = countingUnknown(BOOKKEEPING_EVENTS, "event_msg/");

/** Turns the rows of one file into events. They may be bare, legacy or paginated, and one file may have two kinds. */
export function readRollout(reading: Reading): boolean {
  const out: Out = new Transcriber(reading);
  const rewoundOrdinal = firstRewoundOrdinal(reading.beside?.laterFiles ?? []);
  const isComplete = readRows(reading, (row) => {
    if (Number(wordOf(row.ordinal)) >= rewoundOrdinal) out.cursor.rewoundFrom ??= out.sink.thread.length;
    if (!out.cursor.isGuardian) sayRow(out, row);
  });
  const { rewoundFrom } = out.cursor;
  if (isComplete && rewoundFrom !== undefined) out.sink.emit({ type: "rewind", position: rewoundFrom });
  return isComplete;
}

function sayRow(out: Out, row: JsonRow): void {
  const { cursor } = out;
  const isBare = !isObject(row.payload);
  const payload = isBare ? row : fieldsOf(row.payload);
  if (payload.type === "task_started") startTurn(out, payload.turn_id);
  const isCopy = cursor.copiedFrom !== undefined;
  // A subagent counts as part of its parent's session, which has these rows already.
  if (isCopy && cursor.isSubagent) return;
  if (payload.type === "task_complete") cursor.isImported = false;
  if (cursor.isImported && out.reading.beside?.isOriginalKnown) return;
  const isFirst = out.sink.thread.length === 0;
  out.row = { time: cursor.copiedFrom ?? row.timestamp ?? (isFirst ? out.row.time : undefined), isCopy };

  if (row.type === "session_meta" || (isBare && !row.type && row.id)) readHeader(out, payload);
  else if (row.type === "turn_context") out.locate(payload.cwd);
  else if (row.type === "compacted") out.sayCompaction(stringOf(payload.message)?.replace(SUMMARY_PREFACE, ""));
  else if (row.type === "event_msg") sayEvent(out, payload);
  else if (row.type === "response_item" || (isBare && row.type)) sayItem(out, payload, isBare);
  // The bare format has rows `{record_type: "state"}`.
  else if (!row.record_type) countUnknownRow(out.sink, row.type);
}

function readHeader(out: Out, header: JsonRow): void {
  const { cursor } = out;
  // A fork's header is followed by its parent's. Starting from that one, the copies get the ids of their originals.
  if (out.sink.thread.length === 0) {
    out.anchor(`${wordOf(header.id)} ${wordOf(fieldsOf(header.history_base).end_ordinal_exclusive)}`);
  }
  if (cursor.isStarted) return;
  const { subagent } = fieldsOf(header.source);
  const parent = stringOf(header.parent_thread_id ?? fieldsOf(fieldsOf(subagent).thread_spawn).parent_thread_id);
  // For a subagent's subagent, only `session_id` names the session.
  const top = header.session_id === header.id ? undefined : stringOf(header.session_id);
  const owner = subagent ? top ?? parent : undefined;
  cursor.isStarted = true;
  cursor.isGuardian = fieldsOf(subagent).other === "guardian";
  cursor.isSubagent = owner !== undefined;
  cursor.forkedAt = header.forked_from_id ? timeIn(header.id) : undefined;
  out.sink.emit({
    type: "facts",
    sessionId: owner ?? stringOf(header.id),
    continues: subagent ? undefined : stringOf(header.forked_from_id),
    isSubagent: !!subagent,
    isProgram: header.source === "exec" || header.source === "mcp",
  });
  out.locate(header.cwd, fieldsOf(header.git).branch);
}

function startTurn(out: Out, turnId: unknown): void {
  const started = timeIn(turnId);
  out.cursor.isImported = wordOf(turnId).startsWith("external-import-");
  out.cursor.copiedFrom = started !== undefined && started < (out.cursor.forkedAt ?? 0) ? started : undefined;
  if (started !== undefined) out.anchor(wordOf(turnId));
}

function sayEvent(out: Out, event: JsonRow): void {
  const item = fieldsOf(event.item);
  switch (event.type) {
    case "user_message":
      return sayUserMessage(out, requiredText(event.message));
    case "item_completed":
      return item.type === "UserMessage" ? sayUserMessage(out, requiredText(item.content)) : readCallEnd(out, item);
    case "thread_goal_updated":
      return sayGoal(out, requiredText(fieldsOf(event.goal).objective));
    case "thread_goal_cleared":
      return out.cursor.goal = undefined;
    case "exec_command_end":
    case "mcp_tool_call_end":
      return readCallEnd(out, event);
    case "thread_name_updated":
      return out.sink.emit({ type: "facts", title: stringOf(event.thread_name) });
    case "error":
      return out.say("error", stringOf(event.message));
    case "turn_aborted":
      return out.sink.emit({ type: "interruption" });
    case "thread_rolled_back":
      return rollBack(out, Number(wordOf(event.num_turns)));
    default:
      return countUnknownEvent(out.sink, event.type);
  }
}

function sayUserMessage(out: Out, raw: string): void {
  // An imported prompt is a copy of Claude Code's row, with all that was injected into that.
  if (out.cursor.isImported) return readUserText(raw).forEach(({ kind, text }) => out.say(kind, text));
  const said = readUserMessage(raw);
  if (said?.kind === "summary") out.row.parent = OPENS_TURN;
  if (said) out.say(said.kind, said.text);
}

function sayGoal(out: Out, objective: string): void {
  const goal = hashOfGoal(objective);
  if (goal !== out.cursor.goal) out.say("prompt", objective);
  out.cursor.goal = goal;
}

function sayItem(out: Out, item: JsonRow, isBare: boolean): void {
  if (item.type === "agent_message") return out.say("summary", textOfParts(item.content).replace(ENVELOPE, ""));
  // A goal that the model sets itself is not the user's.
  if (item.name === "create_goal") {
    out.cursor.goal = hashOfGoal(wordOf(fieldsOf(parseJson(wordOf(item.arguments))).objective));
  }
  if (item.type !== "message") return readCallItem(out, item);
  const text = requiredText(item.content);
  if (item.role === "assistant") return sayReply(out, text, item.phase === "commentary");
  if (item.role !== "user") return;
  if (text.startsWith("<user_shell_command>")) {
    const command = insideTag(text.split("</command>")[0], "command") ?? "";
    return out.sayCommand(command, readCodexOutput(insideTag(text, "result")));
  }
  // Later versions have an event for each prompt, and for nothing else that this role says.
  if (!isBare) return;
  const [, tagged, labelled] = BARE_CWD.exec(insideTag(text, "environment_context") ?? "") ?? [];
  out.locate(tagged ?? labelled);
  sayUserMessage(out, text);
}

/** Throws away the last turns that still stand. */
function rollBack(out: Out, turns: number): void {
  const { sink } = out;
  const { thread } = sink;
  const gone = out.cursor.rolledBack ?? [];
  let position = thread.length;
  for (let at = position - 1, steps = 0; at >= 0 && turns > 0 && steps < REWIND_REACH; at--, steps++) {
    const [from] = gone.find(([from, to]) => at >= from && at < to) ?? [];
    if (from !== undefined) at = from;
    if (from !== undefined || !opensTurn(thread.at(at))) continue;
    position = at;
    turns--;
  }
  if (position === thread.length) return;
  const range: PositionRange = [position, thread.length];
  out.cursor.rolledBack = [...gone.filter(([from]) => from < position), range].slice(-MAX_ROLLBACKS);
  sink.emit({ type: "rewind", position });
}

/** The answer to a question of the agent's is a prompt within a turn. */
function opensTurn({ kind, call, parent }: Message): boolean {
  return (kind === "prompt" && !call) || parent === OPENS_TURN;
}

function hashOfGoal(objective: string): number {
  return hashText(redact(objective.trim()));
}

/** A UUID of version 7 starts with the time at which it was made. */
function timeIn(id: unknown): number | undefined {
  const match = UUID_V7.exec(stringOf(id) ?? "");
  return match ? parseInt(match[1] + match[2], 16) : undefined;
}
