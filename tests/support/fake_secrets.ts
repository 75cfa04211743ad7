/** Made-up secrets and their harmless look-alikes. Values are drawn at run time, so no file holds one. */

const LOWER = "abcdefghijklmnopqrstuvwxyz";
const UPPER = LOWER.toUpperCase();
const DIGITS = "0123456789";
const ALPHABETS: Record<string, string> = {
  alnum: LOWER + UPPER + DIGITS,
  hex: DIGITS + "abcdef",
  digit: DIGITS,
  lower: LOWER + DIGITS,
  upper: UPPER + DIGITS,
  url: LOWER + UPPER + DIGITS + "-_",
  b58: (LOWER + UPPER + DIGITS).replace(/[0OIl]/g, ""),
  base64: LOWER + UPPER + DIGITS + "+/",
};

/** Replaces each `‹alphabet length›` or `‹uuid›` by random characters, and `‹dashes›` by the edge of a PEM fence. */
export function fill(template: string, seed: number): string {
  let state = seed;
  const next = (): number => (state = Math.imul(state, 1664525) + 1013904223 >>> 0) / 2 ** 32;
  for (const char of template) state = Math.imul(state, 31) + char.charCodeAt(0) >>> 0;
  const spelled = template.replaceAll("‹dashes›", "-----")
    .replaceAll("‹uuid›", "‹hex 8›-‹hex 4›-‹hex 4›-‹hex 4›-‹hex 12›");
  return spelled.replace(/‹(\w+) (\d+)›/g, (_, name: string, length: string) => {
    if (name === "bytes") return Array.from({ length: Number(length) }, () => Math.floor(next() * 256)).join(", ");
    const alphabet = ALPHABETS[name];
    return Array.from({ length: Number(length) }, () => alphabet[Math.floor(next() * alphabet.length)]).join("");
  });
}

const lines = (text: string): string[] => text.trim().split("\n").map((line) => line.replaceAll("⏎", "\n"));

