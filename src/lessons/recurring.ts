import { groupBy, oneLine, shorten } from "../base/mod.ts";
import { callLineOf, corrected, KINDS } from "../conversation/mod.ts";
import { Scope } from "../search/mod.ts";
import { copyFilter, KEYS, passagesWith } from "../snapshot/mod.ts";
import { FailureReader, type PastFailure } from "./failures.ts";
import { MIN_SESSIONS, type Recurrence, recurrenceOf } from "./recurrence.ts";
import { applies, mendingOf, type Remedy, remedyFor, stepText } from "./remedy.ts";

const TEXT_LENGTH = 160;
/** Of one symptom, so many ways of mending it are put to the vote. */
const MAX_BALLOTS = 4;

export interface RecurringFailure extends Recurrence {
  /** The call that failed, and the line of its error that says why. */
  call: string;
  error: string;
  remedy: string;
}

/** Text as Markdown code, where nothing in it acts as syntax, and `@path` imports no file into a CLAUDE.md. */
export function asCode(text: string): string {
  const fence = "`".repeat(Math.max(0, ...text.match(/`+/g)?.map(({ length }) => length) ?? []) + 1);
  return [fence, oneLine(text), fence].join(fence.length > 1 ? " " : "");
}

/**
 * The failures that a session in scope met, and enough sessions of any project. The index groups them by symptom, and
 * each group is read once, so the cost grows with the number of failures.
 */
export function recurringFailures(reader: FailureReader, scope: Scope, anyProject: Scope): RecurringFailure[] {
  const { corpus } = reader;
  const isError = (at: number): boolean => KINDS[corpus.columns.tag[at]] === "error" && anyProject.allowsPassage(at);
  return corpus.segments.termsStarting(KEYS.symptom("")).flatMap((term) => {
    const passages = passagesWith(corpus, term).filter(isError);
    const isOwn = (at: number): boolean => scope.allowsPassage(at);
    const sessions = new Set(passages.map((at) => corpus.unitOf(at).transcript.session));
    if (sessions.size < MIN_SESSIONS || !passages.some(isOwn)) return [];
    const own = reader.failuresWith(term, (at) => isError(at) && isOwn(at));
    const others = reader.failuresWith(term, (at) => isError(at) && !isOwn(at));
    const isNew = copyFilter();
    let open = [...own, ...others].filter(({ call, error }) =>
      call && isNew(error) && KEYS.symptom(reader.causeOf(error)[0]?.key ?? "") === term
    );
    const mendings = open.flatMap((failure) => mendingOf(reader, failure) ?? []);
    const commonest = [...groupBy(mendings, ({ ballot }) => ballot).values()].sort((a, b) => b.length - a.length);
    return commonest.slice(0, MAX_BALLOTS).flatMap(([{ failure }]) => {
      const remedy = open.includes(failure) && remedyFor(reader, failure, mendings);
      const met = remedy ? open.filter((other) => applies(reader, remedy, other)) : [];
      open = open.filter((other) => !met.includes(other));
      const example = met.filter((it) => own.includes(it)).sort((a, b) => a.call!.text.length - b.call!.text.length)[0];
      return remedy && example ? lessonOf(reader, remedy, example, met) : [];
    });
  });
}

function lessonOf(reader: FailureReader, remedy: Remedy, example: PastFailure, met: PastFailure[]): RecurringFailure {
  const { call, error, folder } = example;
  const local = (text: string): string =>
    shorten(oneLine(folder ? text.replaceAll(`${folder}/`, "") : text), TEXT_LENGTH);
  // Of a chain, only the programs that the correction changes are shown.
  const links = [callLineOf(call!), remedy.correction ? corrected(callLineOf(call!), remedy.correction) ?? "" : ""]
    .map((line) => line.split(/ (?:&&|\|) /));
  const [before, after] = links.map((own, side) => own.filter((link) => !links[1 - side].includes(link)).join(" && "));
  const steps = remedy.steps.map(stepText).map(([verb, text]) => `${verb} ${asCode(local(text))}`);
  return {
    call: local(before || links[0].at(-1)!),
    error: local(reader.causeOf(error)[0].text),
    remedy: !remedy.correction
      ? `Sessions ${steps.join(", then ")}.`
      : `Sessions got past it with ${asCode(local(after || links[1].join(" && ")))}.`,
    ...recurrenceOf(met.map(({ session, error }) => ({ session, message: error }))),
  };
}
