import { isSettingsCommand } from "../../conversation/mod.ts";
import { insideTag } from "../jsonl/mod.ts";
import type { TextBlock } from "../events.ts";

/** Tags around text that Claude Code or an editor put into a row. */
const CLIENT_TAG =
  /<(system-reminder|system[_-]instruction|command-(?:name|message|args)|local-command-[a-z]+|ide_[a-z_]+|bash-(?:input|stdout|stderr)|user-prompt-submit-hook|task-notification|(?:teammate|cross-session|agent)-message|scheduled-task|uploaded_files|pasted_content|channel(?= source="))(?: [^<>\n]{0,2000})?>/g;
/** Those of them that hold the words of another agent or a timer. */
const REPORTS = /^(?:(?:teammate|cross-session|agent)-message|scheduled-task)$/;
/** Those around text from a program, a file or another agent. */
const FOREIGN = /std(?:out|err)$|^ide_|-message$(?<!^command-message)|^task-notification$|^scheduled-task$/;
const OUTPUT_TAG = /\s*<\/bash-stdout>\s*<bash-stderr>/g;
const REMINDER_TAG = /<(system-reminder)(?: [^<>\n]{0,300})?>/g;
/** The line with which Claude Code follows a task's notification. */
const NOTIFICATION_FOOTER = /^(?:Full transcript available at|Read the output file to retrieve the result): .*$/gm;
const PASTE_TAG = /<\/?pasted_content(?: [^<>\n]{0,300})?>/g;
/** A message from outside. The line that introduces it and the advice that follows it are Claude Code's. */
const DELIVERY =
  /^(?:[^<\n]{0,200}\n)?\s{0,20}(<(channel(?= source=")|cross-session-message|task-notification)[^]*<\/\2>)/;
const PEER_LEAD_IN = "Another Claude session sent a message";
const ENTITY = /&(lt|gt|amp);/g;
const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&" };
/** What `user` rows say in Claude Code's own words, with no tag or flag to tell it. */
const CLIENT_SAYINGS = new Set(["Tool loaded."]);
const SUMMARY_START = "This session is being continued from a previous conversation";
const MAX_UNCLOSED = 32;

/**
 * Replaces each tagged stretch by what `replace` makes of its content.
 * A tag that never closes counts only at the start of the text: elsewhere, someone named it.
 */
function replaceTagged(text: string, opening: RegExp, replace: (tag: string, content: string) => string): string {
  let kept = "";
  let at = 0;
  const unclosed = new Set<string>();
  opening.lastIndex = 0;
  for (let match; unclosed.size < MAX_UNCLOSED && (match = opening.exec(text));) {
    const tag = match[1];
    const end = unclosed.has(tag) ? -1 : closingOf(tag, text, match.index);
    if (end < 0 && match.index === 0) return replace(tag, text.slice(opening.lastIndex).trim());
    if (end < 0) {
      unclosed.add(tag);
      continue;
    }
    kept += text.slice(at, match.index) + replace(tag, text.slice(opening.lastIndex, end).trim());
    // The closing tag of pasted text repeats its attributes.
    at = opening.lastIndex = text.indexOf(">", end) + 1 || text.length;
  }
  return kept + text.slice(at);
}

/** What is printed or sent is not escaped, and may hold the closing tag itself. So there the last one counts. */
function closingOf(tag: string, text: string, from: number): number {
  const at = FOREIGN.test(tag)
    ? text.lastIndexOf(`</${tag.replace(/std\w+$/, "std")}`)
    : text.indexOf(`</${tag}`, from);
  return at < from ? -1 : at;
}

export function withoutReminders(text: string): string {
  return replaceTagged(text, REMINDER_TAG, () => "");
}

export function isInterruption(text: string): boolean {
  return text.startsWith("[Request interrupted");
}

/** Of the text that is flagged as injected, only a message from outside is kept. */
export function readInjectedText(raw: string): TextBlock[] {
  return readUserText(DELIVERY.exec(raw)?.[1] ?? "");
}

/** What a subagent reported, or a monitor saw. */
function newsIn(notification: string): string {
  const event = insideTag(notification, "event")?.replace(ENTITY, (_, name) => ENTITIES[name]);
  return insideTag(notification, "result") ?? (event ? `${insideTag(notification, "summary") ?? ""}\n${event}` : "");
}

/** Sorts the text of a `user` row into what was typed, printed and reported. Injected text is left out. */
export function readUserText(raw: string): TextBlock[] {
  if (raw.startsWith(SUMMARY_START)) return [{ type: "text", kind: "summary", text: withoutReminders(raw) }];
  if (CLIENT_SAYINGS.has(raw)) return [];
  const delivered = raw.startsWith(PEER_LEAD_IN) && DELIVERY.exec(raw)?.[1];
  const printed: string[] = [];
  const reported: string[] = [];
  let command = "";
  const said = replaceTagged(delivered || raw.trim(), CLIENT_TAG, (tag, content) => {
    if (tag === "pasted_content" || tag === "channel") return content;
    if (tag === "command-args") return content.replace(PASTE_TAG, "");
    if (tag === "bash-input") return `! ${content}`;
    if (tag === "command-name") command = content.replace(/^\/?/, "/");
    else if (tag.startsWith("bash-")) printed.push(content.replace(OUTPUT_TAG, "\n"));
    else if (tag === "task-notification") reported.push(newsIn(content));
    else if (REPORTS.test(tag)) reported.push(content);
    return "";
  });
  // A settings command without arguments, such as `/clear`, says nothing.
  const untagged = isSettingsCommand(command) && !said.trim() ? "" : `${command} ${said.trim()}`.trim();
  const rest = (reported.length > 0 ? untagged.replace(NOTIFICATION_FOOTER, "") : untagged).trim();
  const typed = isInterruption(rest) ? rest.slice(rest.indexOf("]") + 1 || rest.length) : rest;
  const texts: TextBlock[] = [
    { type: "text", kind: "prompt", text: typed },
    { type: "text", kind: "output", text: printed.join("\n").trim() },
    { type: "text", kind: "summary", text: reported.join("\n").trim() },
  ];
  return texts.filter(({ text }) => text);
}
