import { forPipe, UserError } from "../../base/mod.ts";
import type { Context, Report } from "../context.ts";
import { printableLine } from "../printable.ts";

export async function resume(context: Context, sessionId: string): Promise<Report> {
  const { value, notes } = await context.history.resume(sessionId);
  const lines: Report["lines"] = ({ shell }) => {
    // A shell runs this line, so it is printed exactly or not at all.
    const line = [value.shellCommand, value.command].find((command) => printableLine(command) === command);
    if (!line) throw new UserError("The session's name holds control characters. Add --json to get its command");
    if (line !== value.shellCommand) {
      notes.push("The folder's name holds control characters, so the command does not change to it. --json has both.");
    }
    return [context.host.stdout.isTTY ? line : forPipe(line, shell)];
  };
  return { value, notes, lines };
}
