import { lastName, stringOf } from "../../base/mod.ts";
import { type CallOutcome, countingUnknown, toolTable, type Transcriber } from "../common/mod.ts";
import { fieldsOf, type JsonRow, objectsIn, requiredText, textOfParts, wordOf } from "../jsonl/mod.ts";

/**
 * pi puts a skill's text in the place of `/skill:name`, and the files given with `@` before the prompt. A file may hold
 * the closing tag, so all up to the last line that has it is an addition.
 */
const ADDITION = /<(skill|file) name="[^"\n]{0,1000}"(?:[^]*\n<\/\1>\s*|.*?<\/\1>\s*|[^]*)/gy;
const ADDED_NAME = /^<(skill|file) name="([^"\n]{0,1000})"/gm;
const EXIT_CODE = /(?:^|\n)Command exited with code (-?\d+)$/;
/** What `read` says of a picture, and after the first part of a long file. */
const NOT_A_WHOLE_FILE = /^Read image file|^\[Line \d+ is |offset=\d+[^\n]{0,30}\]$/;
const countUnknown = countingUnknown(`
  model_change thinking_level_change label custom usage context_edit message/system`);

const piAction = toolTable({
  run: "bash powershell",
  write: "write",
  replaceAtOnce: "edit",
  read: "read",
  list: "ls find",
  delegate: "subagent",
});

/** A session's file is named `<time>_<id>.jsonl`. */
export function sessionIdIn(name: string): string | undefined {
  return /^\d[\dTZ:.-]*_(.+?)(?:\.jsonl)?$/.exec(name)?.[1];
}

/** A fork opens with copies of its origin's entries. They keep their times, which lie before `forkedAt`. */
export function sayEntry(out: Transcriber<{ forkedAt: string }>, entry: JsonRow): void {
  const { type, id, parentId, timestamp } = entry;
  const message = fieldsOf(entry.message);
  // Going back in the tree leaves a new prompt, or a summary of the branch that was left, beside an old prompt.
  const parent = out.rewinds.follow(id, parentId, message.role === "user" || type === "branch_summary");
  out.row = { time: timestamp, parent, isCopy: wordOf(timestamp) < (out.cursor.forkedAt ?? "") };
  if (id) out.anchor(`${wordOf(id)} ${wordOf(timestamp)}`);
  switch (type) {
    case "session": {
      const continues = sessionIdIn(lastName(wordOf(entry.parentSession)));
      if (continues) out.cursor.forkedAt = stringOf(timestamp);
      out.sink.emit({ type: "facts", continues });
      return out.locate(entry.cwd);
    }
    case "session_info":
      return out.sink.emit({ type: "facts", customTitle: stringOf(entry.name) ?? "" });
    case "compaction":
      return out.sayCompaction(requiredText(entry.summary));
    case "branch_summary":
      return out.say("summary", requiredText(entry.summary));
    case "custom_message":
      return sayMessage(out, { ...entry, role: "custom" });
    case "message":
      return sayMessage(out, message);
    default:
      return countUnknown(out.sink, type);
  }
}

function sayMessage(out: Transcriber, message: JsonRow): void {
  const { role, content, stopReason } = message;
  switch (role) {
    case "user":
      return out.say("prompt", requiredText(content).replace(ADDITION, asTyped));
    case "assistant": {
      const calls = objectsIn(content).filter(({ type }) => type === "toolCall");
      out.say("reply", requiredText(content), calls.length > 0 || stopReason === "length");
      for (const { id, name, arguments: input } of calls) {
        // An extension offers all the tools of MCP servers through one.
        const tool = name === "mcp" && wordOf(fieldsOf(input).tool) || wordOf(name);
        out.call(wordOf(id), tool, input, piAction(tool, input));
      }
      if (stopReason === "aborted") out.sink.emit({ type: "interruption" });
      return out.say("error", stopReason === "error" ? stringOf(message.errorMessage) : undefined);
    }
    case "toolResult": {
      const [callId, text] = [wordOf(message.toolCallId), requiredText(content)];
      const isWholeFile = out.waitingCall(callId)?.tool === "read" && !NOT_A_WHOLE_FILE.test(text);
      const file = isWholeFile ? { after: text } : undefined;
      return out.result(callId, { ...outcomeOf(text, message.isError === true), file });
    }
    case "bashExecution": {
      const outcome = { text: textOfParts(message.output), exitCode: Number(wordOf(message.exitCode)) };
      return out.sayCommand(requiredText(message.command), outcome);
    }
    // An extension's message. One that the user is not shown is an instruction for the model.
    case "custom":
    case "hookMessage":
      return message.display ? out.say("summary", requiredText(content)) : undefined;
    default:
      return countUnknown(out.sink, `message/${wordOf(role)}`);
  }
}

function asTyped(addition: string): string {
  const added = [...addition.matchAll(ADDED_NAME)];
  return added.map(([, tag, name]) => `${tag === "skill" ? "/skill:" : "@"}${name} `).join("");
}

function outcomeOf(text: string, failed: boolean): CallOutcome {
  const exit = failed && EXIT_CODE.exec(text);
  if (failed && /Command (?:timed out after \d+ seconds|aborted)$/.test(text)) return { text, failed, exit: "none" };
  return exit ? { text: text.slice(0, exit.index), exitCode: Number(exit[1]) } : { text, failed };
}
