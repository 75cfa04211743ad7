import { Buffer } from "node:buffer";

const UNKNOWN = 0, SEPARATOR = 1, LETTER = 2, DIGIT = 3, UNSPACED = 4, SYMBOL = 5;
const HYPHEN = 0x2d, DOT = 0x2e, SHARP = 0x23, PLUS = 0x2b;
const HASH_PRIME = 0x01000193, SECOND_PRIME = 0x2c9277b5;

const UNSPACED_SCRIPT =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー]/u;

/** The class of each code point, filled in as code points are met. */
const classes = new Uint8Array(0x20000);

function classify(code: number): number {
  const character = String.fromCodePoint(code);
  if (code < 0x80) return /\d/.test(character) ? DIGIT : /\w/.test(character) ? LETTER : SEPARATOR;
  if (UNSPACED_SCRIPT.test(character)) return UNSPACED;
  if (/[\ufe00-\ufe0f]/.test(character)) return SEPARATOR;
  if (/[\p{L}\p{N}\p{M}]/u.test(character)) return LETTER;
  return /\p{Emoji_Presentation}/u.test(character) ? SYMBOL : SEPARATOR;
}

function classOf(code: number): number {
  if (code >= classes.length) return UNSPACED;
  return classes[code] === UNKNOWN ? classes[code] = classify(code) : classes[code];
}

for (let code = 0; code < 0x80; code++) classOf(code);

/** Whether a word is in a script that is written without spaces. */
export function isUnspaced(word: string): boolean {
  return classOf(word.codePointAt(0)!) === UNSPACED;
}

/** The fields of each word in `WordScanner.found`. Two words are equal when both their hashes are. */
export const START = 0, END = 1, HASH = 2, SECOND_HASH = 3, FIELDS = 4;

/**
 * Finds the words of a text without allocating. An identifier with `_` or `-` in it, or a dotted number, is one word.
 * In scripts without spaces, each character is a word, and so is each pair of neighbours.
 */
export class WordScanner {
  /** The words of the last text, valid until the next. */
  found = new Int32Array(0);
  /** How many of them are pairs. */
  pairCount = 0;
  sawUnspaced = false;
  #codes = new Uint16Array(0);
  #bytes = Buffer.alloc(0);

  /** Returns how much of `found` it filled. */
  scan(text: string): number {
    const length = text.length;
    if (length + 2 > this.#codes.length) {
      this.#codes = new Uint16Array(2 * length + 2);
      this.#bytes = Buffer.from(this.#codes.buffer);
      this.found = new Int32Array(2 * FIELDS * this.#codes.length);
    }
    // An array is read several times faster than a string. Zeros after the text end its last word.
    const codes = this.#codes;
    const found = this.found;
    const table = classes;
    if (length > 0) this.#bytes.write(text, "utf16le");
    codes[length] = codes[length + 1] = 0;
    let filled = 0;
    let unspacedEnd = -1;
    this.pairCount = 0;
    for (let at = 0; at < length;) {
      let code = codes[at];
      if (code < 0x80 && table[code] === SEPARATOR) {
        at++;
        continue;
      }
      if (code >= 0xd800) code = text.codePointAt(at)!;
      const kind = code < 0x80 ? LETTER : classOf(code);
      const start = at;
      at += code > 0xffff ? 2 : 1;
      if (kind === SEPARATOR) continue;
      let hash = Math.imul(code, HASH_PRIME);
      let second = code;
      if (kind === UNSPACED) {
        if (unspacedEnd === start) {
          found[filled + START] = found[filled - FIELDS + START];
          found[filled + END] = at;
          found[filled + HASH] = Math.imul(found[filled - FIELDS + HASH] ^ code, HASH_PRIME);
          found[filled + SECOND_HASH] = Math.imul(found[filled - FIELDS + SECOND_HASH], SECOND_PRIME) + code | 0;
          filled += FIELDS;
          this.pairCount++;
        }
        unspacedEnd = at;
      } else if (kind !== SYMBOL) {
        for (;; at++) {
          code = codes[at];
          if (code >= 0x80) {
            code = text.codePointAt(at)!;
            if (classOf(code) !== LETTER) break;
            if (code > 0xffff) at++;
          } else if (table[code] === SEPARATOR && !((code === HYPHEN || code === DOT) && joins(codes, at))) break;
          hash = Math.imul(hash ^ code, HASH_PRIME);
          second = Math.imul(second, SECOND_PRIME) + code | 0;
        }
        // C#, F# and C++ are not the letters C and F.
        const isSignNext = code === SHARP || (code === PLUS && codes[at + 1] === PLUS);
        if (isSignNext && at === start + 1 && table[codes[start]] === LETTER) {
          at += code === SHARP ? 1 : 2;
          hash = Math.imul(hash ^ code, HASH_PRIME);
        }
      }
      found[filled + START] = start;
      found[filled + END] = at;
      found[filled + HASH] = hash;
      found[filled + SECOND_HASH] = second;
      filled += FIELDS;
    }
    this.sawUnspaced = unspacedEnd >= 0;
    return filled;
  }
}

function joins(codes: Uint16Array, at: number): boolean {
  const next = classOf(codes[at + 1]);
  if (codes[at] === DOT) return next === DIGIT && classOf(codes[at - 1]) === DIGIT;
  return next === DIGIT || next === LETTER;
}

export interface Word {
  text: string;
  start: number;
  end: number;
  isPair: boolean;
}

const scanner = new WordScanner();

export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  const filled = scanner.scan(text);
  for (let at = 0; at < filled; at += FIELDS) {
    const start = scanner.found[at + START];
    const end = scanner.found[at + END];
    words.push({ text: text.slice(start, end), start, end, isPair: start === words.at(-1)?.start });
  }
  return words;
}
