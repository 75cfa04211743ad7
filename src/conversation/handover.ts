// What a session hands on: pull requests, plans, and the text that another session opens with.

import { hashName } from "../base/mod.ts";
import type { Message, Thread } from "./message.ts";
import { changesOf } from "./spans.ts";
import { stepEndingAt } from "./step.ts";

/** A program or a tool. */
const OPENS_PULL_REQUEST = /^(?:\S+ )?(?:gh pr|glab mr) create(?: |$)|^\S*create_(?:pull|merge)_request$/;
const PULL_REQUEST =
  /(?<![\w.-])(?:https?:\/\/)?[\w.:-]{1,99}(?:\/[\w.-]{1,99}){2,8}?\/(?:pulls?|pull-requests|merge_requests)\/\d+/gi;
/** The agent's own folder of plans, such as `~/.claude/plans`, or a project's. */
const PLAN_FILE = /[\\/]plans[\\/][^\\/]+\.md$/i;

/** What Claude Code and Codex put before a plan when they clear the context to carry it out. */
const PLAN_LEAD_IN =
  /^(?:(?:please )?implement (?:the following|this) plan:|A previous agent produced the plan below.*)/i;
const SUMMARY_LEAD_IN = /^This session is being continued from a previous conversation[^.]*\.(?: The [^.:]*[.:])?/;
const FOOTER = /(?:If you need specific details from before|(?:Please c|C)ontinue the conversation from where)[^]*/;
const EARLIER_TRANSCRIPT = /read the full transcript at: .*?([\w-]+)\.jsonl/;
/** A plan is known by its start, so that it is still the same after an edit further down. */
const FINGERPRINT_LENGTH = 600;

/** The plan or summary that a session opens with. */
export interface Opening {
  fingerprint: string;
  /** The session that it says it comes from. */
  sessionId?: string;
}

/** The addresses of pull requests in a text, with or without their scheme. */
export function pullRequestsIn(text: string): string[] {
  return /\/(?:pull|merge_)/i.test(text) ? text.match(PULL_REQUEST) ?? [] : [];
}

/**
 * The pull requests that the message at `position` shows being opened. With `isPart`, the thread is only a stretch of a
 * transcript, and a call that stands before that stretch is taken to open them.
 */
export function pullRequestsOpened(thread: Thread, position: number, isPart = false): string[] {
  const { kind, text } = thread.at(position);
  const addresses = kind === "output" ? pullRequestsIn(text).filter((address) => address.startsWith("http")) : [];
  if (addresses.length === 0) return [];
  const step = stepEndingAt(thread, position);
  const names = step && [...step.programs.map(({ form }) => form), ...step.call.tools ?? []];
  const opens = names ? names.some((name) => OPENS_PULL_REQUEST.test(name)) : isPart;
  return opens ? addresses.filter((address) => !address.includes("/api.")) : [];
}

/** Whether a message presents a plan, or writes to a plan's file. */
export function isPlan({ plan, edited }: Message): boolean {
  return plan ?? edited?.some((path) => PLAN_FILE.test(path)) ?? false;
}

/** The plan that a message presents, writes whole, or asks to have carried out. */
export function planIn(message: Message): string | undefined {
  const { kind, text, plan } = message;
  if (kind === "prompt") {
    return PLAN_LEAD_IN.test(text) ? text.replace(PLAN_LEAD_IN, "").replace(FOOTER, "").trim() : undefined;
  }
  return plan ? text : isPlan(message) ? changesOf(message).find(({ isWholeFile }) => isWholeFile)?.added : undefined;
}

/** Equal for a plan or a compaction's summary, and the message with which a later session takes it up. */
export function fingerprintOf(message: Message): string | undefined {
  const isSummary = message.kind === "summary" && !message.call;
  const text = isSummary ? message.text.replace(SUMMARY_LEAD_IN, "").replace(FOOTER, "") : planIn(message);
  return text && hashName(text.slice(0, 2 * FINGERPRINT_LENGTH).replace(/\s+/g, "").slice(0, FINGERPRINT_LENGTH));
}

export function openingIn(message: Message): Opening | undefined {
  const fingerprint = fingerprintOf(message);
  return fingerprint ? { fingerprint, sessionId: EARLIER_TRANSCRIPT.exec(message.text)?.[1] } : undefined;
}
