/** Removes secrets from text. Pure: no I/O, and no knowledge of where the text came from. */

export { CERTAINTIES, type Certainty, certaintyOf, type Doubt, doubtOfValue, standsAsMock } from "./certainty.ts";
export { marker, MARKER_START } from "./marker.ts";
export { find, redact, RULES_VERSION, type SecretCounts } from "./redact.ts";
export { revocationPage } from "./revocation.ts";
export { weightOfCall } from "./outputs.ts";
export { redactorWithin, withQuotedSecrets } from "./fragments.ts";
export { WORD_WEIGHT } from "./telling_words.ts";
