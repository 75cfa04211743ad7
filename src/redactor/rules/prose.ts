/** Secrets that a sentence introduces. */

import { isSecret } from "../is_secret.ts";
import { isInPath, nameEndingAt, type Sensitivity, sensitivityOf } from "../names.ts";
import { anyOf, endOf, list, NOTHING, type Rule } from "../rule.ts";
import { IN_PROSE, secretAt, valueAfter } from "../values.ts";

const ENGLISH_LABELS = list("pass pwd psk secret token key credential");
/** As in "the password for the staging box is now". */
const SUBJECT = String.raw`(?:(?: is generated)? (?:for|of|on|to|in|I|we|you|from)(?: [\w.@':/-]{1,60}){1,5}?)?`;
const VERB = String
  .raw`(?:(?: (?:is|was|are|be|to|as|now|just|still|will|should|been|has|set|changed|reset)){1,4}:?|:| -)`;

const PASSWORD_LABELS = list(`
  密码 密碼 口令 パスワード 暗証番号 비밀번호 비번 패스워드 암호 şifre Şifre ŞİFRE sifre parola
  пароль Пароль contraseña senha passwort kennwort wachtwoord hasło`).concat("mot de passe", "mật khẩu");
const TOKEN_LABELS = list(`
  密钥 秘钥 密鑰 金鑰 私钥 令牌 凭证 授权码 トークン キー シークレット 秘密鍵 토큰 시크릿 비밀키 인증키 키는 키가 키:
  anahtar ключ Ключ токен Токен clave chave schlüssel`).concat("clé");

/** Particles, suffixes and verbs between a label and its value: a few characters that are not ASCII, or a few words. */
const LINK = String
  .raw`(?:[^\0-\x7f。，、]{1,8}|\p{L}{0,6}(?: \p{L}{1,16}){1,3}(?=:)|'?\p{L}{0,6}(?: (?:es|é|ist|lautet|est|is|şu|bu|olarak|это|là))?)?`;
const FOREIGN_JOINT = String.raw`${LINK} ?[:：=]? {0,2}(?:\*\*)?(?=[!-~“‘「])(?<![A-Za-z])`;

const SEED_WORDS = /(?:mnemonic|(?:seed|recovery)[ _-]?(?:phrase|words))["']?(?: is)? ?[:=]?\s{0,4}["'`]?/;

function labelled(kind: string, keywords: string[], sensitivity: Sensitivity, joint: string): Rule {
  const pattern = new RegExp(anyOf(keywords) + joint, "iuy");
  const read = valueAfter({ sensitivity, setting: "prose", quoted: "prose", alphabet: IN_PROSE });
  return { kind, keywords, pattern, read };
}

/** For patterns that capture a value and its closing quote in a lookbehind. */
const passwordBefore: Rule["read"] = (_text, { index, 1: value, 2: quote }) => {
  const end = index - quote.length;
  return isSecret(value, "password", "prose") ? [{ start: end - value.length, end }] : NOTHING;
};

export const PROSE_RULES: readonly Rule[] = [
  {
    kind: "secret",
    keywords: ENGLISH_LABELS,
    pattern: new RegExp(
      String.raw`(${
        anyOf(ENGLISH_LABELS)
      }(?:word|phrase|code|wd)?s?)(${SUBJECT}${VERB})?[ \t](?:\*\*)?(?=\S{6})(?!\*\w{1,60}\()`,
      "iy",
    ),
    read: (text, match) => {
      const name = nameEndingAt(text, match.index + match[1].length);
      const sensitivity = sensitivityOf(name, text);
      if (sensitivity === undefined || isInPath(name, text)) return NOTHING;
      // "Secret" is as often a named object as a password, and "pass" is mostly a verb.
      const isVague = /^secret|^pass$/i.test(match[1]);
      const isVerb = sensitivity === "ambiguous" && isVague && match[2] === undefined;
      const quoted = /^pass\w/i.test(match[1]) && / is:?$/.test(match[2] ?? "") ? "literal" : "prose";
      return secretAt(text, endOf(match), {
        sensitivity: isVerb ? "doubtful" : isVague ? "token" : sensitivity,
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
  {
    kind: "password",
    keywords: [" is the pass", " is my pass"],
    pattern: /(?<=(?:^|\s)["'`]?([!#-&(-_a-~]{6,80})(["'`]?)) is (?:the|my) pass(?:word|phrase)/y,
    read: passwordBefore,
  },
  {
    kind: "password",
    keywords: [" as the pass", " as your pass", " as pass"],
    pattern: /(?<=\s["'`]?([!#-&(-_a-~]{6,80})(["'`]?)) as (?:the |your )?pass(?:word|phrase)/y,
    read: passwordBefore,
  },
  labelled("password", ["user "], "password", String.raw`[\w.@-]{2,60},? pass `),
  // "log in with admin / value"
  labelled(
    "password",
    list("login creds credential").concat("log in", "sign in"),
    "password",
    String.raw`s?(?::| is| are| with| as) [\w.@-]{2,60}(?: / |:(?!/))`,
  ),
  {
    kind: "seed-phrase",
    keywords: list("mnemonic seed recovery"),
    pattern: new RegExp(`${SEED_WORDS.source}((?:[a-z]{3,8} ){11,23}[a-z]{3,8})(?![a-z])`, "iy"),
    read: (_text, match) => {
      // The word lists of wallets hold none of the commonest words.
      const isSentence = /\b(?:the|and|for|with|are|not|was|your)\b/.test(match[1]);
      return isSentence ? NOTHING : [{ start: endOf(match) - match[1].length, end: endOf(match) }];
    },
  },
];
