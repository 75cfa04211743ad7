import type { Token } from "markdown-it";
import { inertMarkdown, parseWhole } from "../markdown.ts";
import { withoutControls } from "../printable.ts";
import { type StyleName, widthOf } from "../terminal/mod.ts";
import { codeParagraphs, indented, joined, type Paragraph, paragraph } from "./paragraph.ts";

const MARKDOWN = inertMarkdown();
const INLINE_STYLES: Record<string, StyleName> = { strong: "bold", em: "italic", a: "underline" };
const CELL_GAP = "  ";

/** A token with those that stand between it and its closing token. */
interface Node {
  token: Token;
  children: Node[];
}

/** Markdown as a terminal shows it. `columns` decides how a table is laid out. */
export function markdownParagraphs(text: string, columns: number): Paragraph[] {
  const tokens = parseWhole(MARKDOWN, withoutControls(text));
  return tokens ? blocks(treeOf(tokens), columns) : [paragraph(text.trimEnd())];
}

function treeOf(tokens: Token[]): Node[] {
  const open: Node[][] = [[]];
  for (const token of tokens) {
    const children = treeOf(token.children ?? []);
    if (token.nesting < 0) open.pop();
    else open.at(-1)!.push({ token, children });
    if (token.nesting > 0) open.push(children);
  }
  return open[0];
}

/** An empty line parts two blocks, except within a tight list, whose paragraphs are `hidden`. */
function blocks(nodes: Node[], columns: number): Paragraph[] {
  const isTight = nodes.some(({ token }) => token.hidden);
  return nodes.flatMap((node, index) => [...index > 0 && !isTight ? [paragraph("")] : [], ...block(node, columns)]);
}

function block({ token, children }: Node, columns: number): Paragraph[] {
  switch (token.type) {
    case "heading_open":
      return [styled(joined([paragraph(`${"#".repeat(Number(token.tag[1]))} `, "dim"), inline(children)]), "bold")];
    case "fence":
    case "code_block":
      return codeParagraphs(token.content, token.info.trim() === "diff");
    case "blockquote_open":
      return indented(blocks(children, columns - 2), "> ");
    case "bullet_list_open":
    case "ordered_list_open":
      return children.flatMap((item) => {
        const bullet = item.token.info ? `${item.token.info}. ` : "• ";
        const content = blocks(item.children, columns - bullet.length);
        return indented(content.length > 0 ? content : [paragraph("")], " ".repeat(bullet.length), bullet);
      });
    case "table_open":
      return table(children.flatMap((part) => part.children).map((row) => row.children.map(inlineOf)), columns);
    case "hr":
      return [paragraph("───", "dim")];
    default:
      return [inline(children)];
  }
}

/** Columns side by side if they fit. Otherwise each row becomes a list of "heading: cell". */
function table([head, ...body]: Paragraph[][], columns: number): Paragraph[] {
  const rows = [head.map((cell) => styled(cell, "bold")), ...body];
  const widths = head.map((_, column) => Math.max(...rows.map((row) => widthOf(row[column].text))));
  if (widths.reduce((sum, width) => sum + width + CELL_GAP.length, 0) > columns && body.length > 0) {
    const labelled = (cell: Paragraph, column: number): Paragraph =>
      joined([paragraph(head[column].text && `${head[column].text}: `, "dim"), cell]);
    return body.flatMap((row) => indented(row.map(labelled), "  ", "• "));
  }
  const lines = rows.map((row) =>
    joined(row.flatMap((cell, column) => [cell, paragraph(" ".repeat(widths[column] - widthOf(cell.text)) + CELL_GAP)]))
  );
  return lines.toSpliced(1, 0, paragraph(widths.map((width) => "─".repeat(width)).join(CELL_GAP), "dim"));
}

function styled(inner: Paragraph, style: StyleName): Paragraph {
  return { ...inner, marks: [{ start: 0, end: inner.text.length, style }, ...inner.marks] };
}

function inline(nodes: Node[]): Paragraph {
  return joined(nodes.map(inlineOf));
}

function inlineOf({ token, children }: Node): Paragraph {
  if (token.type === "code_inline") return paragraph(token.content, "cyan");
  if (token.tag === "br") return paragraph("\n");
  if (children.length === 0 && token.nesting === 0) return paragraph(token.content);
  const inner = token.tag in INLINE_STYLES ? styled(inline(children), INLINE_STYLES[token.tag]) : inline(children);
  // Few terminals strike text through, and without its marks it would read as still true.
  if (token.tag === "s") return joined([paragraph("~~"), inner, paragraph("~~")]);
  const address = [token.attrGet("href"), token.attrGet("title")].filter(Boolean).join(" ");
  return address && address !== inner.text ? joined([inner, paragraph(` (${address})`, "dim")]) : inner;
}
