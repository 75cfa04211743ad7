/** What a name says about the value that it is given. */

import { piecesOf } from "./randomness.ts";
import { anyOf, before, list, matchAt } from "./rule.ts";

/**
 * - `password`: chosen by a person, so it may be short or made of words.
 * - `ambiguous`: a word such as "pass" or "pin", which seldom means a password, so the value must look like one.
 * - `token`: generated, in any alphabet.
 * - `doubtful`: as often harmless as not, so the value must also be long and generated.
 */
export type Sensitivity = "password" | "ambiguous" | "token" | "doubtful";

/** A name that has a sensitivity holds one of these, or ends in "pw". */
export const NAME_KEYWORDS: readonly string[] = list(`
  pass pwd secret token key auth cred sig sessionid sid salt pepper psk _pat _pin pin_ bearer jwt hmac cookie seed otp licen
  sifre parola`);

const PASSWORD = /(?:password|passwd|passphrase|passcode|passwort|pwd|sifre|parola)s?$|^(?:pw|psk|secret)$/;
/** What one logs in to, or as. Beside one of these, "pass" is a password. */
const ACCOUNTS = anyOf(list(`
  db database mysql mariadb pg postgres mongo redis sql ssh ftp sftp smtp imap mail email gmail ldap bind wifi wlan vpn
  vault proxy mqtt amqp rabbitmq store keystore key cert pfx zip require root admin sudo become user login account auth master`));
