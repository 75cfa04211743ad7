import assert from "node:assert/strict";
import { redact, weightOfCall } from "../../src/redactor/mod.ts";
import { fill } from "../support/fake_secrets.ts";

/** One text a line, with `⏎` for a line break and `⇒` between a call and its output. Exactly what is in `«»` must go. */
const CASES: Record<string, string> = {
  "a word in the same command tells": String.raw`
printf '%s' '«‹hex 48›»' | hoster env add CRON_SECRET production
pusher register --platform ios --credentials prod «‹uuid›»
sync-cli remote authenticate «‹alnum 22›»
tee /etc/agent/token <<< «‹hex 32›»
fly secrets import MAILER=«‹hex 32›» -a shop
gh secret set MAILER -b «‹hex 32›»
UPDATE settings SET value = '«‹hex 32›»' WHERE name = 'smtp_password';
vault login «‹alnum 24›»
vault operator unseal «‹base64 44›»
snyk auth «‹uuid›»
consul kv put app/db/password «‹hex 32›»
agent enrol --token \⏎  «‹uuid›»`,
  "a name in the same object tells, in either order": String.raw`
{⏎ "name": "auth_token",⏎ "path": "/",⏎ "hostOnly": false,⏎ "secure": true,⏎ "value": "«‹hex 40›»"⏎}
{"value": "«‹hex 32›»", "partitionKey": {"site": "a"}, "httpOnly": true, "name": "xs"}
- name: MAIL_PASSWORD⏎  required: true⏎  value: «Walrus2031!»⏎- name: GIT_SHA⏎  value: ‹hex 40›
[{"name": "auth_token", "value": ""}, {"name": "build", "value": "‹hex 40›"}]
{"domain": ".shop.test", "name": "ct0", "value": "«‹hex 32›»"}
{"name": "_ga", "httpOnly": false, "value": "‹alnum 20›"}`,
  "words may stand between a label and its value": String.raw`
the password that they gave me on the phone this morning was «Walrus2031!»
the password's «Pl4net!X9»
Das Passwort für den alten Server lautet «Walrus2031»
the password reset mail is fixed in ‹hex 40›`,
  "a placeholder that is replaced tells, and so does a prefix with colons": String.raw`
sed 's/API_KEY_HERE/«‹hex 40›»/' app.tpl
sed 's/COMMIT_HERE/‹hex 40›/' app.tpl
use «zq:sk:‹hex 32›» there`,
  "a session in a local address and a task's name tell nothing": String.raw`
open http://localhost:7890/sessions?tab=all&session=‹uuid›
open https://shop.test/cart?session=«‹uuid›»
@shop/api-key:typecheck: cache hit, replaying logs ‹hex 16›`,
  "a word in the same call tells": String.raw`
Wallet.fromPrivateKey("«0x‹hex 64›»")
builder.withAccessToken(Region.EU, "«‹uuid›»").build()
new SecretKeySpec(decodeHex("«‹hex 32›»"), "AES")
const client = createAuthClient(⏎  "eu",⏎  "«‹hex 32›»",⏎);
verifyWebhookSignature(body, sig, "«‹hex 32›»")
signPayload(data, "«‹hex 64›»")
assignRole(user, "‹hex 32›")
Fernet(b"«‹url 43›=»")
createHmac("sha256", "«‹hex 32›»")`,
  "a word in the same row or list tells": String.raw`
║ ADMIN_API_TOKEN │ «‹hex 40›» ║
mailer.key="«‹uuid›»"
order_key: ‹uuid›
mailer⇥password⇥«‹alnum 18›»⇥rotated in May
"args": [⏎  "run",⏎  "--key",⏎  "«‹uuid›»"⏎]
signingKeys = ["«‹hex 64›»", "«‹hex 64›»", "«‹hex 64›»"]
webhook_secrets:⏎  eu: «‹hex 32›»⏎  us: «‹hex 32›»⏎build: ‹hex 32›
Backup codes:⏎1. «‹lower 4›-‹lower 4›-‹lower 4›-‹lower 4›»⏎2. «‹lower 4›-‹lower 4›-‹lower 4›-‹lower 4›»
Your new API token⏎⏎    «‹hex 40›»⏎
# mailer secret⏎MAILER=«‹hex 32›»⏎BUILD=‹hex 32›
Private Keys⏎=====⏎⏎(0) «0x‹hex 64›»⏎(1) «0x‹hex 64›»
Add the API token⏎---⏎‹hex 40›
paste «‹hex 32›» as the secret
The token they sent for staging: «‹hex 32›»`,
  "groups of letters and arrays of bytes are values": String.raw`
my app password is «qzvk wjxh pfmg ytcb»
SMTP_PASSWORD="«qzvk wjxh pfmg ytcb»"
SMTP_PASSWORD=«qzvk wjxh pfmg ytcb»
EMAIL_PASS=«maci kary ysgo bene»
curl -u "admin:«‹alnum 4› ‹alnum 4› ‹alnum 4› ‹alnum 4› ‹alnum 4› ‹alnum 4›»" https://a.test
keyCodes = [‹bytes 16›]
license key «‹upper 5›-‹upper 5›-‹upper 5›-‹upper 5›»
secretKey = new Uint8Array([«‹bytes 32›»])
byte[] masterKey = {⏎  «0x‹hex 2›, 0x9c, 0x‹hex 2›, 0xe1, 0x07, 0xb4, 0x5a, 0xd3,⏎  0x21, 0xf8, 0x6e, 0x8d, 0x13, 0xc7, 0x49, 0xaa»⏎};
secretKey = new Uint8Array([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 200])
the password must have more than some four word list`,
  "a prefix of its own tells": String.raw`
«xyz_prod_‹alnum 20›»
«xyz_prod_‹hex 24›»
«xyzsk-‹hex 32›»
«xyzsk-‹alnum 20›»
«novask-‹hex 32›»
«xyz_sk_‹uuid›»
«xyz.sk.‹hex 32›»
use «xyz.live.‹alnum 24›» for now
bundle.prod.‹hex 32›.js
shop.order.‹hex 32›
«K10‹hex 64›::server:‹hex 32›»
task-‹hex 32›
disk_‹alnum 20›
api-prod-‹uuid›
shop-prod-‹hex 10›-‹lower 5›`,
  "the command whose output it is tells": String.raw`
cat config/master.key; true ⇒ «‹hex 32›»
Read /run/secrets/db_password ⇒ «‹alnum 14›»
cloud auth print-access-token ⇒ Fetching…⏎«‹uuid›»⏎
head -c 16 /dev/urandom | xxd -p ⇒ «‹hex 32›»
cat ~/.config/solana/id.json ⇒ [«‹bytes 64›»]
echo "$MAILER_SECRET" ⇒ «‹base64 22›==»
terraform output -raw db_password ⇒ «‹alnum 6›#‹alnum 5›!7»
curl -H "Authorization: Bearer [REDACTED:bearer-token]" https://a.test/job ⇒ ‹uuid›
jq -r .id token.json ⇒ ‹uuid›
git rev-parse HEAD; rg -c access_token ⇒ ‹hex 40›⏎3
curl https://a.test/docs/api-token ⇒ ${"text ".repeat(400)}<path d="M1,‹alnum 24›,6"/>
cat .vault_pass ⇒ «‹alnum 14›»
cat REVISION ⇒ ‹hex 32›
git log -1 --format=%H -- secrets ⇒ ‹hex 40›
shasum -a 256 master.key | cut -c1-64 ⇒ ‹hex 64›
API_TOKEN=$(vault-get ci) ./start-job ⇒ ‹uuid›
node scripts/tokenizer.js ⇒ ‹hex 32›
hoster secrets list ⇒ ‹uuid›  mailer  2 days ago`,
  "hashes, ids, addresses, boundaries, slugs and branches stay": String.raw`
the token bug came in ‹hex 40›
secret scanning found nothing at ‹hex 40›
rotated the password of user ‹uuid›
| fix token refresh | ‹hex 40› |
used 40 output tokens in all ‹uuid›
sharedKey = HKDF-SHA256(ikm, salt)
sha256 of the token: ‹hex 64›
the md5 of the password is ‹hex 32›
the new version of the token is «‹hex 32›»
sha256 of token=«‹hex 32›»
sent 40 tokens to ‹b58 44›
mint the token to ‹b58 44›
set the token to «‹b58 44›»
Merge branch 'fix/token-refresh' into main ‹hex 40›
md5(password) = ‹hex 32›
wallet ‹b58 44› has 3 SOL
#define TLS_PSK_WITH_AES 0x030000A8
subjectToken: {⏎  azp: "‹digit 21›",
api key id ‹uuid›
{"token": null, "build": "‹hex 32›"}
{'key': 'v2:‹hex 64›'}
missing bearer token, cf-ray: ‹hex 16›-NRT
secret uploaded, sha256 ‹hex 64›
send the token to 0x‹hex 40›
send the token to cosmos1qypqxpq9qcrsszg2pvxq6rs0zqg3yyc5lzv7xu
--‹alnum 8›Boundary‹alnum 24›
boundary="‹alnum 36›"
on the branch agent/rotate-keys-‹alnum 24›
Rollback: PASS (cart/‹hex 7›)
https://a.test/q/how-to-use-vcr_‹uuid›`,
  "a keyword in a path, in a longer word or as a result names nothing": String.raw`
refused path=../../etc/passwd request=‹uuid›
read /etc/passwd ‹hex 32›
src/auth/secrets.ts ‹hex 32›
secretary ‹hex 32›
hotkey ‹hex 32›
tokenize("‹hex 32›")
bypass: ‹hex 32›
PASS ‹alnum 20›
| login flow | PASS | ‹uuid› |`,
};

for (const [fact, templates] of Object.entries(CASES)) {
  Deno.test(fact, () => {
    const wrong = templates.trim().split("\n").flatMap((template) =>
      [1, 2, 3, 4, 5].flatMap((seed) => {
        const filled = fill(template.replaceAll("⏎", "\n").replaceAll("⇥", "\t"), seed);
        const [marked, call = ""] = filled.split(" ⇒ ").reverse();
        const redacted = redact(marked.replace(/[«»]/g, ""), undefined, weightOfCall(call));
        assert.equal(redact(redacted, undefined, weightOfCall(call)), redacted);
        return redacted.replace(/\[REDACTED:[a-z\d-]+\]/g, "■") === marked.replace(/«[^»]*»/g, "■") ? [] : [redacted];
      })
    );
    assert.deepEqual(wrong, []);
  });
}

Deno.test("a call that prints a key is still heeded beside git or in a long script, though less", () => {
  const plain = weightOfCall("cat master.key");
  for (const call of ["git pull && cat master.key", `cat master.key\n${"echo rye\n".repeat(200)}`]) {
    assert.ok(weightOfCall(call) > 0 && weightOfCall(call) < plain, call);
  }
});
