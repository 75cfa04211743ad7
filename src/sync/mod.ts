/** The writer: it brings the store and the index up to date with the transcripts. */

export { keysWith } from "./changes.ts";
export { explainFailure, refuseOverlap } from "./data_folder.ts";
export { type Facilities, Indexer, type Progress, type SyncResult } from "./indexer.ts";
export { type Job, type JobMessage, type SecretsJob, serveJob } from "./jobs.ts";
export { runJobs, type Threads } from "./pool.ts";
export { wholeReadsIn } from "./read_transcript.ts";
export { missingSince, retentionsOf } from "./retention_policy.ts";
export { type ExposedSecret, MAX_SECRETS_LISTED, SecretsTally } from "./secrets_tally.ts";
export type { Survey } from "./survey.ts";
export { withoutRepeats } from "./second_hand.ts";
