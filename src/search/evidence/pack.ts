import { compareText, shorten } from "../../base/mod.ts";
import { type Session, TITLE_TAG, type View } from "../../snapshot/mod.ts";
import { type Hit, makeHit, type Related, SNIPPET_LENGTHS } from "../hit.ts";
import { textOfPassage } from "../passage_text.ts";
import { type ChosenHit, explainHit, type Fit } from "../rank/mod.ts";
import { DEFAULT_LIMIT, type Page } from "../request.ts";
import { RANKING, ROOM } from "../tuning.ts";
import type { Candidate, Evidence } from "./gather.ts";
import { isSameProject } from "./later.ts";
import { Selection } from "./select.ts";
import { bodyStart, type Stretch } from "./stretches.ts";
import { type Quotation, read } from "./weigh.ts";

const TEXT_OVERHEADS = { session: 100, message: 30 }, JSON_OVERHEADS = { session: 340, message: 80 };
/** An ellipsis may stand on either side of each stretch. */
const ELLIPSES = 2;

interface Packing extends Page {
  view: View;
  evidence: Evidence;
  quotations: Quotation[];
  fit: Fit["level"];
  /** Whether a hit is shown though none of its lines wins a place. */
  isOwed(hit: ChosenHit): boolean;
}

/** Bytes for the first five hits and their evidence. In the full format, for the evidence alone. */
function roomFor({ format, limit, fit, evidence, isText }: Packing): number {
  if (format !== "detailed") return format === "full" ? 2 * ROOM.good : 0;
  const level = fit === "partial" && evidence.ranking.query.others.length === 0 ? "good" : fit;
  return ROOM[level] / (limit === 1 ? 3 : 1) + (isText ? 0 : JSON_OVERHEADS.session);
}

/** The stretch of a hit's message that matches best, first, and its neighbours as far as `length` characters reach. */
function snippetOf(candidate: Candidate, length: number, { evidence }: Packing): Quotation[] {
  const all = read(candidate, evidence.ranking.termWeights).map((reading) => ({ ...reading, ownOdds: 0, odds: 0 }));
  const best = all.reduce((best, { match }, at) => match > all[best].match ? at : best, 0);
  const nearestFirst = [...all.slice(best), ...all.slice(0, best).reverse()];
  const last = nearestFirst.findIndex(({ text }, at) => (length -= text.length + ELLIPSES) < 0 && at > 0);
  return last < 0 ? nearestFirst : nearestFirst.slice(0, last);
}

/** Stretches of a message in their order, with an ellipsis wherever text is left out. An edit starts with its file. */
function textOf(candidate: Candidate, stretches: Stretch[]): string {
  const { message: { text }, transcript: { session: { cwd } } } = candidate;
  let shownUpTo = bodyStart(candidate);
  let shown = text.slice(0, shownUpTo).replace(` ${cwd}/`, " ").replace(` ${cwd}\\`, " ");
  for (const { start, end } of stretches.toSorted((a, b) => a.start - b.start)) {
    // Text from another line starts a line, so that it is not read as the rest of this one.
    if (/[^\n]$/.test(shown) && text.slice(shownUpTo, start).includes("\n")) shown += "\n";
    shown += (start > shownUpTo ? "…" : "") + text.slice(start, shownUpTo = end);
  }
  return shown.trimEnd() + (shownUpTo < text.length ? "…" : "");
}

function inOrder(a: Candidate, b: Candidate): number {
  return a.transcript === b.transcript ? a.position - b.position : compareText(a.message.ts, b.message.ts);
}

