const UNKNOWN = 0, SEPARATOR = 1, LETTER = 2, DIGIT = 3, UNSPACED = 4, SYMBOL = 5;
const HYPHEN = 0x2d, DOT = 0x2e;
const HASH_SEED = 0x811c9dc5 | 0, HASH_PRIME = 0x01000193;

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

export interface WordVisitor {
  /** Equal words have equal hashes. A `pair` overlaps the two one-character words around it. */
  word(text: string, start: number, end: number, hash: number, isPair: boolean): void;
}

/**
 * Finds the words of a text without allocating. An identifier with `_` or `-` in it, or a dotted number, is one word.
 * In scripts without spaces, each character is a word, and so is each pair of neighbours.
 */
export function visitWords(text: string, visitor: WordVisitor): void {
  const length = text.length;
  let pairStart = -1;
  let pairHash = 0;
  for (let at = 0; at < length;) {
    let code = text.charCodeAt(at);
    if (code < 0x80 && classes[code] === SEPARATOR) {
      at++;
      pairStart = -1;
      continue;
    }
    if (code >= 0xd800) code = text.codePointAt(at)!;
    const kind = classOf(code);
    const start = at;
    let hash = Math.imul(HASH_SEED ^ code, HASH_PRIME);
    at += code > 0xffff ? 2 : 1;
    if (kind === UNSPACED) {
      if (pairStart >= 0) visitor.word(text, pairStart, at, Math.imul(pairHash ^ code, HASH_PRIME), true);
      visitor.word(text, start, at, hash, false);
      pairStart = start;
      pairHash = hash;
      continue;
    }
    pairStart = -1;
    if (kind === SEPARATOR) continue;
    while (kind !== SYMBOL && at < length) {
      code = text.charCodeAt(at);
      if (code < 0x80) {
        if (classes[code] === SEPARATOR && !((code === HYPHEN || code === DOT) && joins(text, at, code))) break;
      } else {
        code = text.codePointAt(at)!;
        if (classOf(code) !== LETTER) break;
        if (code > 0xffff) at++;
      }
      hash = Math.imul(hash ^ code, HASH_PRIME);
      at++;
    }
    visitor.word(text, start, at, hash, false);
  }
}

function joins(text: string, at: number, joiner: number): boolean {
  if (at + 1 >= text.length) return false;
  const next = classOf(text.charCodeAt(at + 1));
  return joiner === DOT
    ? next === DIGIT && classOf(text.charCodeAt(at - 1)) === DIGIT
    : next === DIGIT || next === LETTER;
}

export interface Word {
  text: string;
  start: number;
  end: number;
  isPair: boolean;
}

export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  visitWords(text, {
    word: (_, start, end, __, isPair) => words.push({ text: text.slice(start, end), start, end, isPair }),
  });
  return words;
}
