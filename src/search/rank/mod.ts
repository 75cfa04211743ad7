/** From terms to sessions and passages, best first. */

export { chooseHits, type ChosenHit, contenders, preferSolved } from "./choose_hits.ts";
export { type Fit, fitOf, isFarWeaker } from "./doubt.ts";
export { explainHit } from "./explain.ts";
export { type Contender, multiply, type Ranking, rankingOf } from "./ranking.ts";
export { bestOf } from "./order.ts";
export { bestCoverage } from "./coverage.ts";
