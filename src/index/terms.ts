// @ts-types="./han_table.d.ts"
import traditionalToSimplified from "opencc-js/dict/TSCharacters";
import { stem } from "porter2";
import { characterBoundary } from "../text.ts";
import { isUnspaced } from "./words.ts";

const LONGEST_TERM = 64;
const MOST_PIECES = 24;
const NON_ASCII = /[^ -~]/;
const PLAIN_LETTERS: Record<string, string> = { ß: "ss", ı: "i", ø: "o", ł: "l", đ: "d", æ: "ae", œ: "oe", ς: "σ" };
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
  return word.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f\u064b-\u065f]|[\u0591-\u05c7]/g, "")
    .normalize("NFC").replace(/[ßıøłđæœς]/g, (letter) => PLAIN_LETTERS[letter]).replace(/\p{sc=Han}/gu, simplify);
}

/** The term of a folded word. */
export function termOf(folded: string): string {
  if (folded.length > LONGEST_TERM) return folded.slice(0, characterBoundary(folded, LONGEST_TERM));
  return /^[a-z]{3,}$/.test(folded) ? stem(folded) : folded;
}

/** A word, folded: first whole and without its joints, then each of its pieces if it is an identifier. */
export function formsOf(word: string): string[] {
  if (/^[A-Z]?[a-z]+$/.test(word)) return [word.toLowerCase()];
  if (isUnspaced(word)) return [fold(word)];
  const whole = fold(word.replace(/[_-]/g, ""));
  if (!whole) return [];
  const pieces = word.split(NON_ASCII.test(word) ? JOINT : ASCII_JOINT).filter(Boolean);
  const isRandom = pieces.length > 8 && whole.length < 2.6 * pieces.length;
  if (isRandom || /^[\da-f]{8}-[\da-f]{4}-/.test(word)) return [whole, fold(pieces[0])];
  const forms = new Set([whole]);
  for (const piece of pieces.slice(0, MOST_PIECES).map(fold)) {
    if (piece) forms.add(piece);
    const numbered = /^([a-z]{2,})(\d+)$/.exec(piece);
    if (numbered) forms.add(numbered[1]).add(numbered[2]);
  }
  return [...forms];
}

/** The distinct terms under which a word is indexed. */
export function termsOf(word: string): string[] {
  const forms = formsOf(word);
  return forms.length === 1 ? [termOf(forms[0])] : [...new Set(forms.map(termOf))];
}
