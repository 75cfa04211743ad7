import { counted } from "../../base/mod.ts";
import type { ListedSession } from "../../admin/mod.ts";
import { printableLine } from "../printable.ts";
import { clip, clipStart, widthOf } from "./columns.ts";
import type { Screen } from "./screen.ts";
import { folderName, localDay } from "./wording.ts";

const MIN_FOLDER_COLUMNS = 12;

/** A session in the lists of `forget` and `recover`: its whole id and name, then its folder and facts. */
export function sessionLines(session: ListedSession, remark: string | undefined, screen: Screen): string[] {
  const { sessionId, name, project, lastTs, messageCount } = session;
  const facts = [lastTs && localDay(lastTs), counted(messageCount, "message"), remark];
  const where = folderAndFacts(project, facts, { ...screen, columns: screen.columns - 2 });
  return [clip(printableLine(`${sessionId}  ${name ?? ""}`).trimEnd(), screen.columns), screen.style.dim(`  ${where}`)];
}

/** One line of printable facts. If it is too long, the start of the folder's path is cut first. */
export function folderAndFacts(folder: string | null, facts: (string | undefined)[], screen: Screen): string {
  const { columns, home } = screen;
  const rest = facts.filter(Boolean).join(" · ");
  const room = Math.max(columns - widthOf(rest) - 3, MIN_FOLDER_COLUMNS);
  return clip(folder ? `${clipStart(folderName(folder, home), room)} · ${rest}` : rest, columns);
}
