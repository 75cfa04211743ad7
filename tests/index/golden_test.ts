import assert from "node:assert/strict";
import { contentHash } from "../../src/base/hash.ts";
import { emptyTally } from "../../src/conversation/totals.ts";
// A copy of the module that has no words left from other tests.
import { SegmentBuilder } from "../../src/index/segment_builder.ts?alone";
import { INDEX_VERSION } from "../../src/index/segment_format.ts";
import { passagesOf } from "../../src/snapshot/passages.ts";

/** Add a line for each new version, and never change one that was released. */
const HASH_OF_VERSION = {
  2: "d09a21675682f5a6",
  4: "33493fb48106a1e2",
  5: "1a7d10e745cc636a",
};

const MESSAGES = [
  {
    kind: "prompt",
    text: "Why is proofDough() failing in v1.2.3? Crème brûlée, C++, 麵包機壞了, パンが沈む, 빵이 가라앉아요 🥯",
  },
  { kind: "command", text: "git commit -am 'Proof longer' --no-verify", tools: ["Bash"], branch: "fix/sinking-bagels" },
  { kind: "output", text: "[fix/sinking-bagels 9fceb02] Proof longer\n 1 file changed", call: "m1" },
  {
    kind: "edit",
    text: "Edit /work/proof_box.ts\nMAX_RISE_MINUTES = 90",
    tools: ["Edit"],
    edited: ["/work/proof_box.ts"],
  },
  { kind: "tool", text: "Read /work/oven.ts", tools: ["Read"], read: ["/work/oven.ts"], origin: "copied" },
  { kind: "error", text: "BuoyancyError: 5e551011-0000-4000-8000-000000000001 is too dense" },
  {
    kind: "reply",
    text: Array.from({ length: 150 }, (_, at) => `Kneading step ${at} of the running batches.\n`).join(""),
  },
  { kind: "summary", text: "The bagels float now." },
].map((message, at) => ({ id: `m${at}`, ts: `2026-03-0${at + 1}T12:00:00.000Z`, role: "user", ...message }));

Deno.test("the same messages give the same segment for as long as INDEX_VERSION is the same", () => {
  const summary = {
    ...emptyTally(),
    firstId: "m0",
    aiTitle: "Bagels",
    cwd: "/work",
    pullRequests: ["https://example.com/a/b/pull/7"],
  };
  const builder = new SegmentBuilder();
  builder.addUnit(passagesOf(MESSAGES, summary));
  assert.equal(contentHash([builder.finish("golden.seg")]), HASH_OF_VERSION[INDEX_VERSION], "Raise INDEX_VERSION");
});
