import assert from "node:assert/strict";
import fc from "fast-check";
import { findSecrets } from "../../src/redactor/find_secrets.ts";
import { LONG_WORD, type Visit } from "../../src/redactor/prefilter.ts";
import { redact } from "../../src/redactor/redact.ts";
import { RULES } from "../../src/redactor/rules/mod.ts";
import { fill, HARMLESS, SECRETS } from "../support/fake_secrets.ts";

const CASES = [...Object.values(SECRETS), ...Object.values(HARMLESS)].flat()
  .map((template) => fill(template, 1).replace(/[«»]/g, ""));
const SYNTAX = [..."=: \n\"'\\,;@/<>|", "\\n", "\x1b[", "\x1b[0m", "\\u001b[1m", "[REDACTED:secret]", "\ud83d"];

/** Cases, parts of cases, keywords, syntax and noise, run together. */
const tangle = fc.array(
  fc.oneof(
    fc.constantFrom(...CASES),
    fc.tuple(fc.constantFrom(...CASES), fc.nat(40), fc.nat(80)).map(([text, from, to]) => text.slice(from, to)),
    fc.constantFrom(...RULES.flatMap((rule) => rule.keywords)),
    fc.constantFrom(...SYNTAX),
    fc.tuple(fc.nat(60), fc.nat()).map(([length, seed]) => fill(`‹base64 ${length}›`, seed)),
    fc.string({ unit: "binary", maxLength: 6 }),
  ),
  { maxLength: 10 },
).map((parts) => parts.join(""));

/** Uses no keywords: tries each rule at every place. */
const everywhere = {
  scan(text: string, visit: Visit) {
    const longWords = [...text.matchAll(new RegExp(`[\\w+/-]{${LONG_WORD},}`, "g"))];
    for (const rule of RULES) {
      if (rule.keywords.length === 0) longWords.forEach((word) => visit(rule, word.index));
      else for (let at = 0; at < text.length; at++) visit(rule, at);
    }
  },
};

Deno.test("redacting twice gives what redacting once gives", () => {
  fc.assert(
    fc.property(tangle, (text) => {
      const once = redact(text);
      assert.equal(redact(once), once);
      assert.ok(!once.includes("\x1b") && !once.includes("unsettled-text"));
    }),
    { seed: 1, numRuns: 3000 },
  );
});

Deno.test("secrets are reported in order, apart and inside the text", () => {
  fc.assert(
    fc.property(tangle, (text) => {
      let reached = 0;
      for (const { start, end } of findSecrets(text)) {
        assert.ok(reached <= start && start < end && end <= text.length);
        reached = end;
      }
    }),
    { seed: 2, numRuns: 2000 },
  );
});

Deno.test("the prefilter finds what trying every rule everywhere finds", () => {
  const agree = (text: string) => assert.deepEqual(findSecrets(text), findSecrets(text, 0, everywhere));
  CASES.forEach(agree);
  agree(CASES.join("\n"));
  fc.assert(fc.property(tangle, agree), { seed: 3, numRuns: 300 });
});

Deno.test("a secret is found at every offset of a long text", () => {
  const secrets = fill(" ‹alnum 40› pwd=Walrus2031", 1);
  for (let offset = 0; offset < 4200; offset++) {
    assert.equal(redact(" ".repeat(offset) + secrets).trim(), "[REDACTED:random-string] pwd=[REDACTED:secret]");
  }
});

Deno.test("a provider's token is removed whatever lines stand around it", () => {
  const body = fill("‹alnum 36›", 1);
  fc.assert(
    fc.property(tangle, tangle, (above, below) => !redact(`${above}\nghp_${body}\n${below}`).includes(body.slice(12))),
    { seed: 4, numRuns: 1000 },
  );
});
