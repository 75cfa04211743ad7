// Which session carries on which. The index alone tells it, so no message is unpacked.

import { compareText, groupBy, remembering } from "../base/mod.ts";
import { firstCopies, isSameProject, KEYS, messagesIn, passagesWith, threadsOf } from "../snapshot/mod.ts";
import type { Corpus, Session } from "../snapshot/mod.ts";

/** A plan is written a moment before it is taken up, but a copy of a row may get an earlier time than the row. */
const CLOCK_SLACK_SECONDS = 5;
/** A session is compared with no more than this many that begin with the same message. */
const MAX_FORKS = 30;

export class Chains {
  /** Sessions by their first message, which a fork shares with its origin. */
  #byFirstMessage: Map<number, Session[]>;
  #identityOf: (passage: number) => number;

  constructor(readonly corpus: Corpus) {
    this.#identityOf = firstCopies(corpus);
    this.#byFirstMessage = groupBy(corpus.catalog.sessions.filter(startOf), this.#firstMessage);
  }

  /** The session that this one was forked from, or whose plan or summary it opens with. */
  origin = remembering((session: Session): Session | undefined => {
    const { continues, opening } = session.mains[0]?.entry ?? {};
    const named = (id = ""): Session | undefined => id === session.id ? undefined : this.corpus.catalog.get(id);
    // After `/branch` and then `/fork`, the copied rows still name the grandparent.
    const parent = isFork(session)
      ? this.#copiedFrom(session) ?? named(continues)
      : named(continues) ?? this.#copiedFrom(session);
    return parent ?? named(opening?.sessionId) ?? this.#author(session);
  });

  successors(session: Session): Session[] {
    return this.corpus.catalog.sessions.filter((other) => this.origin(other) === session)
      .sort((a, b) => Date.parse(startOf(a)) - Date.parse(startOf(b)));
  }

  /** The other sessions that hold some of its text: those that begin with the same message, or with its plan or summary. */
  sharers(session: Session): Session[] {
    const related = this.#startingAlike(session)
      .filter((other) => this.root(other) === this.root(session) || startOf(other) === startOf(session));
    return [...new Set([...related, ...this.successors(session)])].filter((other) => other !== session);
  }

  /** Its origin, that one's origin, and so on. */
  ancestors(session: Session): Session[] {
    const chain = new Set([session]);
    for (const member of chain) chain.add(this.origin(member) ?? member);
    return [...chain].slice(1);
  }

  /** The first session of its chain. */
  root(session: Session): Session {
    return this.ancestors(session).at(-1) ?? session;
  }

  #firstMessage = (session: Session): number => this.#identityOf(threadsOf(this.corpus, session).own[0].start);

  #startingAlike(session: Session): Session[] {
    return startOf(session) ? this.#byFirstMessage.get(this.#firstMessage(session))! : [];
  }

  /**
   * The session that this one was forked from. A fork starts with copies of its origin's messages. Where the two part,
   * the origin's next message is the earlier one, or it has none, unless the transcripts say which is the fork. Of several
   * such sessions, the one that shares most.
   */
  #copiedFrom(session: Session): Session | undefined {
    const { corpus } = this, identityOf = this.#identityOf;
    const { time } = corpus.columns;
    const messagesOf = (of: Session): number[] => messagesIn(corpus, threadsOf(corpus, of).own, () => true);
    const alike = this.#startingAlike(session);
    const own = alike.length > 1 ? messagesOf(session) : [];
    const candidates = alike.filter((other) => other !== session).slice(0, MAX_FORKS).flatMap((other) => {
      const theirs = messagesOf(other);
      const parting = own.findIndex((at, n) => n >= theirs.length || identityOf(at) !== identityOf(theirs[n]));
      const shared = parting < 0 && isFork(session) ? own.length : parting;
      // The index has short hashes, so one message alone may be alike by chance.
      const isCopy = shared > 1 || (shared === 1 && startOf(other) === startOf(session));
      const wentOn = time[theirs[shared]] ?? 0;
      const isEarlier = (wentOn - time[own[shared]] || compareText(other.lastTs, session.lastTs)) < 0;
      const isOrigin = isFork(session) === isFork(other)
        ? isEarlier
        : isFork(session) && other.mains[0]?.entry.continues !== session.id;
      return isCopy && isOrigin ? { other, shared, wentOn } : [];
    });
    return candidates.sort((a, b) => b.shared - a.shared || a.wentOn - b.wentOn)[0]?.other;
  }

  /** The session that last wrote the plan or summary before this one opened with it. One of the same project comes first. */
  #author(session: Session): Session | undefined {
    const { corpus } = this;
    const { time } = corpus.columns;
    const fingerprintOf = ({ mains }: Session): string | undefined => mains[0]?.entry.opening?.fingerprint;
    const fingerprint = fingerprintOf(session);
    if (!fingerprint) return undefined;
    const latest = Date.parse(startOf(session)) / 1000 + CLOCK_SLACK_SECONDS;
    const authors = passagesWith(corpus, KEYS.fingerprint(fingerprint)).filter((at) => time[at] <= latest)
      .sort((a, b) => time[b] - time[a]).map((at) => corpus.unitOf(at).transcript.session)
      .filter((author) => fingerprintOf(author) !== fingerprint);
    return authors.find((author) => isSameProject(author, session)) ?? authors[0];
  }
}

function startOf({ mains }: Session): string {
  return mains[0]?.entry.firstTs ?? "";
}

function isFork({ mains }: Session): boolean {
  return mains[0]?.entry.isFork === true;
}