/** Shares the room out among the lines of all the hits' sessions. A hit that is not owed and wins none is left out. */
export function packHits(hits: ChosenHit[], packing: Packing): Hit[] {
  const { view, evidence, evidence: { ranking }, quotations, format, isText } = packing;
  const { corpus, reader } = ranking;
  const sessionOf = ({ transcript }: Candidate): Session => transcript.session;
  const selection = new Selection(
    roomFor(packing),
    isText ? TEXT_OVERHEADS : JSON_OVERHEADS,
    hits[0]?.standing.session,
  );
  const matches = new Map(hits.map((hit) => [hit, evidence.at(corpus.placeOf(hit.passage))]));
  const length = format === "detailed" ? 0 : SNIPPET_LENGTHS[format];
  for (const [rank, hit] of hits.entries()) {
    const { room } = selection;
    if (packing.isOwed(hit)) {
      for (const quotation of snippetOf(matches.get(hit)!, length, packing)) selection.add(quotation);
    }
    if (rank >= DEFAULT_LIMIT || format === "full") selection.room = room;
  }
  const sessions = new Set([...matches.values()].map(sessionOf));
  const odds = quotations.reduce((sum, { odds }) => sum + odds, 0);
  selection.fill(
    quotations.filter(({ candidate }) =>
      sessions.has(sessionOf(candidate)) || (candidate.isLastWord && !packing.offset && packing.fit !== "poor")
    ),
    format === "full" ? 0 : odds * ROOM.leastYield * (isText && ranking.query.others.length > 0 ? 1 : RANKING.half),
  );

  const unplaced = [...selection.chosen.keys()].sort(inOrder);
  const take = (wanted: (candidate: Candidate) => boolean): Candidate[] =>
    unplaced.filter(wanted).map((candidate) => unplaced.splice(unplaced.indexOf(candidate), 1)[0]);
  const shown = [...matches].flatMap(([hit, match]) => {
    const rivals = unplaced.filter((other) => sessionOf(other) === sessionOf(match) && !hit.isRepeat);
    const own = unplaced.includes(match) ? match : rivals.sort((a, b) => b.match - a.match)[0];
    return take((candidate) => candidate === own).map((own) => ({ hit, own }));
  });
  const first = shown[0]?.own;
  return shown.map(({ hit, own }) => {
    const session = sessionOf(own);
    const hasTitle = !isText && own === matches.get(hit) && corpus.columns.tag[hit.passage] === TITLE_TAG;
    const title = hasTitle
      ? `${shorten(textOfPassage(corpus, reader, hit.passage), SNIPPET_LENGTHS.compact / 2)}\n`
      : "";
    // What a snippet has no room for goes on in the evidence.
    const stretches = selection.chosen.get(own)!;
    const fits = (count: number): boolean =>
      title.length + textOf(own, stretches.slice(0, count)).length <= SNIPPET_LENGTHS[format];
    const count = isText ? stretches.length : Math.max(stretches.findLastIndex((_, at) => fits(at + 1)) + 1, 1);
    const others = take((other) => sessionOf(other) === session || (own === first && !sessions.has(sessionOf(other))));
    const related = [...count < stretches.length ? [own] : [], ...others].map((candidate): Related => {
      const { id: messageUuid, kind, ts } = candidate.message;
      const text = textOf(candidate, selection.chosen.get(candidate)!.slice(candidate === own ? count : 0));
      return {
        ...sessionOf(candidate) !== session && { sessionId: sessionOf(candidate).id, ts },
        messageUuid,
        kind,
        text,
      };
    });
    const snippet = shorten(
      title + textOf(own, stretches.slice(0, count)),
      isText ? Infinity : SNIPPET_LENGTHS[format],
    );
    const speaks = [own, ...others].some((it) => selection.chosen.get(it)!.some((quotation) => quotation.odds > 0)) ||
      evidence.shareOf(session) >= RANKING.half;
    const isLater = speaks && packing.fit !== "poor" && session !== sessionOf(first) &&
      isSameProject(session, sessionOf(first)) &&
      own.message.ts > first.message.ts;
    return {
      ...makeHit(view, { session, message: own.message, score: hit.score, snippet, related }),
      ...isLater && { later: true },
      ...packing.explain && { explanation: explainHit(ranking, hit) },
    };
  });
}
