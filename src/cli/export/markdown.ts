import markdownIt, { type Env } from "markdown-it";
import type { OpenSession } from "../../sessions/mod.ts";
import { bodiesOf, type Body, headline, itemsOf, remarksOn } from "../items.ts";
import { isTooDeep, withAllCells } from "../markdown.ts";
import { printableLine, withoutControls } from "../printable.ts";
import { factsOf, noticesOf, outlineOf, utcTime } from "./document.ts";

/** Parsers that stand for viewers which allow HTML. One knows no tables, and so pairs the backticks in a row differently. */
const VIEWERS = [markdownIt({ html: true }), markdownIt({ html: true }).disable("table")];
for (const viewer of VIEWERS) viewer.validateLink = () => true;
const { escapeHtml } = VIEWERS[0].utils;
const ACTIVE_LINK = /^(?:javascript|vbscript|data):/i;

/** A Markdown file in pieces. Tool calls fold where a viewer knows `<details>`, as GitHub does. */
export function* markdownDocument(session: OpenSession): Generator<string> {
  const outline = outlineOf(session).map(({ text, isRewound }, index) =>
    `${index + 1}. [${escaped(text)}](#prompt-${index + 1})${isRewound ? " (rewound)" : ""}`
  );
  yield blocks(
    `# ${escaped(printableLine(session.name))}`,
    factsOf(session).map(([label, text]) => `- ${label}: ${escaped(text!)}`).join("\n"),
    `> ${noticesOf(session).join(" ")}`,
    "## Prompts",
    outline.join("\n"),
  );
  let prompts = 0;
  for (const item of itemsOf(session.thread)) {
    const { message } = item;
    const remarks = remarksOn(item).map((remark) => ` (${remark})`).join("");
    const body = bodiesOf(item).map(bodyMarkdown);
    if (message.kind === "prompt") {
      yield blocks(`## Prompt ${++prompts}`, `**User**, ${escaped(utcTime(message.ts))}${remarks}`, ...body);
    } else if (message.kind === "reply") yield blocks(`**Assistant**${remarks}`, ...body);
    else {
      const summary = `<code>${escapeHtml(headline(message, session.folder))}</code>${remarks}`;
      yield blocks(`<details><summary>${summary}</summary>`, ...body, "</details>");
    }
  }
}

function blocks(...texts: string[]): string {
  return texts.filter(Boolean).map((text) => `${text}\n\n`).join("");
}

function escaped(line: string): string {
  return line.replace(/[\\`*_[\]<>&~#$]/g, "\\$&");
}

function bodyMarkdown({ form, text: raw, caption }: Body): string {
  const text = withoutControls(raw).trimEnd();
  const opening = caption ? `${escaped(printableLine(caption))}:\n\n` : "";
  if (form === "markdown" && isInert(text)) return opening + text;
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${opening}${fence}${form === "diff" ? "diff" : ""}\n${text}\n${fence}`;
}

/** Whether a viewer would load nothing for this text and hide none of it, and whether it closes what it opens. */
function isInert(text: string): boolean {
  return VIEWERS.every((viewer) => {
    const env: Env = {};
    // The rule at the end is parsed as one only if the text closed all that it opened.
    const closed = `${text}\n\n***`;
    const tokens = viewer.parse(closed, env);
    // This parser drops what is too deep or too wide. Another viewer may show that, so it cannot be called safe.
    if (isTooDeep(tokens) || withAllCells(closed, tokens) !== closed) return false;
    const isActive = tokens.flatMap((token) => [token, ...token.children ?? []]).some((token) =>
      token.type.startsWith("html_") || token.type === "image" || ACTIVE_LINK.test(String(token.attrGet("href")))
    );
    return !isActive && !env.references && tokens.at(-1)!.type === "hr";
  });
}
