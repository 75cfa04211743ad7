/** Secrets that a sentence introduces. */

import { nameEndingAt, type Sensitivity, sensitivityOf } from "../names.ts";
import { anyOf, endOf, list, NOTHING, type Rule } from "../rule.ts";
import { IN_PROSE, secretAt, valueAfter } from "../values.ts";

const ENGLISH_LABELS = list("password passphrase passcode passwd pwd secret token key credential");
/** As in "the password for the staging box is now". */
const SUBJECT = String.raw`(?: (?:for|of|on|to|in|I|we|you|from)(?: [\w.@'-]{1,40}){1,5}?)?`;
const VERB = String
  .raw`(?:(?: (?:is|was|are|be|to|as|now|just|still|will|should|been|has|set|changed|reset)){1,4}:?|:| -)`;

const PASSWORD_LABELS = list(`
  密码 密碼 口令 パスワード 暗証番号 비밀번호 비번 패스워드 암호 şifre Şifre ŞİFRE sifre parola
  пароль Пароль contraseña senha passwort kennwort wachtwoord hasło`).concat("mot de passe", "mật khẩu");
const TOKEN_LABELS = list(`
  密钥 秘钥 密鑰 金鑰 私钥 令牌 凭证 授权码 トークン キー シークレット 秘密鍵 토큰 시크릿 비밀키 인증키 키는 키가 키:
  anahtar ключ Ключ токен Токен clave chave schlüssel`).concat("clé");

/** Particles, suffixes and verbs between a label and its value: a few characters that are not ASCII, or a few words. */
const LINK = String.raw`(?:[^\0-\x7f。，、]{1,8}|'?\p{L}{0,6}(?: (?:es|é|ist|lautet|est|is|şu|bu|olarak|это|là))?)?`;
const FOREIGN_JOINT = String.raw`${LINK} ?[:：=]? {0,2}(?:\*\*)?(?=[!-~“‘「])(?<![A-Za-z])`;

const SEED_WORDS = /(?:mnemonic|(?:seed|recovery)[ _-]?(?:phrase|words))["']?(?: is)? ?[:=]?\s{0,4}["'`]?/;

function labelled(kind: string, hints: string[], sensitivity: Sensitivity, joint: string): Rule {
  const pattern = new RegExp(anyOf(hints) + joint, "iuy");
  const read = valueAfter({ sensitivity, setting: "prose", quoted: "prose", alphabet: IN_PROSE });
  return { kind, hints, pattern, read };
}

export const PROSE_RULES: readonly Rule[] = [
  {
    kind: "secret",
    hints: ENGLISH_LABELS,
    pattern: new RegExp(String.raw`(${anyOf(ENGLISH_LABELS)}s?)(${SUBJECT}${VERB})? (?:\*\*)?(?=\S{6})`, "iy"),
    read: (text, match) => {
      const sensitivity = sensitivityOf(nameEndingAt(text, match.index + match[1].length), text);
      if (sensitivity === undefined) return NOTHING;
      // "Secret" is as often a named object as a password.
      const isObject = /^secret/i.test(match[1]);
      const quoted = /^pass/i.test(match[1]) && / is:?$/.test(match[2] ?? "") ? "literal" : "prose";
      return secretAt(text, endOf(match), {
        sensitivity: isObject ? "token" : sensitivity,
        setting: "prose",
        quoted,
        alphabet: IN_PROSE,
      });
    },
  },
  labelled("password", PASSWORD_LABELS, "password", FOREIGN_JOINT),
  labelled("secret", TOKEN_LABELS, "token", FOREIGN_JOINT),
  // English labels in sentences of Chinese, Japanese and Korean
  labelled("password", list("password pwd"), "password", " ?[：是为為はが는은가][:：]? ?"),
  labelled("secret", list("token key secret"), "token", " ?[：是为為はが는은가][:：]? ?"),
  // "log in with admin / value"
  labelled(
    "password",
    list("login creds credential").concat("log in", "sign in"),
    "password",
    String.raw`s?(?::| is| are| with| as) [\w.@-]{2,60}(?: / |:(?!/))`,
  ),
  {
    kind: "seed-phrase",
    hints: list("mnemonic seed recovery"),
    pattern: new RegExp(`${SEED_WORDS.source}((?:[a-z]{3,8} ){11,23}[a-z]{3,8})(?![a-z])`, "iy"),
    read: (_text, match) => {
      // The word lists of wallets hold none of the commonest words.
      const isSentence = /\b(?:the|and|for|with|are|not|was|your)\b/.test(match[1]);
      return isSentence ? NOTHING : [{ start: endOf(match) - match[1].length, end: endOf(match) }];
    },
  },
];
