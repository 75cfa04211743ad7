import { compareText, listed, remembering, shorten, UserError } from "../base/mod.ts";
import { type Alias, aliased, foldersOf, projectKey, repositoryOf } from "../conversation/mod.ts";
import { OWN_ROOT } from "../scanner/mod.ts";
import { differences, type Entry } from "./entry.ts";
import type { ProfileIndex } from "./manifest.ts";

export interface Transcript {
  key: string;
  entry: Entry;
  session: Session;
}

/** A new object stands for the session, and for each of its transcripts, whenever one of their entries changes. */
export interface Session {
  id: string;
  /** Its place in `Catalog.sessions`. */
  number: number;
  /** Its own transcripts, oldest first. There are several when it went on after being archived, or was copied. */
  mains: Transcript[];
  subagents: Transcript[];
  /** The folder it started in, or was moved to. */
  cwd?: string;
  /** The repository that `cwd` is a worktree or an alias of, or else `cwd`. */
  repository?: string;
  /** Equal for the sessions of one project. Undefined where no folder is recorded. */
  project?: string;
  /** Every folder that it has had, and the project's if it has an alias. */
  folders: string[];
  /** The name of a root that has it: the Claude folder's, if that is one. */
  source: string;
  /** A program ran it, not a person. */
  isProgram: boolean;
  lastTs: string;
}

type StoredRecord = Pick<Transcript, "key" | "entry">;

const CANDIDATES_LISTED = 10;
export const SHORT_ID_LENGTH = 8;

/** The sessions of the index. It follows the commits, at the cost of what each one changed. */
export class Catalog {
  sessions: Session[] = [];
  entries: ReadonlyMap<string, Entry> = new Map();
  /** Records that are not indexed, or could not be read whole. */
  readonly troubled = new Map<string, Entry>();
  /** Rises whenever sessions get other numbers. */
  numbering = 0;
  /** Rises with every commit that it follows. */
  revision = 0;
  #byId = new Map<string, Session>();

  constructor(index: ProfileIndex, readonly aliases: Alias[] = []) {
    this.follow(index);
  }

  get transcripts(): Transcript[] {
    return this.sessions.flatMap(transcriptsOf);
  }

