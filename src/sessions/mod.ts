/** What is asked of whole sessions: to describe, read, resume or count them. */

export { Chains } from "./chains.ts";
export { describeSubagent, type Subagent, subagentTranscripts } from "./subagents.ts";
export { describeSession, type SessionSummary } from "./describe.ts";
export { type NamedAnswer, type NamedHit, withNames } from "./named_hits.ts";
export { type OpenSession, openSession, withOnly } from "./open.ts";
export * from "./read_messages.ts";
export { needsRestoring, restoreSession, type Resumption, resumptionOf } from "./resume.ts";
export { auditSecrets, type SecretsAudit } from "./secrets.ts";
export { type Stats, statsOf } from "./stats.ts";
export { type Ending, endingOf } from "./ending.ts";
export * from "./corrections.ts";
