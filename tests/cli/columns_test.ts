import assert from "node:assert/strict";
import stringWidth from "string-width";
import { widthOf } from "../../src/cli/terminal/columns.ts";

Deno.test("widths agree with string-width in every script", () => {
  const texts =
    "crème e\u0301 … → │ 麵包 パン ﾊﾟﾝ 빵 \u1108\u1161\u11bc ขนมปัง रोटी خبز לֶחֶם хлеб 🥖 👩‍🍳 👍🏽 🇫🇷 ❤ ❤️ 1️⃣ ↔️ © ✓ ✅ a\u200bb";
  for (const text of texts.split(" ")) assert.equal(widthOf(text), stringWidth(text), text);
});
