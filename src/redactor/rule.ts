/** A stretch of text, from `start` up to but without `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
  /** The value's name, where that does not stand right before it. */
  readonly name?: string;
}

/**
 * Decides what is secret at and after a match, and returns it in order. To keep the whole linear, a reader looks at a
 * bounded stretch beyond the last span it returns.
 */
export type Reader = (text: string, match: RegExpExecArray) => Span[];

/** One scan of a text finds the keywords of all rules, and a rule's pattern is tried only where its own stand. */
export interface Rule {
  /** What the marker says, in lower-case kebab. */
  readonly kind: string;
  /**
   * Every match starts with one of these, compared without ASCII case; each has three characters or more, or
   * one beyond ASCII. A rule without keywords is tried at the start of every long word.
   */
  readonly keywords: readonly string[];
  /** Sticky, and bounded: no `*`, `+` or `{n,}`. Open-ended stretches are the reader's job. */
  readonly pattern: RegExp;
  readonly read: Reader;
}

/** The kind of the rules that mark public material. It stays, and no random value in it is removed. */
export const PUBLIC = "public";
/** The kind of a string that only looks random. */
export const RANDOM = "random-string";

/** How much of a value is looked at to decide whether it is a secret. */
export const SAMPLE_LENGTH = 200;

/** `keywords` may be one string, with spaces between them. */
export function rule(kind: string, keywords: string | readonly string[], pattern: RegExp, read: Reader): Rule {
  return { kind, keywords: typeof keywords === "string" ? list(keywords) : keywords, pattern, read };
}

/** A reader that takes the pattern's group `value`, if it passes a test. The pattern needs the flag `d`. */
export function captured(isWanted: (value: string) => boolean = () => true): Reader {
  return (_text, match) => {
    const [start, end] = match.indices!.groups!.value;
    return isWanted(match.groups!.value) ? [{ start, end }] : [];
  };
}

export function endOf(match: RegExpExecArray): number {
  return match.index + match[0].length;
}

export function matchAt(sticky: RegExp, text: string, at: number): RegExpExecArray | null {
  sticky.lastIndex = at;
  return sticky.exec(text);
}

/** Where a match of `sticky` at `at` ends, or `at` if there is none. */
export function skip(sticky: RegExp, text: string, at: number): number {
  sticky.lastIndex = at;
  return sticky.test(text) ? sticky.lastIndex : at;
}

/** What `sticky` matches at `at`, up to `SAMPLE_LENGTH` characters. */
export function sample(sticky: RegExp, text: string, at: number): string {
  const window = text.slice(at, at + SAMPLE_LENGTH);
  return window.slice(0, skip(sticky, window, 0));
}

/** The text before `at`, up to `length` characters. */
export function before(text: string, at: number, length: number): string {
  return text.slice(Math.max(0, at - length), at);
}

/** Splits a list written with spaces. */
export function list(items: string): string[] {
  return items.trim().split(/\s+/);
}

/** A pattern source that matches any one of the literals. */
export function anyOf(literals: readonly string[]): string {
  return `(?:${literals.map((literal) => literal.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|")})`;
}
