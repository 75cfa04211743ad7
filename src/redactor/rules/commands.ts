/** Passwords that only their place in a command, a statement or a call gives away. */

import { anyOf, captured, list, type Reader, type Rule, rule } from "../rule.ts";
import { valueAfter } from "../values.ts";

const password = valueAfter({ sensitivity: "password", setting: "literal" });
/** For places that hold other things too. */
const likelyPassword = valueAfter({ sensitivity: "password", setting: "prose", quoted: "prose" });
/** In a script for `expect`, as in `send "…\r"`. */
const typedPassword = valueAfter({ sensitivity: "password", setting: "prose" });

/** As in `echo … | wrangler secret put NAME`. */
const PIPED_TO_A_STORE =
  /(?:echo|printf) (?:-n |["']?%s["']? )?(?=\S{4,200} ?\| ?[^\n|]{0,60}\bsecrets? (?:put|set|create|versions add)\b)/y;
/** The keys and salts of WordPress, which hold spaces and brackets. */
const WORDPRESS_KEY = /(?<=AUTH|LOGGED_IN|NONCE)_(?:KEY|SALT)', {0,12}'(?<value>[^'\n]{64})'/dy;

/** The value after `flag` in a command line of one of `programs`, which may go on over continued lines. */
function argument(programs: string, flag: RegExp, read: Reader = password): Rule {
  const keywords = list(programs);
  const pattern = new RegExp(`(?<![\\w-])${anyOf(keywords)}(?:[^\\n|;]|(?<=\\\\)\\n){0,240}? ${flag.source}`, "y");
  return after(keywords, pattern, read);
}

/** The value that starts where `pattern` ends. */
function after(keywords: string | string[], pattern: RegExp, read: Reader = password): Rule {
  return rule("password", keywords, pattern, read);
}

export const COMMAND_RULES: readonly Rule[] = [
  argument("mysql mariadb", /-p(?=[^\s-])(?![\d.:]{2,30}:\d|assword|ort\b)/),
  argument("sshpass", /(?<=sshpass )-p ?/),
  argument("mongo", /-p (?!\d{2,5}\b|[\d.]{2,20}:|-)/, likelyPassword),
  argument("unrar", /-p(?=[^\s-])/),
  after(["7z "], /\b7z [^\n|;]{0,240}? -p(?=[^\s-])/y),
  argument("zip unzip mosquitto_ sqlcmd bcp ipmitool", /-P ?(?!-)/),
  argument("redis-cli valkey-cli", /(?:-a|AUTH|auth) (?!-)/),
  argument("ldap", /-w (?!-)/),
  argument("openssl", /(?:-k |-pass(?:in|out|word)? ["']?pass:)/),
  argument("htpasswd", /-[a-zA-Z]{0,3}b[a-zA-Z]{0,3} (?:[\w./-]{0,80}[./][\w.-]{1,40} )?[\w.@-]{1,40} /),
  argument("rabbitmqctl", /(?:add_user|change_password) \S{1,40} /),
  argument("smbclient", /-U ?[\w.\\/-]{1,40}%/),
  argument(
    "curl http",
    /(?:-[a-zA-Z]{0,4}[uUa] ?|--(?:proxy-)?user[ =]|--auth[ =])["']?[\w.@${}/+-]{0,80}:(?!\/|\d{1,5}\b)/,
  ),
  argument("login", /-p (?!-|\d{1,5}\b)/, likelyPassword),
  argument("secret", /(?<=secret set \w{1,60} )(?:-b|--body) /, likelyPassword),
  argument("keytool jarsigner", /-(?:src|dest)(?:store|key)pass /),
  argument("security", /(?<=-password [^\n]{0,200})-w (?!-)/),
  argument("lftp", /-u ["']?[\w.@-]{1,80},/),
  argument("keyvault", /(?<=secret set [^\n]{0,200})--value /, likelyPassword),
  after("user-secrets", /user-secrets set \S{1,100} /y, likelyPassword),
  after("sudo", /sudo -S [^\n<]{0,200}<<< ?/y),
  after(["net user "], /\bnet user [\w.-]{1,40} (?![/*])/y, likelyPassword),
  after("echo printf", PIPED_TO_A_STORE, likelyPassword),
  after("assword", /assword:? ?["'*]{1,2}\)?\s{1,12}(?:\w{1,20}\.)?send(?:line)?[ (]["']/y, typedPassword),
  after("password secret", /(?<=\b(?:enable|username \S{1,40}(?: privilege \d\d?)?) )(?:password|secret) [07] /y),
  after("-literal", /(?<=\bsecret [^;|]{1,400})-literal[= ]["']?[\w.-]{1,80}=/y, likelyPassword),
  after("snmp-server", /snmp-server community /y, likelyPassword),
  after("echo", /echo (?:-n )?(?=\S{4,100} ?\| ?(?:sudo -S|[^\n|]{0,100}-(?:password-stdin|with-token|-stdin)))/y),
  after("echo", /echo ["']?\w{1,32}:(?=\S{4,100} ?\| ?(?:sudo )?chpasswd)/y),
  after("SecureString", /(?<=ConvertTo-)SecureString (?:-String )?(?=["'])/iy),
  after("requirepass masterauth", /(?:requirepass|masterauth) (?=\S{1,200}(?:\s{0,4}$|["'] ?| -))/my),
  after("AUTH", /(?<=^|> )AUTH (?:[a-z]{1,20} )?/my, likelyPassword),

  // netrc and pgpass
  after("password", /(?<=\b(?:machine|default)\s[^:=]{0,120}\slogin [ \t]{0,8}\S{1,80}\s{1,12})password[ \t]{1,8}/y),
  after(":5432: :6432: :*:", /(?<=(?:^|[\s"'])[\w.*-]{1,100}):(?:[56]432|\*):[\w*-]{1,64}:[\w.*-]{1,64}:/y),

  rule("secret", "_KEY', _SALT',", WORDPRESS_KEY, captured()),

  // SQL
  after(
    "identif",
    /(?<!(?:\b(?:is|are|be|been|was|were)|ly) )identified (?:with \w{1,40} )?(?:by|as) (?:password )?(?=\\?["'])/iy,
  ),
  after("identif", /identified by (?=\w)/iy, likelyPassword),
  after("password", /(?<=\b(?:user|role|login|with|encrypted|set) [^\n]{0,80})password(?: ?= ?N?| |\()(?=\\?')/iy),

  // A user name and a password as neighbouring arguments
  after(
    "auth login credential",
    /(?:auth|login|credentials?)(?:enticate|Token)?(?: ?= ?)?\( ?["'][^"'\n]{1,80}["'], ?(?=["'])/iy,
    likelyPassword,
  ),
  // The key of a signature
  after("jwt.", /jwt\.(?:sign|verify|encode|decode)\((?:[\w.]{1,40}|\{[^{}]{0,200}\}), ?(?=["'])/iy, likelyPassword),
  after("hmac", /hmac(?:\(["']sha\d{1,3}["'], ?|\.new\()(?=b?["'])/iy, likelyPassword),
  after("connect", /connect(?:ion)?\((?:(?:["'][^"'\n]{1,120}["']|[\w.$]{1,40}), ?){2}(?=["'])/iy, likelyPassword),
];
