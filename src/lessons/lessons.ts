import { type Kind, KINDS } from "../conversation/mod.ts";
import { type Filters, Scope } from "../search/mod.ts";
import { type Answer, type Corpus, messageAt, seenPassages, type Session, type View } from "../snapshot/mod.ts";
import { FailureReader } from "./failures.ts";
import { type Instruction, repeatedInstructions } from "./instructions.ts";
import { type RecurringFailure, recurringFailures } from "./recurring.ts";
import { MIN_SESSIONS, ranked } from "./recurrence.ts";

export interface Lessons {
  failures: RecurringFailure[];
  instructions: Instruction[];
}

export function lessonsOf(view: View, corpus: Corpus, filters: Filters): Answer<Lessons> {
  const scope = new Scope(corpus, view, filters);
  // What a fork copied counts for one session.
  const messagesOf = (kind: Kind): number[] =>
    scope.messages(corpus.units, (at) => KINDS[corpus.columns.tag[at]] === kind).filter(seenPassages(corpus).add);
  const sessionOf = (at: number): Session => corpus.unitOf(at).transcript.session;
  const prompts = messagesOf("prompt").filter((at) => !sessionOf(at).isProgram)
    .map((at) => ({ session: sessionOf(at), prompt: messageAt(view, corpus, at) }));
  const failures = ranked(recurringFailures(new FailureReader(view, corpus), messagesOf("error")));
  const instructions = ranked(repeatedInstructions(prompts));
  const none = `No mended failure and no instruction comes up in ${MIN_SESSIONS} or more sessions.`;
  return {
    value: { failures, instructions },
    notes: failures.length + instructions.length > 0 ? [] : [none, ...scope.whyEmpty()],
  };
}
