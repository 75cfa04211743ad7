import { counted, UserError } from "../../base/mod.ts";
import { type Context, EXIT, type JsonFlag } from "../context.ts";
import { localDay, print, printNotes, sessionLines, withProgress, wrap } from "../terminal/mod.ts";

export async function recover(
  context: Context,
  sessionId: string | undefined,
  { all, json }: JsonFlag & { all?: boolean },
): Promise<number> {
  if (all && sessionId !== undefined) throw new UserError("Name either a session or --all");
  const recover = all || sessionId !== undefined;
  const { value: sessions, notes } = await withProgress(context, () => context.history.missing({ sessionId, recover }));
  print(context, sessions, json, (screen) => {
    if (sessions.length === 0) return ["No session is missing."];
    const list = sessions.flatMap((session) => {
      const remarks = [
        session.cut && "partly cut",
        !recover && session.erasedAt && `erased on ${localDay(session.erasedAt)}`,
      ];
      return sessionLines(session, remarks.filter(Boolean).join(", "), screen);
    });
    const closing = recover
      ? `Archived ${counted(sessions.length, "session")}.`
      : "To keep them: claude-remind recover <session>, or --all. To erase all of a session now: claude-remind forget <session>.";
    return [...list, ...wrap(closing, screen.columns)];
  });
  printNotes(context, notes);
  return EXIT.success;
}
