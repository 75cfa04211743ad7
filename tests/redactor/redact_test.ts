import assert from "node:assert/strict";
import { findSecrets } from "../../src/redactor/find_secrets.ts";
import { Prefilter } from "../../src/redactor/prefilter.ts";
import { find, redact } from "../../src/redactor/redact.ts";
import { RULES } from "../../src/redactor/rules/mod.ts";
import { fill, HARMLESS, SECRETS } from "../support/fake_secrets.ts";

const SEEDS = [1, 2, 3, 4, 5];
const TOKEN = fill("ghp_‹alnum 36›", 1);

for (const [group, templates] of Object.entries(SECRETS)) {
  Deno.test(`${group} is removed, and nothing around it`, () => {
    for (const marked of templates.flatMap((template) => SEEDS.map((seed) => fill(template, seed)))) {
      for (const lead of ["", "an earlier line\n"]) {
        const redacted = redact(lead + marked.replace(/[«»]/g, ""));
        assert.equal(redacted.replace(/\[REDACTED:[a-z\d-]+\]/g, "■"), lead + marked.replace(/«[^»]*»/g, "■"));
      }
    }
  });
}

for (const [group, templates] of Object.entries(HARMLESS)) {
  Deno.test(`harmless text stays: ${group}`, () => {
    for (const text of templates.flatMap((template) => SEEDS.map((seed) => fill(template, seed)))) {
      assert.equal(redact(text), text);
    }
  });
}

Deno.test("the most specific rule names the marker", () => {
  assert.equal(redact(`GH_TOKEN=${TOKEN}`), "GH_TOKEN=[REDACTED:github-token]");
});

Deno.test("terminal escapes are stripped, even inside a secret", () => {
  assert.equal(redact("\x1b[1;31mred\x1b[0m \x1b]8;;https://a.test\x1b\\link\x1b]8;;\x07\x1b(B\x1b"), "red link");
  assert.equal(redact(`${TOKEN.slice(0, 9)}\x1b[K${TOKEN.slice(9)}`), "[REDACTED:github-token]");
});

Deno.test("a spelled-out colour code is stripped only where it hides a secret", () => {
  assert.equal(redact(String.raw`DB_\u001b[31mPASSWORD\u001b[m=walruses`), "DB_PASSWORD=[REDACTED:secret]");
  assert.equal(redact(String.raw`\u001b[31m! ${TOKEN}`), String.raw`\u001b[31m! [REDACTED:github-token]`);
});

Deno.test("a very long secret is removed whole", () => {
  const body = fill("‹alnum 1000›", 1).repeat(4000);
  for (const lead of ["", "sk-ant-", "password=", 'token: "', "Cookie: sid=", "Bearer "]) {
    assert.match(redact(lead + body), /^.{0,12}\[REDACTED:[a-z-]+\]$/);
  }
});

Deno.test("where keywords repeat, rules are tried on the first and last copies only", () => {
  for (const unit of ["sk-", "key=", 'key="', "://a:", "Cookie: a=", "data:\n a: b\n", "mysql -u "]) {
    let tries = 0;
    const counted = (rule) => ({
      ...rule,
      get pattern() {
        return tries++, rule.pattern;
      },
    });
    const prefilter = new Prefilter(RULES.map(counted));
    assert.deepEqual(findSecrets(unit.repeat(10_000), 0, prefilter), []);
    assert.ok(tries > 0 && tries < 100, `${tries} tries for ${unit}`);
  }
});

Deno.test("a secret is removed after repeated keywords, and in every copy of a repeated line", () => {
  const body = fill("‹alnum 22›", 1);
  for (const count of [1, 2, 3, 9, 50, 5000]) {
    for (const unit of ["sk-", "password=", "pw: ", "Bearer "]) {
      assert.ok(!redact(unit.repeat(count) + body).includes(body), `${count} times ${unit}`);
    }
    const line = "key key key key key key key key pwd=";
    assert.equal(redact(`${line}${body}\n`.repeat(count)), `${line}[REDACTED:secret]\n`.repeat(count));
  }
});

Deno.test("what a call removes is counted by kind, and a quoted marker is not", () => {
  const counts = { secret: 1 };
  redact(`[REDACTED:jwt] ${TOKEN} \\u001b[1mpwd=Walrus2031`, counts);
  assert.deepEqual(counts, { secret: 2, "github-token": 1 });
});

Deno.test("find gives each secret's kind and its span in the text without escapes", () => {
  assert.deepEqual(find(`\x1b[1muse ${TOKEN}`), {
    text: `use ${TOKEN}`,
    secrets: [{ start: 4, end: 44, name: undefined, kind: "github-token", isNearby: false }],
  });
});
