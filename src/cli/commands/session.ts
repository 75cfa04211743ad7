import { counted } from "../../base/mod.ts";
import type { SessionSummary } from "../../sessions/mod.ts";
import type { Context, Report } from "../context.ts";
import { printableLine } from "../printable.ts";
import type { Field, Screen } from "../terminal/mod.ts";
import { age, clip, fieldLines, folderName, localTime, shortMessageId, typedId, wayBack } from "../terminal/mod.ts";

const FILES_SHOWN = 10, TASK_COLUMNS = 40;
const OUTCOMES = { likely: "probably solved", unlikely: "probably not solved", unknown: "not known" };

export async function session({ history }: Context, sessionId: string): Promise<Report> {
  const { value, notes } = await history.session(sessionId);
  const { ending } = (await history.brief(value.sessionId)).value;
  const shortId = history.shortId(value.sessionId);
  return { value, notes, lines: (screen) => fieldLines(fieldsOf(value, ending, shortId, screen), screen) };
}

function fieldsOf(summary: SessionSummary, ending: string[], shortId: string, screen: Screen): Field[] {
  const { columns, home, shell } = screen;
  const { cwd, firstTs, lastTs, files, planUuid, firstUserText, lastUserText } = summary;
  const isInFolder = (file: string): boolean => !!cwd && file.startsWith(cwd) && /[\\/]/.test(file[cwd.length] ?? "");
  const names = files.slice(0, FILES_SHOWN)
    .map((file) => isInFolder(file) ? file.slice(cwd!.length + 1) : folderName(file, home));
  if (files.length > FILES_SHOWN) names.push(`and ${files.length - FILES_SHOWN} more, which --json lists`);
  // A terminal gets the start of each long text, so that the facts above it stay in sight.
  const brief = (text: string | null): string | null =>
    text && columns !== Infinity ? clip(printableLine(text.replace(/\s+/g, " ")), 2 * columns) : text;
  const subagents = summary.subagents?.map(({ messageUuid, messageCount, task }) => {
    const start = clip(printableLine(task), TASK_COLUMNS);
    return `${shortMessageId(messageUuid, shell)} ${counted(messageCount, "message")}: ${start}`;
  });
  return [
    ["Title", summary.aiTitle],
    ["Session", summary.sessionId],
    ["Folder", cwd && folderName(cwd, home)],
    ["Branch", summary.branches?.join(", ") ?? summary.gitBranch],
    ["Time", firstTs && lastTs && `${localTime(firstTs)} to ${localTime(lastTs)}, ${age(lastTs)}`],
    ["Length", `${counted(summary.messageCount, "message")}, ${counted(summary.errorCount, "error")}`],
    ["Outcome", OUTCOMES[summary.solvedHint]],
    ["Ended", ending.join("; ")],
    ["Continues", summary.continues],
    ["Continued in", summary.continuedIn?.join("\n")],
    ["Subagents", subagents?.join("\n")],
    ["Tools", summary.toolNames.join(", ")],
    ["Files", names.join("\n")],
    ["Commits", summary.commits?.map(({ hash, subject }) => `${hash} ${subject}`).join("\n")],
    ["Pull requests", summary.pullRequests?.join("\n")],
    ["Still to do", summary.openTodos?.map((todo) => `• ${todo}`).join("\n")],
    ["Last plan", planUuid && `claude-remind show ${typedId(shortId, shell)} ${shortMessageId(planUuid, shell)}`],
    ["First prompt", brief(firstUserText)],
    ["Last prompt", lastUserText === firstUserText ? null : brief(lastUserText)],
    ["Last reply", brief(summary.lastAssistantText)],
    ["Archived", summary.archived ? "its agent has deleted the transcript" : null],
    ["Resume", wayBack(summary, shortId, shell)],
  ];
}
