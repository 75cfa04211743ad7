import { comparablePath, lastName, nearest } from "../../base/mod.ts";
import { type Corpus, KEYS, passagesWith, pathOfTerm, type Session } from "../../snapshot/mod.ts";
import { type FilterTest, NAMES_OFFERED } from "./filter.ts";

const USES = ["edited", "read"] as const;
const RELATIVE_START = /^(?:\.{1,2}[\\/]|~(?=[\\/]))+/;

/** A path in the form of `comparablePath`, and the messages that edited it or read it. */
interface TouchedFile {
  path: string;
  use: typeof USES[number];
  passages: number[];
}

/**
 * The files that a typed path means: those whose path ends in these very names, or else those in such a folder, or else
 * any whose path ends so. `release.ts` means `prerelease.ts` only in the last case.
 */
export function filesNamed(file: string, corpus: Corpus): TouchedFile[] {
  const ending = comparablePath(file.replace(RELATIVE_START, ""));
  const find = (end: string, isMeant: (path: string) => boolean): TouchedFile[] | undefined => {
    const found = USES.flatMap((use) =>
      corpus.segments.termsStarting(KEYS[use](end)).filter((term) => isMeant(`/${pathOfTerm(term)}`))
        .map((term) => ({ path: pathOfTerm(term), use, passages: passagesWith(corpus, term) }))
    ).filter(({ passages }) => passages.length > 0);
    return found.length > 0 ? found : undefined;
  };
  const names = comparablePath(`/${ending}`);
  return find(ending, (path) => path.endsWith(names)) ??
    find("", (path) => path.includes(comparablePath(`${names}/`))) ??
    find(ending, () => true) ?? [];
}

export function touching(file: string, corpus: Corpus): FilterTest {
  const sessions = { edited: new Set<Session>(), read: new Set<Session>() };
  const touches = new Set<number>();
  for (const { use, passages } of filesNamed(file, corpus)) {
    for (const passage of passages) {
      sessions[use].add(corpus.unitOf(passage).transcript.session);
      touches.add(passage);
    }
  }
  return {
    session: (session) => sessions.edited.has(session) || sessions.read.has(session),
    listed: (passage) => touches.has(passage),
    first: sessions.edited,
    near: (rest) => similarFiles(file, corpus, rest),
  };
}

function similarFiles(ending: string, corpus: Corpus, rest: Uint8Array): string {
  const terms = USES.flatMap((use) => corpus.segments.termsStarting(KEYS[use]("")));
  const names = terms.map((term) => lastName(pathOfTerm(term)));
  const near = nearest(lastName(ending), new Set(names)).slice(0, NAMES_OFFERED).filter((name) =>
    terms.some((term, at) => names[at] === name && passagesWith(corpus, term).some((passage) => rest[passage]))
  );
  return near.length > 0 ? `Similar files: ${near.join(", ")}.` : "";
}
