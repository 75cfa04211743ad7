import { counted, UserError } from "../../base/mod.ts";
import type { Context, Report } from "../context.ts";
import { localDay, type Screen, sentenceLines, sessionLines } from "../terminal/mod.ts";

const ADVICE = "To keep them: claude-remind recover <session>, or --all. " +
  "To erase all of a session now: claude-remind forget <session>.";

export async function recover(context: Context, id: string | undefined, { all }: { all?: boolean }): Promise<Report> {
  if (all && id !== undefined) throw new UserError("Name either a session or --all");
  const recover = all || id !== undefined;
  const { value: sessions, notes } = await context.history.missing({ sessionId: id, recover });
  const lines = (screen: Screen): string[] => [
    ...sessions.flatMap((session) => {
      const erased = !recover && session.erasedAt && `erased on ${localDay(session.erasedAt)}`;
      return sessionLines(session, [session.cut && "partly cut", erased].filter(Boolean).join(", "), screen);
    }),
    ...sentenceLines(recover ? `Archived ${counted(sessions.length, "session")}.` : ADVICE, screen),
  ];
  return { value: sessions, notes, lines: sessions.length > 0 ? lines : () => ["No session is missing."] };
}
