/** How much a word speaks for a secret near it. `names.ts` judges a name that is given the value outright. */

import { MARKER_START } from "./marker.ts";
import {
  DESCRIPTORS,
  HARMLESS_OWNERS,
  isInPath,
  leadsElsewhere,
  type Name,
  SECRET_KEYS,
  sensitivityOf,
  wordBefore,
} from "./names.ts";
import { piecesOf } from "./randomness.ts";
import { anyOf, list } from "./rule.ts";

/** "Password" and "API key" are plain, "token" is usual, and "key" is vague. */
export const WORD_WEIGHT = { plain: 4, usual: 3, vague: 2 };

/** A name that has a weight holds one of these. */
export const TELLING_KEYWORDS: readonly string[] = list(`
  pass secret token key auth cred psk bearer hmac totp licen login crypt cipher aes unseal codes wallet seed sign`);
/** The source of a pattern from a keyword to the end of its name, unless that is a folder's or a common word. */
export const TELLING_NAME = String.raw`(?!pass[eit]|author(?!iz)|key(?:word|board|code)|tokeni|sign(?!\w{0,30}\())${
  anyOf(TELLING_KEYWORDS)
}[\w-]{0,40}(?![\w/-])`;

const PLAIN_WORD =
  /^(?:pass(?:word|wd|phrase)|secret|cred(?:ential)?|psk|keypair|(?:api|app|auth|access|secret|private|priv|master)(?:key|token))$/;
const USUAL_WORD = /^(?:token|bearer|hmac|totp|unseal)$/;
const VAGUE_WORD =
  /^(?:key|auth(?:enticat(?:e|or)|orization)?|login|(?:en|de)crypt|decryption|cipher(?:iv)?|aes|wallet|seed|licen[cs]e)$/;
/** Words that make the one before them a topic, as in "password reset" and "token usage". */
const TOPICS = new Set(list(`
  refresh refreshed reset usage service scan scanning limit rotation flow fix bug expiry validation hashes`));
/** What has ids. In "for user …" and `order_key`, a UUID is one of those. */
export const THINGS_WITH_IDS: readonly string[] = list(`
  user tenant client project account org session job run task row record owner agent msg subscription message order
  parent group entity event request`);
const GIVEN_A_VALUE = /^["']? ?[:=]/;
/** What follows the tokens that a model counts or a wallet holds, but not `tokens = ["…"]` or `tokens create`. */
const AFTER_COUNTED_TOKENS = /^(?! = (?!\[?\d)| \[| (?:create|add|new))(?: \D|[:=] ?\[?\d)/;
/** What follows the name of a source file, or of a package whose task is logged, as in `auth:build: cache hit`. */
const SOURCE_FILE =
  /^:[a-z][\w:-]*: |^(?:\.\w+)?\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|php|c|h|cpp|swift|md|html|css|pub)(?![\w(])/;

/**
 * The weight of the most telling word in a name, as in `privateKeyToAccount`. It is 0 for `tokenizer`, "cache key" and
 * "key id". The end of a path counts only if `isOpened`: what it names is read or written.
 */
export function weightOfName(name: Name, text: string, isOpened: boolean): number {
  const end = name.start + name.text.length;
  const rest = text.slice(end, end + 24);
  if (SOURCE_FILE.test(rest) || name.text === "LICENSE" || (!isOpened && isInPath(name, text))) return 0;
  if (text.endsWith(MARKER_START, name.start) || /key_?code/i.test(name.text) || leadsElsewhere(name, text)) return 0;
  const words = piecesOf(name.text).map((word) => word.toLowerCase());
  const next = /^ ([a-z]+)\b/i.exec(rest)?.[1].toLowerCase() ?? "";
  const isTopic = TOPICS.has(next) || (TOPICS.has(words.at(-1)!) && !GIVEN_A_VALUE.test(rest));
  if (isTopic || DESCRIPTORS.has(words.at(-1)!) || DESCRIPTORS.has(next)) return 0;
  // An option or a subcommand that takes the value: `--key …`, `snyk auth …`.
  if (name.text === "--key" || /^(?:auth|login) [\w-]{20}/.test(name.text + rest)) return WORD_WEIGHT.usual;

  const weights = words.map((written, at) => {
    const owner = words[at - 1] ?? wordBefore(name, text);
    const isLast = at === words.length - 1;
    if (written === "pass") {
      const isName = isLast && (GIVEN_A_VALUE.test(rest) || (isOpened && at > 0));
      const sensitivity = isName ? sensitivityOf(name, text) : undefined;
      return sensitivity === "password" ? WORD_WEIGHT.plain : sensitivity ? WORD_WEIGHT.vague : 0;
    }
    if (written === "tokens" && isLast && AFTER_COUNTED_TOKENS.test(rest) && !SECRET_KEYS.has(owner)) return 0;
    // A function that signs, or checks a signature, takes the key.
    if (/^sign(?:ature)?$/.test(written)) return rest.startsWith("(") ? WORD_WEIGHT.vague : 0;
    const word = written.replace(/(?<!\bae)s$/, "");
    if (PLAIN_WORD.test(word) || (word === "code" && /^(?:recovery|backup)$/.test(owner))) return WORD_WEIGHT.plain;
    if (HARMLESS_OWNERS.has(owner)) return 0;
    const isQualified = SECRET_KEYS.has(owner) || /^(?:setup|2?fa|mfa)$/.test(owner) ||
      /[A-Z]_(?:KEY|TOKEN)S?$/.test(name.text);
    if (isQualified && (word === "key" || word === "token")) return WORD_WEIGHT.plain;
    // As in `mailer.key = …`.
    const isServicesKey = written === "key" && isLast && at > 0 && GIVEN_A_VALUE.test(rest) &&
      !THINGS_WITH_IDS.includes(owner);
    return isServicesKey || USUAL_WORD.test(word) ? WORD_WEIGHT.usual : VAGUE_WORD.test(word) ? WORD_WEIGHT.vague : 0;
  });
  return Math.max(0, ...weights);
}
