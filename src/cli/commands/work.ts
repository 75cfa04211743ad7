// The commands that put an answer together: brief, log and restore.

import { UserError } from "../../base/mod.ts";
import type { SearchRequest } from "../../search/mod.ts";
import type { RestoreRequest, Written } from "../../work/mod.ts";
import { type Context, EXIT, type JsonFlag } from "../context.ts";
import { absoluteFolder, filtersOf } from "../folders.ts";
import { printable, withoutControls } from "../printable.ts";
import { print, printNotes, withProgress } from "../terminal/mod.ts";

export function brief(context: Context, sessionId: string, { json }: JsonFlag): Promise<number> {
  return printWritten(context, () => context.history.brief(sessionId), json);
}

export function log(context: Context, words: string[], flags: SearchRequest & JsonFlag): Promise<number> {
  const { file, kind, json } = flags;
  if (words.length > 0 && !file) throw new UserError("log takes words only with --file. To find a session, use search");
  if (kind && (!file || kind.join() !== "edit")) throw new UserError("To list messages of a kind, use search --kind");
  const request: SearchRequest = {
    ...filtersOf(context, flags),
    query: words.join(" "),
    kind: file ? ["edit"] : undefined,
  };
  return printWritten(context, () => context.history.log(request), json);
}

export async function restore(
  context: Context,
  path: string,
  flags: Omit<RestoreRequest, "path"> & JsonFlag,
): Promise<number> {
  const request = { ...flags, path, absolutePath: context.host.cwd && absoluteFolder(context, path) };
  const { value: file, notes } = await withProgress(context, () => context.history.restore(request));
  if (flags.json) print(context, file ? { ...file, warnings: notes } : null, true, () => []);
  else if (file) printExactly(context, file.content);
  printNotes(context, notes);
  return file ? EXIT.success : EXIT.nothing;
}

/** A pipe gets the exact text. A terminal would act on its control characters, and so gets none. */
export function printExactly({ streams, host }: Context, text: string): void {
  streams.out(host.stdout.isTTY ? withoutControls(text).replace(/\n?$/, "\n") : text);
}

async function printWritten(context: Context, ask: () => Promise<Written>, json: boolean | undefined): Promise<number> {
  const { value, text, notes } = await withProgress(context, ask);
  print(
    context,
    value,
    json,
    ({ style }) =>
      text ? printable(text).split("\n").map((line) => line.startsWith("#") ? style.bold(line) : line) : [],
  );
  printNotes(context, notes);
  return text ? EXIT.success : EXIT.nothing;
}
