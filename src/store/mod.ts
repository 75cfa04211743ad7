/** The data folder: records, the archive, the user's lists and the writer's lease. */

export { DataWriter } from "./data_writer.ts";
export { expiryOf, liveKey, ownerOf, recordNameOf, statusOfKey } from "./keys.ts";
export { type Layout, recordFolder } from "./layout.ts";
export { isHeld, Lease, type LeaseTicket } from "./lease.ts";
export { actionFor, callsForAction, type Circumstances, type Observation, type RecordStatus } from "./life.ts";
export { type Identity, messagesOf, NewerFormatError } from "./part.ts";
export { ArchivePreference, type Archiving, rememberArchiveMode } from "./preferences.ts";
export { findLayout, otherProfiles, type Profile } from "./profiles.ts";
export { type Head, isPinned, type PartRef, readHead, readPart } from "./record.ts";
export { RecordReader } from "./record_reader.ts";
export { RecordWriter } from "./record_writer.ts";
export { redactAgain } from "./redact_again.ts";
export { readHeadOrSalvage, salvageHead } from "./salvage.ts";
export { StoredOutputs } from "./stored_outputs.ts";
export * from "./user_lists.ts";
