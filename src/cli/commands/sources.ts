import { counted } from "../../base/mod.ts";
import { adapterOf } from "../../scanner/mod.ts";
import type { SourceList } from "../../admin/mod.ts";
import { type Context, EXIT, type JsonFlag } from "../context.ts";
import { absoluteFolder } from "../folders.ts";
import { printableLine } from "../printable.ts";
import {
  type Field,
  fieldLines,
  folderName,
  print,
  printNotes,
  type Screen,
  withProgress,
  wrap,
} from "../terminal/mod.ts";

export async function sources(context: Context, { json }: JsonFlag): Promise<number> {
  const { value, notes } = await withProgress(context, () => context.history.sources());
  print(context, value, json, (screen) => {
    const listed = value.sources.map((source): Field => [source.name, describe(source, screen)]);
    const addable = value.available.map(({ agent, title, folder, sessions }): Field => {
      const place = folder && `usually in ${folderName(folder, screen.home)}`;
      const gain = sessions !== undefined && `would add ${counted(sessions, "session")}`;
      return [agent, [title, place, gain].filter(Boolean).join(", ")];
    });
    const advice = [
      "",
      ...wrap("To read another agent or folder: claude-remind sources add <agent> [folder]", screen.columns),
    ];
    return [...fieldLines(listed, screen), ...advice, ...fieldLines(addable, screen)];
  });
  printNotes(context, notes);
  return EXIT.success;
}

function describe(source: SourceList["sources"][number], { home }: Screen): string {
  const { sessions, archivedSessions, reachable } = source;
  const archived = archivedSessions > 0 && `${archivedSessions.toLocaleString("en-US")} archived`;
  const facts = [adapterOf(source).title, folderName(source.folder, home), counted(sessions, "session"), archived];
  return [...facts, !reachable && "cannot be reached"].filter(Boolean).join(" · ");
}

export async function sourcesAdd(
  context: Context,
  agent: string,
  given: string | undefined,
  flags: JsonFlag & { name?: string },
): Promise<number> {
  const { history } = context;
  const folder = given === undefined ? undefined : absoluteFolder(context, given);
  const { name } = await withProgress(context, () => history.addSource({ agent, folder, name: flags.name }));
  const { value, notes } = await history.sources();
  const added = value.sources.find((source) => source.name === name)!;
  print(
    context,
    added,
    flags.json,
    (screen) => wrap(printableLine(`Added ${name}: ${describe(added, screen)}`), screen.columns),
  );
  printNotes(context, notes);
  return EXIT.success;
}

export async function sourcesRemove(context: Context, name: string, { json }: JsonFlag): Promise<number> {
  const { value: sessions, notes } = await withProgress(context, () => context.history.removeSource(name));
  const text = `Removed ${name} and its ${counted(sessions, "live session")}. ` +
    "Its own files are not touched, and what was archived stays.";
  print(context, { name, sessions }, json, ({ columns }) => wrap(printableLine(text), columns));
  printNotes(context, notes);
  return EXIT.success;
}
