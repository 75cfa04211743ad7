/** Tells generated strings from the words, identifiers and paths that people write. */

/** For each letter from a to z, the letters that often follow it in English and in code. */
const USUAL_FOLLOWERS = [
  "bcdfgiklmnprstuvwxy",
  "aeijlorsuy",
  "acehiklorstuy",
  "abdeilorsu",
  "abcdefglmnpqrstvwxy",
  "aefilortuy",
  "aeghilnorsu",
  "aeiortu",
  "abcdefglmnoprstvxz",
  "aeosu",
  "aeis",
  "adeilostuy",
  "abdeilmopsu",
  "acdefgiklnopstuvy",
  "abcdfgiklmnoprstuvwx",
  "adehiloprstuy",
  "lu",
  "acdefgiklmnorstuvy",
  "acehiklopqstuwy",
  "acehilmoprstuy",
  "abcdefgilmnprst",
  "aeio",
  "aehinors",
  "ceipt",
  "elmnopst",
  "aeio",
].map((letters) => [...letters].reduce((bits, letter) => bits | 1 << (letter.charCodeAt(0) - 97), 0));

const LOWER = 0;
const UPPER = 1;
const DIGIT = 2;
const OTHER = 3;

function classOf(code: number): number {
  if (code >= 97 && code <= 122) return LOWER;
  if (code >= 65 && code <= 90) return UPPER;
  return code >= 48 && code <= 57 ? DIGIT : OTHER;
}

/** Roughly the log of how much likelier two neighbours are in a random string than in a name. */
function evidence(first: number, second: number): number {
  const from = classOf(first);
  const to = classOf(second);
  if (from === OTHER || to === OTHER) return -0.3;
  if (from === DIGIT || to === DIGIT) return from === to ? -0.1 : 1.2;
  if (from === LOWER && to === UPPER) return 0.7;
  return USUAL_FOLLOWERS[(first | 32) - 97] >> ((second | 32) - 97) & 1 ? -0.7 : 2;
}

/** For each pair of ASCII characters, in tenths: its `evidence`, and the same where a run of hex digits always adds up. */
let tables: { evidence: Int8Array; noise: Int8Array } | undefined;

/** They are made on first need, since most searches redact only their query and need neither. */
function pairTables(): NonNullable<typeof tables> {
  if (tables) return tables;
  const tenths = Int8Array.from({ length: 0x4000 }, (_, pair) => Math.round(10 * evidence(pair >> 7, pair & 0x7f)));
  const noise = tenths.slice();
  const digits = [..."0123456789abcdefABCDEF"].map((digit) => digit.charCodeAt(0));
  for (const pair of digits.flatMap((a) => digits.map((b) => a << 7 | b))) noise[pair] = Math.max(noise[pair], 3);
  return tables = { evidence: tenths, noise };
}

/** About 0.8 for random letters and digits, and about -0.4 for words. */
export function randomness(value: string): number {
  const { evidence } = pairTables();
  let sum = 0;
  let pair = 0;
  for (let i = 0; i < value.length; i++) {
    const code = value.charCodeAt(i);
    pair = (pair << 7 | (code > 0x7f ? 0 : code)) & 0x3fff;
    if (i > 0) sum += evidence[pair];
  }
  return sum / 10 / Math.max(1, value.length - 1);
}

const CLASSES = Uint8Array.from({ length: 0x80 }, (_, code) => classOf(code));
const MIN_NOISE = 45;

/**
 * A quick test that text between `from` and `to` may hold a generated value: a word with a noisy stretch, or four
 * pieces in a row that could be bytes or groups of letters.
 */
export function holdsNoise(text: string, from: number, to: number): boolean {
  const classes = CLASSES;
  const noiseOf = pairTables().noise;
  for (let i = from, pair = 0, noise = 0, length = 0, hasDigit = false, pieces = 0; i <= to; i++) {
    // Looking the method up on strings of every inner form would cost more than the rest of the loop.
    const unit = i < to ? String.prototype.charCodeAt.call(text, i) : 0;
    const code = unit > 0x7f ? 0 : unit;
    const kind = classes[code];
    pair = (pair << 7 | code) & 0x3fff;
    noise = code <= 42 ? 0 : Math.max(0, noise + noiseOf[pair]);
    hasDigit ||= kind === DIGIT;
    if (kind !== OTHER) length++;
    else if (length > 0) {
      pieces = length === 4 || (hasDigit && length <= 6) ? pieces + 1 : 0;
      length = 0;
      hasDigit = false;
    }
    if (noise >= MIN_NOISE || pieces === 4) return true;
  }
  return false;
}

const HEX = /^(?:0x)?(?:[\da-f]+|[\dA-F]+)$/;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const LONG_NUMBER = /[\da-f]{20}/;
/** Terms whose digits would pass for noise. */
const TERM = /utf_?(?:8|16)|base_?(?:32|58|64)|sha_?(?:256|384|512)|oauth2|pbkdf2|x509|25519|int(?:16|32|64)|i18n/gi;
const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;

export function isHex(value: string): boolean {
  return value.length >= 12 && HEX.test(value);
}

export function isUuid(value: string): boolean {
  return UUID.test(value);
}

/** The words and numbers of a name in any case style. */
export function piecesOf(name: string): string[] {
  return name.match(PIECE) ?? [];
}

/** Clearly generated. Hex and UUIDs are not: alone they are far more often hashes and ids. */
export function looksRandom(value: string): boolean {
  return randomness(value) > 0.25 && !isHex(value) && !isUuid(value);
}

/** Clearly made of words. A value can be neither this nor random. */
export function looksWritten(value: string): boolean {
  if (isHex(value) || isUuid(value) || LONG_NUMBER.test(value)) return false;
  const words = value.replace(TERM, "Term");
  const score = randomness(words);
  if (score < -0.25 || score >= 0.1) return score < 0;
  const pieces = piecesOf(words);
  const meanPiece = pieces.reduce((sum, piece) => sum + piece.length, 0) / Math.max(1, pieces.length);
  return meanPiece >= 3.3 && (score < -0.05 || !/^[A-Za-z\d]{12,24}$/.test(value));
}
