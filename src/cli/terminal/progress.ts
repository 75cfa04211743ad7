import type { Progress } from "../../sync/mod.ts";
import type { Context } from "../context.ts";
import { clip } from "./columns.ts";
import { canDraw, screenOf } from "./screen.ts";
import { size } from "./wording.ts";

/** Also the wait before the first drawing, so that a quick command shows no bar. */
const REDRAW_MS = 150;
const MAX_BAR_LENGTH = 40;

type Work = { label: string; progress: Progress };

export function progressLine({ done, total }: Progress, columns: number, label = "Indexing"): string {
  const share = done / Math.max(total, 1);
  const figures = `${String(Math.floor(share * 100)).padStart(3)}% of ${size(total)}`;
  const length = Math.max(Math.min(columns - figures.length - 11, MAX_BAR_LENGTH), 0);
  return clip(`${label} ${"█".repeat(Math.floor(share * length)).padEnd(length, "░")} ${figures}`, columns - 1);
}

/** While the call runs, a terminal shows how far the indexing is, or else how far `own` work is. */
export async function withProgress<T>(context: Context, call: () => Promise<T>, own?: Work): Promise<T> {
  if (!canDraw(context, context.host.stderr)) return call();
  const { host, history, streams } = context;
  let wasDone = true;
  const timer = setInterval(() => {
    const { progress } = own ?? history;
    if (wasDone && progress.done === progress.total) return;
    wasDone = progress.done === progress.total;
    streams.status(progressLine(progress, screenOf(context, host.stderr).columns, own?.label));
  }, REDRAW_MS);
  try {
    return await call();
  } finally {
    clearInterval(timer);
  }
}
