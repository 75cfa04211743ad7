/** Streams the rows of a JSON Lines file, whatever state it is in. */

export { LineSplitter, MAX_LINE_LENGTH } from "./lines.ts";
export { isPacked, prepareToRead, scanPacked, unpackedBlocks } from "./packed.ts";
export { type JsonRow, parseDocument, parseLineInFull } from "./parse_line.ts";
export {
  continues,
  type RowHandler,
  rowsAt,
  type ScanPosition,
  scanRows,
  startPosition,
  startsAsRead,
} from "./scan.ts";
export { Skimmer } from "./skim.ts";
export {
  BLOCK_BYTES,
  type Excerpt,
  type FileState,
  hashWithLine,
  isSameState,
  type LineSpan,
  OpenFile,
  openSourceFile,
  stateOf,
  UnreadableFileError,
  unreadableReason,
  withOpenFile,
} from "./open_file.ts";
