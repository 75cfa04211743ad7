/** Removes secrets from text. Pure: no I/O, and no knowledge of where the text came from. */

export { CERTAINTIES, type Certainty, certaintyOf } from "./certainty.ts";
export { countRedactions, marker, MARKER_START } from "./marker.ts";
export { find, redact, RULES_VERSION } from "./redact.ts";
export { weightOfCall } from "./rules/context.ts";
