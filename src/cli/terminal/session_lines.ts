import { counted } from "../../base/mod.ts";
import type { ListedSession } from "../../admin/mod.ts";
import { printableLine } from "../printable.ts";
import { clip, clipStart, widthOf } from "./columns.ts";
import type { Screen } from "./screen.ts";
import { folderName, localDay } from "./wording.ts";

const MIN_FOLDER_COLUMNS = 12;

/** A session that something is about to be done to, by its whole id, its name and its folder. */
export function sessionLines(session: ListedSession, remark: string | undefined, screen: Screen): string[] {
  const { sessionId, name, project, lastTs, messageCount } = session;
  const facts = [lastTs && localDay(lastTs), counted(messageCount, "message"), remark];
  const where = folderAndFacts(project, facts, { ...screen, columns: screen.columns - 2 });
  return [clip(printableLine(`${sessionId}  ${name ?? ""}`).trimEnd(), screen.columns), screen.style.dim(`  ${where}`)];
}

/** One line of printable facts. The folder gives way first, from its start. */
export function folderAndFacts(
  folder: string | null,
  facts: (string | undefined)[],
  { columns, home }: Screen,
): string {
  const rest = facts.filter(Boolean).join(" · ");
  const room = Math.max(columns - widthOf(rest) - 3, MIN_FOLDER_COLUMNS);
  return clip(folder ? `${clipStart(folderName(folder, home), room)} · ${rest}` : rest, columns);
}
