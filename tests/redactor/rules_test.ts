import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { findSecrets } from "../../src/redactor/find_secrets.ts";
import { Prefilter } from "../../src/redactor/prefilter.ts";
import { redact, RULES_VERSION } from "../../src/redactor/redact.ts";
import { RULES } from "../../src/redactor/rules/mod.ts";
import { PROVIDER_RULES } from "../../src/redactor/rules/providers.ts";
import { fill } from "../support/fake_secrets.ts";

/** What each version makes of the probes. Add a line for each new version, and never change an old one. */
const DIGEST_OF_VERSION = {
  5: "b0c3e2c2903c3979",
  6: "ed69b4087cbc8667",
  7: "a4feada081f88c0d",
  8: "c2ffb04a4dfc199a",
};

/** Each probe is also tried with these in place of what stands in `«»`. */
const VALUES = String.raw`
  ‹alnum_7› ‹alnum_12› ‹alnum_20› ‹alnum_33› ‹lower_26› ‹upper_20› ‹hex_12› ‹hex_32› ‹hex_40› ‹digit_6› ‹base64_43›=
  ‹hex_8›-‹hex_4›-‹hex_4›-‹hex_4›-‹hex_12› sunshine Walrus2031! purple-walrus-clams skipped required changeme xxxxxxxx
  $DB_PASS {{vault}} <value> ./keys/a.pem config.db.password readSecret() MAX_TRIES ERR2031 sha256 1.2.3 \u001b[1m‹alnum_20›`
  .trim().split(/\s+/).map((value) => value.replace(/_(?=\d+›)/g, " "));

/** What follows a provider's prefix. */
const BODIES = [
  "‹hex 32›",
  "‹upper 16›",
  "‹alnum 32›",
  "1‹alnum 90›",
  "‹lower 43›",
  "‹hex 8›-‹hex 4›-‹hex 4›-‹hex 4›-‹hex 12›",
  "‹alnum 8›_‹alnum 24›",
  "‹alnum 14›.‹hex 64›",
  "‹alnum 22›.‹alnum 43›",
  "‹lower 16›$‹hex 32›",
  "is-an-ordinary-name-of-several-long-english-words",
  "x".repeat(60),
];
const ODD_TOKENS = [
  "pi_‹alnum 24›_secret_‹alnum 25›",
  "M‹alnum 25›.‹alnum 6›.‹alnum 38›",
  "SK‹hex 32›",
  "K10‹hex 64›::server:‹hex 32›",
  "‹alnum 3›8Q~‹alnum 34›",
  `${"A".repeat(21)}‹alnum 30›%3D‹alnum 50›`,
];

/** Fixed, but for the providers' prefixes: a new prefix is a new rule. */
function probes() {
  const templates = readFileSync(new URL("../fixtures/redaction_probes.txt", import.meta.url), "utf8").trim().split(
    "\n",
  );
  const varied = templates.filter((template) => template.includes("«"))
    .flatMap((template) => VALUES.map((value) => template.replace(/«[^»]*»/g, () => value)));
  const tokens = PROVIDER_RULES.flatMap((rule) => rule.keywords).sort()
    .flatMap((prefix) => BODIES.map((body) => prefix + body));
  return [...templates, ...varied, ...tokens, ...ODD_TOKENS]
    .map((template) => fill(template, 1).replaceAll("⏎", "\n").replace(/[«»]/g, ""));
}

Deno.test("the rules give no other result without a new version", () => {
  const digest = createHash("sha256").update(probes().map((text) => redact(text)).join("\0")).digest("hex").slice(
    0,
    16,
  );
  assert.equal(digest, DIGEST_OF_VERSION[RULES_VERSION], "Raise RULES_VERSION and pin the new digest");
});

Deno.test("every rule finds something in the probes", () => {
  const idle = new Set(RULES);
  const watched = (rule) => ({
    ...rule,
    read(text, match) {
      const spans = rule.read(text, match);
      if (spans.length > 0) idle.delete(rule);
      return spans;
    },
  });
  const prefilter = new Prefilter(RULES.map(watched));
  for (const text of probes()) findSecrets(text, 0, prefilter);
  assert.deepEqual([...idle].map(({ pattern }) => pattern.source), [], "Add a probe for each");
});

Deno.test("every rule has a kind in kebab case and keywords that the prefilter can index", () => {
  for (const { kind, keywords } of RULES) {
    assert.match(kind, /^[a-z\d]+(?:-[a-z\d]+)*$/);
    for (const keyword of keywords) assert.match(keyword, /.{3}|\P{ASCII}/u);
  }
});

Deno.test("every pattern is sticky and repeats nothing without a bound", () => {
  for (const { pattern } of RULES) {
    assert.ok(pattern.sticky, pattern.source);
    assert.doesNotMatch(pattern.source.replace(/\\.|\[(?:\\.|[^\]\\])*\]/g, ""), /[*+]|\{\d+,\}/);
  }
});
