/** Moves a cut back so that it does not split a surrogate pair. */
export function characterBoundary(text: string, at: number): number {
  const code = text.charCodeAt(at);
  return at > 0 && code >= 0xdc00 && code <= 0xdfff ? at - 1 : at;
}

const WORD_CHARACTER = /[\p{L}\p{N}\p{M}_]/u;
const UNSPACED = /[\u3040-\u30ff\u3400-\u9fff]/;
/** A character that belongs to the one before it: a mark, a joiner, or the second half of a pair or skin tone. */
const CONTINUATION = /^(?:[\p{M}\u200d\udc00-\udfff]|\p{Emoji_Modifier})/u;
const MAX_WORD_LENGTH = 80;

function splitsWord(text: string, at: number): boolean {
  if (at <= 0 || at >= text.length) return false;
  if (text[at - 1] === "\u200d" || CONTINUATION.test(text.slice(at, at + 2))) return true;
  return WORD_CHARACTER.test(text[at - 1]) && WORD_CHARACTER.test(text[at]) && !UNSPACED.test(text[at]);
}

/** The nearest place from `at`, going in `direction`, that is not inside a word or a character. */
export function wordBoundary(text: string, at: number, direction: 1 | -1): number {
  for (let step = 0, place = at; step < MAX_WORD_LENGTH; step++, place += direction) {
    if (!splitsWord(text, place)) return Math.min(Math.max(place, 0), text.length);
  }
  return characterBoundary(text, at);
}

/** The start of a text in at most `most` characters, ending in an ellipsis if it was cut. */
export function shorten(text: string, most: number): string {
  if (text.length <= most) return text;
  const end = wordBoundary(text, most - 1, -1) || characterBoundary(text, most - 1);
  return text.slice(0, end).trimEnd() + "…";
}

/** "1 line", "2 lines". */
export function counted(count: number, noun: string): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${noun}${count === 1 ? "" : "s"}`;
}

/** The first few items, and how many more there are. */
export function listed(items: string[], most: number): string {
  return items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Recalled text on one line, so that it cannot pass for a line of ours. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " ").trim();
}
