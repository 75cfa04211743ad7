/** The forms that a generated value takes, and how much each suggests a secret before its context is known. */

import { ADDRESS, isPlaceholder } from "./is_secret.ts";
import { isHex, isUuid, looksRandom, looksWritten, randomness } from "./randomness.ts";
import { list, SAMPLE_LENGTH } from "./rule.ts";

/** A value is a secret when its shape and its context weigh this much together. */
export const SECRET_WEIGHT = 5;
/**
 * The weight of each shape. `noise` is so long and random that it needs no context, `random` is a shorter mix of letters
 * and digits, and `id` is what mostly names something: a UUID, a commit, a short or prefixed value.
 */
export const SHAPE = { noise: 5, random: 4, hex: 3, id: 2, none: -Infinity };

const BYTE = String.raw`(?:\(byte\) ?)?(?:0x[\da-f]{1,2}|-?\d{1,3})\b`;
const BYTES = String.raw`${BYTE}(?:,\s{0,40}${BYTE}){15,4095}|(?:\\x[\da-f]{2}){12,4096}` +
  String.raw`|[\da-f]{2}(?:[: ][\da-f]{2}\b){15,4095}`;
const GROUPS = String.raw`[a-z\d]{4}(?: [a-z\d]{4}\b){3,15}(?![/.-]\w)`;
/** The source of a pattern for all that may be a value: bytes, groups of letters, or one word. It ignores case. */
export const VALUE = String.raw`(?<![\w+/.@$%\\-])(?:${BYTES}|${GROUPS}|[\w+/][\w+/.-]{8,}[\w+/-](?:==?(?![\w=]))?)`;

/** As in `acme_prod_`, `acme_sk_` and `acmesk-`, but not `task_` or `pubkey_`. */
const TELLING_PREFIX = new RegExp(
  String.raw`^(?:[a-z\d]{2,16}[_-]){0,2}(?:[a-z]{0,12}(?:sk|key|token|secret)` +
    String.raw`(?<!(?:\b|_|sub)(?:t?a|ma|fla|di|ri|kio)sk|desk` +
    String.raw`|(?:pub|site|cache|sort|hot|mon)key)|[a-z]?(?:[at]k|tkn|tok|pat)|api|sec|live` +
    String.raw`|(?<=[_-])(?:prod|production|test|dev|staging|sandbox|priv|admin))[_-](?:v\d[_-])?(?=.{16})`,
  "i",
);
const SAME_GROUPS = /^[^\W_]{4,8}[ -]/;
/** Solana's addresses. One in twenty random keys of this length has none of the four characters either. */
const BASE58_ADDRESS = /^[^\W0OIl_]{43,44}$/;
const PREFIX = /^(?:[a-z]{2,16}[_-]){1,2}(?=.{12})/;
/** Shorter hex after a prefix is mostly a UUID without its dashes. */
const PREFIXED_HEX = /^[a-z]{2,8}_(?:[a-z][a-z\d]{1,5}_)?[\da-f]{40,}$/;
const ID_WORDS = list(`
  toolu srvtoolu mcptoolu msg msgbatch req resp call chatcmpl cmpl run step thread asst file batch ftjob vs rs fc org
  proj user usr sess session evt event pi ch cus sub si in il price prod pm seti acct txn cs ws wrkspc dpl prj team
  nonce layer commit blob tmp temp test hash git img pk phc trace span job task id cache build sha1 sha256 sha384
  sha512 md5 blake3 sb_publishable`);
const ID_PREFIX = new RegExp(`^(?:[a-z]{2,10}_(?:msg|call|req)|${ID_WORDS.join("|")})[_-]`);
/** Content addresses, wallet addresses, public keys, GitHub's node ids, and the base64 of common file formats. */
const PUBLIC_SHAPE =
  /^(?:Qm\w{44}$|baf[ky]|bc1|age1|[13T](?=.*[g-zG-Z])[^\W0OIl_]{25,33}$|AAAA[BCE]|[A-Z]{1,4}_kw|MI[IG]|MFkwEw|MCowBQ|\/(?:tmp|var|home|Users|usr|opt|mnt|private)\/|iVBOR|\/9j\/|R0lGOD|UklGR|JVBER|UEsDB|H4sI|AGFzb|d09G|_{1,2}[ZR]N?\d)/;
/** A multipart boundary, or a file with its extension. */
const NAMES_A_THING = /boundary|^-{2,}[\w-]+$|_(?:Next)?Part_|\.[a-z][a-z\d]{0,5}$/i;

/** One of `SHAPE`, for a match of `VALUE`. */
export function weightOfShape(whole: string): number {
  const value = whole.slice(0, SAMPLE_LENGTH);
  const weight = /[,:\\]|^\w\w /.test(value) ? weightOfBytes(value) : weightOfWord(value.split("=", 1)[0]);
  if (weight === SHAPE.none || isPlaceholder(value) || /abcdefg|0123456|1234567|A{12}/i.test(value)) return SHAPE.none;
  return [ID_PREFIX, PUBLIC_SHAPE, ADDRESS, NAMES_A_THING].some((shape) => shape.test(value)) ? SHAPE.none : weight;
}