  /** Moves on to another commit. */
  follow({ entries }: ProfileIndex): void {
    if (entries === this.entries) return;
    /** The records of each session that changes, by its id. */
    const touched = new Map<string, StoredRecord[]>();
    const unchangedOf = (id: string): StoredRecord[] =>
      transcriptsOf(this.#byId.get(id)).filter(({ key, entry }) => entries.get(key) === entry);
    const recordsOf = remembering(unchangedOf, touched);
    for (const { key, old, entry } of differences(this.entries, entries)) {
      // A session that only lost a record changes too.
      if (old) recordsOf(old.sessionId);
      if (entry?.parts.length) recordsOf(entry.sessionId).push({ key, entry });
      if (entry && (entry.isDamaged || !["live", "archived"].includes(entry.status))) this.troubled.set(key, entry);
      else this.troubled.delete(key);
    }
    this.entries = entries;
    this.revision++;

    touched.forEach((records, id) => {
      if (records.length === 0) this.#byId.delete(id);
      else {
        const session = sessionOf(id, this.#byId.get(id)?.number ?? this.sessions.length, records, this.aliases);
        this.#byId.set(id, this.sessions[session.number] = session);
      }
    });
    if (this.sessions.length > this.#byId.size) {
      this.sessions = [...this.#byId.values()];
      this.sessions.forEach((session, number) => session.number = number);
      this.numbering++;
    }
  }

  get(id: string): Session | undefined {
    return this.#byId.get(id);
  }

  transcriptAt(key: string): Transcript | undefined {
    const session = this.#byId.get(this.entries.get(key)?.sessionId ?? "");
    return transcriptsOf(session).find((transcript) => transcript.key === key);
  }

  /** The session with this id, or the only one whose id starts so. */
  resolve(id: string): Session {
    return this.#byId.get(id) ?? resolveId(id, this.sessions);
  }

  shortId(id: string): string {
    return uniquePrefix(id, this.#byId.keys());
  }
}

/** The shortest start of an id, of 8 characters or more, that none of the other ids has in either case. */
export function uniquePrefix(id: string, ids: Iterable<string>): string {
  const own = id.toLowerCase();
  let length = SHORT_ID_LENGTH;
  for (const other of ids) {
    while (other !== id && length < id.length && other.toLowerCase().startsWith(own.slice(0, length))) length++;
  }
  return id.slice(0, length);
}

const transcriptsOf = (session?: Session): Transcript[] => session?.mains.concat(session.subagents) ?? [];
const wasMoved = ({ entry }: Transcript): boolean => entry.formerFolders !== undefined;
const hasFolder = ({ entry }: Transcript): boolean => entry.cwd !== undefined;
const isOfOwnRoot = ({ entry }: Transcript): boolean => entry.source === OWN_ROOT && !entry.restored;

function sessionOf(id: string, number: number, records: StoredRecord[], aliases: Alias[]): Session {
  const mains: Transcript[] = [], subagents: Transcript[] = [];
  const session: Session = { id, number, mains, subagents, folders: [], source: "", isProgram: false, lastTs: "" };
  for (const { key, entry } of records) {
    (entry.isSubagent ? subagents : mains).push({ key, entry, session });
    if (entry.lastTs && entry.lastTs > session.lastTs) session.lastTs = entry.lastTs;
  }
  mains.sort(oldestFirst);
  subagents.sort(oldestFirst);
  const own = mains.length > 0 ? mains : subagents;
  const placed = (own.findLast(wasMoved) ?? mains.find(hasFolder) ?? subagents.find(hasFolder))?.entry;
  session.cwd = placed?.cwd;
  session.repository = placed?.repository ?? (session.cwd && repositoryOf(session.cwd));
  if (placed) session.folders = foldersOf(placed);
  if (own.length > 1) {
    session.folders = [...new Set(session.folders.concat(...own.map(({ entry }) => foldersOf(entry))))];
  }
  const { cwd = "", repository = "" } = session;
  const declared = [cwd, repository].map((it) => aliased(it, aliases)).find((it) => it !== cwd && it !== repository);
  if (declared) session.folders = [...session.folders, session.repository = repositoryOf(declared)];
  session.project = session.repository && projectKey(session.repository);
  session.source = (own.find(isOfOwnRoot) ?? own[0]).entry.source;
  session.isProgram = own[0].entry.isProgram === true;
  return session;
}

const WAYS_TO_AN_ID = {
  any: "Search to find its id",
  missing: "`claude-remind recover` lists them",
  forgotten: "`claude-remind status` lists them",
};

/** The one of `sessions` with this id, or the only one whose id starts so. `among` words the error. */
export function resolveId<T extends Pick<Session, "id" | "lastTs">>(
  id: string,
  sessions: T[],
  among: keyof typeof WAYS_TO_AN_ID = "any",
): T {
  const prefix = id.trim();
  const matches = sessions.filter((session) => session.id.toLowerCase().startsWith(prefix.toLowerCase()));
  const found = matches.find((session) => session.id === prefix) ?? (matches.length === 1 && prefix && matches[0]);
  if (found) return found;
  if (matches.length === 0) {
    const kind = among === "any" ? "session" : `${among} session`;
    throw new UserError(`No ${kind} has an id that starts with "${shorten(prefix, 80)}". ${WAYS_TO_AN_ID[among]}`);
  }
  const ids = listed(matches.sort(newestFirst).map((session) => session.id), CANDIDATES_LISTED);
  if (!prefix) throw new UserError(`The session id is empty. Give one, such as: ${ids}`);
  throw new UserError(`Cannot tell which session "${prefix}" means: ${ids}. Give more of the id`);
}

export function isSameProject(a: Session, b: Session): boolean {
  return a === b || (a.project !== undefined && a.project === b.project);
}

export function newestFirst(a: Pick<Session, "id" | "lastTs">, b: Pick<Session, "id" | "lastTs">): number {
  return compareText(b.lastTs, a.lastTs) || compareText(a.id, b.id);
}

function oldestFirst(a: Transcript, b: Transcript): number {
  return compareText(a.entry.firstTs ?? "~", b.entry.firstTs ?? "~") || a.entry.mtime - b.entry.mtime ||
    compareText(a.key, b.key);
}
