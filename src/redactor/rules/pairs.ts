/** A value whose name is another field of its object, as in a browser's export of cookies or a list of variables. */

import { sensitivityOf, sensitivityOfCookie } from "../names.ts";
import { before, endOf, type Rule, rule, type Span } from "../rule.ts";
import { secretAt } from "../values.ts";

const REACH = 500;
const KEYWORDS = ['value"', "value'", "value\\", "value&", "value:", "value=", "value "];
const VALUE_FIELD = /(?<![a-z](?<!parameter))value(?:\\{0,7}["']|&quot;)? {0,12}(?:[:=] ?|(?<=--value ))(?=\S{6})/iy;
const NAME_FIELD =
  /(?<![a-z](?<!parameter))(?:name|key)(?:\\*["']|&quot;)? *(?:[:=] ?|(?<=-name ))(?:\\*["']|&quot;)?([\w./-]+)/gi;
/** What ends an object, a tag or an item of YAML. */
const BOUNDARY = /[{}<>]|(?:\n|\\n)(?: *\d+[\t→])?[ +]*(?:- |\r?\n)/;

function readPair(text: string, match: RegExpExecArray): Span[] {
  const partsOf = (side: string): string[] => side.replace(/\{[^{}]*\}/g, "").split(BOUNDARY);
  const above = partsOf(before(text, match.index, REACH)).at(-1)!;
  const [below] = partsOf(text.slice(endOf(match), endOf(match) + REACH));
  const name = [...above.matchAll(NAME_FIELD)].at(-1)?.[1] ?? [...below.matchAll(NAME_FIELD)][0]?.[1] ?? "";
  const isCookie = /httponly|samesite|\bdomain\W{0,4}:/i.test(`${above} ${below}`);
  const sensitivity = isCookie ? sensitivityOfCookie(name) : sensitivityOf({ text: name, start: 0 }, name);
  const found = sensitivity ? secretAt(text, endOf(match), { sensitivity, setting: "code" }) : [];
  return found.map((span) => ({ ...span, name }));
}

export const PAIR_RULE: Rule = rule("secret", KEYWORDS, VALUE_FIELD, readPair);
