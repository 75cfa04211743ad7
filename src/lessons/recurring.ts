import { compareText, remembering, shorten } from "../base/mod.ts";
import { KINDS, type Message, stepOf } from "../conversation/mod.ts";
import { passagesWith } from "../snapshot/mod.ts";
import { oneLine } from "../text/mod.ts";
import { type FailureReader, type PastFailure, rarest } from "./failures.ts";
import { ballotOf, type Mending, mendingOf } from "./mending.ts";
import { applies, isAlike, isOfferable, type Remedy, remedyFor } from "./remedy.ts";
import { type Occurrence, type Recurrence, recurrenceOf } from "./recurrence.ts";
import { callText, editText } from "./wording.ts";

const TEXT_LENGTH = 160;
/** An error is compared only with those that have one of its rarest terms, or of its key line's. */
const TERMS_LOOKED_UP = 2;

export interface RecurringFailure extends Recurrence {
  /** The call that failed, and the line of its error that says why. */
  call: string;
  error: string;
  remedy: string;
}

/** Paths are given from the session's folder, as they would stand in its CLAUDE.md. */
function lessonOf(
  reader: FailureReader,
  { failure, changes, confirmation }: Remedy,
  tally: Recurrence,
): RecurringFailure {
  const { call, error, session: { cwd } } = failure;
  const local = (text: string): string => cwd ? text.replaceAll(`${cwd}/`, "") : text;
  const quoted = (step: Message, other?: Message): string => `\`${local(callText(step, TEXT_LENGTH, other))}\``;
  const steps = changes.map((step) =>
    step.edited ? `change \`${editText(step, TEXT_LENGTH)}\`` : `run ${quoted(step)}`
  );
  return {
    call: local(changes.length > 0 ? callText(call!, TEXT_LENGTH / 2) : callText(call!, TEXT_LENGTH, confirmation)),
    error: shorten(oneLine(local(reader.causeOf(error)[0].text)), TEXT_LENGTH),
    remedy: changes.length > 0 ? `First ${steps.join(", then ")}.` : `Use ${quoted(confirmation, call)} instead.`,
    ...tally,
  };
}

/**
 * The causes among the errors of these passages. Each mended failure, the newest first, gets the remedy that the hook
 * would offer, and that explains every like failure to which it applies.
 */
export function recurringFailures(reader: FailureReader, errors: number[]): RecurringFailure[] {
  const unexplained = new Map<number, PastFailure>();
  const mendings = new Map<number, Mending>();
  for (const passage of errors) {
    const failure = reader.at(passage);
    // A failed edit is wrong in its own text, so it has no remedy.
    if (!failure.call || failure.call.kind === "edit" || stepOf(failure.call, failure.error).outcome !== "failed") {
      continue;
    }
    unexplained.set(passage, failure);
    const mending = mendingOf(reader, failure);
    if (mending) mendings.set(passage, mending);
  }
  const { corpus } = reader;
  // `errors` has each message's first passage, and a term may stand in a later one.
  const errorsWith = remembering((term: string): number[] =>
    passagesWith(corpus, term).filter((at) => KINDS[corpus.columns.tag[at]] === "error").map((at) =>
      at - corpus.placeOf(at).piece
    )
  );
  const newestFirst = (a: Mending, b: Mending): number => compareText(b.failure.error.ts, a.failure.error.ts);
  const lessons: { remedy: Remedy; met: Occurrence[] }[] = [];
  for (const [passage, mending] of [...mendings].sort(([, a], [, b]) => newestFirst(a, b))) {
    const { failure } = mending;
    if (!unexplained.has(passage) || !isOfferable(mending)) continue;
    const terms = [reader.causeTermsOf(failure.error), reader.keyTermsOf(failure.error)];
    const near = new Set(terms.flatMap((some) => rarest(some, TERMS_LOOKED_UP)).flatMap(errorsWith));
    const alike = [...near].filter((at) => unexplained.has(at) && isAlike(reader, failure, unexplained.get(at)!));
    const remedy = remedyFor(reader, failure, alike.flatMap((at) => mendings.get(at) ?? []).sort(newestFirst));
    if (!remedy) continue;
    const isSame = (other: Remedy): boolean =>
      isAlike(reader, other.failure, failure) && `${ballotOf(other)}` === `${ballotOf(remedy)}`;
    const { met } = lessons.find((lesson) => isSame(lesson.remedy)) ?? lessons[lessons.push({ remedy, met: [] }) - 1];
    for (const at of alike) {
      const other = unexplained.get(at)!;
      if (applies(reader, remedy, other) && unexplained.delete(at)) {
        met.push({ session: other.session, ts: other.error.ts });
      }
    }
  }
  return lessons.map(({ remedy, met }) => lessonOf(reader, remedy, recurrenceOf(met)));
}
