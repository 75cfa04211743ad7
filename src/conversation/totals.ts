import { remembering, shorten } from "../base/mod.ts";
import { acts } from "./command.ts";
import { type Opening, openingIn } from "./handover.ts";
import type { Message, Thread } from "./message.ts";
import { gistOf, isBareCommand } from "./name.ts";
import { type StatedOutcome, statedOutcome, verdictOnQuestion, withoutQuestions } from "./outcome.ts";
import { isRequest } from "./turn.ts";

export const MAX_FILES = 100;
const MAX_TOOLS = 500;
const TEXT_LENGTH = 500;

/** What a transcript's messages add up to. */
export interface Tally {
  messageCount: number;
  errorCount: number;
  firstId?: string;
  firstTs?: string;
  lastTs?: string;
  toolNames: string[];
  /** One more than is shown, so that a reader can tell that the list was cut. */
  edited: string[];
  read: string[];
  opening?: Opening;
  firstUserText?: string;
  /** What the first prompt that says anything of the work asks, on one short line. */
  gist?: string;
  lastUserText?: string;
  lastAssistantText?: string;
  /**
   * What the last prompt says about the outcome, unless it opens the session. `reworked`: work followed a complaint,
   * and no error since.
   */
  verdict?: StatedOutcome | "reworked";
}

/** What a transcript's rows say besides their messages. */
export interface Facts {
  sessionId?: string;
  /** Its rows say that it is a subagent's, though its place does not. */
  isSubagent?: true;
  /** A program ran it, not a person. */
  isProgram?: true;
  isFork?: true;
  /** The id of the session that it was forked or continued from. */
  continues?: string;
  cwd?: string;
  /** The folders that it was moved away from. */
  formerFolders?: string[];
  /** The repository of the last worktree that it was in. */
  repository?: string;
  pullRequests?: string[];
  /** The positions of the messages that were rewound. */
  rewound?: PositionRange[];
  branch?: string;
  customTitle?: string;
  aiTitle?: string;
  endedCleanly: boolean;
  /** How many rows its reader could not use, by kind. */
  unknownRows?: [kind: string, rows: number][];
  /** How many messages came before the last compaction, and its time. */
  compaction?: { after: number; ts: string };
}

export type PositionRange = [from: number, to: number];

const FEW_RANGES = 32;

/** A 1 for each position in the ranges. They must not change afterwards. */
const maskOf = remembering((ranges: PositionRange[]): Uint8Array => {
  const empty = new Uint8Array(ranges.reduce((end, [, to]) => Math.max(end, to), 0));
  return ranges.reduce((mask, [from, to]) => mask.fill(1, from, to), empty);
}, new WeakMap());

/** Every message is asked about, so a long list is turned into a mask once. */
export function isInRanges(ranges: PositionRange[] | undefined, position: number): boolean {
  if (!ranges) return false;
  if (ranges.length > FEW_RANGES) return maskOf(ranges)[position] === 1;
  return ranges.some(([from, to]) => position >= from && position < to);
}

/** Every folder that a transcript has had, the present one first. */
export function foldersOf({ cwd, formerFolders = [] }: Pick<Facts, "cwd" | "formerFolders">): string[] {
  return cwd === undefined ? formerFolders : [cwd, ...formerFolders];
}

export interface Summary extends Tally, Facts {}

export type SolvedHint = "likely" | "unlikely" | "unknown";

export function emptyTally(): Tally {
  return { messageCount: 0, errorCount: 0, toolNames: [], edited: [], read: [] };
}

function collect(list: string[], items: string[] | undefined, most: number): void {
  for (const item of items ?? []) if (list.length < most && !list.includes(item)) list.push(item);
}

/** Of a rewound message, only what it did counts, and nothing that it says of how the session went. */
export function tallyMessage(tally: Tally, message: Message, isRewound = message.rewound === true): void {
  if (!tally.firstTs || message.ts < tally.firstTs) tally.firstTs = message.ts;
  if (!tally.lastTs || message.ts > tally.lastTs) tally.lastTs = message.ts;
  if (message.side) return;
  tally.messageCount++;
  tally.firstId ??= message.id;
  collect(tally.toolNames, message.tools, MAX_TOOLS);
  collect(tally.edited, message.edited, MAX_FILES + 1);
  collect(tally.read, message.read, MAX_FILES + 1);
  if (isRewound) return;
  if (message.role === "user" && !tally.firstUserText && !tally.lastAssistantText) tally.opening ??= openingIn(message);
  if (message.kind === "error") {
    tally.errorCount++;
    if (tally.verdict === "reworked") tally.verdict = "unsolved";
  } else if (tally.verdict === "unsolved" && (message.kind === "edit" || acts(message))) tally.verdict = "reworked";
  else if (message.kind === "reply") tally.lastAssistantText = shorten(message.text, TEXT_LENGTH);
  else if (isRequest(message)) tallyPrompt(tally, message);
}

function tallyPrompt(tally: Tally, { text, call }: Message): void {
  tally.lastUserText = shorten(text, TEXT_LENGTH);
  const first = tally.firstUserText ??= tally.lastUserText;
  if (isBareCommand(text)) return;
  const ownWords = call ? withoutQuestions(text) : text;
  tally.gist ??= gistOf(isBareCommand(first) ? `${first} ${ownWords}` : ownWords);
  if (call || tally.lastAssistantText !== undefined) tally.verdict = statedOutcome(ownWords) ?? verdictOnQuestion(text);
}

/** Adds a thread up anew, as a rewind makes necessary. */
export function retally(summary: Summary, thread: Thread): void {
  const tally = emptyTally();
  for (let at = 0; at < thread.length; at++) tallyMessage(tally, thread.at(at), isInRanges(summary.rewound, at));
  const { opening, firstUserText, gist, lastUserText, lastAssistantText, verdict } = tally;
  Object.assign(summary, tally, { opening, firstUserText, gist, lastUserText, lastAssistantText, verdict });
}

export function titleOf(facts: Facts): string | null {
  return facts.customTitle ?? facts.aiTitle ?? null;
}

export function solvedHint(summary: Summary): SolvedHint {
  if (summary.verdict === "unsolved") return "unlikely";
  if (summary.verdict === "reworked") return "unknown";
  return summary.verdict === "solved" || (summary.endedCleanly && summary.errorCount === 0) ? "likely" : "unknown";
}
