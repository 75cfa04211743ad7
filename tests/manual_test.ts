import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { filesIn, Fixture } from "./support/fixture.ts";
import { childEnv, ROOT, runToEnd } from "./support/process.ts";

const read = (page) => fs.readFileSync(path.join(ROOT, page), "utf8");
const PAGES = ["README.md", ...fs.readdirSync(path.join(ROOT, "docs")).map((name) => `docs/${name}`)]
  .filter((page) => page.endsWith(".md"));

for (const page of ["README.md", "docs/guide.md"]) {
  Deno.test(`each example of ${page} is what the demo prints, which leaves the home folder alone`, () => {
    using fixture = new Fixture();
    const examples = [...read(page).matchAll(/^```text\n\$ (?:claude-remind|.* task demo)(.*)\n([^]*?)^```/gm)];
    assert.equal(examples.length, read(page).match(/^```text$/gm).length);
    for (const [, words, output] of examples) {
      const demo = [Deno.execPath(), "run", "-A", "scripts/demo.ts", ...words.split(" ").slice(1)];
      assert.equal(runToEnd(demo, { cwd: ROOT, env: childEnv(fixture) }).stdout, output, words);
    }
    assert.deepEqual(filesIn(fixture.home), []);
  });
}

Deno.test("the manual has at most 12,000 words, and each of its links leads to a page and a heading", () => {
  assert.ok(PAGES.map(read).join("\n").split(/\s+/).length <= 12_000);
  const anchorsOf = (page) =>
    read(page).match(/(?<=^#+ ).*/gm).map((it) => it.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"));
  for (const page of PAGES) {
    for (const [link, file, anchor] of read(page).matchAll(/\]\(([\w./]*)(?:#([\w-]+))?\)/g)) {
      const target = file ? path.join(path.dirname(page), file) : page;
      assert.ok(anchor ? anchorsOf(target).includes(anchor) : read(target), `${page}: ${link}`);
    }
  }
});
