/** Secrets that a sentence introduces. */

import { isSecret } from "../is_secret.ts";
import { isInPath, nameEndingAt, type Sensitivity, sensitivityOf } from "../names.ts";
import { anyOf, captured, endOf, list, type Rule, rule, type Span } from "../rule.ts";
import { IN_PROSE, secretAt, valueAfter } from "../values.ts";

const { raw } = String;

const ENGLISH_LABELS = list("pass pwd psk secret token key credential");
/** As in "the password for the staging box is now" and "the token that they sent me this morning was". */
const SUBJECT = raw`(?:(?: is generated)?,? (?:for|of|on|to|in|at|from|that|which|I|we|you|they)` +
  raw`(?: [\w.@':/-]{1,60}(?<!\.),?){1,12}?(?=[\w :-]{0,40}?["'\x60*]{0,2}\S{0,40}[\d!@#$%^&*"'\x60]))?`;
const VERB =
  raw`(?:(?: (?:is|was|are|be|to|as|now|just|still|will|should|been|has|set|changed|reset)){1,4}:?|:| -|['’]s)`;

const PASSWORD_LABELS = list(`
  密码 密碼 口令 パスワード 暗証番号 비밀번호 비번 패스워드 암호 şifre Şifre ŞİFRE sifre parola
  пароль Пароль contraseña senha passwort kennwort wachtwoord hasło`).concat("mot de passe", "mật khẩu");
const TOKEN_LABELS = list(`
  密钥 秘钥 密鑰 金鑰 私钥 令牌 凭证 授权码 トークン キー シークレット 秘密鍵 토큰 시크릿 비밀키 인증키 키는 키가 키:
  anahtar ключ Ключ токен Токен clave chave schlüssel`).concat("clé");

/** Particles, suffixes and verbs between a label and its value: a few characters that are not ASCII, or a few words. */
const LINK =
  raw`(?:[^\0-\x7f。，、]{1,8}|\p{L}{0,6}(?: \p{L}{1,16}){1,5}(?:(?=:)| (?:es|é|ist|lautet|est)(?= ))|'?\p{L}{0,6}(?: (?:es|é|ist|lautet|est|is|şu|bu|olarak|это|là))?)?`;
const FOREIGN_JOINT = raw`${LINK} ?[:：=]? {0,2}(?:\*\*)?(?=[!-~“‘「])(?<![A-Za-z])`;
/** An English label in a sentence of Chinese, Japanese or Korean. */
const ASIAN_JOINT = " ?[：是为為はが는은가][:：]? ?";
/** As in "log in with admin / …". */
const USER_JOINT = raw`s?(?::| is| are| with| as) [\w.@-]{2,60}(?: / |:(?!/))`;

const ENGLISH_LABEL = raw`(${anyOf(ENGLISH_LABELS)}(?:word|phrase|code|wd)?s?)`;
const SENTENCE = new RegExp(raw`${ENGLISH_LABEL}(${SUBJECT}${VERB})?[ \t](?:\*\*)?(?=\S{6})(?!\*\w{1,60}\()`, "iy");
const VALUE_FIRST_KEYWORDS = [" is the pass", " is my pass", " as the pass", " as your pass", " as pass"];
const VALUE_FIRST =
  /(?<=(?:^|\s)["'`]?(?<value>[!#-&(-_a-~]{6,80})["'`]?) (?:is (?:the|my) |as (?:the |your )?)pass(?:word|phrase)/dy;
const SEED_PHRASE =
  /(?:mnemonic|(?:seed|recovery)[ _-]?(?:phrase|words))["']?(?: is)? ?[:=]?\s{0,4}["'`]?(?<value>(?:[a-z]{3,8} ){11,23}[a-z]{3,8})(?![a-z])/diy;
/** The word lists of wallets hold none of these. */
const COMMON_WORD = /\b(?:the|and|for|with|are|not|was|your)\b/;

function labelled(kind: string, keywords: string[], sensitivity: Sensitivity, joint: string): Rule {
  const read = valueAfter({ sensitivity, setting: "prose", quoted: "prose", alphabet: IN_PROSE });
  return rule(kind, keywords, new RegExp(anyOf(keywords) + joint, "iuy"), read);
}

function readSentence(text: string, match: RegExpExecArray): Span[] {
  const [, label, verb] = match;
  const name = nameEndingAt(text, match.index + label.length);
  const sensitivity = sensitivityOf(name, text);
  if (sensitivity === undefined || isInPath(name, text)) return [];
  // "Secret" is as often a named object as a password, and "pass" is mostly a verb.
  const isVague = /^secret|^pass$/i.test(label);
  const isVerb = sensitivity === "ambiguous" && isVague && verb === undefined;
  return secretAt(text, endOf(match), {
    sensitivity: isVerb ? "doubtful" : isVague ? "token" : sensitivity,
    setting: "prose",
    quoted: /^pass\w/i.test(label) && / is:?$/.test(verb ?? "") ? "literal" : "prose",
    alphabet: IN_PROSE,
  });
}

export const PROSE_RULES: readonly Rule[] = [
  rule("secret", ENGLISH_LABELS, SENTENCE, readSentence),
  labelled("password", PASSWORD_LABELS, "password", FOREIGN_JOINT),
  labelled("secret", TOKEN_LABELS, "token", FOREIGN_JOINT),
  labelled("password", list("password pwd"), "password", ASIAN_JOINT),
  labelled("secret", list("token key secret"), "token", ASIAN_JOINT),
  rule("password", VALUE_FIRST_KEYWORDS, VALUE_FIRST, captured((value) => isSecret(value, "password", "prose"))),
  labelled("password", ["user "], "password", raw`[\w.@-]{2,60},? pass `),
  labelled("password", ["login", "log in", "sign in", "creds", "credential"], "password", USER_JOINT),
  rule("seed-phrase", "mnemonic seed recovery", SEED_PHRASE, captured((words) => !COMMON_WORD.test(words))),
];
