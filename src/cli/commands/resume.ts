import { forPipe, UserError } from "../../base/mod.ts";
import { type Context, EXIT, type JsonFlag } from "../context.ts";
import { printableLine } from "../printable.ts";
import { print, printNotes, withProgress } from "../terminal/mod.ts";

export async function resume(context: Context, sessionId: string, { json }: JsonFlag): Promise<number> {
  const { value, notes } = await withProgress(context, () => context.history.resume(sessionId));
  print(context, value, json, ({ shell }) => {
    // A shell runs this line, so it is printed exactly or not at all.
    const line = [value.shellCommand, value.command].find((command) => printableLine(command) === command);
    if (!line) throw new UserError("The session's name holds control characters. Add --json to get its command");
    if (line !== value.shellCommand) {
      notes.push("The folder's name holds control characters, so the command does not change to it. --json has both.");
    }
    return [context.host.stdout.isTTY ? line : forPipe(line, shell)];
  });
  printNotes(context, notes);
  return EXIT.success;
}
