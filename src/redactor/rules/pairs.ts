/** A value whose name is another field of its object, as in a browser's export of cookies or a list of variables. */

import { sensitivityOf, sensitivityOfCookie } from "../names.ts";
import { before, endOf, NOTHING, type Rule, rule, type Span } from "../rule.ts";
import { secretAt } from "../values.ts";

const REACH = 500;
const VALUE_FIELD = /(?<![a-z](?<!parameter))value(?:\\{0,7}["']|&quot;)? {0,12}(?:[:=] ?|(?<=--value ))(?=\S{6})/iy;
const NAME_FIELD =
  /(?<![a-z](?<!parameter))(?:name|key)(?:\\*["']|&quot;)? *(?:[:=] ?|(?<=-name ))(?:\\*["']|&quot;)?([\w./-]+)/gi;
/** What ends an object, a tag or an item of YAML. */
const BOUNDARY = /[{}<>]|(?:\n|\\n)(?: *\d+[\t→])?[ +]*(?:- |\r?\n)/;

function readPair(text: string, match: RegExpExecArray): readonly Span[] {
  const [above, below] = [before(text, match.index, REACH), text.slice(endOf(match), endOf(match) + REACH)]
    .map((side) => side.replace(/\{[^{}]*\}/g, "").split(BOUNDARY));
  const object = `${above.at(-1)} ${below[0]}`;
  const name = [...above.at(-1)!.matchAll(NAME_FIELD)].at(-1)?.[1] ?? [...below[0].matchAll(NAME_FIELD)][0]?.[1] ?? "";
  const isCookie = /httponly|samesite/i.test(object);
  const sensitivity = isCookie ? sensitivityOfCookie(name) : sensitivityOf({ text: name, start: 0 }, name);
  return sensitivity ? secretAt(text, endOf(match), { sensitivity, setting: "code" }) : NOTHING;
}

export const PAIR_RULE: Rule = rule(
  "secret",
  ['value"', "value'", "value\\", "value&", "value:", "value=", "value "],
  VALUE_FIELD,
  readPair,
);