/** One text a line, with `⏎` for a line break. Exactly what stands in `«»` must go. */
export const SECRETS: Record<string, string[]> = {
  "a provider's token": lines(String.raw`
try «sk-ant-api03-‹url 95›» now
«sk-proj-‹url 300›»
(«ghp_‹alnum 36›»).
«glpat-‹url 20›», then
id «AKIA‹upper 16›» and «‹base64 40›»
键是«AIza‹url 35›»吗
«xoxp-‹digit 12›-‹digit 12›-‹digit 12›-‹hex 32›»
«sk_live_‹alnum 24›»
«eyJ‹url 33›.eyJ‹url 80›.‹url 43›».
"first\n«npm_‹alnum 36›»\n"
next=%22«hf_‹alnum 34›»%22
https://api.telegram.org/bot«‹digit 10›:AA‹url 33›»/getMe
«‹hex 32›-us14»
«pat‹alnum 14›.‹hex 64›»
cut short: «ya29.‹url 60›»...
«dapi‹hex 32›»
«re_‹alnum 8›_‹alnum 24›»
«‹alnum 14›.atlasv1.‹alnum 67›»
«PMAK-‹hex 24›-‹hex 34›»
«tskey-auth-‹alnum 12›-‹alnum 32›»`),
  "an unknown provider's token": lines(String.raw`
here it is: «‹alnum 48›»
use «walrus_‹alnum 40›» instead
use «walrus_live_‹hex 32›» instead
use «wlr_‹hex 48›» instead
use «wlr-prod-‹url 43›» instead
«‹base64 43›=»
got «‹lower 50›» from them
«‹alnum 40›7x» «‹alnum 40›»`),
  "a named value": lines(String.raw`
REDIS_PASSWORD=«sunshine»
export ADMIN_PW="«Winter2031!»"
MAILER_KEY=«‹hex 32›»
API_KEY_BACKUP_EU=«‹alnum 32›»
SECRET_KEY = '«django-insecure-‹lower 9›(#‹lower 12›)=*‹lower 20›»'
DB_PASSWORD=«‹alnum 5›(‹alnum 5›;$‹alnum 8›»
JWT_SECRET=«supersecretvalue»
db:⏎  password: «correct-horse-battery-staple»⏎  port: 1
  password: «hunter2»
passphrase: "«purple walrus eats clams»"
spring.datasource.password=«‹alnum 16›»
{\"refresh_token\":\"«‹url 40›»\"}
{\\\"password\\\": \\\"«‹alnum 12›»\\\"}
'secret' => '«‹hex 40›»',
apiKey := "«‹hex 32›»"
const TOKEN: &str = "«‹alnum 30›»";
password: str = "«Tr0ub4dor&3»"
connect(host="db", passwd="«‹alnum 10›»")
config["api_key"] = "«‹hex 32›»"
$env:API_TOKEN = "«‹hex 32›»"
#define WIFI_PASSWORD "«‹alnum 14›»"
ENV API_TOKEN «‹hex 32›»
<password>«‹alnum 12›»</password>
<add key="ApiKey" value="«‹hex 32›»"/>
<key>ClientSecret</key>⏎<string>«‹hex 32›»</string>
- name: DB_PASSWORD⏎  value: "«‹alnum 12›»"
{"name": "API_TOKEN", "value": "«‹hex 32›»"}
variable "db_password" {⏎  type = string⏎  default = "«‹alnum 16›»"⏎}
define('DB_PASSWORD', '«‹alnum 16›»');
source.setPassword("«‹alnum 16›»");
process.env.JWT_SECRET || "«‹alnum 20›»"
| password | «‹alnum 16›» |
**Password:** «‹alnum 16›»
client_secret: >-⏎  «‹hex 40›»⏎
Server=db;User Id=sa;Password=«‹alnum 9›!»;Encrypt=true
Driver={x};Uid=sa;Pwd=«‹alnum 12›»;
PrivateKey = «‹base64 43›=»
PRIVATE_KEY=«0x‹hex 64›»
Ocp-Apim-Subscription-Key: «‹hex 32›»
X-Auth-Token: «‹hex 8›-‹hex 4›-‹hex 4›-‹hex 4›-‹hex 12›»
aws configure set aws_secret_access_key «‹base64 40›»
pw: «‹alnum 14›»
export TF_VAR_db_password=«sunshine»
<wsse:Password Type="text">«‹alnum 14›»</wsse:Password>
define('AUTH_SALT', '«‹alnum 20› [‹alnum 20›|‹alnum 21›»');
user,password,age⏎ann,«‹alnum 14›»,3⏎bob,«‹alnum 14›»,4
| user | API key |⏎|---|---|⏎| ann | «‹hex 32›» |
INSERT INTO users (name, password) VALUES ('ann', '«‹alnum 14›»'), ('bob', '«‹alnum 14›»');
storePassword "«‹alnum 14›»"
apiVersion: v1⏎data:⏎  url: «‹base64 22›==»⏎  other: «‹base64 12›»⏎kind: Secret
kind: Secret⏎stringData:⏎  login: "«walrus-on-ice»"⏎type: Opaque`),
  "a password called pass or pin": lines(String.raw`
DB_PASS=«sunshine»
NAS_PASS=«sunshine»
smtpPass: "«sunshine»"
auth: { user: "ann", pass: "«sunshine»" }
pass: "«Walrus2031»"
walrus_pass = "«‹alnum 14›»"
tool --pass «‹alnum 14›»
SIM_PIN=«‹digit 4›»
the password is «ADMIN123»
resetPassword: "«Winter2031!»"`),
  "a credential in a request": lines(String.raw`
amqps://app:«p@ss‹alnum 8›»@mq.test/vhost
postgres://app:«‹alnum 6›/#‹alnum 6›»@db/shop
smtp://me@mail.test:«‹alnum 12›»@smtp.test:587
app:«‹alnum 12›»@tcp(db:3306)/shop
jdbc:mysql://db/shop?user=app&password=«‹alnum 12›»&ssl=true
https://«‹hex 40›»@git.test/a.git
https://maps.test/?q=1&key=«‹hex 32›»&z=2
https://cdn.test/a?Expires=1&Signature=«‹url 60›»&Key-Pair-Id=K1
next=%2Fa%3Ftoken%3D«‹hex 32›»%26b
otpauth://totp/a?secret=«‹upper 32›»&issuer=b
https://hooks.slack.com/services/T‹upper 8›/B‹upper 8›/«‹alnum 24›»
Authorization: Token «‹hex 40›»
{"Authorization": "Bearer «‹hex 32›»"}
Proxy-Authorization: Basic «dXNlcjpwYXNz»
Cookie: lang=en; connect.sid=«s%3A‹alnum 32›.‹alnum 20›»; tz=UTC
Set-Cookie: PHPSESSID=«‹hex 26›»; Path=/`),
  "a password in a command": lines(String.raw`
mysqldump -u root -p'«‹alnum 10›»' shop
sshpass -p «walruses» ssh -p 22 host
redis-cli -h cache -a «‹alnum 12›» ping
docker login -u me -p «‹alnum 16›» registry.test
curl -s \⏎  --user "me:«‹alnum 12›»" https://a.test
sqlcmd -S db -U sa -P '«‹alnum 10›!»'
keytool -list -storepass «‹alnum 14›»
openssl pkcs12 -export -passout pass:«‹alnum 10›»
echo "«‹alnum 10›»" | sudo -S true
htpasswd -bc .htpasswd me «‹alnum 10›»
machine a.test login me password «walruses»
db.test:5432:shop:app:«‹alnum 12›»
7z a a.7z -p«‹alnum 12›» docs
kubectl create secret generic a --from-literal=dsn=«‹alnum 14›»
requirepass «‹alnum 12›»
CREATE USER a IDENTIFIED BY '«walruses»';
ALTER ROLE a WITH PASSWORD '«walruses»';
requests.get(url, auth=("me", "«‹alnum 16›»"))`),
  "a secret in a sentence": lines(String.raw`
the password for the staging box is «Walrus2031».
I changed the password to «‹alnum 16›», try again
my API key is «‹hex 32›»
«‹alnum 16›» is the password
Password for 'https://git.test': «‹alnum 16›»
log in with admin / «‹alnum 16›»
密码是«‹alnum 16›»，试一下
パスワードは「«‹alnum 16›»」です
APIキー：«‹hex 32›»
비밀번호는 «‹alnum 16›»입니다
veritabanı şifresi: «‹alnum 16›»
şifrem «Deniz1923» oldu
пароль от базы: «‹alnum 16›»
mnemonic: «walrus clam ice floe tusk north polar swim dive fish cold seal»`),
  "a private key": lines(String.raw`
‹dashes›BEGIN PRIVATE KEY‹dashes›⏎«‹base64 64›⏎‹base64 64›⏎Ab==»⏎‹dashes›END PRIVATE KEY‹dashes›
‹dashes›BEGIN EC PRIVATE KEY‹dashes›⏎«‹base64 64›⏎‹base64 30›»⏎⏎Why does it fail?
"‹dashes›BEGIN PRIVATE KEY‹dashes›\\n«‹base64 64›\\n‹base64 64›»\\n‹dashes›END PRIVATE KEY‹dashes›"
‹dashes›BEGIN PRIVATE KEY‹dashes› «‹base64 64› ‹base64 64›» ‹dashes›END PRIVATE KEY‹dashes›
  1→‹dashes›BEGIN PRIVATE KEY‹dashes›⏎  2→«‹base64 64›⏎  3→‹base64 64›»⏎  4→‹dashes›END PRIVATE KEY‹dashes›
"‹dashes›BEGIN PRIVATE KEY‹dashes›\n" +⏎  "«‹base64 64›\n" +⏎  "‹base64 64›»\n";
Private-Lines: 2⏎«‹base64 64›⏎‹base64 64›»⏎Private-MAC: 1
$ tail -3 id⏎«‹base64 64›⏎‹base64 20›==»⏎‹dashes›END RSA PRIVATE KEY‹dashes›
{"kty":"EC","x":"‹url 43›","d":"«‹url 43›»"}`),
};

