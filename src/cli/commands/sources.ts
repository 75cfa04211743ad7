import { counted } from "../../base/mod.ts";
import { adapterOf } from "../../scanner/mod.ts";
import type { SourceList, SourceRequest } from "../../admin/mod.ts";
import type { Context, Report } from "../context.ts";
import { absoluteFolder } from "../folders.ts";
import { type Field, fieldLines, figure, folderName, type Screen, sentenceLines } from "../terminal/mod.ts";

export async function sources({ history }: Context): Promise<Report> {
  const { value, notes } = await history.sources();
  const lines = (screen: Screen): string[] => {
    const listed = value.sources.map((source): Field => [source.name, describe(source, screen)]);
    const addable = value.available.map(({ agent, title, folder, sessions }): Field => {
      const place = folder && `usually in ${folderName(folder, screen.home)}`;
      const gain = sessions !== undefined && `would add ${counted(sessions, "session")}`;
      return [agent, [title, place, gain].filter(Boolean).join(", ")];
    });
    const advice = sentenceLines("To read another agent or folder: claude-remind sources add <agent> [folder]", screen);
    return [...fieldLines(listed, screen), "", ...advice, ...fieldLines(addable, screen)];
  };
  return { value, notes, lines };
}

function describe(source: SourceList["sources"][number], { home }: Screen): string {
  const { sessions, archivedSessions, reachable } = source;
  const archived = archivedSessions > 0 && `${figure(archivedSessions)} archived`;
  const facts = [adapterOf(source).title, folderName(source.folder, home), counted(sessions, "session"), archived];
  return [...facts, !reachable && "cannot be reached"].filter(Boolean).join(" · ");
}

type Flags = Pick<SourceRequest, "name">;

export async function sourcesAdd(context: Context, agent: string, given?: string, flags: Flags = {}): Promise<Report> {
  const folder = given === undefined ? undefined : absoluteFolder(context, given);
  const { name } = await context.history.addSource({ agent, folder, name: flags.name });
  const { value, notes } = await context.history.sources();
  const added = value.sources.find((source) => source.name === name)!;
  return { value: added, notes, lines: (screen) => sentenceLines(`Added ${name}: ${describe(added, screen)}`, screen) };
}

export async function sourcesRemove({ history }: Context, name: string): Promise<Report> {
  const { value: sessions, notes } = await history.removeSource(name);
  const text = `Removed ${name} and its ${counted(sessions, "live session")}. ` +
    "Its own files are not touched, and what was archived stays.";
  return { value: { name, sessions }, notes, lines: (screen) => sentenceLines(text, screen) };
}
