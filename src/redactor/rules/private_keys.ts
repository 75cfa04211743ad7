/** Private keys, whole or cut short, however their lines are broken, escaped, quoted or numbered. */

import { isPlaceholder } from "../is_secret.ts";
import { looksWritten } from "../randomness.ts";
import { captured, endOf, matchAt, PUBLIC, type Rule, rule, sample, skip, type Span } from "../rule.ts";
import { valueAfter } from "../values.ts";

const BASE64 = /[A-Za-z\d+/=]*/y;
const LINE_BREAK = String.raw`(?:\r?\n|(?:\\{1,4}r)?\\{1,4}n|&#1[03];|<br ?/?>)`;
/** What a listing, grep, a diff or a comment puts before a line. */
const GUTTER = String.raw`(?: {0,12}(?:[\w./-]{1,80}[:-])?\d{1,7}(?:[\t→:|-]|\\t| {1,2}))?(?:[-#>*]|//(?= ))?`;
/** Indentation, and the quotes and operators that join the lines of a string in source code. */
const PADDING = String.raw`(?:[ \t"'\x60,]|\\{1,3}"|\\t|\\(?=\n)| [+.](?=\s)){0,60}`;
const GAP = new RegExp(`${PADDING}(?:${LINE_BREAK}${GUTTER}${PADDING}|\\\\(?=/))?`, "y");
const HEADER = /\+?(?:Proc-Type|DEK-Info|Version|Comment|Charset): [^\n\\]{0,100}|\+(?=\s)/y;
const FENCE = /[+-]?-{4}/y;
const MAX_EMPTY_GAPS = 10;
const FULL_LINE = 40;

/** The lines of base64 after a match. Prose after a header is no body, as a body starts with a long line. */
function bodyAfter(text: string, match: RegExpExecArray): Span[] {
  let at = endOf(match);
  let start = -1;
  let end = at;
  for (let gaps = 0; gaps < MAX_EMPTY_GAPS; gaps++) {
    at = skip(HEADER, text, skip(GAP, text, at));
    const line = sample(BASE64, text, at);
    if (line === "") continue;
    const isFull = line.length >= FULL_LINE || (line.length >= 16 && !looksWritten(line));
    if (start < 0 && (!isFull || isPlaceholder(line))) break;
    if (!isFull && !endsBody(text, at + line.length, line)) break;
    if (start < 0) start = at;
    end = at = skip(BASE64, text, at);
    gaps = 0;
  }
  return start < 0 ? [] : [{ start, end }];
}

/** A short line belongs to the body if it is padded, stands before the closing fence, or is no word. */
function endsBody(text: string, at: number, line: string): boolean {
  if (line.includes("=") || (line.length > 5 && !looksWritten(line))) return true;
  return matchAt(FENCE, text, at) !== null || /^\s{0,2}[\d\s→]{0,12}-{4}|^\\+n-{4}/.test(text.slice(at, at + 20));
}

const generatedValue = valueAfter({ sensitivity: "doubtful", setting: "code" });

const PRIVATE_HEADER = /BEGIN [\w ]{0,30}(?:PRIVATE KEY|SECRET KEY|Static key)[\w ]{0,10}-{3,5}/y;
const PUBLIC_HEADER = /BEGIN [\w ]{0,20}(?:CERTIFICATE|PUBLIC KEY|SIGNATURE|CRL|PARAMETERS)[\w ]{0,10}-{3,5}/y;
/** How PKCS #1, PKCS #8, SEC 1 and OpenSSH keys open once their header is gone. */
const BODY_START = /(?<![A-Za-z\d+/])(?=MII\w{3}IBA[AD]|MIG\wAgE[AB]|MHcCAQEE|MC4CAQAw|b3BlbnNzaC1rZXk)/y;
/** The last lines of a key, as `tail` shows them. */
const BODY_END = /(?<=(?<value>[A-Za-z\d+/]{40,76}\r?\n[A-Za-z\d+/=]{1,76})\r?\n---)--END [\w ]{0,30}PRIVATE KEY/dy;
/** The private members of a JSON Web Key. Only after "kty" is there no doubt about them. */
const JWK_MEMBER = /"(?:[dpqk]|d[pq]|qi)": ?(?="[\w-]{22})/y;
const JWK = /"kty"[^{}]{1,600}?"[dk]": ?(?="[\w-]{22})/y;

export const PRIVATE_KEY_RULES: readonly Rule[] = [
  rule("private-key", ["BEGIN "], PRIVATE_HEADER, bodyAfter),
  rule("private-key", "Private-Lines", /Private-Lines: \d{1,3}/y, bodyAfter),
  rule("private-key", "MII MIG MHcCAQEE MC4CAQAw b3BlbnNzaC1rZXk", BODY_START, bodyAfter),
  rule("private-key", "--END", BODY_END, captured()),
  rule("private-key", '"d" "p" "q" "k" "dp" "dq" "qi"', JWK_MEMBER, generatedValue),
  rule("private-key", '"kty"', JWK, valueAfter({ sensitivity: "token", setting: "code" })),
  rule(PUBLIC, ["BEGIN "], PUBLIC_HEADER, bodyAfter),
];
