import fs from "node:fs";
import path from "node:path";
import { namesIn, unlessMissing } from "../base/mod.ts";
import type { ArchiveMode, Settings } from "../config.ts";
import { isArchived, type View } from "../snapshot/mod.ts";
import { type ForgetList, otherProfiles, type Profile, readForgetList } from "../store/mod.ts";
import type { SyncResult } from "../sync/mod.ts";
import { type FailedFile, unreadableFiles } from "./condition.ts";
import { missingSessions } from "./known.ts";
import { sessionsOnlyInPromptLog } from "./sources.ts";

export interface Status {
  configDir: string;
  dataDir: string;
  profile: string;
  sessions: number;
  archivedSessions: number;
  /** Their transcripts vanished young. */
  missingSessions: number;
  /** How many sessions `sources add prompts` would add, if any. */
  sessionsOnlyInPromptLog?: number;
  /** Subagents' messages included. */
  messages: number;
  historyBytes: number;
  /** Of the whole data folder, other profiles included. */
  diskBytes: number;
  /** Whether swept sessions are kept. */
  archive: boolean;
  archiveMode: ArchiveMode;
  /** By kind. */
  secretsRemoved: Record<string, number>;
  linesSkipped: number;
  /** The rows that a reader could not use, most first, if there are any. They show that a format has changed. */
  unknownRows?: { source: string; kind: string; rows: number }[];
  unreadable: FailedFile[];
  linksNotFollowed: string[];
  forgotten: Pick<ForgetList, "sessions" | "projects">;
  otherProfiles: Profile[];
}

export function statusOf(view: View, synced: SyncResult, { configDir, dataDir, profile }: Settings): Status {
  const { layout } = view.reader;
  const sessions = view.catalog.sessions.filter((session) => session.lastTs);
  const secretsRemoved: Record<string, number> = Object.create(null);
  const unknownRows = new Map<string, Required<Status>["unknownRows"][number]>();
  let linesSkipped = 0;
  for (const transcript of view.catalog.transcripts) {
    const { secrets, position, reader } = view.reader.record(transcript).head();
    for (const kind in secrets) secretsRemoved[kind] = (secretsRemoved[kind] ?? 0) + secrets[kind];
    linesSkipped += position.oversizedLines + position.brokenLines;
    const { source } = transcript.entry;
    for (const [kind, rows] of reader.summary.unknownRows ?? []) {
      const key = `${source} ${kind}`;
      unknownRows.set(key, { source, kind, rows: rows + (unknownRows.get(key)?.rows ?? 0) });
    }
  }
  const forgotten = readForgetList(layout);
  return {
    configDir,
    dataDir,
    profile,
    sessions: sessions.length,
    archivedSessions: sessions.filter((session) => isArchived(view, session)).length,
    missingSessions: missingSessions(view).length,
    sessionsOnlyInPromptLog: sessionsOnlyInPromptLog(synced.survey, configDir) || undefined,
    messages: sessions.reduce((sum, session) => sum + view.reader.messageCount(session), 0),
    historyBytes: synced.survey.discovery.files.reduce((sum, file) => sum + file.size, 0),
    diskBytes: bytesIn(dataDir),
    archive: synced.survey.archiving.mode !== "off",
    archiveMode: synced.survey.archiving.mode,
    secretsRemoved: { ...secretsRemoved },
    linesSkipped,
    unknownRows: unknownRows.size > 0 ? [...unknownRows.values()].sort((a, b) => b.rows - a.rows) : undefined,
    unreadable: unreadableFiles(synced, view.catalog),
    linksNotFollowed: synced.survey.discovery.links,
    forgotten: { sessions: forgotten.sessions, projects: forgotten.projects },
    otherProfiles: otherProfiles(layout),
  };
}

function bytesIn(folder: string): number {
  return namesIn(folder).reduce((sum, name) => {
    const stats = unlessMissing(() => fs.lstatSync(path.join(folder, name)));
    return sum + (stats?.isDirectory() ? bytesIn(path.join(folder, name)) : stats?.size ?? 0);
  }, 0);
}
