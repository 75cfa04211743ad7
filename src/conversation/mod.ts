/** What every agent's history becomes, and what can be told from it. Pure. */

export { acts, hidesExitCode, onlyViews, programsIn, runsCheck, withoutTrimming } from "./command.ts";
export { countsOnlyPasses, errorLines, hasPassed, keyLinesOf, namesFailedTest, showsFailure } from "./failure.ts";
export {
  type Commit,
  commitsMade,
  distinctCommits,
  mayCommit,
  receiptLines,
  receiptsIn,
  subjectsCommitted,
} from "./commits.ts";
export { fingerprintOf, isPlan, planIn, pullRequestsIn, pullRequestsOpened } from "./handover.ts";
export { applyChange, type Hunk, mapReplayText, type Replay } from "./replay.ts";
export { looseEndsIn, stepsOf } from "./loose_ends.ts";
export { type Kind, KINDS, type Message, type Thread } from "./message.ts";
export { gistOf, isBareCommand, isSettingsCommand, nameOf } from "./name.ts";
export { ANSWER_MARK, statedOutcome } from "./outcome.ts";
export { canBeEntered, folderContains, isInProject, repositoryOf, standsFor } from "./project.ts";
export { type Recovery, recoveryOf } from "./recovery.ts";
export { bypassesSafeguard, isRefusal } from "./safeguard.ts";
export { alterationOf, blamedParts, onlyLooks, partsOf } from "./second_try.ts";
export { keysIn, type Symptom, symptomsOf } from "./symptom.ts";
export { type Change, changesOf, commandOf, joinPieces, type Piece, splitIntoPieces } from "./spans.ts";
export { isClosedStatus, mapTodoText, MAX_TODOS, openTodos, replacesTodos, type TodoChange } from "./todos.ts";
export {
  emptyTally,
  type Facts,
  foldersOf,
  isInRanges,
  MAX_FILES,
  type PositionRange,
  retally,
  type SolvedHint,
  solvedHint,
  type Summary,
  tallyMessage,
  titleOf,
} from "./totals.ts";
export { CALL_REACH, callOf, faultOf, restOfTurn, resultOf, type Turn, turnAfter } from "./turn.ts";
export { COMMIT, endOfSubstance, type Voice, voiceOf, VOICES } from "./voice.ts";
export * as CUES from "./cues.ts";
