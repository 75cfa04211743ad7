import { type Message, recoveryOf, restOfTurn, type Thread, type Voice, voiceOf } from "../../conversation/mod.ts";
import type { Place, Session, Transcript } from "../../snapshot/mod.ts";
import type { Contender, Ranking } from "../rank/mod.ts";
import { RANKING, READING } from "../tuning.ts";
import { OBJECTS } from "./cues.ts";
import { laterWords } from "./later.ts";
import { lastVersionOf } from "./revision.ts";

const MAX_STEPS = 120;
/** An objection opens its prompt. */
const OBJECTION_LENGTH = 100;
const STEP_VOICES: Voice[] = ["conclusion", "remark", "edit", "note", "commit", "command"];

/** A message that may hold the answer. The numbers say why, each from 0 to 1. */
export interface Candidate extends Place {
  message: Message;
  voice: Voice;
  /** Its best passage's share of the best score. */
  match: number;
  /** It came after a match, in the same turn. */
  follows: number;
  /** It is part of what mended a matching error. */
  mends: number;
  /** It objects to a match or to its answer, says what came of that, or is a later word on the same thing. */
  overturns: number;
  /** It is the last word on the subject, and is shown whichever session holds it. */
  isLastWord?: true;
  /** It is an edit that a later one rewrote. */
  isRevised?: true;
}

/** The messages that may hold the answer: the best matches of all the sessions, and what came after them. */
export class Evidence {
  #candidates = new Map<string, Candidate>();
  #shares: Map<Session, number>;

  constructor(readonly ranking: Ranking, readonly contenders: Contender[]) {
    const { corpus } = ranking;
    const best = Math.max(...contenders.map(({ score }) => score));
    this.#shares = new Map(contenders.map(({ session, score }) => [session, score / best]));
    // A passage competes with those of other sessions. A weak session takes up to half of its score.
    const leads = contenders.flatMap(({ session, passages }) =>
      passages.map(({ passage, score }) => ({ passage, score: score * (1 + this.shareOf(session) ** 2) }))
    ).sort((a, b) => b.score - a.score).slice(0, READING.passages);
    const matches = leads.flatMap(({ passage, score }) => {
      const candidate = this.at(corpus.placeOf(passage));
      return candidate.match > 0 ? [] : Object.assign(candidate, { match: score / leads[0].score });
    });
    for (const match of matches.slice(0, READING.turns)) this.#follow(match);
    this.#preferLastVersions();
    const first = matches.find(({ transcript }) => transcript.session === contenders[0].session);
    const decision = first && this.all.find((it) => it.transcript === first.transcript && it.voice === "conclusion");
    for (const place of first ? laterWords(ranking, first, decision?.message) : []) {
      Object.assign(this.at(place), { overturns: 1, isLastWord: true });
    }
  }

  get all(): Candidate[] {
    return [...this.#candidates.values()];
  }

  /** A session's share of the best score, or 0 if it is not among the leading ones. */
  shareOf(session: Session): number {
    return this.#shares.get(session) ?? 0;
  }

  at({ transcript, position, piece }: Place): Candidate {
    const key = `${position} ${transcript.key}`;
    if (!this.#candidates.has(key)) {
      const record = this.ranking.reader.record(transcript);
      const [message, voice] = [record.at(position), voiceOf(record, position)];
      this.#candidates.set(key, {
        transcript,
        position,
        piece,
        message,
        voice,
        match: 0,
        follows: 0,
        mends: 0,
        overturns: 0,
      });
    }
    return this.#candidates.get(key)!;
  }

  #raise(transcript: Transcript, position: number, reason: "follows" | "mends" | "overturns", to: number): void {
    const candidate = this.at({ transcript, position, piece: 0 });
    candidate[reason] = Math.max(candidate[reason], to);
  }

  /** Adds the rest of a match's turn, what mended it, and the user's next words with what came of them. */
  #follow({ transcript, position, message, match }: Candidate): void {
    const thread = this.ranking.reader.record(transcript);
    const worth = match ** 2;
    const counts = new Map<Voice, number>();
    let end = position;
    for (const [at] of restOfTurn(thread, position, MAX_STEPS)) {
      const voice = voiceOf(thread, end = at);
      const count = counts.get(voice) ?? 0;
      if (count === READING.stepsOfAKind || !STEP_VOICES.includes(voice)) {
        continue;
      }
      counts.set(voice, count + 1);
      this.#raise(transcript, at, "follows", worth * RANKING.nearlyAsGood ** count);
    }
    const recovery = (message.kind === "error" || message.kind === "prompt") && recoveryOf(thread, position);
    if (recovery) {
      const steps = [...recovery.changes.slice(-READING.stepsOfAKind), recovery.confirmation];
      for (const at of [...steps, ...conclusionAfter(thread, recovery.confirmation)]) {
        this.#raise(transcript, at, "mends", worth);
      }
    }
    // A turn that changed nothing has only proposed something, and the next one settles it. After a change, the
    // user's next words matter if they object to it.
    let [isOpen, hasObjected] = [!counts.has("edit") && message.kind !== "edit", false];
    for (
      let turn = 0;
      turn < READING.laterTurns && end + 1 < thread.length && voiceOf(thread, end + 1) === "typed";
      turn++
    ) {
      const asked = end + 1;
      hasObjected = (hasObjected && isOpen) || OBJECTS.test(thread.at(asked).text.slice(0, OBJECTION_LENGTH));
      if (!isOpen && !hasObjected && turn > 0) return;
      const share = hasObjected ? 1 : isOpen ? RANKING.half ** (turn + 1) : 0;
      for (const at of [asked, ...share > 0 ? conclusionAfter(thread, asked) : []]) {
        this.#raise(transcript, at, hasObjected ? "overturns" : "follows", worth * share);
      }
      const steps = [...restOfTurn(thread, asked, MAX_STEPS)];
      isOpen = share > 0 && !steps.some(([, { kind }]) => kind === "edit");
      end = steps.at(-1)?.[0] ?? asked;
    }
  }

  #preferLastVersions(): void {
    const edits = this.all.filter(({ message, follows, mends }) => message.kind === "edit" && follows + mends > 0);
    for (const edit of edits.slice(0, READING.stepsOfAKind)) {
      const position = lastVersionOf(this.ranking, edit.transcript, edit.position);
      if (position === undefined) continue;
      edit.isRevised = true;
      for (const reason of ["follows", "mends"] as const) this.#raise(edit.transcript, position, reason, edit[reason]);
    }
  }
}

/** The position of the last reply in the turn of a message, if there is one after it. */
function conclusionAfter(thread: Thread, position: number): number[] {
  const turn = [...restOfTurn(thread, position, MAX_STEPS)];
  return turn.filter(([, { kind }]) => kind === "reply").slice(-1).map(([at]) => at);
}
