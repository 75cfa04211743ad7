import readline from "node:readline";
import { counted, UserError } from "../../base/mod.ts";
import type { ForgetPlan, ForgetTarget } from "../../admin/mod.ts";
import { type Context, EXIT, type JsonFlag } from "../context.ts";
import { absoluteFolder } from "../folders.ts";
import { printableLine } from "../printable.ts";
import {
  print,
  printNotes,
  type Screen,
  screenOf,
  sessionLines,
  typedId,
  typedWord,
  withProgress,
  wrap,
} from "../terminal/mod.ts";

export interface ForgetFlags extends JsonFlag {
  project?: string;
  yes?: boolean;
  undo?: boolean;
}

export async function forget(context: Context, session: string | undefined, flags: ForgetFlags): Promise<number> {
  const { host, history, streams } = context;
  if ((session === undefined) === (flags.project === undefined)) {
    throw new UserError("Name either a session or --project <folder>");
  }
  const project = flags.project && absoluteFolder(context, flags.project);
  const target = project ? { project, realPath: host.realPath(project) } : { session: session! };
  if (flags.undo) return undo(context, target, flags);
  if (!flags.yes && !(host.stdin.isTTY && host.stderr.isTTY)) {
    throw new UserError("forget asks before it erases, and there is no terminal to ask on. Add --yes to go ahead");
  }

  const { value: plan, notes } = await withProgress(context, () => history.planForgetting(target));
  printNotes(context, notes);
  refusePartOfName(flags.project, plan);
  streams.err(planLines(plan, screenOf(context, host.stderr)).map((line) => `${line}\n`).join(""));
  if (!flags.yes && !await isConfirmed(context)) {
    printNotes(context, ["Nothing was erased."]);
    return EXIT.nothing;
  }
  const afterwards = await withProgress(context, () => history.forget(plan));
  printNotes(context, afterwards.notes.filter((note) => !notes.includes(note)));
  // The whole id, as `--undo` chooses among forgotten sessions, where a short one may not be unique.
  const name = "session" in plan.target
    ? typedId(plan.target.session, history.settings.shell)
    : `--project ${typedWord(plan.target.project, history.settings.shell)}`;
  print(context, plan, flags.json, () => [
    `Erased ${counted(plan.sessions.length, "session")}${
      plan.subagentsOf ? `, and subagents of ${plan.subagentsOf.length} more` : ""
    }. To index again: claude-remind forget --undo ${name}`,
  ]);
  return EXIT.success;
}

/** A folder without sessions can be forgotten for the future, but `skills` more likely means `/code/acme/skills`. */
function refusePartOfName(typed: string | undefined, { target, nearest }: ForgetPlan): void {
  if (!typed || !("project" in target) || /(?:^\.+|[\\/])$/.test(typed)) return;
  const parts = [typed.toLowerCase(), target.project.toLowerCase()];
  if (!nearest?.some((folder) => parts.some((part) => folder.toLowerCase().includes(part)))) return;
  throw new UserError(
    `No session ran in ${target.project}, so nothing was forgotten. The nearest folders are: ${nearest.join(", ")}. ` +
      "Name one in full, or end this one with a slash to keep it out in future",
  );
}

async function undo(context: Context, target: ForgetTarget, { json }: JsonFlag): Promise<number> {
  const lifted = await withProgress(context, () => context.history.undoForgetting(target));
  const name = printableLine("session" in lifted ? lifted.session : lifted.project);
  print(
    context,
    { target: lifted },
    json,
    ({ columns }) => wrap(`${name} is no longer forgotten. What its agent still has of it is indexed again.`, columns),
  );
  return EXIT.success;
}

function planLines(
  { target, sessions, subagentsOf = [], nearest, otherProfiles = [] }: ForgetPlan,
  screen: Screen,
): string[] {
  const { columns, style } = screen;
  const folder = "project" in target ? printableLine(target.project) : undefined;
  const opening = sessions.length === 0
    ? `No indexed session started in or beneath ${folder}.${
      nearest ? ` The nearest folders are: ${printableLine(nearest.join(", "))}.` : ""
    }`
    : `This erases ${counted(sessions.length, "session")} from claude-remind's data folder:`;
  const list = sessions.flatMap((session) =>
    sessionLines(session, session.erasedAt ? "missing" : session.archived ? "archived" : undefined, screen)
  );
  const onlyCopies = sessions.filter(({ archived }) => archived).length;
  const warning = `Warning: this is the only copy of ${counted(onlyCopies, "archived session")}. ` +
    "--undo cannot bring that back.";
  const closing = folder
    ? `Sessions in or beneath ${folder} will stay out of the index.`
    : "It will stay out of the index.";
  return [
    ...wrap(opening, columns),
    ...list,
    ...subagentsOf.length > 0 ? wrap("Of these, it erases only the subagents that ran there:", columns) : [],
    ...subagentsOf.flatMap((session) => sessionLines(session, undefined, screen)),
    ...otherProfiles.flatMap(({ name, configDir }) =>
      wrap(
        printableLine(
          `The profile ${name} keeps its own copy. To erase that, forget again with CLAUDE_CONFIG_DIR set to ${
            configDir ?? "its folder"
          }.`,
        ),
        columns,
      )
    ),
    ...wrap(`${closing} The agent's own transcripts are not touched.`, columns),
    ...onlyCopies > 0 ? wrap(warning, columns).map(style.red) : [],
  ];
}

/** The terminal itself edits and echoes the answer. The end of input means no. */
async function isConfirmed({ host, streams }: Context): Promise<boolean> {
  streams.err("Go ahead? [y/N] ");
  const lines = readline.createInterface({ input: host.stdin, terminal: false });
  const answer = await new Promise<string>((resolve, reject) =>
    lines.once("line", resolve).once("close", () => resolve("")).once("error", reject)
  );
  lines.close();
  return /^y(?:es)?$/i.test(answer.trim());
}
