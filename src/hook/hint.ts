import { type Failure, FailureReader, mendingOf, remedyFor } from "../lessons/mod.ts";
import { historyFoldersOf, OwnTranscript } from "../scanner/mod.ts";
import { copyFilter, type Corpus, originOf, type Session, type View } from "../snapshot/mod.ts";
import type { Asker } from "./event.ts";
import { hintText } from "./hint_text.ts";
import { failuresLike } from "./precedents.ts";

/** The context to add for a failure, unless the asker has it already. `isEligible` lets a replay hide later sessions. */
export function hintFor(
  view: View,
  corpus: Corpus,
  { sessionId, transcriptPath, agentId }: Asker,
  failure: Failure,
  isEligible?: (session: Session) => boolean,
): string | undefined {
  const reader = new FailureReader(view, corpus, isEligible);
  const alike = failuresLike(reader, failure);
  // The asker's own failures are no precedent, and neither are their copies in forks.
  const isNew = copyFilter();
  for (const { session, error } of alike) if (session.id === sessionId) isNew(error);
  const mendings = alike.filter(({ error }) => isNew(error)).flatMap((earlier) => mendingOf(reader, earlier) ?? []);
  const remedy = remedyFor(reader, failure, mendings);
  if (!remedy) return undefined;
  const transcriptFolders = [historyFoldersOf(view.roots[0])[0], view.reader.layout.restored];
  const own = new OwnTranscript(transcriptPath, agentId, transcriptFolders);
  // An error's id stands in a transcript that was given this hint, and in a fork that copied the error.
  const { error } = remedy.failure;
  const isKnown = [...new Set([error.id, originOf(error)])].some((id) => own.hasInContext(id));
  return isKnown ? undefined : hintText(reader, remedy);
}
