import { compareText, shorten } from "../../base/mod.ts";
import { type Message, titleOf } from "../../conversation/mod.ts";
import { isSameProject, type Place, type Session, TITLE_TAG } from "../../snapshot/mod.ts";
import { type Hit, makeHit, type Related, SNIPPET_LENGTHS } from "../hit.ts";
import { type ChosenHit, explainHit, type Fit } from "../rank/mod.ts";
import { DEFAULT_LIMIT, type Page } from "../request.ts";
import { EVIDENCE, ROOM } from "../tuning.ts";
import type { Candidate, Evidence } from "./gather.ts";
import { Selection } from "./select.ts";
import { bodyStart, type Stretch } from "./stretches.ts";
import { type Quotation, read } from "./weigh.ts";

/** An ellipsis may stand on either side of each stretch. */
const ELLIPSES = 2;

interface Packing extends Page {
  evidence: Evidence;
  quotations: Quotation[];
  fit: Fit["level"];
  /** Whether a hit is shown though none of its lines wins a place. */
  isOwed(hit: ChosenHit): boolean;
}

/** Bytes for the first five hits and their evidence. In the full format, for the evidence alone. */
function roomFor({ format, limit, isLimitGiven, fit, evidence, isText }: Packing): number {
  if (format !== "detailed") return format === "full" ? 2 * ROOM.good : 0;
  const { others, keyLine } = evidence.ranking.query;
  const level = fit === "partial" && others.length === 0 && !keyLine && !(isText && isLimitGiven) ? "good" : fit;
  return ROOM[level] / (limit === 1 ? 3 : 1) * (isText ? 1 : ROOM.json);
}

/** The stretch that matches best, then those after it, and then those before it from the nearest on. */
function fromBestMatch(stretches: Quotation[]): Quotation[] {
  const best = stretches.reduce((best, { match }, at) => match > stretches[best].match ? at : best, 0);
  return [...stretches.slice(best), ...stretches.slice(0, best).reverse()];
}

/** The best stretch of a hit's message, and its neighbours as far as `length` characters reach. */
function snippetOf(candidate: Candidate, length: number, { evidence: { ranking } }: Packing): Quotation[] {
  const nearestFirst = fromBestMatch(read(candidate, ranking.termWeights));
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

export function inOrder<T extends Place & { message: Message }>(a: T, b: T): number {
  return a.transcript === b.transcript ? a.position - b.position : compareText(a.message.ts, b.message.ts);
}

function sessionOf({ transcript }: Candidate): Session {
  return transcript.session;
}

/**
 * Shares the room out among the lines of the hits' sessions, and gives the message that stands for each hit. A hit that
 * is not owed stands by the best match whose lines won a place, and is left out if its session won none.
 */
function select(hits: ChosenHit[], selection: Selection, packing: Packing): Map<Candidate, ChosenHit> {
  const { evidence, evidence: { ranking }, quotations, format, isText, offset, fit } = packing;
  const matchOf = (hit: ChosenHit): Candidate => evidence.at(ranking.corpus.placeOf(hit.passage));
  const addSnippet = (hit: ChosenHit): Candidate => {
    const length = format === "detailed" ? 0 : SNIPPET_LENGTHS[format];
    for (const quotation of snippetOf(matchOf(hit), length, packing)) selection.add(quotation);
    return matchOf(hit);
  };
  for (const [rank, hit] of hits.entries()) {
    const { room } = selection;
    if (packing.isOwed(hit)) addSnippet(hit);
    if (rank >= DEFAULT_LIMIT || format === "full") selection.room = room;
  }
  const mayCompete = ({ candidate }: Quotation): boolean =>
    hits.some(({ standing }) => standing.session === sessionOf(candidate)) ||
    (!!candidate.isLastWord && offset === 0 && fit !== "poor");
  const least = ROOM.leastYield * (isText && ranking.query.others.length > 0 ? 1 : ROOM.unsureYield);
  // A line that many sessions hold counts once.
  const odds = [...new Map(quotations.map(({ text, odds }) => [text, odds])).values()].reduce((a, b) => a + b, 0);
  const fill = (among: Quotation[]): void =>
    selection.fill(among.filter(mayCompete), format === "full" ? 0 : least * odds);
  const { kinds } = ranking.scope;
  if (kinds.length > 0) {
    fill(quotations.filter(({ candidate }) => kinds.includes(candidate.message.kind)));
    selection.room = Math.min(selection.room, ROOM.otherKinds * (roomFor(packing) - selection.room));
  }
  fill(quotations);
  const standIns = new Map<Candidate, ChosenHit>();
  for (const hit of hits) {
    const won = [...selection.chosen.keys()].filter((it) => sessionOf(it) === hit.standing.session && !hit.isRepeat);
    const best = selection.chosen.has(matchOf(hit))
      ? matchOf(hit)
      : won.filter(({ match }) => match > 0).sort((a, b) => b.match - a.match)[0];
    if (best ? !standIns.has(best) : won.length > 0) standIns.set(best ?? addSnippet(hit), hit);
  }
  return standIns;
}

export function packHits(hits: ChosenHit[], packing: Packing): Hit[] {
  const { evidence, evidence: { ranking }, format, isText = false } = packing;
  const { view } = ranking.scope;
  const selection = new Selection(roomFor(packing), isText, hits[0]?.standing.session);
  const standIns = select(hits, selection, packing);
  const shown = [...standIns.keys()];
  const [first] = shown;
  const rest = [...selection.chosen.keys()].filter((it) => !standIns.has(it)).sort(inOrder);
  const length = isText ? Infinity : SNIPPET_LENGTHS[format];
  return [...standIns].map(([own, hit]) => {
    const session = sessionOf(own);
    const hasTitle = !isText && own.position === 0 && ranking.corpus.columns.tag[hit.passage] === TITLE_TAG;
    const title = hasTitle ? `${shorten(titleOf(view.reader.summary(session))!, SNIPPET_LENGTHS.compact / 2)}\n` : "";
    const stretches = fromBestMatch(selection.chosen.get(own)!);
    const snippetWith = (count: number): string => title + textOf(own, stretches.slice(0, count));
    // What the snippet has no room for goes on in the evidence. That of a session without a hit goes to the first.
    const count = Math.max(stretches.findLastIndex((_, at) => snippetWith(at + 1).length <= length) + 1, 1);
    const others = rest.filter((it) => (shown.find((other) => sessionOf(other) === sessionOf(it)) ?? first) === own);
    const related = [...count < stretches.length ? [own] : [], ...others].map((candidate): Related => {
      const { id: messageUuid, kind, ts } = candidate.message;
      const text = textOf(candidate, candidate === own ? stretches.slice(count) : selection.chosen.get(candidate)!);
      const source = sessionOf(candidate) !== session && { sessionId: sessionOf(candidate).id, ts };
      return { ...source, messageUuid, kind, text };
    });
    const isOnTopic = packing.fit !== "poor" &&
      (evidence.shareOf(session) >= EVIDENCE.onSubject || [own, ...others].some((it) => it.isLastWord));
    const isNewer = session !== sessionOf(first) && own.message.ts > first.message.ts;
    const snippet = shorten(snippetWith(count), length);
    return {
      ...makeHit(view, { session, message: own.message, score: hit.score, snippet, related }),
      ...isOnTopic && isNewer && isSameProject(session, sessionOf(first)) && { later: true },
      ...packing.explain && { explanation: explainHit(ranking, hit) },
    };
  });
}
