/** From terms to sessions and passages, best first. */

export { chooseHits, type ChosenHit, contenders, preferSolved } from "./choose_hits.ts";
export { type Fit, fitOf, shareAnswered } from "./doubt.ts";
export { explainHit } from "./explain.ts";
export { findPhrases } from "./phrases.ts";
export { type Contender, multiply, type Ranking } from "./ranking.ts";
export { scoreHistory } from "./score.ts";
