import { acts, type Program, programsOf } from "./command.ts";
import type { Message, Thread } from "./message.ts";

/** What part a message plays in a conversation, which its kind tells only roughly. The index stores a position here. */
export const VOICES = [
  /** A prompt of a few sentences, and a longer one, which is mostly a plan or a log. */
  "typed",
  "pasted",
  /** The reply that ends a turn, one on the way there, and one that only says what comes next. */
  "conclusion",
  "remark",
  "announcement",
  /** A write to a file of instructions or memories, such as CLAUDE.md. */
  "note",
  /** A command that holds the message of a commit or a pull request. */
  "commit",
  "command",
  "edit",
  /** Any other call, and a command that only looks, such as `grep`. */
  "tool",
  "output",
  "error",
  "summary",
] as const;
export type Voice = typeof VOICES[number];

const MAX_TYPED_LENGTH = 1_200;
const NOTE_FILE =
  /(?:^|[\\/])(?:(?:CLAUDE(?:\.local)?|AGENTS|GEMINI|QWEN|MEMORY|copilot-instructions)\.md|\.cursorrules|(?:memory|memories|\.\w+[\\/]rules)[\\/][^\\/]+\.mdc?)$/;

/** A longer text has more to say than what comes next. */
const MAX_ANNOUNCEMENT_LENGTH = 240;
const SENTENCE_START = /(?<=^|\n|[.!?] |[。！？])\S/g;
const ANNOUNCES =
  /^(?:\w+[.,!:] )?(?:now\b|next\b|let me|let['’]s|I['’]ll|I will|I need to|I['’]m (?:going to|\w+ing)\b)|^(?:[让讓]我|我[来來先]|[现現]在)/i;
/** "Now I see it: the pool is closed twice" states something, though it opens like an announcement. */
const STATES = /\bbecause\b|^now\b(?!,? (?:let|I['’]ll|I need)).*\b(?:is|are|was|were|passes|works|fails)\b/i;
/** "Perfect!" says no more than the announcement after it. */
const EXCLAMATION = /^(?:\p{L}{1,12}[.,!。！]? ?){0,2}\s*$/u;

export function voiceOf(thread: Thread, position: number): Voice {
  const { kind, text, edited } = thread.at(position);
  if (kind === "prompt") return text.length > MAX_TYPED_LENGTH ? "pasted" : "typed";
  if (edited?.some((file) => NOTE_FILE.test(file))) return "note";
  if (kind === "command") return deliveryIn(thread.at(position)) ? "commit" : acts(thread.at(position)) ? kind : "tool";
  if (kind !== "reply") return kind;
  const next: Message | undefined = position + 1 < thread.length ? thread.at(position + 1) : undefined;
  if (next?.role !== "assistant") return "conclusion";
  return endOfSubstance(text) === 0 ? "announcement" : "remark";
}

/** The program of a command that commits or opens a pull request. */
export function deliveryIn(message: Message): Program | undefined {
  return programsOf(message).find(({ form }) => /^(?:git commit|gh pr create)(?: |$)/.test(form));
}

/** Where a reply in mid-turn starts to say what comes next: in "The port is taken. Let me free it:", at "Let". */
export function endOfSubstance(text: string): number {
  const from = Math.max(text.length - MAX_ANNOUNCEMENT_LENGTH, 0);
  const starts = [...text.slice(from).matchAll(SENTENCE_START)].map(({ index }) => from + index);
  // A short reply that opens with what comes next only goes on about that.
  if (from === 0 && /^(?:now|next)\b/i.test(text) && !STATES.test(text)) return 0;
  let end = text.length;
  for (const start of starts.reverse()) {
    const sentence = text.slice(start, end).trimEnd();
    const leadsOn = ANNOUNCES.test(sentence) || (end === text.length && /[:：]$/.test(sentence));
    if ((start === from && from > 0) || !leadsOn || STATES.test(sentence)) break;
    end = start;
  }
  return end < text.length && EXCLAMATION.test(text.slice(0, end)) ? 0 : end;
}
