import { compareText, localDate, portablePath } from "../base/mod.ts";
import { KINDS } from "../conversation/mod.ts";
import { type Corpus, messagesIn, newestFirst, seenPassages, type Session, type View } from "../snapshot/mod.ts";

const PROMPT_TAG = KINDS.indexOf("prompt");

interface Activity {
  sessions: number;
  prompts: number;
  lastTs: string;
}

/** Lists are in order of sessions, most first. */
export interface Stats {
  /** A worktree counts as its repository. */
  projects: ({ folder: string | null } & Activity)[];
  sources: ({ name: string } & Activity)[];
  /** The local days with a prompt, as YYYY-MM-DD, oldest first. */
  days: { date: string; prompts: number }[];
}

/** Counts from the index alone, and so reads no message. */
export function statsOf({ catalog }: View, corpus: Corpus): Stats {
  const times = new Map(catalog.sessions.filter(({ lastTs }) => lastTs).map((session) => [session, [] as number[]]));
  const { tag, time, isCopy } = corpus.columns;
  const units = catalog.sessions.toSorted(newestFirst).reverse().flatMap((session) => corpus.unitsOf(session));
  const prompts = messagesIn(corpus, units, (passage) => tag[passage] === PROMPT_TAG);
  // A prompt counts once, for the session in which it was typed if that is still known.
  for (const passage of prompts.sort((a, b) => isCopy[a] - isCopy[b]).filter(seenPassages(corpus).add)) {
    times.get(corpus.unitOf(passage).transcript.session)?.push(time[passage]);
  }

  function activityBy<Key>(keyOf: (session: Session) => Key): [Key, Activity][] {
    const groups = new Map<Key, Activity>();
    for (const [session, { length }] of times) {
      const { sessions = 0, prompts = 0, lastTs = "" } = groups.get(keyOf(session)) ?? {};
      const latest = lastTs > session.lastTs ? lastTs : session.lastTs;
      groups.set(keyOf(session), { sessions: sessions + 1, prompts: prompts + length, lastTs: latest });
    }
    return [...groups].sort(([, a], [, b]) => b.sessions - a.sessions || compareText(b.lastTs, a.lastTs));
  }

  // A folder that was spelt in several ways is shown as its newest session has it.
  const spellings = new Map([...times.keys()].sort(newestFirst).reverse().map((it) => [projectOf(it), it.repository]));
  const days = new Map<string, number>();
  for (const seconds of [...times.values()].flat().filter(Boolean).sort((a, b) => a - b)) {
    const date = localDate(seconds * 1000);
    days.set(date, (days.get(date) ?? 0) + 1);
  }
  return {
    projects: activityBy(projectOf).map(([project, rest]) => ({ folder: spellings.get(project) ?? null, ...rest })),
    sources: activityBy(({ source }) => source).map(([name, rest]) => ({ name, ...rest })),
    days: [...days].map(([date, prompts]) => ({ date, prompts })),
  };
}

function projectOf({ repository }: Session): string | undefined {
  return repository && portablePath(repository);
}
