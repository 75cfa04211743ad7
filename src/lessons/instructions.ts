import { groupBy, remembering } from "../base/mod.ts";
import { ANSWER_MARK, type Message, planIn, showsFailure, statedOutcome } from "../conversation/mod.ts";
import { fold, termOf, wordsOf } from "../index/mod.ts";
import { isStopWord } from "../search/mod.ts";
import type { Session } from "../snapshot/mod.ts";
import { MIN_SESSIONS, type Occurrence, type Recurrence, recurrenceOf } from "./recurrence.ts";

const MIN_LENGTH = 6, MAX_LENGTH = 300;
/** A script that starts sessions at a terminal fills in a form of at least so many lines. */
const MIN_FORM_LINES = 4;
/** Two sentences are one if this share of all their words stands in both. */
const MIN_OVERLAP = 0.6;
/** Words that only say "carry on". */
const ASSENT =
  /^(?:yes|yeah|yep|ok|okay|sure|please|go|ahead|proceed|continue|sounds|looks|good|great|fine|thanks?|now|let|lets|next|agree|option|recommendations?)$/;
/** A sentence of these words alone, such as "commit and open a PR", asks for one step and holds for no other day. */
const DELIVERY =
  /^(?:(?:commit|push|create|open|make|merged?|pr|pull|request|new|branch|changes?|main|master|against|to|an?|all|the|this|it|and|then|now|please|yes|i)(?:\W+|$))+$/i;
const NEGATION = /\b(?:no|not|never)\b|n['’]t\b/i;
/** How a log or code starts a line, and what it has within one: `[db]`, `$ make`, `size: 30`, `a = f(b);`, columns. */
const PRINTED = /^[^\p{L}@`"'/]|^\S+: |\S {3,}\S|[{}|]|;$| = |\w\(|\d[:.]\d+[:.]\d/u;

/** What may stand in a typed sentence whatever it holds: code in backticks, brackets, and a label such as `IMPORTANT:`. */
const ASIDES = /`[^`]*`|(?<= )\([^()]*\)|^(?:\p{Lu}{4,}|Note|Remember|Important): /gu;
/** A slash command, a lone path or address, a question with or without its mark, and the lead-in to a list. */
const NO_INSTRUCTION = /^\/|^[!-~]+$|[?？:：]$|^(?:(?:what|why|how) )?(?:is|are|does|did) /i;

interface Typed {
  session: Session;
  prompt: Message;
}

export interface Instruction extends Recurrence {
  text: string;
}

/** The lines of a prompt that were typed. Of one that is largely a paste, only the first and last paragraph may be. */
function typedLines(prompt: string): string[] {
  const paragraphs = prompt.replace(/```[^]*?(?:```|$)/g, "\n\n").trim().split(/\n\s*\n/).map((paragraph) =>
    paragraph.split("\n").map((line) => line.replace(/^\s*(?:[-*]|\d+[.)]) +|\\$/g, "").trim())
  );
  const isProse = (line: string): boolean => !PRINTED.test(line.replace(ASIDES, "x")) && !showsFailure(line);
  const isPaste = (lines: string[]): boolean =>
    lines.filter((line) => !isProse(line)).length >= Math.max(lines.length / 3, 2);
  return (isPaste(paragraphs.flat()) ? [paragraphs[0], paragraphs.at(-1)!] : paragraphs)
    .filter((lines) => !isPaste(lines)).flat().filter(isProse);
}

/** A plan that was accepted and an answer that was chosen are the agent's words, so they have none. */
function sentencesOf(prompt: Message): string[] {
  if (planIn(prompt) || (prompt.call && prompt.text.includes(ANSWER_MARK))) return [];
  return typedLines(prompt.text).flatMap((line) => line.split(/(?<=[.!?])(?<!e\.g\.|i\.e\.) +|(?<=[。！？])/))
    .filter((text) => text.length >= MIN_LENGTH && text.length <= MAX_LENGTH && !NO_INSTRUCTION.test(text));
}

/** The words that carry a sentence. With fewer than two, as in "yes, do that", it means nothing out of its place. */
function keyTermsOf(sentence: string): string[] {
  const words = wordsOf(sentence).map(({ text }) => fold(text)).filter((word) =>
    !isStopWord(word) && !ASSENT.test(word)
  );
  return words.length < 2 ? [] : [...new Set(words.map(termOf))];
}

/** Leaves out the forms: long prompts that, numbers aside, are all that several sessions were told. */
function withoutForms(prompts: Typed[]): Typed[] {
  const formOf = ({ prompt }: Typed): string => prompt.text.replace(/\d+/g, "");
  const alone = [...groupBy(prompts, ({ session }) => session).values()].filter(({ length }) => length === 1).flat();
  const forms = groupBy(alone.filter(({ prompt }) => prompt.text.split("\n").length >= MIN_FORM_LINES), formOf);
  return prompts.filter((typed) => (forms.get(formOf(typed))?.length ?? 0) < MIN_SESSIONS);
}

/** The sentences of these prompts, with those that differ little as one, in its commonest and then shortest wording. */
export function repeatedInstructions(prompts: Typed[]): Instruction[] {
  const sentences = withoutForms(prompts).flatMap(({ session, prompt }) =>
    [...new Set(sentencesOf(prompt))].map((text) => ({ text, session, ts: prompt.ts }))
  );
  const typed = groupBy(sentences, ({ text }) => text);
  const groups: { text: string; gist: string[]; occurrences: Occurrence[] }[] = [];
  const groupsWith = remembering((_term: string): typeof groups => []);
  for (const [text, occurrences] of [...typed].sort((a, b) => b[1].length - a[1].length || a[0].length - b[0].length)) {
    const gist = keyTermsOf(text);
    if (gist.length === 0 || DELIVERY.test(text) || statedOutcome(text)) continue;
    // A like sentence lacks at most two of every five words. So of five, only the three least used need be looked up.
    const lists = gist.map(groupsWith).sort((a, b) => a.length - b.length);
    const group = lists.slice(0, Math.floor(gist.length * (1 - MIN_OVERLAP)) + 1).flat().find((other) => {
      const shared = gist.filter((term) => other.gist.includes(term)).length;
      return shared >= MIN_OVERLAP * (gist.length + other.gist.length - shared) &&
        NEGATION.test(text) === NEGATION.test(other.text);
    });
    if (group) occurrences.forEach((occurrence) => group.occurrences.push(occurrence));
    else {
      groups.push({ text, gist, occurrences });
      for (const list of lists) list.push(groups.at(-1)!);
    }
  }
  return groups.map(({ text, occurrences }) => ({ text, ...recurrenceOf(occurrences) }));
}
