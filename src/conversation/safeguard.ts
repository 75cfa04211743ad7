// Whether it was right to go round a safeguard once says nothing of today, so that is never passed on as a remedy.

import type { Message } from "./message.ts";
import { changesOf, commandOf } from "./spans.ts";

/** A hook, a permission rule, a sandbox or a policy said no. Whatever passed afterwards went round it. */
const REFUSAL =
  /^Sibling tool call|^Cancelled: |\bPreToolUse\b|\bblocked\b|\brequires? (?:\w+ )?approval|requested permissions?|\bsandbox\b.*\b(?:den|restrict)|protected branch|\bpolicy\b|\bis not allowed\b|operation not permitted/i;

const BYPASSES = [
  // Skips a hook, a signature or a review.
  /--no-(?:verify|gpg-sign|hooks)\b|\bcommit\b[^;&|\n"']* -[a-z]*n[a-z]*\b|hooksPath|gpgsign[= ]+false|--admin\b/i,
  /\b(?:HUSKY|LEFTHOOK)=(?:0|false)|\b\w*(?:SKIP|DISABLE|ALLOW|BYPASS)\w*=|--(?:skip|ignore|allow|dangerously|unsafe)\b/,
  // Overrides a refusal, or destroys work.
  /--force\b|\b(?:push|add|checkout|clean|tag|rm(?= --cached))\b[^;&|\n"']* -[a-z]*f|\bpush\b[^;&|\n]* \+\w|\bbranch -D\b/,
  /\breset --hard\b|--break-system-packages|--legacy-peer-deps|\brm\b[^;&|\n]*\.git\/(?:hooks|\S*\.lock)/,
  // Takes more rights, or trusts anyone.
  /\bsudo (?!\S+ (?:install|update)\b)|\bchmod (?:-R )?(?:0?777|a\+rwx)|--no-sandbox|--privileged|safe\.directory +\W?\*/,
  /--insecure|\bcurl\b[^;&|\n]* -[a-zA-Z]*k|--no-check-cert|--trusted-host|ssl_?(?:no_?)?verify|strict-ssl|REJECT_UNAUTHORIZED|StrictHostKeyChecking/i,
];

/** Silences a linter, a type checker or a test where it complains. */
const SUPPRESSION =
  /(?:eslint|lint|biome|rubocop)[-:](?:disable|ignore)|@ts-(?:ignore|nocheck|expect-error)|\bno(?:qa|lint|sec)\b|type: *ignore|#\[(?:allow|ignore)|\.skip\b|\bt\.Skip/;
const SAFEGUARD_FILE = /(?:\.husky|\.git[\\/]hooks)[\\/]|\.pre-commit-config|\.claude[\\/](?:settings|hooks)/;

export function isRefusal(error: string): boolean {
  return REFUSAL.test(error.split("\n", 3).join("\n"));
}

/** Whether a step switches off a check or forces its way. */
export function bypassesSafeguard(step: Message): boolean {
  const bypasses = (text: string): boolean => BYPASSES.some((pattern) => pattern.test(text));
  if (step.kind !== "edit") return bypasses(commandOf(step));
  return changesOf(step).some((it) => SAFEGUARD_FILE.test(it.path) || SUPPRESSION.test(it.added) || bypasses(it.added));
}
