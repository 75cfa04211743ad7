/** Decides whether a value that stands where a secret could stand is one. */

import { MARKER_START } from "./marker.ts";
import type { Sensitivity } from "./names.ts";
import { isHex, isUuid, looksRandom, looksWritten, piecesOf } from "./randomness.ts";
import { list } from "./rule.ts";

/**
 * - `literal`: the syntax allows only data, as in a quoted string or a URL.
 * - `code`: the value may as well be an expression or a type.
 * - `prose`: the value may be any word.
 */
export type Setting = "literal" | "code" | "prose";

const MASKED = /x{5}|X{5}|\*{3}|•|…|\.{3}|0{16}|EXAMPLE|REDACTED|(?:^|[-_])(?:x{3,4}|X{3,4})$/;
const STAND_IN = /your|example|placeholder|change.?(?:me|this|it)|replace|dummy|fake|sample|redacted|todo|[-_ ]here$/i;
const TEMPLATE =
  /\$[{(]\s?[\w.!#@]+[-})\s:.[(|%/]|\{\{|[#%]\{|<%|%\(\w+\)|^\$[{(]|^\$\d$|^%\w+%$|^%[a-z]$|^__\w+__$|^%s|^ENC\[|^\\(?:033|e|x1b)\[/;
const BRACKETED = /^(?:<.*>|\[.*\]|\{.*\}|\(.*\))$|^<[a-z]+$/i;
const VARIABLE = /^(?:\\?\$\$?(?:env:)?|[@:*&]|\{)([A-Za-z_][\w.]*)(?:$|[-/:$[\]}])/;
const LOCATION =
  /^(?:~|\.{1,2})\/|^[A-Za-z]:\\|^[a-z][a-z+]{1,15}:\/\/|^arn:|^(?:env|file|vault|ssm|op):|^id_|^[a-z-]+(?:\/[a-z-]+)+$/;
const FILE_NAME =
  /^[\w./@-]+\.(?:pem|key|crt|p12|p8|pfx|jks|json|ya?ml|toml|txt|env|md|[jt]sx?|py|go|rs|sh|png|jpe?g|pdf|csv|zip|gz)(?::\d+)*$/;
const DIGEST = /^(?:sha\d{1,3}|md5|h1)[-:]|^\$(?:2[aby]|argon2\w{1,2}|[156y]|apr1|scrypt)\$|^pbkdf2/i;
const VERSION = /^[\^~v]?\d{1,3}\.\d{1,3}\.\d/;
const PUBLIC_KEY = /^(?:pk[_.-]|phc_|sb_publishable_|ssh-|age1|-----)/;
/** A wallet's address, in hex or in bech32. */
export const ADDRESS = /^(?:0x[\da-fA-F]{40}|(?!nsec)[a-z_]{2,12}1[ac-hj-np-z02-9]{38,})$/;
const SECRET_WORD =
  /^(?:pass(?:wor[dt]|wd|phrase)?|kennwort|wachtwoord|senha|parola|sifre|pwd|secret|token|key|credential|auth)s?$/i;
const SECRET_WORD_INSIDE = new RegExp(SECRET_WORD.source.slice(1, -1), "i");
const TECHNICAL =
  /^(?:(?:scram-)?sha|md|utf|base|aes|argon|[bs]crypt|pbkdf|pkcs|u?int|oauth|ed|[hre]s|v|x|2fa)-?[\d.]*(?:[a-z]{0,5}|-[a-z]{3})$/i;
/** An error's or a ticket's code, such as `ORA-01017` or `TS2322`, or a small number in hex. */
const CODE_NUMBER = /^(?:[A-Z]{2,5}-\d{3,5}|E\d{4,5}|[B-DF-HJ-NP-TV-Z]{2,5}\d{3,4}|0x[\da-fA-F]{1,8}U?L{0,2})$/;
const EMPTY_CALL = /^[A-Za-z_][\w.]*\(\)$/;
const EXPRESSION = /^[!&*@$-]{0,2}[A-Za-z_][\w$]*(?:(?:[?!]?\.|::|->)[\w$]+)*[?!]{0,2}$/;

/** Types, keywords, states and stock values. */
const ORDINARY = new Set(list(`
  true false null none nil undefined yes no on off string str text number integer boolean bool bytes object unknown
  optional required nullable hidden masked empty unset missing invalid incorrect expired enabled disabled default auto
  include omit same-origin inherit always never prompt input value test testing postgres varchar encrypted hashed
  correct unchanged generated provided configured bearer basic error failed success passed skipped pending done
  read write wrong sensitive redact current`));

/** A mask, or words that ask the reader to fill something in. */
export function isPlaceholder(value: string): boolean {
  return MASKED.test(value) || (STAND_IN.test(value) && !looksRandom(value));
}

/** Says where the secret is kept, or is derived from it. */
function isReference(value: string): boolean {
  if (TEMPLATE.test(value) || LOCATION.test(value) || FILE_NAME.test(value) || DIGEST.test(value)) return true;
  if (EMPTY_CALL.test(value) || /\/[A-Z]+(?:_[A-Z]+)+$/.test(value)) return !looksRandom(value.split("/").at(-1)!);
  if (BRACKETED.test(value)) return !looksRandom(value);
  if (value.startsWith("/")) return looksWritten(value) || (!looksRandom(value) && value.includes("/", 1));
  const variable = VARIABLE.exec(value)?.[1];
  return variable !== undefined && (looksWritten(variable) || /^(?:[A-Z_]+|[a-z_]+)\d?$/.test(variable));
}

/** Such as `db-password`, `newPassword2` or "Forgot password?". */
function namesASecret(value: string): boolean {
  return SECRET_WORD_INSIDE.test(value) && !/\d\d|[!@#%^]./.test(value) &&
    piecesOf(value).some((piece) => SECRET_WORD.test(piece)) &&
    !looksRandom(value);
}

/** Has the digits or symbols that people add to a password and seldom to a name. */
function looksChosen(value: string): boolean {
  if (!/[A-Za-z]/.test(value) || TECHNICAL.test(value) || /[\s\u0080-\uffff]/.test(value)) return false;
  if (!looksWritten(value) && /\d|[a-z][A-Z].*[a-z][A-Z]|[A-Z]{2}[a-z].*[A-Z]/.test(value)) return true;
  return /^[A-Za-z_-]{4,}\d+[!?.@#$%*]*$|^[a-z]+(?:\d[a-z]+)+$/.test(value) ||
    (/\w[!@#$%^&*+]/.test(value) && /\d|[@#$%^]\w/.test(value));
}

function isPassword(value: string, setting: Setting): boolean {
  if (value.length < 4 || namesASecret(value) || !/[A-Za-z\d]/.test(value)) return false;
  if (setting === "literal") {
    // With spaces, only a passphrase of plain words counts: anything else is a label or a message.
    if (/\s/.test(value)) {
      return /^[a-z]{3,}(?: [a-z]{3,}){2,}$|^[a-z ]+ \d{4}$/.test(value) || value.split(/\s/).some(looksChosen);
    }
    return !/^[A-Z]+(?:_[A-Z\d]+)+$|[\u0400-\uffff]/.test(value);
  }
  if (/^\d{6,}$/.test(value)) return true;
  if (value.length < 6 || /^[a-z]+(?:[_-][a-z]+)+$/.test(value)) return false;
  if (CODE_NUMBER.test(value) || TECHNICAL.test(value)) return false;
  if (EXPRESSION.test(value) && /\.|::|->/.test(value)) return value.length >= 12 && looksRandom(value);
  return looksChosen(value) || (value.length >= 10 && !looksWritten(value) && /^[\w+/=-]+$/.test(value));
}

/** For `pass` and `pin`, where a quoted word with digits is often a name: `pass: "test_2"`, `pin = "PA10"`. */
function isUnmistakablePassword(value: string, setting: Setting): boolean {
  if (/^\d{4,}$/.test(value)) return setting === "literal" || value.length >= 6;
  const isName = /^[Tt]est[A-Z_]|^[a-z]+(?:_[a-z\d]+){2,}$|^[A-Z]+\d\d?$/.test(value);
  return !isName && isPassword(value, "prose");
}

function isToken(value: string, setting: Setting): boolean {
  if (value.length < (setting === "prose" ? 16 : 8) || /[\s[\\\u0080-\uffff]/.test(value)) return false;
  if (ADDRESS.test(value) || CODE_NUMBER.test(value)) return false;
  if (/^[\d.:TZ-]+$/.test(value)) return /^\d{16,}$/.test(value) || isUuid(value);
  if (looksWritten(value)) return setting === "literal" && /[a-z].*\d{3}|\d{3}.*[a-z]/i.test(value);
  if (setting !== "literal" && EXPRESSION.test(value) && /\.|::|->/.test(value)) {
    return value.length >= 16 && looksRandom(value);
  }
  return /\d/.test(value) || (value.length >= 16 && /^[\w+/=.~-]+$/.test(value));
}

function isGenerated(value: string, setting: Setting): boolean {
  if (value.includes(",")) return value.split(",", 2).every((item) => isGenerated(item, setting));
  if (value.length < 16 || !/^[\w+/=.~%:|!?@#$^&*-]+$/.test(value) || /=[^=]/.test(value)) return false;
  // Forty hex digits beside a vague word are a commit or a fingerprint.
  if (isHex(value)) return value.length >= 32 && setting !== "prose" && (setting === "literal" || value.length !== 40);
  return looksRandom(value) && !/[\da-f]{8}-[\da-f]{4}-|[-_:/.][\da-f]{12,}$/.test(value);
}

const TESTS: Record<Sensitivity, (value: string, setting: Setting) => boolean> = {
  password: isPassword,
  ambiguous: isUnmistakablePassword,
  token: isToken,
  doubtful: isGenerated,
};

/** `value` is at most `SAMPLE_LENGTH` long, which keeps the patterns here cheap. */
export function isSecret(value: string, sensitivity: Sensitivity, setting: Setting): boolean {
  return !value.includes(MARKER_START) && !ORDINARY.has(value.toLowerCase()) && TESTS[sensitivity](value, setting) &&
    !isPlaceholder(value) && !isReference(value) && !PUBLIC_KEY.test(value) && !VERSION.test(value);
}
