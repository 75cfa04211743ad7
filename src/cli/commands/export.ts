import type { Kind } from "../../conversation/mod.ts";
import { withOnly } from "../../sessions/mod.ts";
import type { Context, Report } from "../context.ts";
import { htmlDocument, markdownDocument } from "../export/mod.ts";

interface ExportFlags {
  format: "markdown" | "html";
  kind?: Kind[];
}

export async function exportSession(context: Context, id: string, { format, kind }: ExportFlags): Promise<Report> {
  const { value: whole, notes } = await context.history.open(id);
  const session = kind ? withOnly(whole, kind) : whole;
  const isEmpty = session.thread.length === 0;
  if (isEmpty && kind) notes.push(`The session has no message of the kind ${kind.join(" or ")}.`);
  if (isEmpty) return { notes, isEmpty };
  for (const piece of format === "html" ? htmlDocument(session) : markdownDocument(session)) context.streams.out(piece);
  return { notes };
}
