/** What is asked of whole sessions: to describe, read, resume, forget or count them. */

export { Answerer, type CallOptions, deadlineAfter } from "./answerer.ts";
export { Chains } from "./chains.ts";
export { Outline } from "./outline.ts";
export { describeSubagent, type Subagent, subagentTranscripts } from "./subagents.ts";
export { describeSession, type SessionSummary } from "./describe.ts";
export { type ForgetPlan, type ForgetTarget, planForgetting, withoutTarget, withTarget } from "./forget.ts";
export { type ListedSession, type MissingSession, missingSessions } from "./known.ts";
export { type NamedAnswer, type NamedHit, withNames } from "./named_hits.ts";
export { type OpenSession, openSession, withOnly } from "./open.ts";
export {
  type Conversation,
  type MessagesRequest,
  PAGE_SIZE,
  readMessages,
  type ShownMessage,
} from "./read_messages.ts";
export { archiveMissing, chooseMissing } from "./recover.ts";
export { needsRestoring, restoreSession, type Resumption, resumptionOf } from "./resume.ts";
export { auditSecrets, type SecretsAudit } from "./secrets.ts";
export { addSource, listSources, removeSource, type SourceList, type SourceRequest } from "./sources.ts";
export { type Stats, statsOf } from "./stats.ts";
export { type Status, statusOf } from "./status.ts";
