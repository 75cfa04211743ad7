/** What the history teaches: the remedy for a failure, the failures that recur, and what the user keeps saying. */

export { type Failure, FailureReader } from "./failures.ts";
export { type Lessons, lessonsOf } from "./lessons.ts";
export { correctedCall, mendingOf, type Remedy, remedyFor, stepText } from "./remedy.ts";
