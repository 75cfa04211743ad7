/** Finds generated values, and weighs each against its context and against a label of its own. */

import { looksRandom, piecesOf } from "./randomness.ts";
import { anyOf, list, matchAt, sample, skip, type Span } from "./rule.ts";
import { SECRET_WEIGHT, SHAPE, VALUE, weightOfShape } from "./shapes.ts";
import { THINGS_WITH_IDS } from "./telling_words.ts";

const VALUES = new RegExp(VALUE, "gi");
const WHOLE_VALUE = new RegExp(VALUE, "iy");
const LINE_SO_FAR = /(?<=((?:[^\nn]|(?<!\\)n){0,160}))/y;

const HARMLESS_LABELS = new Set(list(`
  id ids uid uuid guid cid sha hash digest sum checksum integrity etag md fingerprint thumbprint nonce commit revision rev
  cursor after before next page continuation public pub pubkey publishable site sitekey base address trace request
  idempotency cache signature sig verification certificate cert tag kid version rsa ed nistp challenge blob image txid
  sub addr mint boundary branch slug tx transaction recipient container correlation conversation`));
const LABEL =
  /(?<![\w-])([\w-]+(?: (?:key|token|is))?)[\\"'`\]*]{0,4}[ \t]{0,20}(?:: W\/|[:=,>(|]|content=)?[ \t*]{0,20}[\\"'`[<]{0,4}$/i;
const LEAD_TO_ID = anyOf([...list("in at from for of on by since resume pass delete revoke"), ...THINGS_WITH_IDS]);
/** What stands right before an id, as in "for user …", "fixed in …" and `keys.delete(…)`. */
const BEFORE_AN_ID = new RegExp(String.raw`\b${LEAD_TO_ID}s?\W{1,4}$| \($|\b(?:git|gpg)\b[^|;&]*$`, "i");
export const IN_LINK = /(?::\/\/|\barn:)[^\s"'<>]*$|\$\w+\$[^\s"']*$/;

/** The line up to `at`, at most 160 characters of it. An escaped line end ends a line too. */
export function lineBefore(text: string, at: number): string {
  return matchAt(LINE_SO_FAR, text, at)![1];
}

export function valuesIn(text: string): Span[] {
  const values: Span[] = [];
  for (let match; (match = VALUES.exec(text));) {
    if (weightOfShape(match[0]) > 0) values.push({ start: match.index, end: VALUES.lastIndex });
  }
  return values;
}

/** Whether the text before a value says that it is a hash, an id, an address or part of a link. */
export function isLabelledHarmless(lead: string): boolean {
  const label = LABEL.exec(lead.slice(-60).replaceAll("&quot;", '"'))?.[1] ?? "";
  if (IN_LINK.test(lead)) return true;
  // In `verify(sig, "…")`, the word before the value is another argument.
  if (/\w, ["']$/.test(lead) || (label.length >= 20 && looksRandom(label))) return false;
  // Go writes `h1:` or `r1:` before a checksum, and the public members of a JSON Web Key are n, x and y.
  return /^(?:[hr]1|[nxy])$/.test(label) ||
    piecesOf(label).slice(-3).some((piece) => HARMLESS_LABELS.has(piece.toLowerCase()));
}

/** The value at `start`, if it is a secret in a context of this weight. `lead` may hold a label of its own. */
export function weigh(text: string, start: number, context: number, lead: string): Span[] {
  const shape = weightOfShape(sample(WHOLE_VALUE, text, start));
  if (shape + context < SECRET_WEIGHT || isLabelledHarmless(lead)) return [];
  if (shape === SHAPE.id && BEFORE_AN_ID.test(lead)) return [];
  const end = skip(WHOLE_VALUE, text, start);
  return end === start || /[(@]/.test(text.charAt(end)) ? [] : [{ start, end }];
}
