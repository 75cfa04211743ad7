import { counted } from "../../base/mod.ts";
import type { Context, Report } from "../context.ts";
import { size } from "../terminal/mod.ts";

export async function index({ history }: Context, { rebuild }: { rebuild?: boolean }): Promise<Report> {
  await history.refresh({ rebuild, auditMs: Infinity });
  const { value: { sessions, messages, historyBytes, diskBytes }, notes } = await history.status();
  const line = `Indexed ${counted(sessions, "session")} and ${counted(messages, "message")}, in ${
    size(diskBytes)
  } on disk.`;
  return { value: { sessions, messages, historyBytes, diskBytes }, lines: () => [line], notes };
}
