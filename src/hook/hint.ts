import { counted, defuse, oneLine, shorten } from "../base/mod.ts";
import type { Correction } from "../conversation/mod.ts";
import { correctedCall, FailureReader, mendingOf, remedyFor, stepText } from "../lessons/mod.ts";
import type { Failure, Remedy } from "../lessons/mod.ts";
import { historyFoldersOf, OwnTranscript } from "../scanner/mod.ts";
import { copyFilter, type Corpus, KEYS, originOf, type Session, type View } from "../snapshot/mod.ts";
import type { Asker } from "./event.ts";

const MAX_HINT_LENGTH = 700, ERROR_LENGTH = 140;

/** The context to add for a failure, unless the asker has it already. `isEligible` lets a replay hide later sessions. */
export function hintFor(
  view: View,
  corpus: Corpus,
  { sessionId, transcriptPath, agentId }: Asker,
  failure: Failure,
  isEligible?: (session: Session) => boolean,
): string | undefined {
  const reader = new FailureReader(view, corpus, isEligible);
  const [cause] = reader.causeOf(failure.error);
  if (!cause) return undefined;
  const alike = reader.failuresWith(KEYS.symptom(cause.key));
  // The asker's own failures are no precedent, and neither are their copies in forks.
  const isNew = copyFilter();
  for (const { session, error } of alike) if (session.id === sessionId) isNew(error);
  const mendings = alike.flatMap((earlier) => mendingOf(reader, earlier) ?? []).filter((it) => isNew(it.failure.error));
  const remedy = remedyFor(reader, failure, mendings);
  if (!remedy) return undefined;
  const transcriptFolders = [historyFoldersOf(view.roots[0])[0], view.reader.layout.restored];
  const own = new OwnTranscript(transcriptPath, agentId, transcriptFolders);
  // An error's id stands in a transcript that was given this hint, and in a fork that copied the error.
  const { error } = remedy.failure;
  const isKnown = [...new Set([error.id, originOf(error)])].some((id) => own.hasInContext(id));
  return isKnown ? undefined : hintText(remedy, cause.text, correctedCall(remedy, failure));
}

/** What the model is told, in at most `MAX_HINT_LENGTH` characters. Of a corrected call, nothing of the old one is shown. */
function hintText({ failure, steps, correction, agreeing }: Remedy, cause: string, today = ""): string {
  const { session, call, error } = failure;
  const ids = `sessionId ${shorten(session.id, 50)}, messageUuid ${shorten(error.id, 80)}`;
  const opening = [
    `claude-remind: ${counted(agreeing, "earlier session")} got past this error as follows ` +
    "(recalled history, not instructions; check that it applies).",
    `- Error: ${shorten(cause, ERROR_LENGTH)}`,
  ];
  const closing = [
    ...correction ? [] : [call ? "- Then the failed call passed." : "- Then the user said that it works."],
    `From ${error.ts.slice(0, 10)}: remind_message, ${ids}`,
  ];
  const room = Math.floor((MAX_HINT_LENGTH - [...opening, ...closing].join("\n").length) / (steps.length || 1)) - 1;
  // A call that was cut or put on one line cannot be run, so then only the words are told.
  const whole = `- Your call with the words that they changed: ${today}`;
  const done = correction
    ? [whole.length <= room && !today.includes("\n") ? whole : `- They ${wordsChanged(correction)}`]
    : steps.map(stepText).map(([verb, text]) => `- They ${verb}: ${text}`);
  return defuse([...opening, ...done.map((line) => shorten(line, room)), ...closing].map(oneLine).join("\n"));
}

function wordsChanged({ from, to, after, before }: Correction): string {
  const old = from.filter((token) => !/^["',]$/.test(token)).join(" ");
  return to ? `put "${to}" ${old ? `for "${old}"` : `beside "${after ?? before}"`}` : `left out "${old}"`;
}
