import { insideTag, objectsIn, textOfParts, type Transcriber, wordOf } from "../common/mod.ts";
import type { Chat } from "./chat.ts";
import { sayToolCall } from "./tool_calls.ts";

const NOT_TYPED =
  /^(?:<session_context>|This is the Gemini CLI\. We are setting up|System: Please continue\.|\[Function Response)/;
/** What Gemini CLI puts before or after what was typed. */
const ADDITION = /--- Content from referenced files ---[^]*|<hook_context>[^]*?(?:<\/hook_context>|$)/g;
const USER_COMMAND =
  /^I ran the following shell command:\n```sh\n([^]*?)\n```\n\nThis produced the following result:\n```\n([^]*)\n```/;
const SNAPSHOT_THANKS = "Got it. Thanks for the additional context!";
/** A compaction writes the turns that it keeps again, at once and perhaps under new ids. */
const RESTATING_MS = 1_000;

/** `beat` is called after each message. */
export function sayChat(out: Transcriber, { entries }: Chat, beat: () => void): void {
  const { sink } = out;
  const positions = new Map<unknown, number>();
  const said = new Set<string>([SNAPSHOT_THANKS]);
  let compactedAt = NaN;
  for (const { id, timestamp, type, content, displayContent, toolCalls, $rewindTo } of entries) {
    if (positions.has($rewindTo)) sink.emit({ type: "rewind", position: positions.get($rewindTo)! });
    if (id) positions.set(id, sink.thread.length);
    const [text, time] = [textOfParts(content).trim(), Date.parse(wordOf(timestamp))];
    if (Math.abs(time - compactedAt) < RESTATING_MS && said.has(text) && !toolCalls) continue;
    said.add(text);
    out.row = { time: timestamp };
    if (id) out.anchor(`${wordOf(id)} ${wordOf(timestamp)}`);

    if (type === "gemini") {
      out.say("reply", text, objectsIn(toolCalls).length > 0);
      for (const call of objectsIn(toolCalls)) sayToolCall(out, call);
    } else if (type === "error") out.say("error", text);
    else if (type === "info" && text.startsWith("Request cancelled")) sink.emit({ type: "interruption" });
    else if (type === "user" && text.includes("</state_snapshot>")) {
      compactedAt = time;
      sink.emit({ type: "compaction", time: timestamp });
      out.say("summary", insideTag(text, "state_snapshot"));
    } else if (type === "user" && !NOT_TYPED.test(text)) {
      const [, command, output] = USER_COMMAND.exec(text) ?? [];
      if (command) out.sayCommand(command, { text: output });
      else out.say("prompt", (textOfParts(displayContent) || text).replace(ADDITION, ""));
    }
    beat();
  }
}
