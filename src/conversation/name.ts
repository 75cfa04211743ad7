import { shorten } from "../base/mod.ts";
import { anyOf } from "./patterns.ts";
import type { Summary } from "./totals.ts";

const NAME_LENGTH = 100;
/** Enough of a prompt to fill a name, whatever is taken off its front. */
const OPENING_LENGTH = 1_000;

/** Commands that set up the agent and ask for no work, whatever follows them. */
const SETTINGS = new Set(
  `add-dir agents allowed-tools approvals auth autocompact cd chrome clear color compact config context copy cost doctor
  effort exit export extra-usage fast help hooks ide keybindings login logout mcp memory model output-style permissions
  plugin plugins privacy-settings quit reload-plugins remote-control rename resume rewind sandbox settings skills stats
  status statusline terminal-setup theme tui usage vim voice`.split(/\s+/),
);

/** What many prompts open with, so that it tells none apart. */
const LEAD_INS = anyOf([
  /(?:implement|execute|follow) (?:the following|this) plan:/,
  /#+ |(?:implementation )?plan ?[:：]/,
  /\[(?:image|pasted text) #\d+[^\]]*\]/,
  /(?:hi|hey|hello)(?: (?:claude|there))?(?:[,.!]|$)|(?:hi|hey|hello) claude\b|(?:ok|okay|so|now),/,
  /(?:can|could|would) you |please,? |i(?:'d| would) like you to |i (?:want|need) you to /,
  /\s|[,.:!](?!\S)/,
]);
const LEAD_IN = new RegExp(`^(?:${LEAD_INS.source})+`, "i");
/** Markdown's fences and bold marks, and all of a link but its text. */
const MARKUP = /```\w*|\*\*(?=\p{L})|(?<=[\p{L}:.])\*\*|\[([^\]\n]{1,200})\]\([^)\s]+\)/gu;
const SAYS_NOTHING = /^(?:continue|go on|go ahead|resume|yes|no|ok|okay|implement|do it|warmup)?[\p{P}\s]*$/iu;

export function isSettingsCommand(prompt: string): boolean {
  return prompt.startsWith("/") && SETTINGS.has(prompt.slice(1, 40).split(/\s/, 1)[0]);
}

/** A command such as `/commit`, without arguments. */
export function isBareCommand(prompt: string): boolean {
  return /^\/[\w:.-]+$/.test(prompt);
}

/** What a prompt asks, on one short line. Undefined if it says nothing of the work. */
export function gistOf(prompt: string | undefined, length = NAME_LENGTH): string | undefined {
  if (prompt === undefined || isSettingsCommand(prompt)) return undefined;
  const opening = prompt.slice(0, OPENING_LENGTH).replace(MARKUP, "$1");
  const leadIn = LEAD_IN.exec(opening)?.[0] ?? "";
  const rest = opening.slice(leadIn.length);
  if (SAYS_NOTHING.test(rest)) return undefined;
  // A heading is a name already.
  const gist = /# [^\n]*$/.test(leadIn) ? rest.split("\n", 1)[0] : rest;
  return shorten(gist.replace(/\\\n/g, " ").replace(/\s+/g, " ").trim(), length);
}

/** A session's name for people: its title, its first request, or else its last reply. Records of store format 1 have no `gist`. */
export function nameOf(summary: Summary): string {
  const { customTitle, aiTitle, gist, firstUserText, lastUserText, lastAssistantText } = summary;
  return customTitle ?? aiTitle ?? gist ?? gistOf(firstUserText) ?? gistOf(lastUserText) ?? gistOf(lastAssistantText) ??
    "Untitled session";
}
