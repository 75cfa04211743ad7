/** Finds where a value ends, quoted or bare. */

import { isSecret, type Setting } from "./is_secret.ts";
import type { Sensitivity } from "./names.ts";
import { looksRandom, looksWritten } from "./randomness.ts";
import { endOf, matchAt, type Reader, sample, SAMPLE_LENGTH, skip, type Span } from "./rule.ts";

/** What a bare value may hold. Each stops at a backslash, which in escaped text begins a line end or a quote. */
const BARE = /[!#-&(-[\]-_a-~\xc0-\u024f]*/y;
export const IN_QUERY = /[\w.~%+/=!*@:$|{}-]*/y;
export const IN_PROSE = /[!#-&*+\--:<-Z^_a-z~]*/y;

const OPENING_QUOTE = /(?:[bruf@]|rb)?(\\{0,7}(?:"""|'''|["'`])|&quot;|[“‘「])/y;
const CLOSING_QUOTES: Record<string, string> = { "“": "”", "‘": "’", "「": "」" };
const NEXT_FIELD = /[;,&][A-Za-z_][\w.-]{0,30}[=:]|[;&](?:User|Initial|Data)$|<\/|\/>|&&|&quot;/;
const MORE_GROUPS = /(?: [A-Za-z\d]{4}\b){3,7}(?! ?\w)/y;
const CLOSERS = ".,;:)]}>";
const CALL_OR_INDEX = /^[!&*@$-]{0,2}[\w$.:?>-]*!?[([<{]/;
const SURELY_CODE = /\(\)|\[\d*\]|^[([{]|[([{]$|[;)]\w{2,8}[({]|^[\w$]{1,3}[.(,)}]|\([a-z]{2,}[,)]$/;

export interface Expectation {
  readonly sensitivity: Sensitivity;
  /** The setting of a bare value. */
  readonly setting: Setting;
  /** The setting of a quoted value, `literal` unless given. */
  readonly quoted?: Setting;
  readonly alphabet?: RegExp;
}

/** The value at `at`, without its quotes, if it is a secret. */
export function secretAt(text: string, at: number, expected: Expectation): Span[] {
  const opening = matchAt(OPENING_QUOTE, text, at);
  return opening === null ? bareSecret(text, at, expected) : quotedSecret(text, endOf(opening), opening[1], expected);
}

/** A reader for patterns that end where the value starts. */
export function valueAfter(expected: Expectation): Reader {
  return (text, match) => secretAt(text, endOf(match), expected);
}

function quotedSecret(text: string, start: number, quote: string, expected: Expectation): Span[] {
  const window = text.slice(start, start + SAMPLE_LENGTH).split("\n", 1)[0];
  const closing = CLOSING_QUOTES[quote] ?? quote;
  let length = window.indexOf(closing);
  while (length > 0 && window[length - 1] === "\\" && window.includes(closing, length + 1)) {
    length = window.indexOf(closing, length + 1);
  }
  // Without a closing quote the value is very long or cut short, or the quote closed some other string.
  if (length < 0) return bareSecret(text, start, { ...expected, setting: "code", alphabet: BARE });
  const value = window.slice(0, length);
  // In `"password: " + name + "!"`, what lies between the quotes is code.
  if (/^\s|^[,;)\]}]+(?:\s|$)|^[+.,][\w$.()]*[+.,]$/.test(value)) return [];
  if (!isSecret(value, expected.sensitivity, expected.quoted ?? "literal")) return [];
  return [{ start, end: start + length }];
}

function bareSecret(text: string, start: number, expected: Expectation): Span[] {
  const { sensitivity, setting, alphabet = BARE } = expected;
  const run = sample(alphabet, text, start);
  const nextField = run.search(NEXT_FIELD);
  const field = nextField < 0 ? run : run.slice(0, nextField);
  const value = withoutClosers(field);
  if (!isSecret(value, sensitivity, setting) || isCode(value, field, setting)) return [];
  // In `PASSWORD=abcd efgh ijkl mnop`, the value is all four groups.
  if (value.length === 4) return [{ start, end: skip(MORE_GROUPS, text, start + 4) }];
  const goesOn = nextField < 0 && run.length === SAMPLE_LENGTH;
  return [{ start, end: goesOn ? skip(alphabet, text, start) : start + value.length }];
}

/** Drops the punctuation of the sentence or the syntax around a value. */
export function withoutClosers(run: string): string {
  let end = run.length;
  while (end > 0 && CLOSERS.includes(run[end - 1])) end--;
  return run.slice(0, end);
}

/** A call, an index or a list. A generated password may hold brackets too, but then it reads as noise. */
function isCode(value: string, field: string, setting: Setting): boolean {
  if (!CALL_OR_INDEX.test(field) && !/[,;)\]}]/.test(value)) return false;
  if (SURELY_CODE.test(field) || value.length < 12 || !/[A-Z]/.test(value)) return true;
  return setting === "literal" ? looksWritten(value) : !looksRandom(value);
}
