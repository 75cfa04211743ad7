import { isWithin, lastName, listed, nearest, UserError } from "../base/mod.ts";
import { type Alias, aliased, foldersOf } from "../conversation/mod.ts";
import { redact } from "../redactor/mod.ts";
import { Chains } from "../sessions/mod.ts";
import { Corpus, type Entry, isLast, newestFirst, resolveId, resolveSession, type View } from "../snapshot/mod.ts";
import * as store from "../store/mod.ts";
import { type KnownSession, knownSession, type ListedSession, missingSessions } from "./known.ts";

/** One session by its id or a prefix of it, or every session that has been in or beneath an absolute folder. */
export type ForgetTarget = { session: string } | { project: string; realPath?: string };

export interface ForgetPlan {
  /** With the session's whole id. */
  target: ForgetTarget;
  /** Exactly those that will be erased. */
  sessions: ListedSession[];
  /** Sessions of other projects, of which only the subagents that ran in this one are erased. */
  subagentsOf?: ListedSession[];
  /** The folders that are this project by an alias, and are forgotten with it. */
  aliases?: string[];
  /** Where nothing matches: the known folders that are most like the project. */
  nearest?: string[];
  /** Sessions that stay, though they hold text of an erased one: its forks, its origin, and what took up its plan. */
  sharers?: ListedSession[];
  /** Those that have their own copy of one of the sessions, which stays. */
  otherProfiles?: store.Profile[];
}

const FOLDERS_OFFERED = 5;

const unlessEmpty = <T>(list: T[]): T[] | undefined => list.length > 0 ? list : undefined;

/** A session's folder is stored redacted, and may be the real path of what the user typed. */
function namesOfProject({ project, realPath = project }: { project: string; realPath?: string }): string[] {
  return [...new Set([redact(project), redact(realPath)])];
}

function foldersAliasedTo(target: { project: string }, aliases: Alias[]): string[] {
  return aliases.map(({ folder }) => folder)
    .filter((folder) => namesOfProject(target).some((name) => isWithin(aliased(folder, aliases), name)));
}

export function planForgetting(view: View, corpus: Corpus, target: ForgetTarget): ForgetPlan {
  const missing = missingSessions(view);
  const findable = view.catalog.sessions.map((session) => knownSession(view, session));
  const once = (sessions: KnownSession[]): KnownSession[] => [...new Map(sessions.map((it) => [it.id, it])).values()];
  const known = [...missing, ...findable];
  const sharersOf = (erased: KnownSession[]): ListedSession[] | undefined => {
    const [chains, ids] = [new Chains(corpus), new Set(erased.map(({ id }) => id))];
    const sharers = new Set(view.catalog.sessions.filter(({ id }) => ids.has(id)).flatMap((it) => chains.sharers(it)));
    return unlessEmpty([...sharers].filter(({ id }) => !ids.has(id)).map((it) => knownSession(view, it).list()));
  };
  if ("session" in target) {
    const id = isLast(target.session) ? resolveSession(view, target.session).id : target.session;
    const session = resolveId(id, once(known));
    return {
      target: { session: session.id },
      sessions: [session.list()],
      sharers: sharersOf([session]),
      otherProfiles: profilesWith(view, [session]),
    };
  }
  const aliases = foldersAliasedTo(target, view.catalog.aliases);
  const names = [...namesOfProject(target), ...aliases];
  const isThere = (folders: string[]): boolean => store.isInProjects(folders, names, view.platform);
  const sessions = once(known.filter(({ folders }) => isThere(folders))).sort(newestFirst);
  const ranThere = (entry: Entry): boolean => entry.isSubagent === true && isThere(foldersOf(entry));
  const parents = new Set([...view.catalog.entries.values()].filter(ranThere).map(({ sessionId }) => sessionId));
  for (const { id } of sessions) parents.delete(id);
  return {
    target: { ...target, project: redact(target.project), realPath: namesOfProject(target)[1] },
    aliases: unlessEmpty(aliases),
    sessions: sessions.map((session) => session.list()),
    subagentsOf: unlessEmpty(once(known).filter(({ id }) => parents.has(id)).map((session) => session.list())),
    sharers: sharersOf(sessions),
    nearest: sessions.length + parents.size > 0 ? undefined : unlessEmpty(foldersLike(names[0], known)),
    otherProfiles: profilesWith(view, sessions),
  };
}

