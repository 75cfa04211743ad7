import { CUES, faultOf, recoveryOf, stepAt, turnAfter, voiceOf, VOICES } from "../../conversation/mod.ts";
import type { Message, RestOfTurn, Voice } from "../../conversation/mod.ts";
import type { Place, Session, Transcript } from "../../snapshot/mod.ts";
import type { Contender, Ranking } from "../rank/mod.ts";
import { EVIDENCE, READING } from "../tuning.ts";
import { laterWords } from "./later.ts";
import { lastVersionOf } from "./revision.ts";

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
    const decision = first && this.all.find((it) => it.transcript === first.transcript && it.message.kind === "reply");
    for (const place of first ? laterWords(ranking, first, decision?.message) : []) {
      const thread = ranking.reader.record(place.transcript);
      const outcome = thread.at(place.position).kind === "prompt" ? turnAfter(thread, place.position).lastReply : [];
      for (const at of [place, ...outcome.map((position) => ({ ...place, position, piece: 0 }))]) {
        Object.assign(this.at(at), { overturns: 1, isLastWord: true });
      }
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
      const message = this.ranking.reader.record(transcript).at(position);
      const voice = this.#voiceAt(transcript, position);
      const reasons = { match: 0, follows: 0, mends: 0, overturns: 0 };
      this.#candidates.set(key, { transcript, position, piece, message, voice, ...reasons });
    }
    return this.#candidates.get(key)!;
  }

  /** A command's voice is taken from the index, which spares parsing it. */
  #voiceAt(transcript: Transcript, position: number): Voice {
    const { corpus, reader } = this.ranking;
    const thread = reader.record(transcript);
    const { kind, text } = thread.at(position);
    if (kind !== "command" || !text) return voiceOf(thread, position);
    return VOICES[corpus.columns.voice[corpus.passageAt(transcript, position)]];
  }

  #raise(transcript: Transcript, positions: number[], reason: "follows" | "mends" | "overturns", to: number): void {
    for (const position of positions) {
      const candidate = this.at({ transcript, position, piece: 0 });
      candidate[reason] = Math.max(candidate[reason], to);
    }
  }

  /** Adds the first steps of each kind in the rest of a match's turn, and what mended it if it is an error. */
  #follow({ transcript, position, message, match }: Candidate): void {
    const thread = this.ranking.reader.record(transcript);
    const worth = match ** 2;
    const turn = turnAfter(thread, position);
    const counts = new Map<Voice, number>();
    for (let at = position + 1; at <= turn.end; at++) {
      const voice = this.#voiceAt(transcript, at);
      const count = counts.get(voice) ?? 0;
      if (count === READING.stepsOfAKind || !STEP_VOICES.includes(voice)) continue;
      if (voice === "edit" && faultOf(stepAt(thread, at))) continue;
      counts.set(voice, count + 1);
      this.#raise(transcript, [at], "follows", worth * EVIDENCE.furtherStep ** count);
    }
    const { changes, confirmation } = message.kind === "error" && recoveryOf(thread, position) || {};
    if (changes && confirmation) {
      const { lastReply } = turnAfter(thread, confirmation);
      this.#raise(transcript, [...changes.slice(-READING.stepsOfAKind), confirmation, ...lastReply], "mends", worth);
    }
    this.#followLaterTurns(transcript, { ...turn, edits: turn.edits || message.kind === "edit" }, worth);
  }

  /**
   * Adds the next few turns, for as long as the matter is open. It is open after a turn that only proposed something,
   * and again when the user objects. In "cache it" (edit), "not in memory" (two proposals), "the second" (edit), "now
   * the docs", the second and third turn overturn the first, and the fourth is new work.
   */
  #followLaterTurns(transcript: Transcript, turn: RestOfTurn, worth: number): void {
    const thread = this.ranking.reader.record(transcript);
    const opensWith = (cue: RegExp, at: number): boolean => cue.test(thread.at(at).text.slice(0, OBJECTION_LENGTH));
    let isDisputed = false;
    for (let count = 1; count <= READING.laterTurns; count++) {
      const asked = turn.end + 1;
      if (asked === thread.length || voiceOf(thread, asked) !== "typed") return;
      const next = turnAfter(thread, asked);
      const undoes = next.lastReply.some((at) => opensWith(CUES.CHANGED, at));
      // Whatever its language, an objection shows in a declined call, or in a reply that gives something up.
      const objects = opensWith(CUES.OBJECTS, asked) || !!thread.at(asked).call || undoes;
      isDisputed = objects || (isDisputed && !turn.edits);
      const isSettled = turn.edits && !isDisputed;
      // The prompt right after an edit may still be quoted, by its own words alone.
      if (isSettled) return this.#raise(transcript, count === 1 ? [asked] : [], "follows", 0);
      turn = { ...next, edits: next.edits || undoes };
      const steps = [asked, ...turn.lastReply];
      if (isDisputed) this.#raise(transcript, steps, "overturns", worth);
      else this.#raise(transcript, steps, "follows", worth * EVIDENCE.furtherTurn ** count);
    }
  }

  #preferLastVersions(): void {
    const edits = this.all.filter(({ message, follows, mends }) => message.kind === "edit" && follows + mends > 0);
    for (const edit of edits.slice(0, READING.stepsOfAKind)) {
      const position = lastVersionOf(this.ranking, edit);
      if (position === undefined) continue;
      edit.isRevised = true;
      this.#raise(edit.transcript, [position], "follows", edit.follows);
      this.#raise(edit.transcript, [position], "mends", edit.mends);
    }
  }
}
