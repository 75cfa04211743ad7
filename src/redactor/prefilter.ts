import { Buffer } from "node:buffer";
import { holdsNoise } from "./randomness.ts";
import { type Rule, skip } from "./rule.ts";

/** Called for each place where a rule may match. For any one rule, places come in rising order. */
export type Visit = (rule: Rule, at: number) => void;

interface Keyword {
  readonly text: string;
  readonly rules: Rule[];
}

/** A long word is at least this many characters of base64, in either alphabet. Only noisy ones are visited. */
export const LONG_WORD = 24;

/** Most long words are paths and names, with neither a digit nor two capitals together. */
const WORD_HEAD = /(?=[\w+/-]{0,200}?(?:\d|[A-Z]{2}))[\w+/-]{0,200}/y;
const CHUNK = 2048;
const CASE_BIT = 0x20;

/** All bits set for the characters of a long word, so that a run is counted without a branch. */
const IN_WORD = Int8Array.from({ length: 0x80 }, (_, code) => /[\w+/-]/.test(String.fromCharCode(code)) ? -1 : 0);

/**
 * A 20-bit hash of the last four characters: each shift moves five bits of an older one out, so the low 15 bits are a
 * hash of the last three. A character beyond ASCII is rare enough to stand for itself, and hides what came before it.
 */
function windowAfter(keyword: string): number {
  let window = 0;
  for (let i = 0; i < keyword.length; i++) {
    const code = keyword.charCodeAt(i);
    window = code > 0x7f ? code : ((window << 5) ^ (code | CASE_BIT)) & 0xfffff;
  }
  return window;
}

/**
 * Makes a function that writes pairs of an end position and a window to `hits`, with -1 where a word has become long,
 * and returns the count of numbers written. This is the hottest loop of indexing. V8 compiles the arrays of a closure
 * into it as constants, which it cannot do for arguments, nor for the variables of a bundled module.
 */
function hitCollector(
  arrays: [codes: Uint16Array, endings: Int32Array, hits: Int32Array],
): (from: number, to: number) => number {
  const [codes, endings, hits, inWord, longWord] = [...arrays, IN_WORD, LONG_WORD];
  return (from, to) => {
    let window = 0;
    let run = 0;
    let count = 0;
    for (let i = 0; i < to; i++) {
      const code = codes[i];
      if (code > 0x7f) {
        window = code;
        run = 0;
      } else {
        window = ((window << 5) ^ (code | 0x20)) & 0xfffff;
        run = (run + 1) & inWord[code];
        if (run === longWord && i >= from) {
          hits[count++] = i + 1;
          hits[count++] = -1;
        }
      }
      if ((endings[window >> 5] & (1 << window)) !== 0 && i >= from) {
        hits[count++] = i + 1;
        hits[count++] = window;
      }
    }
    return count;
  };
}

function standsAt(text: string, at: number, keyword: string): boolean {
  for (let i = 0; i < keyword.length; i++) {
    const code = String.prototype.charCodeAt.call(text, at + i);
    if ((code | CASE_BIT) !== (keyword.charCodeAt(i) | CASE_BIT)) return false;
  }
  return true;
}

/** Finds the few places where rules are worth trying, at a cost that does not grow with the number of rules. */
export class Prefilter {
  /** One bit for each window, set if a keyword may end there. */
  readonly #endings = new Int32Array(0x8000);
  /** By the hash of their last three characters. */
  readonly #keywords = new Map<number, Keyword[]>();
  readonly #longWordRules: Rule[];
  readonly #hits = new Int32Array(4 * CHUNK);
  readonly #codes = new Uint16Array(CHUNK + LONG_WORD);
  readonly #bytes = Buffer.from(this.#codes.buffer);
  readonly #collectHits = hitCollector([this.#codes, this.#endings, this.#hits]);

  constructor(rules: readonly Rule[]) {
    this.#longWordRules = rules.filter((rule) => rule.keywords.length === 0);
    for (const rule of rules) {
      for (const text of rule.keywords) {
        const window = windowAfter(text);
        const alike = this.#keywords.get(window & 0x7fff) ?? [];
        if (!alike.some((keyword) => keyword.text === text)) alike.push({ text, rules: [] });
        alike.find((keyword) => keyword.text === text)!.rules.push(rule);
        this.#keywords.set(window & 0x7fff, alike);
        // Anything may stand before a keyword of three characters.
        for (let lead = 0; lead < (text.length < 4 ? 32 : 1); lead++) {
          this.#endings[(window ^ lead << 15) >> 5] |= 1 << window;
        }
      }
    }
  }

  scan(text: string, visit: Visit): void {
    const hits = this.#hits;
    for (let from = 0; from < text.length; from += CHUNK) {
      // An array is read faster than a string. Starting early rebuilds the state that the last chunk ended in.
      const base = Math.max(0, from - LONG_WORD);
      const length = this.#bytes.write(text.slice(base, from + CHUNK), "utf16le") / 2;
      const count = this.#collectHits(from - base, length);
      for (let i = 0; i < count; i += 2) {
        if (hits[i + 1] < 0) this.#visitLongWord(text, base + hits[i] - LONG_WORD, visit);
        else this.#visitKeywords(hits[i + 1], text, base + hits[i], visit);
      }
    }
  }

  #visitLongWord(text: string, start: number, visit: Visit): void {
    if (!holdsNoise(text, start, skip(WORD_HEAD, text, start))) return;
    for (const rule of this.#longWordRules) visit(rule, start);
  }

  #visitKeywords(window: number, text: string, end: number, visit: Visit): void {
    for (const keyword of this.#keywords.get(window & 0x7fff)!) {
      const at = end - keyword.text.length;
      if (at < 0 || !standsAt(text, at, keyword.text)) continue;
      for (const rule of keyword.rules) visit(rule, at);
    }
  }
}