/** First the folders whose path holds the project's last name, then those with a last name like it. */
function foldersLike(project: string, known: KnownSession[]): string[] {
  const nameOfFolder = (folder: string): string => lastName(folder).toLowerCase();
  const folders = [...new Set(known.flatMap(({ folders }) => folders))].sort((a, b) => a.length - b.length);
  const holding = folders.filter((folder) => folder.toLowerCase().includes(nameOfFolder(project)));
  const alike = nearest(nameOfFolder(project), new Set(folders.map(nameOfFolder)))
    .flatMap((name) => folders.filter((folder) => nameOfFolder(folder) === name));
  return [...new Set([...holding, ...alike])].slice(0, FOLDERS_OFFERED);
}

/** A record's name starts with its session's id, or else with its file's name. Both are the same in every profile. */
function profilesWith({ catalog, reader }: View, sessions: KnownSession[]): store.Profile[] | undefined {
  const ids = new Set(sessions.map(({ id }) => id));
  const labelOf = (name: string): string => name.split(".", 1)[0];
  const records = [...catalog.entries].filter(([, { sessionId }]) => ids.has(sessionId));
  const labels = new Set([...ids, ...records.map(([key]) => labelOf(store.recordNameOf(key)))]);
  return unlessEmpty(store.otherProfiles(reader.layout, (name) => labels.has(labelOf(name))));
}

/** Puts the plan's target on the list, so that the next refresh erases it. */
export function forget(writer: store.DataWriter, { target, sessions, ...plan }: ForgetPlan): void {
  const list = store.readForgetList(writer.layout);
  if ("session" in target) {
    return store.writeForgetList(writer, { ...list, sessions: [...new Set([...list.sessions, target.session])] });
  }
  const names = [...namesOfProject(target), ...plan.aliases ?? []];
  const subagents = plan.subagentsOf?.map((it) => store.subagentsOf(it.sessionId)) ?? [];
  const idsOf = (name: string): string[] => {
    if (!plan.aliases?.includes(name)) return [...sessions.map((it) => it.sessionId), ...subagents];
    // An alias may be lifted, so its folder gets only its own sessions.
    const own = sessions.filter(({ project }) => store.isInProjects([project ?? ""], [name], writer.layout.platform));
    return own.map((it) => it.sessionId);
  };
  const added = names.map((name) => [name, [...list.projectSessions[name] ?? [], ...idsOf(name)]]);
  const projectSessions = { ...list.projectSessions, ...Object.fromEntries(added) };
  store.writeForgetList(writer, { ...list, projects: [...new Set([...list.projects, ...names])], projectSessions });
}

/** Takes the target off the list, and returns it as the list named it. */
export function undoForgetting(writer: store.DataWriter, target: ForgetTarget): ForgetTarget {
  const { layout, layout: { platform } } = writer;
  const list = store.readForgetList(layout);
  if ("project" in target) {
    const names = [target.project, ...namesOfProject(target), ...foldersAliasedTo(target, store.readAliases(layout))];
    const isTarget = (folder: string): boolean =>
      names.some((name) => isWithin(folder, name, platform) && isWithin(name, folder, platform));
    const project = list.projects.find(isTarget);
    if (project === undefined) {
      const others = list.projects.length > 0 ? `. These are: ${listed(list.projects, 10)}` : "";
      throw new UserError(`The project ${target.project} is not forgotten${others}`);
    }
    const projects = list.projects.filter((name) => !isTarget(name));
    const kept = Object.entries(list.projectSessions).filter(([name]) => !isTarget(name));
    store.writeForgetList(writer, { ...list, projects, projectSessions: Object.fromEntries(kept) });
    return { project };
  }
  const id = resolveId(target.session, list.sessions.map((id) => ({ id, lastTs: "" })), "forgotten").id;
  store.writeForgetList(writer, { ...list, sessions: list.sessions.filter((other) => other !== id) });
  return { session: id };
}