/** Texts that must come back as they are. */
export const HARMLESS: Record<string, string[]> = {
  "pass and pin in their other meanings": lines(String.raw`
Suites that still pass: ${"`parse_header`"}
second review pass: "cleanup"
{"pass": "lint", "fail": "types"}
lint_pass = "deferred"
QUALITY_PASS=done
shadowPass: "depth"
| Pass | TestV2Router |
pass: test_user_01
pass ‹hex 20› to the function
PASS  TestRoutes_Nested123
version_pin: "exact"
LED_PIN=GPIO17`),
  "codes, calls and labels beside a secret's name": lines(String.raw`
a stale APP_JWT_SECRET → PGRST301
bad password -> E11000
Fix the password: SHOP-1234
the password is AES256-GCM encrypted
#define SECRET_KEY 0x00000004UL
pwd: "process.cwd()"
EC_KEY *d2i_ECPrivateKey(EC_KEY **key);
showPassword: "Show"
each row is identified by "code"
env.HOOK_SECRET (‹hex 32›/SHOP_HOOK_SECRET)
agent_msg_01‹alnum 22›`),
  "hashes and ids": lines(String.raw`
‹hex 40› Merge the token refresh
HEAD is now at ‹hex 8› rotate secret key
the key is ‹hex 40›
session_id: ‹hex 8›-‹hex 4›-‹hex 4›-‹hex 4›-‹hex 12›
SESSION_ID=‹hex 8›-‹hex 4›-‹hex 4›-‹hex 4›-‹hex 12›
Idempotency-Key: ‹hex 8›-‹hex 4›-‹hex 4›-‹hex 4›-‹hex 12›
integrity sha384-‹base64 64›
checksum = "‹hex 64›"
x-amz-id-2: ‹base64 75›=
X-Amz-Cf-Id: ‹url 54›==
ETag: W/"‹base64 36›"
"nextPageToken": "‹alnum 44›"
chatcmpl-‹alnum 29› msg_01‹alnum 22› cs_test_‹alnum 58›
traceparent: 00-‹hex 32›-‹hex 16›-01
pod/api-‹hex 10›-‹lower 5› restarted
https://docs.test/document/d/‹url 44›/edit
/nix/store/‹lower 32›-openssl-3.0.1/bin
dist/assets/index-‹url 8›.js
password_hash: $2b$12$‹alnum 53›
token: 0x‹hex 40›
KMS_KEY_ID=‹hex 8›-‹hex 4›-‹hex 4›-‹hex 4›-‹hex 12›
CACHE_KEY=‹hex 32›
layer_‹hex 64› sha256_‹hex 64›`),
  "public material": lines(String.raw`
ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI‹base64 43› me@host
‹dashes›BEGIN CERTIFICATE‹dashes›⏎‹base64 64›⏎‹base64 64›⏎‹dashes›END CERTIFICATE‹dashes›
PublicKey = ‹base64 43›=
STRIPE_KEY=pk_live_‹alnum 60›
data:image/png;base64,‹base64 400›
script-src 'nonce-‹base64 32›'
kind: ConfigMap⏎data:⏎  mode: verbose2`),
  "code": lines(String.raw`
password = read_password(prompt)
self.password = password
const token = tokens[i + 1];
login(user=name, password=args.password2)
token: Optional[str] = None
secret: z.string().min(32),
apiKey: config.s3.accessKey,
PASSWORD_MIN_LENGTH=12
const PASSWORD_FIELD = "user_password";
SECRET_KEY=settings.SECRET_KEY
password: Uint8Array;
let key = Ed25519KeyPair::from_pkcs8(bytes)?;
console.log("password: " + password + "!");
fields = ["password", "email2"]
{ "password": "Password", "forgotPassword": "Forgot your password?" }
{ "password": "Mot de passe" }
credentials: "same-origin"
existingSecret: "db-login"
const secret = utf8ToBytes
HEX_PAT = "[0-9A-Fa-f]{1,4}"
"pbkdf2-password": "1.2.1"
secretName: tls-cert-2031
eos_token = "<|endoftext|>"
token = "identifier"
const RED = "\u001b[31m";
proxy_pass http://backend:8080;
<input type="password" name="password" autocomplete="current-password">
UPDATE users SET password = ? WHERE id = 1
sk-learn-compatible-estimator-interface-for-pipelines
AbstractOAuth2X509CertificateSHA256ThumbprintValidator
"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"`),
  "placeholders and references": lines(String.raw`
API_KEY=YOUR_API_KEY
PASSWORD=changeme
password: "********"
token: "{{ vault_token }}"
PASSWORD=%DB_PASSWORD%
mysql -u root -p"$MYSQL_PWD" shop
mysql -u root -p shop
postgres://user:password@localhost/db
ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
TOKEN=op://vault/item/field
GOOGLE_APPLICATION_CREDENTIALS=./keys/ci-2031.json
SECRET= PORT=3000`),
  "prose and messages": lines(String.raw`
the password is incorrect
Password: required
password: must be at least 8 characters
the password is hashed with argon2id
the password is base64-encoded
  --password PASSWORD   the password to use
pass --token followed by the value
--- PASS: TestOAuth2Flow/case_12 (0.00s)
PASS: test_v2_api_42
Access denied for user 'root'@'localhost' (using password: YES)
Unexpected token '<' at position 0
invalid token: ERR_JWT_EXPIRED
Basic authentication is off
密码使用bcrypt加密，长度8-20位
şifre sıfırlama e-postası gelmedi`),
};
