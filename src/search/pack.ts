import { Buffer } from "node:buffer";
import { TITLE_TAG } from "../indexer/passages.ts";
import { titleOf } from "../scanner/summary.ts";
import type { View } from "../sessions/view.ts";
import { shorten } from "../text.ts";
import type { Corpus } from "./corpus.ts";
import { type Clue, gatherEvidence } from "./evidence.ts";
import { excerpt, type Worths } from "./excerpt.ts";
import { type Format, type Hit, makeHit, type Related, SNIPPET_LENGTHS } from "./hit.ts";
import type { Pick } from "./picks.ts";
import { T } from "./tune.ts";

/** The bytes of a `related` item besides its text. */
const RELATED_OVERHEAD = 80;
const LEAST_CLUE = 120;
const WHOLE_COMMAND = 700;
const ONLY_HIT_ROOM = 1_100;

export interface Packing {
  view: View;
  corpus: Corpus;
  worths: Worths;
  format: Format;
  limit: number;
  /** The matches are poor, so each gets a line only. */
  isWeak: boolean;
}

/** Bytes of text for each hit. The room goes where the answer probably is: to the first hit and its close rivals. */
function roomsFor(picks: Pick[], { format, limit, isWeak }: Packing): number[] {
  if (isWeak) return picks.map(() => T.rest);
  if (format === "full") {
    return picks.map((_, rank) => rank === 0 ? 3 * SNIPPET_LENGTHS.full : 1.5 * SNIPPET_LENGTHS.full);
  }
  if (format === "compact") return picks.map(() => SNIPPET_LENGTHS.compact);
  if (limit === 1) return [ONLY_HIT_ROOM];
  const odds = picks.map(({ score }, rank) => Math.min(score / picks[0].score, 1) ** T.sharp * T.rankDecay ** rank);
  const total = odds.reduce((sum, odd) => sum + odd, 0);
  return odds.map((odd) => T.rest + T.top * odd / total);
}

/** How many characters of a text fill this many bytes. */
function charactersIn(text: string, bytes: number): number {
  const sample = text.slice(0, 2_000);
  return Math.floor(bytes * (sample.length / Buffer.byteLength(sample)) ** 0.5);
}

export function packHits(picks: Pick[], packing: Packing): Hit[] {
  const { view, corpus, worths, format } = packing;
  const rooms = roomsFor(picks, packing);
  const shown = new Set(picks.map(({ message }) => message.id));
  return picks.map((pick, rank) => {
    const { session, passage, message, score } = pick;
    const place = corpus.placeOf(passage);
    const most = SNIPPET_LENGTHS[format];
    const wanted = format === "detailed"
      ? Math.max(T.snip, charactersIn(message.text, rooms[rank] * T.snipShare))
      : most;
    const length = Math.min(most, wanted, Math.floor(rooms[rank]));
    const title = corpus.columns.tag[passage] === TITLE_TAG
      ? `${shorten(titleOf(view.shelf.summary(session))!, length / 2)}\n`
      : "";
    const snippet = title + excerpt(message.text, { worths, length: length - title.length, piece: place.piece });
    const room = format === "compact" || pick.isRepeat ? 0 : rooms[rank] - Buffer.byteLength(snippet);
    const clues = room < LEAST_CLUE + RELATED_OVERHEAD ? [] : gatherEvidence(corpus, view.shelf, place, pick.passages);
    const related = fillRoom(clues.filter((clue) => !shown.has(clue.message.id)), room, packing);
    return makeHit(view, { session, message, score, snippet, related });
  });
}

/** The best clues that fit, in the order in which they happened. */
function fillRoom(clues: Clue[], room: number, { worths, format }: Packing): Related[] {
  const chosen: (Clue & { text: string })[] = [];
  const usual = T.clue * (format === "full" ? 2 : 1);
  for (const clue of clues) {
    const left = room - RELATED_OVERHEAD;
    if (left < LEAST_CLUE || clue.worth < clues[0].worth * 0.15) break;
    const { kind, text: whole } = clue.message;
    const bytes = Math.min(
      left,
      kind === "command" && whole.length <= WHOLE_COMMAND
        ? WHOLE_COMMAND
        : usual * (chosen.length === 0 ? T.firstClue : 1),
    );
    const text = excerpt(whole, { worths, length: charactersIn(whole, bytes), piece: clue.piece });
    if (chosen.some((other) => other.text === text)) continue;
    chosen.push({ ...clue, text });
    room = left - Buffer.byteLength(text);
  }
  return chosen
    .sort((a, b) => a.transcript === b.transcript ? a.position - b.position : a.message.ts < b.message.ts ? -1 : 1)
    .map(({ message: { id, kind }, text }) => ({ messageUuid: id, kind, text }));
}
