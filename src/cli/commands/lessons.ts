import { counted, listed } from "../../base/mod.ts";
import type { Lessons, Recurrence } from "../../lessons/mod.ts";
import type { Filters } from "../../search/mod.ts";
import type { Context, Report } from "../context.ts";
import { filtersOf } from "../folders.ts";
import { printableLine } from "../printable.ts";
import { localDay, projectName, type Screen } from "../terminal/mod.ts";

export async function lessons(context: Context, flags: Filters): Promise<Report> {
  const { value, notes } = await context.history.lessons(filtersOf(context, flags));
  const isEmpty = value.failures.length + value.instructions.length === 0;
  return { value, notes, isEmpty, lines: (screen) => markdownLines(value, screen) };
}

/** Each item is one line that is never wrapped, so that it can be pasted. Its counts follow as a comment. */
function markdownLines({ failures, instructions }: Lessons, { style }: Screen): string[] {
  const item = (text: string, { sessions, projects, lastTs }: Recurrence): string[] => {
    const facts = [
      counted(sessions.length, "session"),
      listed([...new Set(projects.map(projectName))], 2),
      `last ${localDay(lastTs)}`,
    ];
    return [`- ${printableLine(text)}`, style.dim(`  <!-- ${facts.filter(Boolean).join("; ")} -->`)];
  };
  const section = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? ["", style.bold(`## ${heading}`), "", ...lines] : [];
  const known = failures.flatMap((one) => item(`\`${one.call}\` can fail with "${one.error}". ${one.remedy}`, one));
  const standing = instructions.flatMap((one) => item(one.text, one));
  return [...section("Known failures", known), ...section("Standing instructions", standing)].slice(1);
}
