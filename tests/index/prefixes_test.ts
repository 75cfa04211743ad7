import assert from "node:assert/strict";
import { Fixture } from "../support/fixture.ts";
import { prompt } from "../support/rows.ts";

const FORMS = [
  ["خادم", "الخادم", "والخادم", "بالخادم", "للخادم", "وَلِلْخَادِمِ", "الخـــادم", "بخادم"],
  ["إعدادات", "الاعدادات", "فالإعدادات"],
  ["وظيفة", "الوظيفه", "للوظيفة"],
  ["שרת", "השרת", "והשרת", "בשרת", "מהשרת", "כשהשרת", "הַשָּׁרָת"],
  ["מסמך", "המסמך", "למסמך"],
  ["דף", "הדף"],
];

Deno.test("an Arabic or Hebrew word is found with or without its article, asked either way", async () => {
  using fixture = new Fixture();
  const ids = FORMS.map((forms) => forms.map((form) => fixture.write([prompt(form)]).id));
  for (const [at, forms] of FORMS.entries()) {
    for (const form of forms) {
      assert.deepEqual((await fixture.found(form, { limit: 20 })).sort(), ids[at].toSorted(), form);
    }
  }
});

Deno.test("a word that the history lacks is named as it was typed", async () => {
  using fixture = new Fixture();
  fixture.write([prompt("knead")]);
  assert.match(await fixture.notes("המקרר"), /Not in the history: "המקרר"/);
});
