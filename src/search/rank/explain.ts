import { listed } from "../../base/mod.ts";
import { VOICES } from "../../conversation/mod.ts";
import { countIn } from "../../index/mod.ts";
import { type QueryTerm, worthOf } from "../query/mod.ts";
import type { ChosenHit } from "./choose_hits.ts";
import { shareAnswered } from "./doubt.ts";
import type { Ranking } from "./ranking.ts";

const MAX_TERMS_SHOWN = 12;

/** Why a hit stands where it does, as lines with a label. */
export function explainHit({ corpus, query, scores }: Ranking, hit: ChosenHit): [label: string, text: string][] {
  const { session, match, reasons = [] } = hit.standing;
  const { whole, window, passage } = scores.partsOf(session);
  const isOwn = (term: QueryTerm): boolean => query.terms.some((own) => own.term === term.term);
  const terms = query.allTerms.toSorted((a, b) => worthOf(b) - worthOf(a));
  const held = terms.filter(({ postings }) => countIn(postings, hit.passage) > 0);
  const missing = terms.filter((term) => isOwn(term) && !term.isExtra && !held.includes(term));
  const list = (terms: QueryTerm[]): string =>
    listed(terms.map((term) => `${term.term} ${worthOf(term).toFixed(1)}`), MAX_TERMS_SHOWN);
  const sum = `session ${whole.toFixed(1)} + best window ${window.toFixed(1)} + best passage ${passage.toFixed(1)}`;
  const order = reasons.map(({ reason, factor }) => factor ? `${reason} × ${factor.toFixed(2)}` : reason);
  if (hit.isRepeat) order.push(`a further match in its session × ${hit.share.toFixed(2)}`);
  const [own, ...others] = [query, ...query.others].map((it) => `${Math.round(100 * shareAnswered(corpus, it, hit))}%`);
  const voice = VOICES[corpus.columns.voice[hit.passage]] ?? "title or folder";
  return Object.entries({
    match: hit.standing.isNamed ? "" : `${match.toFixed(1)} = ${sum}`,
    order: order.join("; "),
    terms: list(held.filter(isOwn)),
    also: list(held.filter((term) => !isOwn(term))),
    "not here": list(missing),
    answers: `${own} of the query${others.length > 0 ? `; other wordings ${others.join(", ")}` : ""}`,
    voice: hit.message.rewound ? `${voice}, rewound` : voice,
  }).filter(([, text]) => text);
}
