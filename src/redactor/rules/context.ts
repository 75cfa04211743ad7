/**
 * Generated values that stand in no form that another rule knows. Three weights are added up: the value's shape
 * (`shapes.ts`), a telling word near it (`names.ts`), and less for their distance. So 32 hex digits go in
 * `ferry auth add prod …`, while a UUID there stays, and goes only near a word as plain as "password".
 */

import { isPlaceholder } from "../is_secret.ts";
import { nameEndingAt, TELLING_KEYWORDS, weightOfName, WORD_WEIGHT } from "../names.ts";
import { holdsNoise, looksRandom, piecesOf } from "../randomness.ts";
import { anyOf, before, endOf, list, matchAt, NOTHING, RANDOM, type Rule, sample, skip, type Span } from "../rule.ts";
import { SECRET_WEIGHT, SHAPE, VALUE, weightOfShape } from "../shapes.ts";

const VALUES = new RegExp(VALUE, "gi");
const WHOLE_VALUE = new RegExp(VALUE, "iy");
const WORD = /[\w+/-]*/y;
const PADDING = /={1,2}(?![\w=])/y;
const EXTENSION = /\.[a-z][a-z\d]{0,5}\b/y;
/** A word reaches 160 characters back on its line, and 240 on. An escaped line end ends the line too. */
const REST_OF_LINE = /(?:[^\r\n\\]|\\(?!n)){0,240}/y;
const LINE_SO_FAR = /(?<=((?:[^\nn]|(?<!\\)n){0,160}))/y;
const OPENING = /[[({:=\\,] ?$/;
/** The next line, up to where its value would start: a line number, indentation, a bullet and a field's name. */
const ITEM =
  /\r?\n(?: {0,8}\d{1,7}[\t→])?([ \t]{0,40})(?:[-*+] +|\d\d?[.)] +)?(["']?[\w.-]{1,40}["']? {0,20}[:=] +)?b?["'`]?/y;
const MAX_OTHER_ITEMS = 4;

const HARMLESS_LABELS = new Set(list(`
  id ids uid uuid guid cid sha hash digest sum checksum integrity etag md fingerprint thumbprint nonce commit revision rev
  cursor after before next page continuation public pub pubkey publishable site sitekey base address trace request
  idempotency cache signature sig verification certificate cert tag kid version rsa ed nistp challenge blob image txid
  addr mint boundary branch slug tx transaction recipient`));
/** What stands right before an id, as in "for user …" and "fixed in …". */
const BEFORE_AN_ID =
  /\b(?:in|at|from|for|of|on|by|since|(?:user|tenant|client|project|account|org|session|job|run|task|row|record|owner|subscription|container|message|order|resume)s?)\W{1,4}$|\b(?:git|gpg)\b[^|;&]*$/i;
const LABEL =
  /(?<![\w-])([\w-]+(?: (?:key|token|is))?)[\\"'`\]*]{0,4}[ \t]{0,20}(?:: W\/|[:=,>(|]|content=)?[ \t*]{0,20}[\\"'`[<]{0,4}$/i;
/** The name of a field or a flag, unless it says only that this is the value. */
const OWN_FIELD =
  /(?:[\w-] ?=|\w\\?["']:|[,{] ?[\w-]+:|\w:(?=$)| --[\w-]+)(?<!(?:value|data|default|body|text|hex|string|content)\W*) ?\\?["'`]?$/i;
const IN_URL_OR_HASH = /(?::\/\/|\barn:)[^\s"'<>]*$|\$\w+\$[^\s"']*$/;
/** From a keyword to the end of its name, unless that is a folder's. */
const TELLING_NAME = String.raw`${anyOf(TELLING_KEYWORDS)}[\w-]{0,40}(?![\w/-])`;
const NEXT_NAME = new RegExp(`.*?${TELLING_NAME}`, "iy");
const MAY_TELL = new RegExp(`${anyOf(TELLING_KEYWORDS)}|rand|pwgen|solana|pass `, "i");
/** A generator, a password manager, or a file that holds nothing but a key. */
const PRINTS_A_SECRET =
  /\b(?:openssl rand|urandom|randomBytes|pwgen|gen(?:key|psk)|(?:go)?pass (?:show|generate)|solana\/\S+\.json|secrets\/[\w-]+(?!\S))|\w\.key(?![\w(])/;
/** A command that prints a digest or an id, whatever it is given. */
const PRINTS_NO_SECRET = /\b(?:git|sha\d*(?:sum)?|md5(?:sum)?|dgst|hashlib|createHash|docker (?:run|create)|pubkey)\b/;

function lineBefore(text: string, at: number): string {
  return matchAt(LINE_SO_FAR, text, at)![1];
}

function mayHoldValue(text: string): boolean {
  return holdsNoise(text, 0, text.length) || /\d, ?\d{1,3}, ?\d/.test(text);
}

function valuesIn(text: string): RegExpExecArray[] {
  const values: RegExpExecArray[] = [];
  for (let match; (match = VALUES.exec(text));) if (weightOfShape(match[0]) > 0) values.push(match);
  return values;
}

/** Whether the text before a value says that it is a hash, an id, an address or part of a link. */
function isLabelledHarmless(lead: string): boolean {
  const label = LABEL.exec(lead.slice(-60))?.[1] ?? "";
  if (IN_URL_OR_HASH.test(lead)) return true;
  if (label.length >= 20 && looksRandom(label)) return false;
  // Go writes `h1:` or `r1:` before a checksum, and the public members of a JSON Web Key are n, x and y.
  return /^(?:[hr]1|[nxy])$/.test(label) ||
    piecesOf(label).slice(-3).some((piece) => HARMLESS_LABELS.has(piece.toLowerCase()));
}

/** The value at `start`, if it is a secret in a context of this weight. `lead` may hold a label of its own. */
function weigh(text: string, start: number, context: number, lead: string): readonly Span[] {
  const shape = weightOfShape(sample(WHOLE_VALUE, text, start));
  if (shape + context < SECRET_WEIGHT || isLabelledHarmless(lead)) return NOTHING;
  if (shape === SHAPE.id && BEFORE_AN_ID.test(lead)) return NOTHING;
  const end = skip(WHOLE_VALUE, text, start);
  return end === start || /[(@]/.test(text.charAt(end)) ? NOTHING : [{ start, end }];
}

/** What a word loses over the text between it and a value after it. */
function distanceTo(between: string): number {
  // In `{"token": null, "build": "…"}`, the word has a value of its own.
  if (OWN_FIELD.test(between)) return /^\\?["']? ?[:=](?! ?[[{(])/.test(between) ? Infinity : 2;
  if (/[.!?] [A-Z]|; |&&/.test(between)) return 2;
  const words = between.split(/[^\w+/.-]+/).filter((word) => word !== "" && weightOfShape(word) < 0).length;
  return words <= 3 ? 0 : words <= 10 ? 1 : 2;
}

/** A word after a value counts in full where the value is piped or saved to it, or said to be it. */
function distanceFrom(between: string): number {
  if (/^["']? ?(?:\||>|<-)|^["'`*]* (?:as|is) (?:\w+ ){0,3}$/.test(between)) return 0;
  return /^["'`]?[;,)]* *(?:#|\/\/|\(|--?\w)/.test(between) ? 1 : 3;
}

/** The values on the line of a telling word, and in the list, call or block that the line opens. */
function readAroundWord(text: string, match: RegExpExecArray): readonly Span[] {
  const wordEnd = endOf(match);
  const head = lineBefore(text, wordEnd);
  const tail = text.slice(wordEnd, skip(REST_OF_LINE, text, wordEnd));
  const [lineStart, lineEnd] = [wordEnd - head.length, wordEnd + tail.length];
  const line = text.slice(lineStart, lineEnd);
  const values = mayHoldValue(line) ? valuesIn(line) : [];
  const opening = OPENING.exec(tail.slice(-2))?.[0];
  const mayHaveItems = opening !== undefined && mayHoldValue(text.slice(lineEnd, lineEnd + 200));
  if (values.length === 0 && !mayHaveItems) return NOTHING;
  const name = nameEndingAt(text, wordEnd);
  const weight = weightOfName(name, text, /(?:>|\btee) ?["']?\S*$/.test(head));
  if (weight === 0) return NOTHING;
  const secrets = values.flatMap(({ index, 0: value }) => {
    const [start, end] = [lineStart + index, lineStart + index + value.length];
    if (start < wordEnd) {
      if (end > name.start) return NOTHING;
      return weigh(text, start, weight - distanceFrom(text.slice(end, name.start)), line.slice(0, index));
    }
    const between = text.slice(wordEnd, start);
    const isInLink = IN_URL_OR_HASH.test(line.slice(0, index));
    return isInLink ? NOTHING : weigh(text, start, weight - distanceTo(between), between);
  });
  if (!mayHaveItems) return secrets;
  const indentation = /^(?: *\d+[\t→])?(\s*)/.exec(head)![1].length;
  const isBlock = !/[,\\]/.test(opening) || /^[^)\]]*[([][^)\]]*$/.test(tail);
  const context = weight - (isBlock ? Math.min(distanceTo(tail), 1) : distanceTo(tail));
  return [...secrets, ...readItems(text, lineEnd, context, isBlock ? indentation : undefined)];
}

/** The values that start the lines after `at`. Only a block, whose heading has `indentation`, may hold other items. */
function readItems(text: string, at: number, context: number, indentation: number | undefined): Span[] {
  const secrets: Span[] = [];
  for (let others = 0; others < (indentation === undefined ? 1 : MAX_OTHER_ITEMS); others++) {
    const item = matchAt(ITEM, text, at);
    if (item === null) break;
    const { 1: indent, 2: field = "" } = item;
    const isInside = indent.length > (indentation ?? Infinity);
    const [found] = field && !isInside ? NOTHING : weigh(text, endOf(item), context, field);
    const rest = matchAt(REST_OF_LINE, text, found?.end ?? endOf(item))![0];
    at = (found?.end ?? endOf(item)) + rest.length;
    if (found && !/^ +\w/.test(rest)) {
      secrets.push(found);
      others = -1;
    } else if (!isInside && /[\w)\]}]/.test(rest) && !item[0].includes("- ")) break;
  }
  return secrets;
}

/** How plainly a command, or a path that is read, says that its output is a secret: 0 if it does not. */
export function weightOfCall(call: string): number {
  const head = call.slice(0, 1000);
  if (!MAY_TELL.test(head)) return 0;
  const commands = head.split(/&&|[;\n]/).filter((command) =>
    MAY_TELL.test(command) && !PRINTS_NO_SECRET.test(command)
  );
  return Math.max(0, ...commands.map(weightOfCommand));
}

function weightOfCommand(command: string): number {
  if (PRINTS_A_SECRET.test(command)) return WORD_WEIGHT.plain;
  let most = 0;
  for (let at = 0, match; (match = matchAt(NEXT_NAME, command, at)); at = endOf(match)) {
    const name = nameEndingAt(command, endOf(match));
    // `TOKEN=… deploy` and `curl -u $TOKEN` use a secret, and print something else.
    const isUsed = /^(?:=|: )/.test(command.slice(endOf(match))) && !name.text.startsWith("--") ||
      /\$\{?$/.test(before(command, name.start, 2)) && !/\b(?:echo|printf)\b/.test(command);
    if (!isUsed) most = Math.max(most, weightOfName(name, command, true));
  }
  return most;
}

/** The secrets in the output of a call of this weight. A value that fills its line counts most. */
export function readOutput(text: string, call: number): Span[] {
  return valuesIn(text).flatMap(({ index, 0: value }) => {
    const lead = lineBefore(text, index);
    const rest = text.slice(index + value.length, index + value.length + 8);
    const isAlone = /^(?:\W*(?:value|result))?\W*$/i.test(lead) && /^[^\w\n]*(?:\n|$)/.test(rest);
    return weigh(text, index, call - (isAlone ? 0 : 2), lead);
  });
}

/** A long word whose shape is enough, with no word near it. */
function readNoise(text: string, match: RegExpExecArray): readonly Span[] {
  const start = endOf(match);
  const word = sample(WORD, text, start);
  if (
    weightOfShape(word) < SECRET_WEIGHT ||
    isLabelledHarmless(before(text, start, 160) + (word.startsWith("//") ? "//" : ""))
  ) return NOTHING;
  const end = skip(WORD, text, start);
  return matchAt(EXTENSION, text, end) ? NOTHING : [{ start, end: skip(PADDING, text, end) }];
}

export const NEAR_A_WORD: Rule = {
  kind: "secret",
  keywords: TELLING_KEYWORDS,
  pattern: new RegExp(TELLING_NAME, "iy"),
  read: readAroundWord,
};

export const CONTEXT_RULES: readonly Rule[] = [
  {
    // AWS gives its secret keys no prefix, but they travel with their ids.
    kind: "aws-secret-key",
    keywords: ["AKIA", "ASIA"],
    pattern: /A[KS]IA[A-Z\d]{16}[^]{1,80}?(?<![A-Za-z\d+/])([A-Za-z\d+/]{40})(?![A-Za-z\d+/])/y,
    read: (_text, match) => {
      const end = endOf(match);
      return looksRandom(match[1]) && !isPlaceholder(match[1]) ? [{ start: end - match[1].length, end }] : NOTHING;
    },
  },
  {
    // So do Twilio's tokens.
    kind: "twilio-token",
    keywords: ['"AC', "'AC"],
    pattern: /["']AC[\da-f]{32}["'],\s{0,20}["']([\da-f]{32})(?=["'])/y,
    read: (_text, match) => isPlaceholder(match[1]) ? NOTHING : [{ start: endOf(match) - 32, end: endOf(match) }],
  },
  NEAR_A_WORD,
  // The match is the rest of an escape, if there is one. Most long words fail on having no digit or second capital.
  {
    kind: RANDOM,
    keywords: [],
    pattern: /(?:(?<=\\)[nrt]|(?<=%)[\dA-F]{2})?(?=[A-Za-z+/_-]{0,60}?(?:\d|[A-Z]{2}[a-z]))/y,
    read: readNoise,
  },
];
