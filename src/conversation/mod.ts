/** What every agent's history becomes, and what can be told from it. Pure. */

export {
  acts,
  hidesExitCode,
  onlyViews,
  programsIn,
  runsCheck,
  withoutChangeOfFolder,
  withoutTrimming,
} from "./command.ts";
export {
  countsOnlyPasses,
  errorLines,
  hasPassed,
  isAside,
  keyLinesOf,
  namesFailedTest,
  showsFailure,
  tellsOfTrouble,
} from "./failure.ts";
export { type Commit, commitsMade, isPlan, pullRequestsIn, pullRequestsOpened } from "./handover.ts";
export { type Kind, KINDS, type Message, type Thread } from "./message.ts";
export { isSettingsCommand, nameOf } from "./name.ts";
export { ANSWER_MARK, statedOutcome } from "./outcome.ts";
export { canBeEntered, folderContains, isInProject, repositoryOf } from "./project.ts";
export { isMereRetry, passingRerun, type Recovery, recoveryOf, type Rerun, rerunsAfter } from "./recovery.ts";
export { type Change, changesOf, commandOf, joinPieces, type Piece, splitIntoPieces } from "./spans.ts";
export { changesTodos, isTodoTool, openTodos, replacesTodos } from "./todos.ts";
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
export { CALL_REACH, callOf, messagesAfter, restOfTurn, resultOf } from "./turn.ts";
