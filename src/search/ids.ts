import { listed } from "../base/mod.ts";
import { pullRequestsIn } from "../conversation/mod.ts";
import {
  type Answer,
  commitsAt,
  type Corpus,
  KEYS,
  newestFirst,
  passagesWith,
  pullRequestsAt,
  seenPassages,
  type Session,
  SHORT_HASH,
  threadsOf,
} from "../snapshot/mod.ts";
import type { Scope } from "./scope.ts";

/** A commit's hash, or a session's id or the start of one. */
const HEX_ID = /(?<![\da-z])[\da-f]{7,40}(?:-[\da-f]{4}){0,3}(?:-[\da-f]{12})?(?![\da-z])/gi;
const MIN_SESSION_PREFIX = 8;
/** A pasted log may hold hundreds. */
const MAX_IDS = 20;
/** `fix/login` can only be a name, unlike `login`. It must be the whole query, since errors name branches too. */
const BRANCH_QUERY = /^(?:branch )?(\S{1,250}[/_-]\S{1,250})$/i;
const PULL_REQUEST_NUMBER = /(?<=\b(?:PR|MR|(?:pull|merge) request) ?[#!]?)\d+\b/gi;
const LONG_HASH = /(?<![\w-])[\da-f]{12,40}(?![\w-])/gi;

/**
 * The sessions that ids in a query name, each by one passage in scope: the message that made the commit or opened the
 * pull request, the first on the branch, or else one that describes the session. `words` are the ids that named one, as they were typed.
 */
export function namedPassages(scope: Scope, text: string): { passages: number[]; words: string[] } {
  const { corpus, view } = scope;
  const { isCopy, time } = corpus.columns;
  const bySession = new Map<Session, number>();
  const seen = seenPassages(corpus);
  const words = new Set<string>();
  const describes = (passage: number): number => Number(corpus.describesSession(passage));
  const originalsFirst = (passages: number[]): number[] =>
    passages.sort((a, b) => describes(a) - describes(b) || isCopy[a] - isCopy[b] || time[a] - time[b]);
  const add = (word: string, passages: number[]): void => {
    for (const passage of passages.filter((passage) => scope.allowsPassage(passage))) {
      const { session } = corpus.unitOf(passage).transcript;
      // A fork's copy of the message made nothing.
      const isOriginal = seen.add(passage) || corpus.describesSession(passage);
      if (isOriginal && !bySession.has(session)) bySession.set(session, passage);
      words.add(word);
    }
  };
  const ids = [...new Set(text.match(HEX_ID))].slice(0, MAX_IDS);
  for (const id of ids) add(id, sessionPassage(scope, id.toLowerCase()));
  for (const id of ids) add(id, originalsFirst(commitPassages(scope, id.toLowerCase())));
  for (const name of [...pullRequestsIn(text), ...text.match(PULL_REQUEST_NUMBER) ?? []].slice(0, MAX_IDS)) {
    const keyed = passagesWith(corpus, KEYS.pullRequest(name));
    add(name, originalsFirst(keyed.filter((at) => corpus.describesSession(at) || pullRequestsAt(view, corpus, at)[0])));
  }
  const [, branch] = BRANCH_QUERY.exec(text.trim()) ?? [];
  if (branch) add(branch, branchPassages(corpus, branch));
  return { passages: [...bySession.values()], words: [...words] };
}

function sessionPassage(scope: Scope, prefix: string): number[] {
  if (prefix.length < MIN_SESSION_PREFIX) return [];
  const { corpus } = scope;
  const sessions = corpus.catalog.sessions.filter(({ id }) => id.startsWith(prefix));
  if (sessions.length !== 1) return [];
  const { own, subagents } = threadsOf(corpus, sessions[0]);
  const last = (own.at(-1)?.end ?? 0) - 1;
  if (last >= 0 && corpus.describesSession(last) && scope.allowsPassage(last)) return [last];
  return scope.messages([...own, ...subagents]).slice(0, 1);
}

/** Either hash may be the shorter one: git prints few digits, and a web page all 40. */
function commitPassages({ view, corpus }: Scope, typed: string): number[] {
  if (typed.includes("-")) return [];
  return passagesWith(corpus, KEYS.commit(typed)).filter((passage) =>
    commitsAt(view, corpus, passage).some(({ hash }) => hash && (hash.startsWith(typed) || typed.startsWith(hash)))
  );
}

/** Newest session first. */
function branchPassages(corpus: Corpus, name: string): number[] {
  const { time } = corpus.columns;
  const sessionOf = (passage: number): Session => corpus.unitOf(passage).transcript.session;
  return passagesWith(corpus, KEYS.branch(name)).sort((a, b) =>
    newestFirst(sessionOf(a), sessionOf(b)) || time[a] - time[b] || a - b
  );
}

/**
 * Tells of the ids that name no session, and gives the query to search by. A commit that no session made may still
 * stand in a log by its first digits, so those take the place of its hash.
 */
export function withUnknownIds(scope: Scope, query: string): Answer<string> {
  const { segments } = scope.corpus;
  const isKnown = (term: string): boolean => scope.narrow(segments.postings(term)) > 0;
  const unopened = pullRequestsIn(query).slice(0, MAX_IDS).filter((url) => !isKnown(KEYS.pullRequest(url)));
  const notes = unopened.length > 0 ? [`No session is known to have opened ${listed(unopened, 3)}.`] : [];
  let count = 0;
  const value = query.replace(LONG_HASH, (typed) => {
    const hash = typed.toLowerCase();
    if (++count > MAX_IDS || isKnown(hash) || isKnown(KEYS.commit(hash))) return typed;
    const short = segments.termsStarting(hash.slice(0, SHORT_HASH))
      .findLast((term) => /[a-f]/.test(term) && hash.startsWith(term) && isKnown(term));
    if (short) notes.push(`No session is known to have made commit ${short}, so the hits only mention it.`);
    return short ?? typed;
  });
  return { value, notes };
}
