import type { OpenSession } from "../../sessions/mod.ts";
import { bodiesOf, type Body, changeIn, headline, isTalk, type Item, itemsOf, remarksOn } from "../items.ts";
import { inertMarkdown, parseWhole } from "../markdown.ts";
import { printableLine, withoutControls } from "../printable.ts";
import { factsOf, noticesOf, outlineOf, utcTime } from "./document.ts";
import { PAGE_STYLE } from "./page_style.ts";

/** Even if markup got through, the page could load, run and send nothing. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
/** The page's own headings take the levels above a reply's. */
const HEADING_SHIFT = 2;

const MARKDOWN = inertMarkdown();
const { escapeHtml } = MARKDOWN.utils;

MARKDOWN.renderer.rules.fence = (tokens, at) => codeHtml(tokens[at].content, tokens[at].info.trim() === "diff");
MARKDOWN.core.ruler.push("lower_headings", ({ tokens }) => {
  for (const token of tokens.filter(({ type }) => type.startsWith("heading_"))) {
    token.tag = `h${Math.min(Number(token.tag[1]) + HEADING_SHIFT, 6)}`;
  }
});

/** One page that needs no other file, in pieces. */
export function* htmlDocument(session: OpenSession): Generator<string> {
  const name = escapeHtml(printableLine(session.name));
  const facts = factsOf(session).map(([label, text]) => `<dt>${label}</dt><dd>${escapeHtml(text!)}</dd>`);
  const outline = outlineOf(session).map(({ text, isRewound }, index) =>
    `<li><a href="#prompt-${index + 1}">${escapeHtml(text)}</a>${remarksHtml(isRewound ? ["rewound"] : [])}</li>`
  );
  yield `<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="referrer" content="no-referrer">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${name}</title>
<style>${PAGE_STYLE}</style>
</head>
<body>
<header>
<h1>${name}</h1>
<dl>${facts.join("")}</dl>
<p class="notice">${escapeHtml(noticesOf(session).join(" "))}</p>
</header>
<nav aria-label="Prompts"><h2>Prompts</h2><ol>
${outline.join("\n")}
</ol></nav>
<main>
`;
  let prompts = 0;
  for (const item of itemsOf(session.thread)) {
    if (item.message.kind === "prompt") prompts++;
    yield `${itemHtml(item, prompts, session.folder)}\n`;
  }
  yield "</main>\n</body>\n</html>\n";
}

function itemHtml(item: Item, promptNumber: number, folder: string | undefined): string {
  const { message, message: { kind, rewound, ts } } = item;
  const classes = `class="${isTalk(message) ? kind : "call"}${rewound ? " rewound" : ""}"`;
  const remarks = remarksHtml(remarksOn(item));
  const body = bodiesOf(item).map(bodyHtml).join("\n");
  if (kind === "reply") return `<section ${classes}>${remarks}${body}</section>`;
  if (kind === "prompt") {
    const heading = `<h2>Prompt ${promptNumber} <time>${escapeHtml(utcTime(ts))}</time>${remarks}</h2>`;
    return `<section ${classes} id="prompt-${promptNumber}">${heading}\n${body}</section>`;
  }
  const summary = `<summary><span class="headline">${escapeHtml(headline(message, folder))}</span>${remarks}</summary>`;
  return `<details ${classes}>${summary}\n${body}</details>`;
}

function remarksHtml(remarks: string[]): string {
  return remarks.map((remark) => ` <span class="remark ${remark}">${remark}</span>`).join("");
}

function bodyHtml({ form, text: raw, caption }: Body): string {
  const text = withoutControls(raw);
  const opening = caption ? `<p class="caption">${escapeHtml(printableLine(caption))}</p>` : "";
  if (form === "code" || form === "diff") return opening + codeHtml(text, form === "diff");
  const tokens = form === "markdown" && parseWhole(MARKDOWN, text);
  return opening +
    (tokens ? MARKDOWN.renderer.render(tokens, MARKDOWN.options, {}) : `<p class="typed">${escapeHtml(text)}</p>`);
}

function codeHtml(code: string, isDiff: boolean): string {
  const lines = code.trimEnd().split("\n").map((line) => {
    const change = isDiff ? changeIn(line) : undefined;
    return change ? `<span class="${change}">${escapeHtml(line)}\n</span>` : `${escapeHtml(line)}\n`;
  });
  return `<pre><code>${lines.join("")}</code></pre>`;
}
