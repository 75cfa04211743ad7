import readline from "node:readline";
import { counted, UserError } from "../../base/mod.ts";
import type { ForgetPlan, ForgetTarget } from "../../admin/mod.ts";
import type { Context, Report } from "../context.ts";
import { absoluteFolder } from "../folders.ts";
import { printNotes, type Screen, screenOf, sentenceLines, sessionLines, typedId, typedWord } from "../terminal/mod.ts";

interface ForgetFlags {
  project?: string;
  yes?: boolean;
  undo?: boolean;
}

export async function forget(context: Context, session: string | undefined, flags: ForgetFlags): Promise<Report> {
  const { host, history, streams } = context;
  if ((session === undefined) === (flags.project === undefined)) {
    throw new UserError("Name either a session or --project <folder>");
  }
  const project = flags.project && absoluteFolder(context, flags.project);
  const target = project ? { project, realPath: host.realPath(project) } : { session: session! };
  if (flags.undo) return undo(context, target);
  if (!flags.yes && !(host.stdin.isTTY && host.stderr.isTTY)) {
    throw new UserError("forget asks before it erases, and there is no terminal to ask on. Add --yes to go ahead");
  }

  const { value: plan, notes } = await history.planForgetting(target);
  printNotes(context, notes);
  refusePartOfName(flags.project, plan);
  streams.err(planLines(plan, screenOf(context, host.stderr)).map((line) => `${line}\n`).join(""));
  if (!flags.yes && !await isConfirmed(context)) return { notes: ["Nothing was erased."], isEmpty: true };
  const afterwards = await history.forget(plan);
  // The whole id, as `--undo` chooses among forgotten sessions, where a short one may not be unique.
  const name = "session" in plan.target
    ? typedId(plan.target.session, history.settings.shell)
    : `--project ${typedWord(plan.target.project, history.settings.shell)}`;
  const subagents = plan.subagentsOf ? `, and subagents of ${plan.subagentsOf.length} more` : "";
  const erased = `Erased ${counted(plan.sessions.length, "session")}${subagents}.`;
  return {
    value: plan,
    lines: () => [`${erased} To index again: claude-remind forget --undo ${name}`],
    notes: afterwards.notes.filter((note) => !notes.includes(note)),
  };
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

async function undo({ history }: Context, target: ForgetTarget): Promise<Report> {
  const lifted = await history.undoForgetting(target);
  const name = "session" in lifted ? lifted.session : lifted.project;
  const text = `${name} is no longer forgotten. What its agent still has of it is indexed again.`;
  return { value: { target: lifted }, lines: (screen) => sentenceLines(text, screen) };
}

function planLines(plan: ForgetPlan, screen: Screen): string[] {
  const { target, sessions, subagentsOf = [], sharers = [], nearest, otherProfiles = [] } = plan;
  const say = (text: string): string[] => sentenceLines(text, screen);
  const folder = "project" in target ? target.project : undefined;
  const suggestion = nearest ? ` The nearest folders are: ${nearest.join(", ")}.` : "";
  const opening = sessions.length === 0
    ? `No indexed session started in or beneath ${folder}.${suggestion}`
    : `This erases ${counted(sessions.length, "session")} from claude-remind's data folder:`;
  const list = sessions.flatMap((session) =>
    sessionLines(session, session.erasedAt ? "missing" : session.archived ? "archived" : undefined, screen)
  );
  const elsewhere = otherProfiles.map(({ name, configDir = "its folder" }) =>
    `The profile ${name} keeps its own copy. To erase that, forget again with CLAUDE_CONFIG_DIR set to ${configDir}.`
  );
  const onlyCopies = sessions.filter(({ archived }) => archived).length;
  const warning = `Warning: this is the only copy of ${counted(onlyCopies, "archived session")}. ` +
    "--undo cannot bring that back.";
  const keptOut = folder ? `Sessions in or beneath ${[folder, ...plan.aliases ?? []].join(", ")}` : "It";
  return [
    ...say(opening),
    ...list,
    ...subagentsOf.length > 0 ? say("Of these, it erases only the subagents that ran there:") : [],
    ...subagentsOf.flatMap((session) => sessionLines(session, undefined, screen)),
    ...sharers.length > 0 ? say("These share text with it, as a fork does, and stay unless you forget them too:") : [],
    ...sharers.flatMap((session) => sessionLines(session, undefined, screen)),
    ...elsewhere.flatMap(say),
    ...say(`${keptOut} will stay out of the index. The agent's own transcripts are not touched.`),
    ...onlyCopies > 0 ? say(warning).map(screen.style.red) : [],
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
