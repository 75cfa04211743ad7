/** How much a word speaks for a secret near it. `names.ts` judges a name that is given the value outright. */

import { MARKER_START } from "./marker.ts";
import { DESCRIPTORS, HARMLESS_OWNERS, isInPath, type Name, SECRET_KEYS, sensitivityOf, wordBefore } from "./names.ts";
import { piecesOf } from "./randomness.ts";
import { anyOf, list } from "./rule.ts";

/** "Password" and "API key" are plain, "token" is usual, and "key" is vague. */
export const WORD_WEIGHT = { plain: 4, usual: 3, vague: 2 };

/** A name that has a weight holds one of these. */
export const TELLING_KEYWORDS: readonly string[] = list(`
  pass secret token key auth cred psk bearer hmac totp licen login crypt cipher aes unseal codes wallet seed`);
/** The source of a pattern from a keyword to the end of its name, unless that is a folder's or a common word. */
export const TELLING_NAME = String.raw`(?!pass[eit]|author(?!iz)|key(?:word|board|code)|tokeni)${
  anyOf(TELLING_KEYWORDS)
}[\w-]{0,40}(?![\w/-])`;

const PLAIN_WORD =
  /^(?:pass(?:word|wd|phrase)|secret|cred(?:ential)?|psk|keypair|(?:api|app|auth|access|secret|private|priv|master)(?:key|token))$/;
const USUAL_WORD = /^(?:token|bearer|hmac|totp|unseal)$/;
const VAGUE_WORD =
  /^(?:key|auth(?:enticat(?:e|or)|orization)?|login|(?:en|de)crypt|cipher(?:iv)?|aes|wallet|seed|licen[cs]e)$/;
/** Words that make the one before them a topic, as in "password reset" and "token usage". */
const TOPICS = new Set(list(`
  refresh refreshed reset usage service scan scanning limit rotation flow fix bug expiry validation hashes`));
const SOURCE_FILE = /^(?:\.\w+)?\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|php|c|h|cpp|swift|md|html|css|pub)(?![\w(])/;

/**
 * The weight of the most telling word in a name, as in `privateKeyToAccount`. It is 0 for `tokenizer`, "cache key" and
 * "key id". The end of a path counts only if `isOpened`: what it names is read or written.
 */
export function weightOfName(name: Name, text: string, isOpened: boolean): number {
  const end = name.start + name.text.length;
  const rest = text.slice(end, end + 24);
  if (SOURCE_FILE.test(rest) || name.text === "LICENSE" || (!isOpened && isInPath(name, text))) return 0;
  if (text.endsWith(MARKER_START, name.start)) return 0;
  const words = piecesOf(name.text).map((word) => word.toLowerCase());
  const next = /^ ([a-z]+)\b/i.exec(rest)?.[1].toLowerCase() ?? "";
  if (DESCRIPTORS.has(words.at(-1)!) || DESCRIPTORS.has(next) || /key_?code/i.test(name.text) || TOPICS.has(next)) {
    return 0;
  }
  // An option or a subcommand that takes the value: `--key …`, `snyk auth …`.
  if (name.text === "--key" || /^(?:auth|login) [\w-]{20}/.test(name.text + rest)) return WORD_WEIGHT.usual;
  // Mostly what a model counts or a wallet holds.
  if (
    words.at(-1) === "tokens" && /^(?: \D|[:=] ?\[?\d)/.test(rest) &&
    !/^ = (?!\[?\d)|^ \[|^ (?:create|add|new)/.test(rest)
  ) {
    return SECRET_KEYS.has(words.at(-2) ?? wordBefore(name, text)) ? WORD_WEIGHT.plain : 0;
  }
  const weights = words.map((written, at) => {
    const owner = words[at - 1] ?? wordBefore(name, text);
    if (written === "pass") {
      if (at < words.length - 1 || !(/^["']? ?[:=]/.test(rest) || isOpened && at > 0)) return 0;
      const sensitivity = sensitivityOf(name, text);
      return sensitivity === "password" ? WORD_WEIGHT.plain : sensitivity ? WORD_WEIGHT.vague : 0;
    }
    const word = written.replace(/(?<!\bae)s$/, "");
    if (PLAIN_WORD.test(word) || (word === "code" && /^(?:recovery|backup)$/.test(owner))) return WORD_WEIGHT.plain;
    if (HARMLESS_OWNERS.has(owner)) return 0;
    const isQualified = SECRET_KEYS.has(owner) || /^(?:setup|2?fa|mfa)$/.test(owner) ||
      /[A-Z]_(?:KEY|TOKEN)S?$/.test(name.text);
    if (isQualified && (word === "key" || word === "token")) return WORD_WEIGHT.plain;
    return USUAL_WORD.test(word) ? WORD_WEIGHT.usual : VAGUE_WORD.test(word) ? WORD_WEIGHT.vague : 0;
  });
  return Math.max(0, ...weights);
}
