import markdownIt, { type MarkdownIt, type Token } from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";

/** Well below the depth at which the parser drops the rest of a text, or a walk of its tokens runs out of stack. */
const MAX_DEPTH = 40;
/** Every row of a table is laid out as wide as its longest. */
const MAX_TABLE_AREA = 1_000_000;
const PIPE = /(?<!\\)\|/g;

/** Markdown in which recalled text stays text: it has no HTML and no images, and its links lead only to the web. */
export function inertMarkdown(): MarkdownIt {
  // A reference's definition would vanish from the text, and an entity can spell a control character.
  const markdown = markdownIt({ html: false, breaks: true }).disable(["image", "reference", "entity"]).use(cjkFriendly);
  markdown.validateLink = (url) => /^https?:\/\//i.test(url);
  markdown.normalizeLinkText = (url) => url;
  return markdown;
}

/** Tokens that hold all of the text. Undefined for a text that is too deep or too wide, and must be shown as it is. */
export function parseWhole(markdown: MarkdownIt, text: string): Token[] | undefined {
  const parsed = markdown.parse(text, {});
  const mended = withAllCells(text, parsed);
  if (mended === undefined) return undefined;
  const tokens = mended === text ? parsed : markdown.parse(mended, {});
  for (const token of tokens) {
    // Only the first word after a fence names a language.
    if (token.type === "fence" && /\S\s+\S/.test(token.info)) token.content = `${token.info}\n${token.content}`;
  }
  return isTooDeep(tokens) ? undefined : tokens;
}

export function isTooDeep(tokens: Token[]): boolean {
  let depth = 0;
  return tokens.some((token) => (depth += token.nesting) > MAX_DEPTH || isTooDeep(token.children ?? []));
}

/**
 * Markdown drops the cells for which a table has no heading, as in the row "| `ps | grep` | lists |" under two headings.
 * This escapes the pipes of such a row: those in code, and then any that are still too many. Undefined if a table is too large.
 */
export function withAllCells(text: string, tokens: Token[]): string | undefined {
  const lines = text.split("\n");
  for (const { type, map } of tokens) {
    if (type !== "table_open") continue;
    const [start, end] = map!;
    if (lines.slice(start, end).some(({ length }) => length * (end - start) > MAX_TABLE_AREA)) return undefined;
    const columns = lines[start + 1].match(/-+/g)!.length;
    for (let at = start + 2; at < end; at++) {
      const [, opening, cells, closing] = /^([\s>]*\|?)(.*?)((?<!\\)\|)?$/s.exec(lines[at].trimEnd())!;
      if (cells.split(PIPE).length <= columns) continue;
      const split = cells.replace(/`[^`]*`/g, (code) => code.replace(PIPE, "\\|")).split(PIPE);
      lines[at] = opening + [...split.splice(0, columns - 1), split.join("\\|")].join("|") + (closing ?? "");
    }
  }
  return lines.join("\n");
}
