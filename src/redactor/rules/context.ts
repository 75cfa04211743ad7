/**
 * Generated values that stand in no form that another rule knows. The weight of a value's shape (`shapes.ts`) is
 * added to that of a word near it (`telling_words.ts`), less their distance. So 32 hex digits go in
 * `ferry auth add prod …`, while a UUID there stays, and goes only near a word such as "token" or "password".
 */

import { isPlaceholder } from "../is_secret.ts";
import { nameEndingAt } from "../names.ts";
import { holdsNoise, looksRandom } from "../randomness.ts";
import { before, captured, endOf, matchAt, RANDOM, type Rule, rule, sample, skip, type Span } from "../rule.ts";
import { isPrefixedKey, SECRET_WEIGHT, weightOfShape } from "../shapes.ts";
import { TELLING_KEYWORDS, TELLING_NAME, weightOfName, WORD_WEIGHT } from "../telling_words.ts";
import { IN_LINK, isLabelledHarmless, lineBefore, valuesIn, weigh } from "../weighing.ts";

const WORD = /[\w+/-]*/y;
const PADDING = /={1,2}(?![\w=])/y;
/** As in `acme.sk.…` and `acme:sk:…`, where the long word starts only after the prefix. */
const DOTTED_PREFIX = /(?<=(?<![\w.:/-])((?!cache|lock|idem)[a-z\d]{2,16}[.:][a-z]{2,10}[.:]))/iy;
const EXTENSION = /\.[a-z][a-z\d]{0,5}\b/y;
const REST_OF_LINE = /(?:[^\r\n\\]|\\(?!n)){0,240}/y;
/** The next line, up to where its value would start: a line number, indentation, a bullet and a field's name. */
const ITEM =
  /\r?\n(?: {0,8}\d{1,7}[\t→])?([ \t]{0,40})(?:[-*+] +|\(?\d\d?[.)] +)?((?:[a-z]{3,6} )?["']?[\w.-]{1,40}["']? {0,20}(?:: +|= *(?=[^=\s])))?(?:b?["'`])?/y;
const MAX_OTHER_ITEMS = 4;
/** The name of a field or a flag, unless it says only that this is the value. */
const OWN_FIELD =
  /(?:[\w-] ?=|\w\\?["']:|[,{] ?[\w-]+:|\w:(?=$)| --[\w-]+)(?<!(?:val|value|key|data|default|body|payload|text|hex|string|content)\W*) ?\\?["'`]?$/i;
/** What follows is derived from the secret. */
const DIGESTED = /(?:sha\d+|md5|hash)\w*\(/i;

/** The weight that a word loses on the way to a value after it: none over a few words, most over a sentence's end. */
function distanceTo(between: string): number {
  // In `{"token": null, "build": "…"}`, the word has a value of its own.
  if (OWN_FIELD.test(between)) return /^\\?["']? ?[:=](?! ?[[{(])/.test(between) ? Infinity : 2;
  if (/[.!?] [A-Z]|; \D*$|&&|\}, ?\{|^: \w+,|\] \[$/.test(between) && !between.includes("] =")) return 2;
  // Earlier items of a list are no distance, so only words without digits count.
  const words = between.match(/(?<![\w+/.-])[a-z][a-z_./-]+(?![\w+/.-])/gi)?.length ?? 0;
  return words <= (/ is $/.test(between) ? 10 : 3) ? 0 : words <= 10 ? 1 : 2;
}

/** The same for a word after the value. It loses none in `echo … > token.txt` or "… is the token". */
function distanceFrom(between: string, lead: string): number {
  if (/^["']? ?[|>]/.test(between)) return /\b(?:echo|printf)\b|<<</.test(lead) ? 0 : 2;
  if (/^["'`*]* (?:<-|(?:as|is) (?:\w+ ){0,3}$)/.test(between)) return 0;
  return /^["'`]?[;,)]* *(?:#|\/\/|--?\w|where )/i.test(between) ? 1 : /^["'`]? \($/.test(between) ? 2 : 3;
}

/** The values on the line of a telling word, and in the list, call or block that the line opens. */
function readAroundWord(text: string, match: RegExpExecArray): Span[] {
  const wordEnd = endOf(match);
  const head = lineBefore(text, wordEnd);
  const [lineStart, lineEnd] = [wordEnd - head.length, skip(REST_OF_LINE, text, wordEnd)];
  if (!holdsNoise(text, lineStart, Math.min(lineEnd + 64, text.length))) return [];
  const name = nameEndingAt(text, wordEnd);
  const weight = weightOfName(name, text, /(?:>|\b(?:tee|put|set|write)) ?["']?\S*$/.test(head));
  if (weight === 0 || DIGESTED.test(head)) return [];
  // Where the same word stands again, that one takes over, so a crowd of them does not weigh each value many times.
  const from = lineStart + head.lastIndexOf(` ${name.text} `, name.start - lineStart - 2) + 1;
  const to = wordEnd + text.slice(wordEnd, lineEnd).split(` ${name.text} `, 1)[0].length;
  const onLine = valuesIn(text.slice(from, to)).flatMap((value) => {
    const [start, end] = [from + value.start, from + value.end];
    const lead = text.slice(lineStart, start);
    if (end <= name.start) return weigh(text, start, weight - distanceFrom(text.slice(end, name.start), lead), lead);
    const between = text.slice(wordEnd, start);
    return start < wordEnd || IN_LINK.test(lead) ? [] : weigh(text, start, weight - distanceTo(between), between);
  });
  return [...onLine, ...readItems(text, lineEnd, weight, head, text.slice(wordEnd, lineEnd))];
}

/**
 * The values that start the lines below a word, whose line is `head` and `tail`.
 * - After an opening such as `keys = [` or `secrets:`, a few other items may stand between them, and an indented item
 *   may have a name.
 * - After a comma or a backslash, the next line goes on with the same list or command.
 * - A heading or a sentence reaches over empty lines, and a comment speaks of the assignment below it.
 */
function readItems(text: string, at: number, weight: number, head: string, tail: string): Span[] {
  const opens = /[[({:=] ?$|^[^)\]]*[([][^)\]]*,$/.test(tail);
  const goesOn = !opens && /[,\\]$/.test(tail);
  if (!opens && !goesOn && (weight < WORD_WEIGHT.usual || /[=;"]|: \S/.test(tail))) return [];
  const context = weight - Math.min(distanceTo(tail), opens ? 1 : goesOn ? Infinity : 0);
  const indentation = opens ? /^(?: *\d+[\t→])?(\s*)/.exec(head)![1].length : Infinity;
  let mayBeNamed = !opens && /^\s*(?:#|\/\/) /.test(head);
  const secrets: Span[] = [];
  for (let others = 0, item; others < MAX_OTHER_ITEMS && (item = matchAt(ITEM, text, at)); others++) {
    const { 1: indent, 2: field = "" } = item;
    const isInside = indent.length > indentation;
    const [found] = field && !isInside && !mayBeNamed ? [] : weigh(text, endOf(item), context, field);
    const rest = matchAt(REST_OF_LINE, text, found?.end ?? endOf(item))!;
    [at, mayBeNamed] = [endOf(rest), false];
    if (found && !/^ +\w/.test(rest[0])) {
      secrets.push(found);
      others = -1;
    } else if (!isInside && /[\w)\]}]|^---$/.test(field + rest[0]) && !(opens && item[0].includes("- "))) break;
  }
  return secrets;
}

/** A long word whose shape is enough, with no word near it. */
function readNoise(text: string, match: RegExpExecArray): Span[] {
  const word = sample(WORD, text, endOf(match));
  const prefix = matchAt(DOTTED_PREFIX, text, endOf(match))?.[1] ?? "";
  const isPrefixed = prefix !== "" && isPrefixedKey(prefix.replace(/[.:]/g, "_") + word);
  if (!isPrefixed && weightOfShape(word) < SECRET_WEIGHT) return [];
  const start = endOf(match) - (isPrefixed ? prefix.length : 0);
  // After `https:`, the word starts with the slashes of the link.
  if (isLabelledHarmless(before(text, start, 160) + (word.startsWith("//") ? "//" : ""))) return [];
  const end = skip(WORD, text, endOf(match));
  return matchAt(EXTENSION, text, end) ? [] : [{ start, end: skip(PADDING, text, end) }];
}

/** AWS gives its secret keys no prefix, but they travel with their ids. So do Twilio's tokens. */
const AWS_PAIR = /A[KS]IA[A-Z\d]{16}[^]{1,80}?(?<![A-Za-z\d+/])(?<value>[A-Za-z\d+/]{40})(?![A-Za-z\d+/])/dy;
const TWILIO_PAIR = /["']AC[\da-f]{32}["'],\s{0,20}["'](?<value>[\da-f]{32})(?=["'])/dy;
/** Passes over the rest of an escape, such as the `n` of `\n`. A word with no digit or second capital fails here. */
const NOISY_WORD = /(?:(?<=\\)[nrt]|(?<=%)[\dA-F]{2})?(?=[A-Za-z+/_-]{0,60}?(?:\d|[A-Z]{2}[a-z]))/y;

export const NEAR_A_WORD: Rule = rule("secret", TELLING_KEYWORDS, new RegExp(TELLING_NAME, "iy"), readAroundWord);

export const CONTEXT_RULES: readonly Rule[] = [
  rule("aws-secret-key", "AKIA ASIA", AWS_PAIR, captured((key) => looksRandom(key) && !isPlaceholder(key))),
  rule("twilio-token", `"AC 'AC`, TWILIO_PAIR, captured((token) => !isPlaceholder(token))),
  NEAR_A_WORD,
  rule(RANDOM, [], NOISY_WORD, readNoise),
];
