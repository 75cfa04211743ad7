/** Plumbing that knows nothing of histories. */

export { isBusy, retryWhileBusy } from "./busy.ts";
export { defuse } from "./defuse.ts";
export { disk, namesIn, readAt, readIfPresent, readStored, readText } from "./disk.ts";
export {
  DamagedFileError,
  errorCode,
  isMissing,
  isRefusal,
  messageOf,
  unlessDamaged,
  unlessMissing,
  unlessUnreadable,
  UserError,
} from "./errors.ts";
export { FolderCache } from "./folder_cache.ts";
export { contentHash, derivedId, hashName, hashText, randomName } from "./hash.ts";
export { groupBy } from "./group_by.ts";
export { IdSet } from "./id_set.ts";
export { isObject, parseJson, stringOf } from "./json.ts";
export { nearest } from "./nearest.ts";
export { comparablePath, isWithin, overlap, pathsOf, portablePath, realPath } from "./paths.ts";
export { forPipe, inFolder, quote, type Shell } from "./shell.ts";
export { RecentMap, remembering } from "./remembering.ts";
export { characterBoundary, compareText, counted, listed, shorten, wordBoundary } from "./text.ts";
export { DAY_MS, localDate, localMinute, MINUTE_MS } from "./time.ts";
export { VERSION } from "./version.ts";
