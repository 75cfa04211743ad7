import type { Kind } from "../../conversation/mod.ts";
import { withOnly } from "../../sessions/mod.ts";
import { type Context, EXIT } from "../context.ts";
import { htmlDocument, markdownDocument } from "../export/mod.ts";
import { printNotes, withProgress } from "../terminal/mod.ts";

export interface ExportFlags {
  format: "markdown" | "html";
  kind?: Kind[];
}

export async function exportSession(
  context: Context,
  sessionId: string,
  { format, kind }: ExportFlags,
): Promise<number> {
  const { value: whole, notes } = await withProgress(context, () => context.history.open(sessionId));
  const session = kind ? withOnly(whole, kind) : whole;
  if (kind && session.thread.length === 0) notes.push(`The session has no message of the kind ${kind.join(" or ")}.`);
  printNotes(context, notes);
  if (session.thread.length === 0) return EXIT.nothing;
  for (const piece of format === "html" ? htmlDocument(session) : markdownDocument(session)) context.streams.out(piece);
  return EXIT.success;
}
