import type { Kind } from "./message.ts";

/** Tags around text that Claude Code or an editor put into a row. */
const INJECTED_TAG =
  /<(system-reminder|system[_-]instruction|command-message|local-command-[a-z]+|ide_[a-z_]+|user-prompt-submit-hook)>/g;
const REMINDER_TAG = /<(system-reminder)>/g;

export interface UserText {
  kind: Kind;
  text: string;
}

/** Removes the tagged stretches. A tag that never closes counts only at the start: elsewhere someone named it. */
function withoutTagged(text: string, opening: RegExp): string {
  let kept = "";
  let at = 0;
  const unclosed = new Set<string>();
  opening.lastIndex = 0;
  for (let match; (match = opening.exec(text));) {
    const closing = `</${match[1]}>`;
    const end = unclosed.has(closing) ? -1 : text.indexOf(closing, match.index);
    if (end < 0 && match.index === 0) return "";
    if (end < 0) {
      if (unclosed.add(closing).size > 32) break;
      continue;
    }
    kept += text.slice(at, match.index);
    at = opening.lastIndex = end + closing.length;
  }
  return kept + text.slice(at);
}

export function withoutReminders(text: string): string {
  return withoutTagged(text, REMINDER_TAG);
}

function inside(text: string, tag: string): string {
  const start = text.indexOf(`<${tag}>`);
  const end = text.lastIndexOf(`</${tag}>`);
  return start >= 0 && end > start ? text.slice(start + tag.length + 2, end).trim() : "";
}

export function isInterruption(text: string): boolean {
  return text.startsWith("[Request interrupted");
}

/** Sorts the text of a `user` row into what was typed, printed or reported. Injected text gives "". */
export function readUserText(raw: string): UserText {
  const text = withoutTagged(raw.trim(), INJECTED_TAG).trim();
  switch (/^<([a-z-]+)[ >]/.exec(text)?.[1]) {
    case "command-name":
    case "command-args": {
      const args = inside(text, "command-args");
      return { kind: "prompt", text: args && `${inside(text, "command-name")} ${args}`.trim() };
    }
    case "bash-input":
      return { kind: "prompt", text: `! ${inside(text, "bash-input")}` };
    case "bash-stdout":
    case "bash-stderr":
      return { kind: "output", text: `${inside(text, "bash-stdout")}\n${inside(text, "bash-stderr")}`.trim() };
    case "task-notification":
      return { kind: "summary", text: inside(text, "result") };
    case "teammate-message":
      return { kind: "summary", text: text.replace(/<\/?teammate-message[^<>]*>/g, "").trim() };
  }
  if (isInterruption(text)) return { kind: "prompt", text: text.slice(text.indexOf("]") + 1 || text.length).trim() };
  return { kind: "prompt", text };
}
