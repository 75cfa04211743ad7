import { bodiesOf, type Body, hasFailed, headline, isTalk, type Item, remarksOn } from "../items.ts";
import { clip, localTime, type Screen, shortMessageId, widthOf } from "../terminal/mod.ts";
import { markdownParagraphs } from "./markdown_paragraphs.ts";
import { codeParagraphs, indented, type Paragraph, paragraph, type Row, rowsOfParagraph } from "./paragraph.ts";

export interface ItemLook {
  screen: Screen;
  /** The session's folder. */
  folder: string | undefined;
  isOpen: boolean;
  sought?: RegExp;
}

/** A prompt or a reply in full, or a tool call: one row while it is folded. */
export function itemRows(item: Item, look: ItemLook): Row[] {
  const { screen, isOpen, sought } = look;
  const { message } = item;
  if (!isTalk(message) && !isOpen) return [{ line: callHeading(item, look), matches: 0 }];
  const body = indented(bodiesOf(item).flatMap((body) => bodyParagraphs(body, screen.columns - 2)), "  ");
  const rows = body.flatMap((paragraph) => rowsOfParagraph(paragraph, screen, sought));
  const heading = isTalk(message) ? talkHeading(item, screen) : callHeading(item, look);
  return [{ line: heading, matches: 0 }, ...rows, BLANK_ROW];
}

export const BLANK_ROW: Row = { line: "", matches: 0 };

function bodyParagraphs({ form, text, caption }: Body, columns: number): Paragraph[] {
  const opening = caption ? [paragraph(caption, caption === "error" ? "red" : "dim")] : [];
  if (form === "markdown") return [...opening, ...markdownParagraphs(text, columns)];
  return [...opening, ...form === "typed" ? [paragraph(text.trimEnd())] : codeParagraphs(text, form === "diff")];
}

function talkHeading(item: Item, { columns, style, shell }: Screen): string {
  const { kind, ts, id } = item.message;
  const facts = ["", ...remarksOn(item), localTime(ts), shortMessageId(id, shell)].join(" · ");
  const rest = clip(facts, columns - kind.length);
  if (kind === "reply") return style.bold(style.cyan(kind)) + style.dim(rest);
  const rule = ` ${"━".repeat(columns)}`.slice(0, columns - kind.length - widthOf(rest));
  return style.bold(style.green(kind)) + style.dim(rest) + style.green(rule);
}

function callHeading(item: Item, { screen: { columns, style, shell }, folder, isOpen }: ItemLook): string {
  const { message } = item;
  const facts = [...remarksOn(item), isOpen && shortMessageId(message.id, shell)].filter(Boolean);
  const ending = clip(facts.map((fact) => ` · ${fact}`).join(""), columns - 10);
  const line = clip(`${isOpen ? "▾" : "▸"} ${headline(message, folder)}`, columns - widthOf(ending));
  return (isOpen ? style.bold : style.dim)(line) + (hasFailed(item) ? style.red : style.dim)(ending);
}
