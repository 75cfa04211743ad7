import { secretsInOutput } from "./outputs.ts";
import { Prefilter } from "./prefilter.ts";
import { matchAt, PUBLIC, RANDOM, type Rule, type Span } from "./rule.ts";
import { NEAR_A_WORD } from "./rules/context.ts";
import { RULES } from "./rules/mod.ts";

export interface Secret extends Span {
  readonly kind: string;
  /** No name was given it. Only a word nearby speaks for it. */
  readonly isNearby: boolean;
}

interface Finding extends Span {
  readonly rule: Rule;
}

const PREFILTER = new Prefilter(RULES);
const RANK = new Map(RULES.map((rule, rank) => [rule, rank]));
const NO_SECRETS: readonly Secret[] = [];
/** So many tries within so many characters make it worth looking for a repetition. */
const CROWD = { tries: 8, length: 128 };
const MAX_PERIOD = 128;
const SIGNATURE = 16;

/**
 * The secrets in `text`, in order and without overlaps. `call` is the weight of the call whose output it is, and
 * `prefilter` says where each rule is tried. In text such as `sk-sk-sk-…`, only the first and last copies are judged.
 */
export function findSecrets(text: string, call = 0, prefilter: Pick<Prefilter, "scan"> = PREFILTER): readonly Secret[] {
  const inOutput = call > 0 ? secretsInOutput(text, call) : [];
  const findings: Finding[] = inOutput.map((span) => ({ ...span, rule: NEAR_A_WORD }));
  // No rule is tried inside what it has already found, so none reads a long stretch twice.
  let readUpTo: Map<Rule, number> | undefined;
  let foundUpTo = 0;
  let tries = 0;
  let countedFrom = 0;
  let repeated: Span | undefined;
  let probedUpTo = 0;
  prefilter.scan(text, (rule, at) => {
    if (repeated !== undefined && at >= repeated.start && at < repeated.end) return;
    if (++tries % CROWD.tries === 0) {
      if (at - countedFrom < CROWD.length && at >= probedUpTo && foundUpTo <= at) {
        repeated = middleOfRepetition(text, at);
        probedUpTo = repeated?.end ?? at;
      }
      countedFrom = at;
    }
    if (at < (readUpTo?.get(rule) ?? 0)) return;
    const match = matchAt(rule.pattern, text, at);
    if (match === null) return;
    for (const { start, end, name } of rule.read(text, match)) {
      findings.push({ start, end, name, rule });
      (readUpTo ??= new Map()).set(rule, end);
      foundUpTo = Math.max(foundUpTo, end);
      repeated = undefined;
    }
  });
  return findings.length === 0 ? NO_SECRETS : merge(findings);
}

/**
 * Text that repeats itself gets the same answer again and again, which is worth reaching only once.
 * If the text at `at` repeats itself, the stretch between the first two copies and the last two. When the first hold no
 * secret, that stretch shows nothing more, and the keywords in the last still lead to whatever follows.
 */
function middleOfRepetition(text: string, at: number): Span | undefined {
  const period = text.slice(at + 1, at + MAX_PERIOD + SIGNATURE).indexOf(text.slice(at, at + SIGNATURE)) + 1;
  if (period === 0) return undefined;
  let end = at + period;
  while (end < text.length && text.charCodeAt(end) === text.charCodeAt(end - period)) end++;
  return { start: at + 2 * period, end: end - 2 * period };
}

/** Joins findings that overlap. The rule that comes first in the table names the whole. */
function merge(findings: Finding[]): Secret[] {
  const merged: Finding[] = [];
  let publicUpTo = 0;
  for (const finding of findings.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (finding.rule.kind === PUBLIC) publicUpTo = Math.max(publicUpTo, finding.end);
    else if ((finding.rule.kind === RANDOM || finding.rule === NEAR_A_WORD) && finding.start < publicUpTo) continue;
    else if (last === undefined || finding.start >= last.end) merged.push(finding);
    else {
      const rule = RANK.get(finding.rule)! < RANK.get(last.rule)! ? finding.rule : last.rule;
      merged[merged.length - 1] = {
        ...last,
        end: Math.max(last.end, finding.end),
        name: last.name ?? finding.name,
        rule,
      };
    }
  }
  return merged.map(({ rule, ...span }) => ({ ...span, kind: rule.kind, isNearby: rule === NEAR_A_WORD }));
}
