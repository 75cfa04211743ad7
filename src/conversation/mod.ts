/** What every agent's history becomes, and what can be told from it. Pure. */

export * as CUES from "./cues.ts";
export * from "./command.ts";
export * from "./commits.ts";
export * from "./failure.ts";
export * from "./handover.ts";
export * from "./message.ts";
export * from "./name.ts";
export * from "./outcome.ts";
export * from "./project.ts";
export * from "./recovery.ts";
export * from "./replay.ts";
export * from "./safeguard.ts";
export * from "./second_try.ts";
export * from "./spans.ts";
export * from "./step.ts";
export * from "./symptom.ts";
export * from "./todos.ts";
export * from "./totals.ts";
export * from "./turn.ts";
export * from "./voice.ts";
export * from "./versions.ts";
export * from "./file_effects.ts";
export { type Role } from "./roles.ts";
