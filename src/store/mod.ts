/** The data folder: records, the archive, the user's lists and the writer's lease. */

export { DataWriter } from "./data_writer.ts";
export {
  type ForgetList,
  isInProjects,
  readForgetList,
  rememberKeptOut,
  repeatsOf,
  subagentsOf,
  writeForgetList,
} from "./forget_list.ts";
export { expiryOf, liveKey, ownerOf, recordNameOf, statusOfKey } from "./keys.ts";
export { type Layout, recordFolder } from "./layout.ts";
export { isHeld, Lease, type LeaseTicket } from "./lease.ts";
export { actionFor, callsForAction, type Circumstances, type Observation, type RecordStatus } from "./life.ts";
export { type Identity, messagesOf, NewerFormatError } from "./part.ts";
export { ArchivePreference, type Archiving, rememberArchiveMode } from "./preferences.ts";
export { findLayout, otherProfiles, type Profile } from "./profiles.ts";
export { type Head, isPinned, type PartRef, readHead, readPart } from "./record.ts";
export { RecordReader } from "./record_reader.ts";
export { RecordWriter, removeStrayParts } from "./record_writer.ts";
export { redactAgain } from "./redact_again.ts";
export { readRoots, writeRoots } from "./root_list.ts";
export { readHeadOrSalvage, salvageHead } from "./salvage.ts";
export { StoredOutputs } from "./stored_outputs.ts";
export { readAliases, writeAliases } from "./alias_list.ts";
