/** What the history teaches: the remedy for a failure, the failures that recur, and the instructions that are repeated. */

export { type Failure, FailureReader, type PastFailure, rarest, type Terms } from "./failures.ts";
export { type Lessons, lessonsOf } from "./lessons.ts";
export { mendingOf } from "./mending.ts";
export { type Remedy, remedyFor } from "./remedy.ts";
export type { Recurrence } from "./recurrence.ts";
export { callText, editText } from "./wording.ts";