const ACCOUNT = new RegExp(`^${ACCOUNTS}$`);
const ACCOUNT_PASS = new RegExp(`^${ACCOUNTS}pass$`);
const USER_FIELD = /(?:user(?:name)?|login|e?mail|host)\\?["']? ?[:=]|--?u(?:ser)?\b/i;
const TOKEN = /(?:secrets?|token|credentials?|(?:api|access|secret|private|auth|app|master)keys?|sess(?:ion)?id)$/;
const TOKEN_WORDS = new Set(list("creds cred pat bearer jwt pepper authorization"));
const DOUBTFUL_WORDS = new Set(list(`
  key keys tokens auth sig signature session sid salt hmac cookie seed totp otp license licence`));

/** Words before "key" that make it a credential. */
export const SECRET_KEYS = new Set(list(`
  api secret private priv access signing sign encryption encrypt decryption enc master auth license licence account
  client app application admin service subscription shared preshared session hmac jwt aes crypto consumer deploy write
  webhook role server security unseal recovery root developer functions ingest integration routing`));
/** Words before "key", "token" or "signature" that make it a name for something else. */
export const HARMLESS_OWNERS = new Set(list(`
  public pub publishable site host cache primary foreign partition sort row hash range object s3 file idempotency dedup
  unique lookup index page next continuation cursor pagination sync resume cancellation cancel change lock query map
  translation message project issue design storage bucket gpg pgp method function type commit restore item node
  thread`));
/** Words before "password" or "secret" that make it the name of a switch or a label. */
const SWITCHES = new Set(list("is has show hide toggle forgot reset change"));
/** Words before "secret" that make it the name of a stored object. */
const SECRET_OBJECTS = new Set(list("existing pull tls external sealed"));
/** Endings that leave the meaning of a name as it is. */
const QUALIFIERS = new Set(list(`
  value val str string text raw plain plaintext hex b base data bytes old new current default prod production dev
  staging stage test local live backup confirmation v here placeholder`));
/** Endings that say the value is about a secret, not the secret. */
export const DESCRIPTORS = new Set(list(`
  id ids uuid guid name names file path dir url uri endpoint host arn ref hash hashed digest sha checksum fingerprint
  thumbprint type kind length size count version prefix header field label address mint commit rev pattern regex`));

const IN_NAME = Array.from({ length: 0x80 }, (_, code) => /[\w.-]/.test(String.fromCharCode(code)));
const WORD_BEFORE = /(?<=(\w{0,15}) )/y;
const DIGEST_OF = /(?<=\b(?:sha-?\d{0,3}|md5|hash|digest|checksum|fingerprint|id) of (?:\w{1,15} ){0,2})\w+(?![\w=])/iy;
const SENT_TO = /(?<=\b(?:sen[dt]|transfer|mint|airdrop)\w{0,4} (?:\S{1,20} ){0,3})tokens? to /iy;

export interface Name {
  readonly text: string;
  readonly start: number;
}

/** The name that ends at `end`. */
export function nameEndingAt(text: string, end: number): Name {
  let start = end;
  while (start > 0 && end - start < 64 && IN_NAME[text.charCodeAt(start - 1)]) start--;
  if (text[start - 1] === "\\" && "nrt".includes(text[start])) start++;
  return { text: text.slice(start, end), start };
}

export function wordBefore({ start }: Name, text: string): string {
  return matchAt(WORD_BEFORE, text, start)?.[1].toLowerCase() ?? "";
}

/** As in `/etc/passwd` and `@shop/api-key`, but not in "user/password". */
export function isInPath({ start }: Name, text: string): boolean {
  return text[start - 1] === "/" && /[/.~@][\w-]*\/$|(?:^|\W)\/$/.test(before(text, start, 40));
}

/** Whether the sentence leads to something other than the secret: "the hash of the token is …", "send tokens to …". */
export function leadsElsewhere({ start }: Name, text: string): boolean {
  return [DIGEST_OF, SENT_TO].some((phrase) => matchAt(phrase, text, start));
}

/** The sensitivity of `name` where it stands in `text`: "cache key" and "API key" differ by the word before. */
export function sensitivityOf(name: Name, text: string): Sensitivity | undefined {
  const words = piecesOf(name.text).map((word) => word.toLowerCase());
  while (words.length > 1 && (QUALIFIERS.has(words.at(-1)!) || /^\d/.test(words.at(-1)!))) words.pop();
  const last = words.at(-1) ?? "";
  const owner = words.at(-2) ?? wordBefore(name, text);
  if (last === "code" && owner === "pin") return "password";
  if (DESCRIPTORS.has(last) || leadsElsewhere(name, text)) return undefined;
  if (last === "secret" && SECRET_OBJECTS.has(owner)) return undefined;
  if (last === "sid" && owner !== "" && owner !== "connect") return undefined;
  if (PASSWORD.test(last)) return words.length > 1 && SWITCHES.has(owner) ? "ambiguous" : "password";
  if (last === "pin") return owner === "" ? undefined : "ambiguous";
  if (last === "pass") return sensitivityOfPass(name, words, owner, text);
  if (ACCOUNT_PASS.test(last)) return "password";
  if (last === "key" && owner === "secret") return "password";
  if (HARMLESS_OWNERS.has(owner) && (last === "token" || DOUBTFUL_WORDS.has(last))) return undefined;
  if (TOKEN.test(last) || TOKEN_WORDS.has(last)) return "token";
  if (last === "key" && (SECRET_KEYS.has(owner) || /[A-Z]_KEY$/.test(name.text))) return "token";
  if (DOUBTFUL_WORDS.has(last)) return "doubtful";
  const isSecretWord = (word: string, i: number): boolean =>
    PASSWORD.test(word) || TOKEN.test(word) || (word === "key" && SECRET_KEYS.has(words[i - 1]));
  return words.some(isSecretWord) ? "doubtful" : undefined;
}

/** Mostly a verb, a round or a test's result. `DB_PASS`, and `pass:` after `user:`, are passwords. */
function sensitivityOfPass(name: Name, words: string[], owner: string, text: string): Sensitivity | undefined {
  if (name.text === "PASS" && !/^ ?=/.test(text.slice(name.start + 4, name.start + 6))) return undefined;
  const isLogin = [owner, ...words].some((word) => ACCOUNT.test(word)) || USER_FIELD.test(before(text, name.start, 80));
  // A variable such as `NAS_PASS=` may name any service.
  const isVariable = /^(?:[A-Z\d_]+_)?PASS$/.test(name.text) && text[name.start + name.text.length] === "=";
  return isLogin || isVariable || name.text === "--pass" ? "password" : "ambiguous";
}

/** Any cookie may hold a login, apart from those that only count visits. */
export function sensitivityOfCookie(name: string): Sensitivity | undefined {
  if (/sess|sid|auth|token|jwt|csrf|xsrf|remember|login|key|secret/i.test(name)) return "token";
  return /^(?:_g|_fb|_hj|utm|path$|domain$|expires$)/i.test(name) ? undefined : "doubtful";
}
