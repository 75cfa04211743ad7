// Where a project stands, for someone who comes back to it, or an agent that has never seen it.

import { counted, groupBy, listed, localDate, oneLine, shorten, UserError } from "../base/mod.ts";
import { isThisProject, Scope, sessionsInScope } from "../search/mod.ts";
import { Chains, endingOf, promptsIn, type Quote, quoteOf } from "../sessions/mod.ts";
import { messageAt, Outline } from "../snapshot/mod.ts";
import { TextWriter } from "../text/mod.ts";
import { ROOM } from "./brief_text.ts";
import { logOf } from "./log.ts";
import { clipped, unfinishedFacts, type Written } from "./wording.ts";

/** All but the corrections is told from this many of the latest sessions, and of each from so many stored parts. */
const SESSIONS_READ = 20, PARTS_READ = 3;
const MAX_ITEMS = 10, MAX_LISTED = 8, COMMAND_WIDTH = 140, QUOTE_WIDTH = 200;

export function projectBriefOf(writer: TextWriter, project: string): Written {
  const { view, corpus } = writer;
  // `shop` is the project of that name if there is one, and not `shop-admin` too.
  const whole = isThisProject(project) ? project : project.replace(/^(?![\\/]|[a-z]:)/i, "/").replace(/[\\/]?$/, "/");
  let scope = new Scope(corpus, view, { project: whole }), all = sessionsInScope(scope);
  if (all.length === 0) all = sessionsInScope(scope = new Scope(corpus, view, { project }));
  if (all.length === 0) {
    throw new UserError(["No session is of this project.", ...scope.whyEmpty()].join(" ").slice(0, -1));
  }
  const people = all.filter(({ isProgram }) => !isProgram);
  const latest = (people.length > 0 ? people : all).slice(0, SESSIONS_READ).map((it) => new Outline(view, corpus, it));
  const chains = new Chains(corpus);
  const unfinished = latest.flatMap((outline) => {
    const ending = endingOf(outline, chains);
    return ending.unfinished.length > 0 ? { session: outline.session, facts: unfinishedFacts(ending) } : [];
  });
  // Each session counts once for a command or a file, and a command's last run says whether it passes.
  const runs = latest.flatMap((outline) =>
    [...groupBy([...outline.buildsAndChecks(PARTS_READ)], ({ command }) => command).values()].map(([last]) => last)
  );
  const commands = commonest(runs, ({ command }) => command)
    .filter(([command, [last]]) => last.outcome === "passed" && command.length <= COMMAND_WIDTH)
    .map(([command, { length: sessions }]) => ({ command, sessions })).slice(0, MAX_LISTED);
  const edited = latest.flatMap(({ session, relative }) =>
    view.reader.summary(session).edited.filter((it) => relative(it) !== it).map(relative)
  );
  const mostEdited = commonest(edited, String).slice(0, MAX_LISTED);
  const files = mostEdited.map(([path, { length: sessions }]) => ({ path, sessions }));
  const corrections = promptsIn(scope).filter(({ occasion }) => occasion).slice(0, 3 * MAX_LISTED)
    .flatMap((it) => quoteOf(it.session, messageAt(view, corpus, it.passage), it.occasion)).slice(0, MAX_LISTED);
  const folders = commonest(all, ({ repository = "an unknown folder" }) => repository).map(([folder]) => folder);

  const recent = `the last ${counted(latest.length, "session")}`;
  const inSessions = (text: string, sessions: number): string => `${text} (${counted(sessions, "session")})`;
  const quoted = ({ sessionId, messageUuid: id, ts, text }: Quote): string => {
    const said = writer.message(view.catalog.resolve(sessionId), { id, kind: "prompt" }, clipped(text, QUOTE_WIDTH));
    return `${ts.slice(0, 10)} ${view.catalog.shortId(sessionId)} ${said}`;
  };
  const stops = unfinished.map(({ session, facts }) => `${writer.heading(session)}: ${facts.join("; ")}`);
  const passing = commands.map(({ command, sessions }) => inSessions(`\`${oneLine(command)}\``, sessions));
  const changed = files.map(({ path, sessions }) => inSessions(clipped(path, COMMAND_WIDTH), sessions));
  const sections = Object.entries({
    [`Unfinished, of ${recent}`]: stops,
    [`Builds and checks whose last run passed, in ${recent}`]: passing,
    [`Files most edited, in ${recent}`]: changed,
    "Newest corrections": corrections.map(quoted),
  }).map(([heading, lines]) => lines.length > 0 ? `\n\n# ${heading}\n${lines.join("\n")}` : "").join("");
  const { lastTs } = all[0];
  const place = shorten(oneLine(listed(folders, 3)), 400);
  const head = `${counted(all.length, "session")} in ${place}, the last on ${localDate(Date.parse(lastTs))}`;
  const maxLength = Math.max(ROOM - head.length - sections.length - 100, 1);
  const { value: work, text: log } = logOf(writer, scope, { limit: MAX_ITEMS, maxLength });
  const open = unfinished.map(({ session, facts }) => ({ sessionId: session.id, unfinished: facts }));
  const value = { folders, sessions: all.length, lastTs, work, unfinished: open, commands, files, corrections };
  return { value, text: shorten(`${head}\n\n${log}${sections}`, ROOM), notes: [] };
}

/** Groups, the largest first, and else in the order of their first items. */
function commonest<T>(items: T[], keyOf: (item: T) => string): [string, T[]][] {
  return [...groupBy(items, keyOf)].sort(([, a], [, b]) => b.length - a.length);
}
