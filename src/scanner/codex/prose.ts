// What people and the model said, without what Codex puts around it.

import { parseJson } from "../../base/mod.ts";
import { ANSWER_MARK } from "../../conversation/mod.ts";
import type { Transcriber } from "../common/mod.ts";
import { insideTag, objectsIn, textOfParts } from "../jsonl/mod.ts";
import type { TextBlock } from "../events.ts";

const INJECTED = new RegExp(
  "^(?:# AGENTS\\.md instructions|<(?:environment_context|user_instructions|skill|turn_aborted|subagent_notification|" +
    "recommended_plugins|goal_context|codex_internal_context|hook_prompt)[ >])",
);
/** An editor or the app puts open files, tabs, selections and guidelines above this heading. */
const REQUEST_HEADING = /^## My request( for Codex)?:/m;
/** How each such section opens: `# Files mentioned by the user:` or `<in-app-browser-context …>`. */
const CONTEXT_START = /^(?:##? .*:[ \t\r]*\n|<[\w-]+[ >])/;
const BROWSER_CONTEXT = /<in-app-browser-context[ >][^]*?(?:<\/in-app-browser-context>|$)/g;
/** A comment that the user left on a diff or a page. It is their words, though it stands above the heading. */
const COMMENT = /^Comment:\r?\n([^]*?)(?=^##? |$(?![^]))/gm;
const IMAGE_CAPTION = /^The next image (?:shows|is untrusted) .*/gm;
const AUTOMATION = /^Automation: .*\r?\nAutomation ID: /;
/** A line that tells the app to show a button, such as `::git-commit{cwd="…"}`. A review's comment has text in it. */
const DIRECTIVE = /^::(?!code-comment)[a-z-]+\{.*\}[ \t]*$/gm;
/** What a reply ends in for the app's use: citations, or whether to notify the user after a wake-up. */
const APPENDIX = /^<(?:oai-mem-citation|heartbeat)>/m;

/** Sorts what Codex gives as the user's message. Undefined if it is injected. */
export function readUserMessage(raw: string): Pick<TextBlock, "kind" | "text"> | undefined {
  const text = raw.trim();
  const opensWith = (tag: string): boolean => text.startsWith(`<${tag}>`);
  if (INJECTED.test(text)) return undefined;
  if (opensWith("codex_delegation")) return { kind: "summary", text: insideTag(text, "input") ?? "" };
  if (opensWith("heartbeat")) return { kind: "summary", text: insideTag(text, "instructions") ?? "" };
  // A request by voice. When the call ends, Codex sends the rest of its transcript in the same form.
  if (opensWith("realtime_delegation")) {
    const isRest = insideTag(text, "source") === "transcript_tail_flush";
    return isRest ? undefined : { kind: "prompt", text: insideTag(text, "input") ?? "" };
  }
  if (AUTOMATION.test(text)) return { kind: "summary", text };
  const answers = "send_user_message_question_reply";
  return { kind: "prompt", text: opensWith(answers) ? answerLines(insideTag(text, answers)!) : typedPart(text) };
}

function typedPart(message: string): string {
  const text = message.replace(BROWSER_CONTEXT, "");
  const heading = REQUEST_HEADING.exec(text);
  // People write "My request" too, so the short heading counts only below a section of the app's.
  if (!heading || !(heading[1] || heading.index === 0 || CONTEXT_START.test(message))) return text;
  const above = text.slice(0, heading.index);
  const comments = /^# \w+ comments:/m.test(above) ? [...above.matchAll(COMMENT)].map(([, it]) => it.trim()) : [];
  return [...comments, text.slice(heading.index + heading[0].length).replace(IMAGE_CAPTION, "").trim()].join("\n");
}

/** The questions stay, since "Yes" says nothing alone. */
function answerLines(json: string): string {
  const lineOf = (fields: Record<string, unknown>): string =>
    [fields.question, fields.answer ?? fields.answers].map(textOfParts).filter(Boolean).join(ANSWER_MARK);
  return objectsIn([parseJson(json)].flat()).map(lineOf).join("\n") || json;
}

export function sayReply(out: Transcriber, raw: string, goesOn: boolean): void {
  const [body] = raw.split(APPENDIX, 1);
  const text = body.replace(DIRECTIVE, "").trim() || (insideTag(raw.slice(body.length), "message") ?? "");
  const [before, plan, ...after] = text.split(/^<\/?proposed_plan>/m);
  out.say("reply", before, goesOn);
  if (plan) out.callAlone("proposed_plan", undefined, { does: "plan", text: plan.trim() });
  out.say("reply", after.join(""), goesOn);
}