/** Random bytes seldom repeat, fill their range, and go up about as often as down. Tables and text do not. */
function weightOfBytes(value: string): number {
  const isDecimal = value.includes(",") && !/0x/i.test(value);
  const bytes = (value.match(isDecimal ? /-?\d+/g : /[\da-f]{1,2}\b/gi) ?? []).filter((_, at) => at < 32)
    .map((digits) => parseInt(digits, isDecimal ? 10 : 16));
  const rises = bytes.filter((byte, at) => byte > bytes[at - 1]).length / bytes.length;
  const isRandom = new Set(bytes).size > 0.7 * bytes.length && Math.abs(rises - 0.5) < 0.3 &&
    bytes.every((byte) => byte < 256) && bytes.some((byte) => byte > 127 || byte < 0);
  return isRandom ? SHAPE.hex : SHAPE.none;
}

function weightOfWord(word: string): number {
  const groups = SAME_GROUPS.test(word) ? word.split(/[ -]/) : [];
  if (groups.length > 1 && groups.every((group) => group.length === groups[0].length)) return weightOfGroups(word);
  if (randomness(word) < -0.1) return SHAPE.none;
  if (isUuid(word)) return SHAPE.id;
  if (/^(?:0x)?[\da-f]+$/i.test(word)) return word.length < 16 || !/[a-f]/i.test(word) ? SHAPE.none : weightOfHex(word);
  if (isPrefixedKey(word) || PREFIXED_HEX.test(word)) return SHAPE.noise;
  const body = word.replace(PREFIX, "");
  if (word.length < 32 && body !== word && (isHex(body) || !/[A-Z]/.test(body))) return SHAPE.none;
  const holdsId = /[\da-f]{20}|^[\da-f]{12,}-|[\da-f]{8}-[\da-f]{4}-/i.test(body);
  if (holdsId || !looksRandom(body) || isSlug(word)) return SHAPE.none;
  const [upper, lower] = [/[^A-Z]/g, /[^a-z]/g].map((others) => body.replace(others, "").length);
  const isMixed = Math.min(upper, lower) * 8 >= upper + lower;
  if (!isMixed && !(/^[A-Za-z\d]{16,}$/.test(body) && /\d/.test(body))) return SHAPE.none;
  if (word.length < 24 && (looksWritten(word) || /_.+_.+_/.test(word))) return SHAPE.none;
  if (BASE58_ADDRESS.test(word)) return SHAPE.id;
  if (word.length >= 32 && body.length >= (isMixed ? 28 : 32)) return isEncodedText(word) ? SHAPE.none : SHAPE.noise;
  return body !== word || word.length < 16 ? SHAPE.id : word.length < 20 ? SHAPE.hex : SHAPE.random;
}

/** A mail provider's password for apps, a licence or a recovery code. Digits alone are mostly a phone's or a card's. */
function weightOfGroups(groups: string): number {
  if (!/[a-z]/i.test(groups)) return groups.length >= 40 ? SHAPE.id : SHAPE.none;
  if (groups.length < 19) return looksRandom(groups) ? SHAPE.id : SHAPE.none;
  return randomness(groups) > -0.15 ? SHAPE.hex : SHAPE.none;
}

/** Forty digits are mostly a commit, and sixteen a span or a short digest. */
function weightOfHex(hex: string): number {
  return hex.length === 40 || hex.length < 24 ? SHAPE.id : SHAPE.hex;
}

/** Whether a telling prefix stands before a generated value. */
export function isPrefixedKey(word: string): boolean {
  const prefix = TELLING_PREFIX.exec(word)?.[0];
  if (prefix === undefined) return false;
  const body = word.slice(prefix.length);
  // `api-prod-` and the like also start the names of servers, so a UUID or short hex counts only after `_`.
  if (isUuid(body) || isHex(body)) {
    return /[a-f]/i.test(body) && (/_$|(?:sk|secret)-$/i.test(prefix) ? body.length >= 20 : /^\w{32,}$/.test(body));
  }
  return looksRandom(body) && /[A-Za-z\d]{12}/.test(body) && !/[/.]/.test(body) && !isSlug(body);
}

/** A path, a branch or a slug has several parts that are words; noise has them only by chance. */
function isSlug(word: string): boolean {
  const parts = word.split(/[/_.-]/).filter((part) => /^(?:[A-Z]?[a-z]{3,}){1,4}\d?$/.test(part) && !looksRandom(part));
  const isEnough = parts.length >= (/[/.]/.test(word) ? 2 : 3) && parts.join("").length * 6 > word.length;
  return isEnough || /^[a-z]{4,}\/(?:[a-z]{3,}[_-]|[\da-f]{7,12}$)/.test(word);
}

/** Encoded text is readable data, not noise, unless it holds a credential. */
function isEncodedText(word: string): boolean {
  if (/[_.-]/.test(word)) return false;
  const decoded = atob(word.slice(0, word.length & ~3));
  return /^[\t\n\r -~]+$/.test(decoded) && /[\s{<]/.test(decoded) &&
    !/PRIVATE KEY|pass|secret|token|key\W|:\S+@|^[\w.@-]+:\S+$/i.test(decoded);
}
