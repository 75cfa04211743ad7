import type { Rule } from "../rule.ts";
import { ASSIGNMENT_RULE } from "./assignments.ts";
import { COLUMN_RULES } from "./columns.ts";
import { COMMAND_RULES } from "./commands.ts";
import { CONTEXT_RULES } from "./context.ts";
import { HTTP_RULES } from "./http.ts";
import { KUBERNETES_RULE } from "./kubernetes.ts";
import { PAIR_RULE } from "./pairs.ts";
import { PRIVATE_KEY_RULES } from "./private_keys.ts";
import { PROSE_RULES } from "./prose.ts";
import { PROVIDER_RULES } from "./providers.ts";

/**
 * The most specific come first: where findings overlap, the earliest rule names the marker.
 * A new rule needs a line in `tests/fixtures/redaction_probes.txt`, which a test runs every rule on.
 */
export const RULES: readonly Rule[] = [
  ...PRIVATE_KEY_RULES,
  ...PROVIDER_RULES,
  ...HTTP_RULES,
  ...COMMAND_RULES,
  KUBERNETES_RULE,
  ASSIGNMENT_RULE,
  PAIR_RULE,
  ...PROSE_RULES,
  ...COLUMN_RULES,
  ...CONTEXT_RULES,
];
