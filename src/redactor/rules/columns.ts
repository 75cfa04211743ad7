/** Values under a heading that suggests a secret: in CSV, in drawn tables and in SQL inserts. */

import { isSecret } from "../is_secret.ts";
import { nameEndingAt, sensitivityOf } from "../names.ts";
import { anyOf, before, endOf, matchAt, type Rule, rule, type Span } from "../rule.ts";

const KEYWORDS = ["password", "passwd", "secret", "token", "key"];
const HEADING = anyOf(KEYWORDS);

const NEXT_LINE = /\r?\n([^\r\n]{1,400})/dy;
const NEXT_TUPLE = /\s{0,40},?\s{0,40}\(((?:'[^'\n]{0,200}'|[^'()\n]|\(\)){1,120})\)/dy;
const CELL = /^([\s"'`]*)(\S+?)[\s"'`]*$/;
const MAX_HARMLESS_ROWS = 4;

/**
 * `heading` captures a telling heading, then the headings after it. `headingsBefore` captures those up to its end.
 * `row` captures the cells of the next row.
 */
function columnRule(heading: string, headingsBefore: RegExp, row: RegExp): Rule {
  return rule("secret", KEYWORDS, new RegExp(heading, "iy"), (text, match) => {
    const end = match.index + match[1].length;
    const left = headingsBefore.exec(before(text, end, 240))?.[1];
    const separator = left && /[|│,\t]/.exec(left + match[2])?.[0];
    const sensitivity = separator && sensitivityOf(nameEndingAt(text, end), text);
    if (!sensitivity) return [];
    const column = left.split(separator).length - 1;
    const width = (left + match[2]).split(separator).length;

    const secrets: Span[] = [];
    let next = matchAt(row, text, endOf(match));
    for (let harmless = 0; next && harmless < MAX_HARMLESS_ROWS; harmless++, next = matchAt(row, text, endOf(next))) {
      const cells = next[1].split(separator);
      const [, padding = "", value] = cells.length === width && CELL.exec(cells[column]) || [];
      if (!value || /[()]/.test(value) || !isSecret(value, sensitivity, "prose")) continue;
      const start = next.indices![1]![0] + [...cells.slice(0, column), padding].join(separator).length;
      secrets.push({ start, end: start + value.length });
      harmless = -1;
    }
    return secrets;
  });
}

export const COLUMN_RULES: readonly Rule[] = [
  columnRule(
    String.raw`(${HEADING})("? {0,40}(?:[|│,\t][\w "|│,\t-]{0,200})?)(?=\r?\n)(?<![,\t])`,
    /(?:^|\n)(?!\s*\d)([\w "|│,\t-]*)$/,
    NEXT_LINE,
  ),
  columnRule(
    String.raw`(${HEADING})(["\x60]?(?:,[\w\s,"\x60]{1,200})?)\)\s{0,20}values`,
    /\(([\w\s,"`]*)$/,
    NEXT_TUPLE,
  ),
];
