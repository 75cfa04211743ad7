import { firstFrom } from "../../index/mod.ts";
import { branchStarts, type Corpus, KEYS } from "../../snapshot/mod.ts";
import { type FilterTest, offer } from "./filter.ts";

/** Messages made on a branch. Whole names are preferred: `dev` means `dev/login` only if no branch is `dev`. */
export function onBranch(typed: string, corpus: Corpus): FilterTest {
  const wanted = typed.toLowerCase();
  const containing = branchStarts(corpus, (name) => name.toLowerCase().includes(wanted));
  const whole = containing.filter(([name]) => name.toLowerCase() === wanted);
  const changes = corpus.segments.postings(KEYS.landmark("branch"));
  const isOnBranch = new Uint8Array(corpus.size);
  for (const start of (whole.length > 0 ? whole : containing).flatMap(([, starts]) => starts)) {
    const next = firstFrom(changes, start + 1);
    isOnBranch.fill(1, start, next < changes.length ? changes.passages[next] : corpus.size);
  }
  return {
    passage: (passage) => isOnBranch[passage] === 1 && !corpus.describesSession(passage),
    near(rest): string {
      const lastUse = (starts: number[]): number =>
        starts.reduce((last, at) => rest[at] ? Math.max(last, corpus.columns.time[at]) : last, 0);
      const branches = branchStarts(corpus).map(([name, starts]) => ({ name, time: lastUse(starts) }));
      const newest = branches.filter(({ time }) => time > 0).sort((a, b) => b.time - a.time);
      return offer("branches", typed, newest.map(({ name }) => name));
    },
  };
}
