// Each hazard has a session of its own, so that catching one cannot hide that another gets through.
import assert from "node:assert/strict";
import markdownIt from "markdown-it";
import { withoutControls } from "../../src/cli/printable.ts";
import { edited, failed, prompt, reply, title } from "../support/rows.ts";
import { printed, test } from "./fake_terminal.ts";

const TAG = "<img src=a.png>";
const TABLE = "| a | b |\n|-|-|\n";
const LIVE = /<img|href="(?:javascript|data)/i;

const HAZARDS = {
  "a tag": reply(`Look: ${TAG}`),
  "an image": reply("![a](a.png)"),
  "a script's link": reply("[a](javascript:void(0))"),
  "a script's link, spelled with an entity": reply("[a](JAVA&#83;CRIPT:void(0))"),
  "a link by reference": reply("[a]\n\n[a]: data:text/html,a"),
  "a tag in a deep quote": reply(`${">".repeat(101)} ${TAG}`),
  "a tag in a deep list": reply(`${"- ".repeat(60)}${TAG}`),
  "a tag in a surplus cell": reply(`${TABLE}| 1 | 2 | ${TAG} |`),
  "a tag that is code only in a table": reply(`${TABLE}| \` | \`${TAG}\` |`),
  "a tag in a title": title(TAG),
  "a tag in a path": edited(`/work/${TAG}`, "a", "b"),
  "a tag in a command": failed(`echo '${TAG}'`, "no"),
  "a tag after a fence in an output": failed("make", `\`\`\`\n${TAG}`),
  "a tag in a prompt": prompt(TAG),
  "a tag in a branch": prompt("go", { gitBranch: TAG }),
};

/** Without a title, the session would be named after the reply, and its words be found in the heading. */
const opening = () => [prompt("hello"), title("Greeting")];

const exported = async (fixture, rows, format) =>
  (await printed(fixture, ["export", fixture.write([...opening(), rows]).id, "--format", format])).stdout;

for (const [hazard, rows] of Object.entries(HAZARDS)) {
  test(`${hazard} stays text in both exports`, async (fixture) => {
    assert.doesNotMatch(await exported(fixture, rows, "html"), LIVE);
    const markdown = await exported(fixture, rows, "markdown");
    for (const rules of [[], ["table"]]) {
      const viewer = markdownIt({ html: true, maxNesting: 1_000 }).disable(rules);
      viewer.validateLink = () => true;
      assert.doesNotMatch(viewer.render(markdown), LIVE);
    }
  });
}

const BEYOND_MARKDOWN = {
  "a pipe in a cell's code": `${TABLE}| \`ps | grep\` | walrus |`,
  "a surplus cell": `> ${TABLE.replace("\n", "\n> ")}> 1 | 2 | walrus`,
  "a very deep list": `${"- ".repeat(200)}a\n\nwalrus`,
  "a very deep quote": `${">".repeat(200)} walrus`,
  "thousands of asterisks": `${"*".repeat(16_000)}a${"*".repeat(16_000)} walrus`,
  "words after a fence": "```sh walrus\nls\n```",
  "a link's title": '[a](https://example.com "walrus")',
};

for (const [shape, text] of Object.entries(BEYOND_MARKDOWN)) {
  test(`the page and the reader lose no word to ${shape}`, async (fixture) => {
    const { id } = fixture.write([...opening(), reply(text)]);
    assert.match((await printed(fixture, ["export", id, "--format", "html"])).stdout, /walrus/);
    assert.match((await printed(fixture, ["show", id], { isCaptured: false, rows: 2_000 })).stdout, /walrus/);
  });
}

test("a viewer of the Markdown export is shown a surplus cell", async (fixture) => {
  assert.match(
    markdownIt().render(await exported(fixture, reply(BEYOND_MARKDOWN["a surplus cell"]), "markdown")),
    /walrus/,
  );
});

test("a pipe in a cell's code stays in that cell", async (fixture) => {
  const page = await exported(fixture, reply(BEYOND_MARKDOWN["a pipe in a cell's code"]), "html");
  assert.match(page, /<td><code>ps \| grep<\/code><\/td>\n<td>walrus/);
});

test("emphasis beside CJK punctuation is rendered", async (fixture) => {
  assert.match(await exported(fixture, reply("**注意：**先預熱"), "html"), /<strong>注意：<\/strong>先/);
});

Deno.test("carriage returns before a line feed are one break, and others are one each", () => {
  assert.equal(withoutControls("a\r\r\nb\r\rc\u2028d"), "a\nb\n\nc\nd");
});
