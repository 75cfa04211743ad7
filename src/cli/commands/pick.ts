import { quote, UserError } from "../../base/mod.ts";
import type { Filters, Hit } from "../../search/mod.ts";
import type { NamedAnswer, OpenSession } from "../../sessions/mod.ts";
import type { Context, Report } from "../context.ts";
import { filtersOf } from "../folders.ts";
import { hitsOffered, pickHit } from "../picker/mod.ts";
import { printableLine } from "../printable.ts";
import { canDraw, FullScreen, screenOf } from "../terminal/mod.ts";
import { resume } from "./resume.ts";

export async function pick(context: Context, words: string[], flags: Filters & { json?: boolean }): Promise<Report> {
  const { host, history } = context;
  if (!host.stdin.isTTY || !canDraw(context, host.stderr)) {
    throw new UserError("pick needs a terminal on stdin and stderr. In a script, use search --json");
  }
  const filters = filtersOf(context, flags);
  const search = (query: string, isInProject: boolean): Promise<NamedAnswer> =>
    history.namedSearch({
      ...filters,
      project: isInProject ? filters.project ?? "." : undefined,
      query,
      limit: hitsOffered(screenOf(context, host.stderr)),
      format: "full",
    });
  const open = async (hit: Hit): Promise<OpenSession> => (await history.open(hit.sessionId, hit.messageUuid)).value;
  const query = printableLine(words.join(" "));
  const isInProject = filters.project !== undefined;
  const options = { query, isInProject, answer: await search(query, isInProject), search, open };
  const hit = await FullScreen.lend(context, "stderr", (terminal) => pickHit(terminal, options));
  if (!hit) return { isEmpty: true };
  const report = await resume(context, hit.sessionId);
  // Under `eval`, the user never sees the command, and its `cd` fails for a worktree that has been removed.
  const worksAnywhere = hit.project &&
    hit.resumeCommand?.includes(quote(hit.project, history.settings.shell)) === false;
  if (worksAnywhere && !flags.json) report.notes?.unshift(`If its folder is gone: ${hit.resumeCommand}`);
  return report;
}
