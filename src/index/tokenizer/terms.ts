// @ts-types="./han_table.d.ts"
import traditionalToSimplified from "opencc-js/dict/TSCharacters";
import { stem } from "porter2";
import { characterBoundary } from "../../base/mod.ts";
import { isUnspaced } from "./words.ts";

export const MAX_TERM_LENGTH = 64;
const MAX_PIECES = 24;
const NON_ASCII = /[^ -~]/;
/** One or two of the common Chinese, Japanese and Korean characters, which have no case, accent or other form. */
const PLAIN_UNSPACED = /^[\u3041-\u3096\u30a1-\u30fc\u4e00-\u9fff\uac00-\ud7a3]{1,2}$/;
/** Pairs of a letter that Unicode does not take apart and what people type for it. */
const PLAIN_LETTERS = new Map("ßss ıi øo łl đd æae œoe ςσ ٱا ىي ةه".split(" ").map((pair) => [pair[0], pair.slice(1)]));
const SPECIAL_LETTER = new RegExp(`[${[...PLAIN_LETTERS.keys()].join("")}]`, "g");
/** Accents, the vowel marks of Arabic and Hebrew, and the stroke that stretches an Arabic word. */
const MARK = /[\u0300-\u036f\u064b-\u065f\u0670]|[\u0591-\u05c7]|\u0640/g;
/** What Arabic and Hebrew write on to the front of a word. Each is tried on what the one before it left. */
const PREFIXES = [
  /^[وف](?=\p{L}{3})/u, // and, so
  /^(?:[بك]?ال|لل)(?=\p{L}{2})|^[بل](?=\p{L}{3})/u, // the, with or without a preposition; a preposition alone
  /^ו(?=\p{L}{3})/u, // and
  /^כ?ש(?=\p{L}{3})/u, // that, when
  /^[בכלמ](?=\p{L}{3})/u, // in, as, to, from
  /^ה(?=\p{L}{2})/u, // the
];
/** Between the words of camelCase, snake_case, kebab-case and dotted numbers. */
const JOINT = /[_.-]+|(?<=\p{Ll}|\p{L}\d{1,4})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;
const ASCII_JOINT = /[_.-]+|(?<=[a-z]|[A-Za-z]\d{1,4})(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;

let simplified: Map<string, string> | undefined;

/** Chinese is found in either script, whichever it was written in. */
function simplify(character: string): string {
  simplified ??= new Map(traditionalToSimplified.split("|").map((entry) => entry.split(" ", 2) as [string, string]));
  return simplified.get(character) ?? character;
}

/** Folds case, accents and compatibility forms. */
export function fold(word: string): string {
  if (!NON_ASCII.test(word)) return word.toLowerCase();
  if (PLAIN_UNSPACED.test(word)) return word.length === 1 ? simplify(word) : simplify(word[0]) + simplify(word[1]);
  return word.normalize("NFKD").toLowerCase().replace(MARK, "").normalize("NFC")
    .replace(SPECIAL_LETTER, (letter) => PLAIN_LETTERS.get(letter)!).replace(/\p{sc=Han}/gu, simplify);
}

/**
 * What a folded Arabic or Hebrew word may be without its prefixes: "and-the-server" gives "the-server" and "server".
 * A word's own first letter can look like a prefix, so these are indexed beside it, not in its place.
 */
export function withoutPrefixes(folded: string): string[] {
  if (!/^[\u05d0-\u064a]/.test(folded)) return [];
  const forms = [folded];
  for (const prefix of PREFIXES) if (prefix.test(forms.at(-1)!)) forms.push(forms.at(-1)!.replace(prefix, ""));
  return forms.slice(1);
}

export function isStemmed(folded: string): boolean {
  for (let at = 0; at < folded.length; at++) {
    if (folded.charCodeAt(at) < 0x61 || folded.charCodeAt(at) > 0x7a) return false;
  }
  return folded.length >= 3;
}

/** The term of a folded word. */
export function termOf(folded: string): string {
  if (folded.length > MAX_TERM_LENGTH) return folded.slice(0, characterBoundary(folded, MAX_TERM_LENGTH));
  return isStemmed(folded) ? stem(folded) : folded;
}

/** A word, folded: first whole and without its joints, then an identifier's pieces, then without prefixes. */
export function formsOf(word: string): string[] {
  if (/^[A-Z]?[a-z]+$/.test(word)) return [word.toLowerCase()];
  if (isUnspaced(word)) return [fold(word)];
  const isAscii = !NON_ASCII.test(word);
  const pieces = word.split(isAscii ? ASCII_JOINT : JOINT).map((piece) => isAscii ? piece.toLowerCase() : fold(piece))
    .filter(Boolean);
  // A dotted number keeps its dots, so that 1.23 is not 12.3.
  const whole = word.includes(".") ? fold(word.replace(/[_-]/g, "")) : pieces.join("");
  if (!whole) return [];
  const isRandom = pieces.length > 8 && whole.length < 2.6 * pieces.length;
  if (isRandom || (word[8] === "-" && /^[\da-f]{8}-[\da-f]{4}-/.test(word))) return [whole, pieces[0]];
  const forms = [whole];
  const add = (form: string): unknown => forms.includes(form) || forms.push(form);
  for (const piece of pieces.slice(0, MAX_PIECES)) {
    add(piece);
    if (piece.charCodeAt(piece.length - 1) <= 0x39) /^([a-z]{2,})(\d+)$/.exec(piece)?.slice(1).forEach(add);
  }
  // A version is found without what is written on to it, as in v1.2.3 and 1.2.3-beta.
  if (word.includes(".")) word.match(/\d+(?:\.\d+)+/g)?.slice(0, MAX_PIECES).forEach(add);
  if (!isAscii) pieces.slice(0, MAX_PIECES).flatMap(withoutPrefixes).forEach(add);
  return forms;
}

/** The distinct terms under which a word is indexed. */
export function termsOf(word: string): string[] {
  const forms = formsOf(word);
  return forms.length === 1 ? [termOf(forms[0])] : [...new Set(forms.map(termOf))];
}
