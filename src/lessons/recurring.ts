import { compareText, shorten } from "../base/mod.ts";
import { hasPassed } from "../conversation/mod.ts";
import { oneLine } from "../text/mod.ts";
import { type FailureReader, type PastFailure, rarest } from "./failures.ts";
import { type Mending, mendingOf } from "./mending.ts";
import { applies, isAlike, type Remedy, remedyFor } from "./remedy.ts";
import { MIN_SESSIONS, type Tally, tallyOf } from "./tally.ts";
import { callText, editText } from "./wording.ts";

const TEXT_LENGTH = 160;
/** Errors are compared only if they share one of their rarest terms. */
const INDEXED_TERMS = 3;

export interface RecurringFailure extends Tally {
  /** The call that failed, and the line of its error that says why. */
  call: string;
  error: string;
  remedy: string;
}

function remedyText({ failure, changes, confirmation }: Remedy): string {
  if (changes.length === 0) return `Use \`${callText(confirmation, TEXT_LENGTH, failure.call)}\` instead.`;
  const steps = changes.map((step) =>
    step.edited ? `change \`${editText(step, TEXT_LENGTH)}\`` : `run \`${callText(step, TEXT_LENGTH)}\``
  );
  return `First ${steps.join(", then ")}.`;
}

/** The causes among these errors, each with the remedy that the hook would offer for it. */
export function recurringFailures(reader: FailureReader, errors: number[]): RecurringFailure[] {
  const all: PastFailure[] = [];
  const mendings: Mending[] = [];
  for (const passage of errors) {
    const failure = reader.at(passage);
    if (!failure.call || hasPassed(failure.error)) continue;
    all.push(failure);
    const mending = mendingOf(reader, failure);
    if (mending) mendings.push(mending);
  }
  mendings.sort((a, b) => compareText(b.failure.error.ts, a.failure.error.ts));
  const byTerm = new Map<string, PastFailure[]>();
  const termsOf = ({ error }: PastFailure): string[] => rarest(reader.causeTermsOf(error), INDEXED_TERMS);
  for (const failure of all) {
    for (const term of termsOf(failure)) byTerm.get(term)?.push(failure) ?? byTerm.set(term, [failure]);
  }
  const unexplained = new Set(all);
  return mendings.flatMap(({ failure: seed }) => {
    if (!unexplained.has(seed)) return [];
    const near = new Set(termsOf(seed).flatMap((term) => byTerm.get(term)!));
    const alike = new Set([...near].filter((other) => unexplained.has(other) && isAlike(reader, seed, other)));
    if (new Set([...alike].map(({ session }) => session)).size < MIN_SESSIONS) return [];
    const remedy = remedyFor(reader, seed, mendings.filter(({ failure }) => alike.has(failure)));
    if (!remedy) return [];
    const met = [...alike].filter((failure) => applies(reader, remedy, failure));
    met.forEach((failure) => unexplained.delete(failure));
    const { failure: { call, error }, changes, confirmation } = remedy;
    return {
      call: callText(call!, TEXT_LENGTH, changes.length === 0 ? confirmation : undefined),
      error: shorten(oneLine(reader.causeOf(error)[0].text), TEXT_LENGTH),
      remedy: remedyText(remedy),
      ...tallyOf(met.map(({ session, error }) => ({ session, ts: error.ts }))),
    };
  });
}
