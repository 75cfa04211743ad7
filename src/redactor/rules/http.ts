/** Secrets in URLs, headers and cookies. */

import { isPlaceholder, isSecret } from "../is_secret.ts";
import { sensitivityOfCookie } from "../names.ts";
import { anyOf, captured, endOf, matchAt, type Rule, rule, sample, SAMPLE_LENGTH, skip, type Span } from "../rule.ts";
import { IN_QUERY, valueAfter } from "../values.ts";

const COOKIE_NAME = /;? ?([\w.%-]{1,80})=|\t([\w.%-]{1,80})\t/y;
const COOKIE_VALUE = /[^\s;"'\\]*/y;
const MAX_COOKIES = 40;

const WEBHOOKS = ["hooks.slack.com/", "/api/webhooks/", "hooks.zapier.com/", "/IncomingWebhook/", "/bot/v2/hook/"];
const KEYED_ENDPOINTS = ["infura.io/v3/", "alchemy.com/v2/", "quiknode.pro/", "/with/key/", "hc-ping.com/"];
/** The links that are mailed to let somebody in. */
const ONE_TIME_LINKS = ["/reset-password/", "/password-reset/", "/password/reset/", "/magic-link/", "/verify-email/"];

const opaqueToken = valueAfter({ sensitivity: "token", setting: "prose", alphabet: IN_QUERY });
const bearerToken = valueAfter({ sensitivity: "token", setting: "code", alphabet: IN_QUERY });
const tokenInPath = valueAfter({ sensitivity: "token", setting: "prose", alphabet: /[\w-]*/y });
const capturedPassword = captured((value) => isSecret(value, "password", "literal"));

function readCookies(text: string, match: RegExpExecArray): Span[] {
  const secrets: Span[] = [];
  let at = endOf(match);
  for (let count = 0, name; count < MAX_COOKIES && (name = matchAt(COOKIE_NAME, text, at)); count++) {
    const start = endOf(name);
    const value = sample(COOKIE_VALUE, text, start);
    const sensitivity = sensitivityOfCookie(name[1] ?? name[2]);
    const isLogin = sensitivity && isSecret(value, sensitivity, "literal");
    at = isLogin ? skip(COOKIE_VALUE, text, start) : start + value.length;
    if (isLogin) secrets.push({ start, end: at });
    else if (value.length === SAMPLE_LENGTH) break;
  }
  return secrets;
}

/** After `Basic`, base64 of `user:password` is a secret however short or word-like it is. */
function readBasic(text: string, match: RegExpExecArray): Span[] {
  const start = endOf(match);
  const encoded = sample(/[A-Za-z\d+/]*/y, text, start);
  const isPair = /^[ -~]+:[ -~]*$/.test(atob(encoded.slice(0, encoded.length & ~3)));
  return isPair ? [{ start, end: skip(/[A-Za-z\d+/=]*/y, text, start) }] : [];
}

/** The password runs to the last "@", as people leave that unescaped. In `host:80/a@b`, the digits are a port. */
const URL_PASSWORD =
  /:(?:\/\/|\\\/\\\/)[^\s:/"'<>\\[]{0,80}:(?!\d{1,5}[/?#,])(?<value>[^\s"'`\\]{1,200}?)(?=@[\w.${}[\]%-]{0,120}(?![\w.${}[\]%@-]|[#!*^&?][^\s"'`/@=]{0,40}@))/dy;
const TOKEN_AS_USER = /:\/\/(?<value>[\w%-]{20,200})(?=(?::|:x-oauth-basic)?@)/dy;
const GO_MYSQL_LOGIN = /(?<=\w:(?<value>[^\s:"'`]{1,100}))(?=@(?:tcp|unix)\()/dy;
const ORACLE_LOGIN = /(?:oracle:thin:|sqlplus (?:-\w )?)\w{1,40}\/(?<value>[^\s@"']{1,100})/dy;
const WEBHOOK = new RegExp(`${anyOf(WEBHOOKS)}(?:(?:[a-z]{1,12}|[A-Z\\d]{1,24})/){0,5}`, "y");
const ZAPIER_HOOK = /\/hooks\/catch\/\d{1,12}\/(?<value>[a-z\d]{5,15})\b/dy;
const ONE_TIME_LINK = new RegExp(`(?<=https?://[^\\s"']{1,120})${anyOf(ONE_TIME_LINKS)}(?=[\\w-]{24})`, "y");
const AUTHORIZATION =
  /authorization\\{0,3}["']?\]?(?: ?[:=,] ?| )\\{0,3}["'`]?[a-z][\w-]{2,20} (?![a-z_]{3,30}=[^=\s])/iy;
const COOKIES = /(?:cookies?\\{0,3}["']?(?: ?[:=,] ?| )| -b )\\{0,3}["']?(?=[\w.%-]{1,80}=)/iy;

export const HTTP_RULES: readonly Rule[] = [
  rule("url-password", ":// :\\/\\/", URL_PASSWORD, capturedPassword),
  rule("url-token", "://", TOKEN_AS_USER, captured((value) => isSecret(value, "token", "prose"))),
  rule("url-password", "@tcp( @unix(", GO_MYSQL_LOGIN, capturedPassword),
  rule("url-password", "oracle:thin: sqlplus", ORACLE_LOGIN, capturedPassword),
  rule("url-signature", "sig= signature= hmac=", /(?<=[?&;~-]|\\u0026)(?:sig|signature|hmac)=/iy, opaqueToken),
  rule("url-token", "code= appid= key= ticket=", /(?<=[?&])(?:code|appid|key|ticket)=/iy, opaqueToken),
  // On one's own machine, a session in an address is a record's id.
  rule("url-token", "session=", /(?<=:\/\/(?!localhost|127\.|0\.0|\[::1)\S{1,200}[?&])session=/iy, opaqueToken),
  rule("webhook-url", WEBHOOKS, WEBHOOK, tokenInPath),
  rule("webhook-url", "/hooks/catch/", ZAPIER_HOOK, captured((value) => !isPlaceholder(value))),
  rule("url-token", ONE_TIME_LINKS, ONE_TIME_LINK, tokenInPath),
  rule("url-token", KEYED_ENDPOINTS, new RegExp(anyOf(KEYED_ENDPOINTS), "y"), tokenInPath),
  rule("basic-auth", "basic", /\bbasic (?=[A-Za-z\d+/]{8})/iy, readBasic),
  rule("basic-auth", "auth", /auth\\?"?(?:: ?| ?= ?)\\?"?(?=[A-Za-z\d+/]{8})/y, readBasic),
  rule("bearer-token", "bearer", /bearer(?: {1,3}|%20)/iy, bearerToken),
  rule("authorization", "authoriz", AUTHORIZATION, opaqueToken),
  rule("cookie", ["cookie", " -b "], COOKIES, readCookies),
  rule("cookie", ["TRUE\t", "FALSE\t"], /(?:TRUE|FALSE)\t\d{1,12}(?=\t)/y, readCookies),
];
