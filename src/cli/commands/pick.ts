import { UserError } from "../../errors.ts";
import type { Filters } from "../../search/scope.ts";
import type { SearchAnswer } from "../../search/search.ts";
import { type Context, EXIT, type JsonFlag } from "../context.ts";
import { filtersOf } from "../folders.ts";
import { pickHit } from "../picker.ts";
import { printableLine } from "../printable.ts";
import { withProgress } from "../progress.ts";
import { canDraw } from "../screen.ts";
import { resume } from "./resume.ts";

const HITS_OFFERED = 20;

export async function pick(context: Context, words: string[], flags: Filters & JsonFlag): Promise<number> {
  if (!context.host.stdin.isTTY || !canDraw(context)) {
    throw new UserError("pick needs a terminal on stdin and stderr. In a script, use search --json");
  }
  const filters = filtersOf(context, flags);
  const search = (query: string): Promise<SearchAnswer> =>
    context.history.search({ ...filters, query, limit: HITS_OFFERED, format: "detailed" });
  const query = printableLine(words.join(" "));
  const hit = await pickHit(context, { query, answer: await withProgress(context, () => search(query)), search });
  return hit ? resume(context, hit.sessionId, flags) : EXIT.nothing;
}
