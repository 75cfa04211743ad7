import { Buffer } from "node:buffer";
import type { Session } from "../../snapshot/mod.ts";
import { ROOM } from "../tuning.ts";
import type { Candidate } from "./gather.ts";
import type { Quotation } from "./weigh.ts";

/** Shorter lines are too often alike by chance, so they repeat only the very same line, and a word or two only in their session. */
const MIN_REPEATED_WORDS = 6, FEW_WORDS = 2;
/** Only this many of the likeliest quotations compete. */
const MAX_OPTIONS = 60;

/** About how many bytes a session and a message take in a reply, besides their texts. */
const TEXT_OVERHEADS = { session: 100, message: 30 }, JSON_OVERHEADS = { session: 340, message: 80 };

function wordsIn(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/\p{L}+|\d+/gu));
}

/** The quotations that a reply shows, and the room that they leave. */
export class Selection {
  readonly chosen = new Map<Candidate, Quotation[]>();
  #perSession = new Map<Session, number>();
  #shown: { quotation: Quotation; words: Set<string> }[] = [];

  /** The `first` session is told whole, even where another says the same. */
  constructor(public room: number, readonly isText: boolean, readonly first: Session) {}

  add(quotation: Quotation): void {
    const { candidate, candidate: { transcript: { session } } } = quotation;
    this.room -= this.#costOf(quotation);
    this.chosen.set(candidate, [...this.chosen.get(candidate) ?? [], quotation].sort((a, b) => a.start - b.start));
    this.#perSession.set(session, (this.#perSession.get(session) ?? 0) + 1);
    this.#shown.push({ quotation, words: wordsIn(quotation.text) });
  }

  /** Adds the quotations with the best odds for their bytes, until the room is full or a byte yields less than `least`. */
  fill(quotations: Quotation[], least: number): void {
    const yieldOf = (quotation: Quotation): number => {
      const cost = this.#costOf(quotation);
      const shown = this.#perSession.get(quotation.candidate.transcript.session) ?? 0;
      return cost > this.room ? 0 : quotation.odds * ROOM.further ** shown / cost;
    };
    const options = quotations.filter((it) => !this.chosen.get(it.candidate)?.some(({ start }) => start === it.start))
      .sort((a, b) => b.odds - a.odds).slice(0, MAX_OPTIONS);
    while (options.length > 0) {
      const yields = options.map(yieldOf);
      const most = Math.max(...yields);
      if (most <= least) return;
      const [best] = options.splice(yields.indexOf(most), 1);
      if (!this.#repeats(best)) this.add(best);
    }
  }

  #costOf({ candidate, text }: Quotation): number {
    const { session, message } = this.isText ? TEXT_OVERHEADS : JSON_OVERHEADS;
    const opening = this.#perSession.has(candidate.transcript.session) ? message : session + message;
    return Buffer.byteLength(text) + (this.chosen.has(candidate) ? 0 : opening);
  }

  /** An answer does not repeat its question. A later word may differ from the earlier in one number, and still is news. */
  #repeats({ text, candidate }: Quotation): boolean {
    const words = [...wordsIn(text)];
    const share = candidate.overturns > 0 ? 1 : ROOM.repeat;
    const isFirst = ({ transcript }: Candidate): boolean => transcript.session === this.first;
    const isAlike = (shown: Set<string>): boolean =>
      words.length >= MIN_REPEATED_WORDS && words.filter((word) => shown.has(word)).length >= share * words.length;
    return this.#shown.some(({ quotation: { candidate: other, text: otherText }, words }) =>
      other.message.role === candidate.message.role && (isFirst(other) || !isFirst(candidate)) &&
      (isAlike(words) || (otherText === text && (words.size > FEW_WORDS || other.transcript === candidate.transcript)))
    );
  }
}
