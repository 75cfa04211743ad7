import { counted } from "../../base/mod.ts";
import type { Status } from "../../admin/mod.ts";
import type { Context, Report } from "../context.ts";
import { type Field, fieldLines, figure, folderName, type Screen, size } from "../terminal/mod.ts";

const ARCHIVE_MODES = {
  on: "on: sessions that are swept are kept",
  all: "all: every session that vanishes is kept",
  off: "off",
};

export async function index({ history }: Context, { rebuild }: { rebuild?: boolean }): Promise<Report> {
  await history.refresh({ rebuild, auditMs: Infinity });
  const { value: { sessions, messages, historyBytes, diskBytes }, notes } = await history.status();
  const indexed = `${counted(sessions, "session")} and ${counted(messages, "message")}`;
  const lines = (): string[] => [`Indexed ${indexed}, in ${size(diskBytes)} on disk.`];
  return { value: { sessions, messages, historyBytes, diskBytes }, lines, notes };
}

export async function status({ history, host: { sandboxed } }: Context): Promise<Report> {
  const { value, notes } = await history.status();
  const lines = (screen: Screen): string[] => fieldLines(fieldsOf(value, sandboxed, screen), screen);
  return { value: { ...value, sandboxed }, notes, lines };
}

function fieldsOf(status: Status, sandboxed: boolean, { home }: Screen): Field[] {
  const folder = (path: string): string => folderName(path, home);
  const orNone = (items: string[]): string => items.join("\n") || "none";
  const secrets = Object.entries(status.secretsRemoved).sort((a, b) => b[1] - a[1]);
  const { unknownRows: unknown = [], sessionsOnlyInPromptLog: inLog, missingSessions: missing } = status;
  const profiles = status.otherProfiles.map((it) => it.configDir ? `${it.name} (${folder(it.configDir)})` : it.name);
  return [
    ["History", `${folder(status.configDir)} (${size(status.historyBytes)})`],
    ["Data folder", `${folder(status.dataDir)} (${size(status.diskBytes)})`],
    ["Sessions", `${figure(status.sessions)}, of which ${figure(status.archivedSessions)} archived`],
    ["Missing", missing > 0 ? `${figure(missing)}; see claude-remind recover and forget` : "none"],
    ["Prompt log", inLog ? `${counted(inLog, "more session")}; see claude-remind sources add prompts` : ""],
    ["Messages", figure(status.messages)],
    ["Archive", ARCHIVE_MODES[status.archiveMode]],
    ["Secrets removed", orNone(secrets.map(([kind, count]) => `${figure(count)} ${kind}`))],
    ["Lines skipped", status.linesSkipped > 0 ? figure(status.linesSkipped) : "none"],
    ["Unknown rows", orNone(unknown.map(({ source, kind, rows }) => `${figure(rows)} ${source}: ${kind}`))],
    ["Unreadable", orNone(status.unreadable.map(({ path, reason }) => `${folder(path)} (${reason})`))],
    ["Links not followed", status.linksNotFollowed.map(folder).join("\n")],
    ["Forgotten", orNone([...status.forgotten.sessions, ...status.forgotten.projects.map(folder)])],
    ["Other profiles", orNone(profiles)],
    ["Sandbox", sandboxed ? "on" : "off: only Deno provides one"],
  ];
}
