import { compareText, groupBy, localDate } from "../base/mod.ts";
import { KINDS } from "../conversation/mod.ts";
import { type Corpus, messagesIn, newestFirst, seenPassages, type Session, type View } from "../snapshot/mod.ts";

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
  const { tag, time, isCopy } = corpus.columns;
  const oldestFirst = catalog.sessions.filter(({ lastTs }) => lastTs).sort(newestFirst).reverse();
  const units = oldestFirst.flatMap((session) => corpus.unitsOf(session));
  // A prompt counts once, for the session in which it was typed if that is still known.
  const prompts = messagesIn(corpus, units, (passage) => KINDS[tag[passage]] === "prompt")
    .sort((a, b) => isCopy[a] - isCopy[b]).filter(seenPassages(corpus).add);
  const promptsOf = groupBy(prompts, (passage) => corpus.unitOf(passage).transcript.session);

  /** Each group of sessions, most first, with the newest of them. */
  const activityBy = (key: "project" | "source"): [Session, Activity][] =>
    [...groupBy(oldestFirst, (session) => session[key]).values()].map((group): [Session, Activity] => {
      const count = group.reduce((sum, session) => sum + (promptsOf.get(session)?.length ?? 0), 0);
      return [group.at(-1)!, { sessions: group.length, prompts: count, lastTs: group.at(-1)!.lastTs }];
    }).sort(([, a], [, b]) => b.sessions - a.sessions || compareText(b.lastTs, a.lastTs));

  const times = prompts.map((passage) => time[passage] * 1000).filter(Boolean).sort((a, b) => a - b);
  return {
    projects: activityBy("project").map(([{ repository = null }, activity]) => ({ folder: repository, ...activity })),
    sources: activityBy("source").map(([{ source }, activity]) => ({ name: source, ...activity })),
    days: [...groupBy(times, localDate)].map(([date, { length }]) => ({ date, prompts: length })),
  };
}
