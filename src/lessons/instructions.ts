import { compareText, groupBy } from "../base/mod.ts";
import { ANSWER_MARK, CUES, type Message, planIn, showsFailure, statedOutcome } from "../conversation/mod.ts";
import { fold, termOf, wordsOf } from "../index/mod.ts";
import { isStopWord } from "../search/mod.ts";
import { MIN_SESSIONS, type Occurrence, type Recurrence, recurrenceOf } from "./recurrence.ts";

const MIN_LENGTH = 6, MAX_LENGTH = 300;
/** A script that starts sessions at a terminal fills in a form of at least so many lines. */
const MIN_FORM_LINES = 4;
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

/**
 * Equal for sentences with the same telling words. Empty for chatter such as "makes sense" and "proceed phase 2", which
 * has too few of them to mean anything out of its place.
 */
function wordingKeyOf(sentence: string): string {
  const words = wordsOf(sentence).map(({ text }) => fold(text)).filter((it) => !isStopWord(it) && !ASSENT.test(it));
  const isTelling = words.filter((word) => /\p{L}/u.test(word)).length >= (CUES.INSTRUCTS.test(sentence) ? 2 : 3);
  const terms = [...new Set(words.map(termOf))].sort();
  return isTelling && !DELIVERY.test(sentence) && !statedOutcome(sentence) ? `${NEGATION.test(sentence)} ${terms}` : "";
}

/** Leaves out the forms: long prompts that, numbers aside, are all that several sessions were told. */
function withoutForms(prompts: Occurrence[]): Occurrence[] {
  const formOf = ({ message }: Occurrence): string => message.text.replace(/\d+/g, "");
  const alone = [...groupBy(prompts, ({ session }) => session).values()].filter(({ length }) => length === 1).flat();
  const forms = groupBy(alone.filter(({ message }) => message.text.split("\n").length >= MIN_FORM_LINES), formOf);
  return prompts.filter((typed) => (forms.get(formOf(typed))?.length ?? 0) < MIN_SESSIONS);
}

/** The sentences of these prompts, with those that differ only in small words as one, in its shortest wording. */
export function repeatedInstructions(prompts: Occurrence[]): Instruction[] {
  const sentences = withoutForms(prompts).flatMap((it) => sentencesOf(it.message).map((text) => ({ ...it, text })));
  return [...groupBy(sentences, ({ text }) => wordingKeyOf(text))].filter(([key]) => key).map(([, alike]) => {
    const [shortest] = alike.sort((a, b) => a.text.length - b.text.length || compareText(a.text, b.text));
    return { text: shortest.text, ...recurrenceOf(alike) };
  });
}
