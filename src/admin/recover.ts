import { counted } from "../base/mod.ts";
import { resolveId, type View } from "../snapshot/mod.ts";
import { actionFor, type DataWriter, statusOfKey } from "../store/mod.ts";
import { type MissingSession, missingSessions } from "./known.ts";

/** The missing session with this id or prefix, or all of them. */
export function chooseMissing(view: View, id: string | undefined): MissingSession[] {
  const missing = missingSessions(view);
  return id === undefined ? missing : [resolveId(id, missing, "missing")];
}

/** Moves their records into the archive, where the next refresh indexes them. */
export function archiveMissing(writer: DataWriter, sessions: MissingSession[]): void {
  for (const key of sessions.flatMap(({ keys }) => keys)) {
    writer.carryOut(actionFor(statusOfKey(key), "recovered"), key);
  }
}

/**
 * Says how many sessions are missing, unless all of them are in `told`, and adds them to it. Agents cut their own
 * transcripts too, so that earns no note.
 */
export function missingNotes(view: View, told: Set<string>): string[] {
  const ids = missingSessions(view).filter(({ isCut }) => !isCut).map(({ id }) => id);
  if (ids.every((id) => told.has(id))) return [];
  for (const id of ids) told.add(id);
  return [
    `Missing, since their transcripts vanished before the usual sweep: ${counted(ids.length, "session")}. ` +
    "They are erased after 30 days. `claude-remind recover` lists and keeps them; `claude-remind forget` erases one now.",
  ];
}
