import { counted, listed } from "../../base/mod.ts";
import type { Lessons, Tally } from "../../lessons/mod.ts";
import type { Filters } from "../../search/mod.ts";
import { type Context, EXIT, type JsonFlag } from "../context.ts";
import { filtersOf } from "../folders.ts";
import { printableLine } from "../printable.ts";
import { localDay, print, printNotes, projectName, type Screen, withProgress } from "../terminal/mod.ts";

export async function lessons(context: Context, flags: Filters & JsonFlag): Promise<number> {
  const { value, notes } = await withProgress(context, () => context.history.lessons(filtersOf(context, flags)));
  print(context, value, flags.json, (screen) => markdownLines(value, screen));
  printNotes(context, notes);
  return value.failures.length + value.instructions.length > 0 ? EXIT.success : EXIT.nothing;
}

/** Each item is one line that is never wrapped, so that it can be pasted. Its counts follow as a comment. */
function markdownLines({ failures, instructions }: Lessons, { style }: Screen): string[] {
  const item = (text: string, { sessions, projects, lastTs }: Tally): string[] => {
    const facts = [
      counted(sessions.length, "session"),
      listed([...new Set(projects.map(projectName))], 2),
      `last ${localDay(lastTs)}`,
    ];
    return [`- ${printableLine(text)}`, style.dim(`  <!-- ${facts.filter(Boolean).join("; ")} -->`)];
  };
  const section = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? ["", style.bold(`## ${heading}`), "", ...lines] : [];
  return [
    ...section(
      "Known failures",
      failures.flatMap((one) => item(`\`${one.call}\` can fail with "${one.error}". ${one.remedy}`, one)),
    ),
    ...section("Standing instructions", instructions.flatMap((one) => item(one.text, one))),
  ].slice(1);
}
