import type { Rule } from "./rule.ts";

/** Is told of each place where a rule may match. For any one rule, places come in nearly rising order. */
export type Visit = (rule: Rule, at: number) => void;

interface Hint {
  readonly text: string;
  readonly rules: Rule[];
}

/** A long word is a run of at least this many characters of base64, in either of its alphabets. */
export const LONG_WORD = 24;

const WINDOW_MASK = 0x7fff;
const CASE_BIT = 0x20;

const IN_WORD = new Uint8Array(0x10000);
for (const char of "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/_-") {
  IN_WORD[char.charCodeAt(0)] = 1;
}

/** A hash of the last three characters: each shift moves five bits of an older one out of the mask. */
function roll(window: number, code: number): number {
  return ((window << 5) ^ (code | CASE_BIT)) & WINDOW_MASK;
}

/** The values that the window can have just after `hint`. */
function windowsAfter(hint: string): number[] {
  const starts = hint.length > 2 ? [0] : Array.from({ length: 32 }, (_, earlier) => earlier);
  return starts.map((start) => hint.split("").reduce((window, char) => roll(window, char.charCodeAt(0)), start));
}

function standsAt(text: string, at: number, hint: string): boolean {
  for (let i = 0; i < hint.length; i++) {
    if ((text.charCodeAt(at + i) | CASE_BIT) !== (hint.charCodeAt(i) | CASE_BIT)) return false;
  }
  return true;
}

/** Finds the few places where rules are worth trying, at a cost that does not grow with the number of rules. */
export class Scanner {
  readonly #bucketOfWindow = new Uint16Array(WINDOW_MASK + 1);
  /** Bucket 0 stands for "no hint ends like this". */
  readonly #buckets: Hint[][] = [[]];
  readonly #longWordRules: Rule[];

  constructor(rules: readonly Rule[]) {
    this.#longWordRules = rules.filter((rule) => rule.hints.length === 0);
    const hints = new Map<string, Hint>();
    for (const rule of rules) {
      for (const text of rule.hints) {
        const hint = hints.get(text) ?? { text, rules: [] };
        hints.set(text, hint);
        hint.rules.push(rule);
      }
    }
    for (const hint of hints.values()) {
      for (const window of windowsAfter(hint.text)) {
        this.#bucketOfWindow[window] ||= this.#buckets.push([]) - 1;
        this.#buckets[this.#bucketOfWindow[window]].push(hint);
      }
    }
  }

  scan(text: string, visit: Visit): void {
    this.#scanHints(text, visit);
    this.#scanLongWords(text, visit);
  }

  #scanHints(text: string, visit: Visit): void {
    const bucketOfWindow = this.#bucketOfWindow;
    const length = text.length;
    let window = 0;
    for (let i = 0; i < length; i++) {
      window = roll(window, text.charCodeAt(i));
      const bucket = bucketOfWindow[window];
      if (bucket !== 0) this.#visitBucket(bucket, text, i + 1, visit);
    }
  }

  #visitBucket(bucket: number, text: string, end: number, visit: Visit): void {
    for (const hint of this.#buckets[bucket]) {
      const at = end - hint.text.length;
      if (at < 0 || !standsAt(text, at, hint.text)) continue;
      for (const rule of hint.rules) visit(rule, at);
    }
  }

  /** Reads backwards from where a long word would reach, so most characters are never looked at. */
  #scanLongWords(text: string, visit: Visit): void {
    const length = text.length;
    let start = 0;
    while (start + LONG_WORD <= length) {
      let i = start + LONG_WORD - 1;
      while (i >= start && IN_WORD[text.charCodeAt(i)] === 1) i--;
      if (i < start) {
        for (const rule of this.#longWordRules) visit(rule, start);
        i = start + LONG_WORD;
        while (i < length && IN_WORD[text.charCodeAt(i)] === 1) i++;
      }
      start = i + 1;
    }
  }
}
