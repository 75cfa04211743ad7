import { stringOf } from "../../base/mod.ts";
import { type CallOutcome, countingUnknown, toolTable, type Transcriber } from "../common/mod.ts";
import { fieldsOf, type JsonRow, objectsIn, requiredText, wordOf } from "../jsonl/mod.ts";

const SHELL_END = /\n?<[^<>\n]{0,200}exit code (-?\d+)>\s*$/;
const SHELL_GOES_ON =
  /\n?<command (?:with shellId: (\S+) is still running|started in (?:detached )?background with shellId: ([^\s>]+))[^<>]{0,500}>\s*$/;
const ANSWER = /^User (?:responded|selected): /;
const NO_ANSWER = "User responded: The user is not available";
/** These only show something to the user. The summary of `task_complete` comes again, as an event. */
const DISPLAYS = new Set(["report_intent", "task_complete"]);
/** The `source` of a message from another agent or a timer. Any other marks injected text, such as a skill. */
const SENDER = /^(?:agent|schedule)\b/;
const countUnknown = countingUnknown(`
  hook.* system.* skill.* subagent.* permission.* model.* mcp.* external_tool.* user_input.* elicitation.* command.*
  exit_plan_mode.* pending_messages.* assistant.turn_* assistant.reasoning* assistant.intent assistant.usage
  assistant.message_* tool.execution_progress tool.execution_partial_result session.info session.warning session.idle
  session.shutdown session.model_change session.mode_changed session.plan_changed session.permissions_changed
  session.compaction_start session.truncation session.usage_* session.handoff session.snapshot_rewind session.tools_*
  session.skills_* session.mcp_* session.remote_* session.workspace_* session.schedule_* session.binary_asset
  session.auto_mode_* session.autopilot_*`);

const copilotAction = toolTable({
  run: "bash powershell",
  write: "create",
  replace: "edit str_replace",
  insert: "insert",
  patch: "apply_patch",
  read: "view",
  list: "glob skill",
  plan: "exit_plan_mode",
  delegate: "task read_agent",
});

export function sayEvent(out: Transcriber, row: JsonRow): void {
  const data = fieldsOf(row.data);
  const isSide = !!(data.parentToolCallId ?? row.agentId ?? data.agentId);
  out.row = { time: row.timestamp, isSide };
  if (typeof row.id === "string") out.anchor(row.id);
  switch (row.type) {
    case "session.start":
    case "session.resume":
    case "session.context_changed": {
      const { cwd, branch } = fieldsOf(data.context ?? data);
      return out.locate(cwd, branch);
    }
    case "session.title_changed":
      return out.sink.emit({ type: "facts", title: stringOf(data.title) });
    case "user.message":
      if (!data.source || data.source === "user") return out.say("prompt", requiredText(data.content));
      return SENDER.test(wordOf(data.source)) ? out.say("summary", requiredText(data.content)) : undefined;
    case "assistant.message":
      return out.say("reply", requiredText(data.content ?? ""), objectsIn(data.toolRequests).length > 0);
    case "session.task_complete":
      return out.say("reply", stringOf(data.summary));
    case "tool.user_requested":
    case "tool.execution_start":
      return sayCall(out, data, row.type === "tool.user_requested");
    case "tool.execution_complete": {
      const callId = wordOf(data.toolCallId);
      if (out.isIgnored(callId)) return out.sayOutcome(outcomeOf(data, "bash"));
      const call = out.waitingCall(callId);
      return call && out.result(callId, outcomeOf(data, call.tool));
    }
    case "session.compaction_complete":
      if (data.success !== false && !isSide) out.sink.emit({ type: "compaction", time: row.timestamp });
      return out.say("summary", stringOf(data.summaryContent));
    case "session.error":
      return out.say("error", stringOf(data.message));
    case "abort":
      return out.sink.emit({ type: "interruption" });
    default:
      return countUnknown(out.sink, row.type);
  }
}

function sayCall(out: Transcriber, { toolCallId, toolName, arguments: input }: JsonRow, isUsers: boolean): void {
  const [callId, tool, { command, shellId }] = [wordOf(toolCallId), stringOf(toolName) ?? "", fieldsOf(input)];
  // The user's own command is a prompt, and what it printed is told as such a command's output.
  if (out.isIgnored(callId)) return;
  if (isUsers && typeof command === "string") {
    out.ignoreResult(callId);
    return out.say("prompt", `! ${command}`);
  }
  const isPoll = /^read_(?:bash|powershell)$/.test(tool) && out.poll(callId, `shell ${wordOf(shellId)}`);
  if (isPoll || DISPLAYS.has(tool)) return;
  out.call(callId, tool, input, copilotAction(tool === "str_replace_editor" ? command : tool, input));
}

/** A command that failed has `success: true` all the same. */
function outcomeOf({ success, result, error }: JsonRow, tool: string): CallOutcome {
  const { message = error, code } = fieldsOf(error);
  const text = stringOf(fieldsOf(result).content ?? stringOf(result) ?? message) ?? "";
  if (code === "rejected") return { text: /feedback: ([^]*)/i.exec(text)?.[1] ?? "", isTyped: true };
  if (success === false) return { text, failed: true };
  if (tool === "ask_user") return { text: text.startsWith(NO_ANSWER) ? "" : text.replace(ANSWER, ""), isTyped: true };
  if (!/bash$|powershell$/.test(tool)) return { text };
  const [ended, running] = [SHELL_END.exec(text), SHELL_GOES_ON.exec(text)];
  return {
    text: text.slice(0, (ended ?? running)?.index),
    exitCode: ended ? Number(ended[1]) : undefined,
    runningAs: running ? `shell ${running[1] ?? running[2]}` : undefined,
  };
}
