/** Values given to a name that suggests a secret. */

import { MARKER_START } from "../marker.ts";
import { type Name, NAME_KEYWORDS, nameEndingAt, sensitivityOf } from "../names.ts";
import { anyOf, before, endOf, matchAt, type Rule, rule, type Span } from "../rule.ts";
import { type Expectation, IN_QUERY, secretAt } from "../values.ts";

type Syntax = Omit<Expectation, "sensitivity">;
type SyntaxOf = (name: Name, text: string, match: RegExpExecArray) => Syntax | undefined;

const { raw } = String;

const LITERAL: Syntax = { setting: "literal" };
const CODE: Syntax = { setting: "code" };
const LOOSE: Syntax = { setting: "prose", quoted: "prose" };
const LOOSE_WORD: Syntax = { setting: "code", quoted: "code" };
const QUERY: Syntax = { setting: "literal", alphabet: IN_QUERY };

/** "pw" is too short for a keyword, so it goes with the character after it. */
const KEYWORDS = [...NAME_KEYWORDS, "pw:", "pw=", "pw ", 'pw"', "pw'"];
const KEYWORD = raw`(?:${anyOf(NAME_KEYWORDS)}|pw(?=[:= "']))`;
/** From a keyword to the end of the name. The commonest words that only hold a keyword fail at once. */
const NAME = raw`(?!sign(?!at)|side|pass[eit]|author(?!iz))${KEYWORD}[\w-]{0,40}(?![\w-])`;
const QUOTE = raw`(?:\\{0,7}["'\x60]|&quot;)`;
const SPACE = raw`[ \t]{0,40}`;
const NAME_CLOSE = raw`(?:${QUOTE}\]?|\]|\*\*)?`;
const TYPE = raw`(?::[ \t]?[&\w.<>[\]|?' ]{2,30}?| string|\[\d{0,4}\])`;
const OPERATOR = raw`(?:=>|[:?]=|=(?![=>])|:(?![:=])|<-(?= ))(?:\*\*(?= ))?`;
/** In `A= B=1`, A is empty. */
const VALUE_START = raw`(?!\s|(?<==[ \t]{1,40})\w{1,40}=[^=\s])`;
const WRAPPER = raw`(?:(?:\[\]byte|Some|\w{1,20}(?:\.|::)from|SecretStr)\((?=["']))`;
const NEW_LINE = raw`(?:(?:\r?\n|\\n)(?: {0,8}\d{1,7}[\t→])?[+-]?)`;

const CONSTANT_NAME = /^-?[A-Z][A-Z\d_]*$/;
const LINE_START = /(?:^|\n|\\n|→)[ \t+-]*$/;
const WORD_TO_LINE_END = /^(?:[a-z]{8,}|[a-z]+(?:-[a-z\d]+){2,}|[A-Za-z]+\d+)(?:\r?\n|$| #)/;

/** What joins a name to its value. `source` matches from the end of the one to the start of the other. */
function joinedBy(source: string, syntaxOf: SyntaxOf): { pattern: RegExp; syntaxOf: SyntaxOf } {
  return { pattern: new RegExp(source, "iy"), syntaxOf };
}

/** A bare value is data in a URL, a shell, a connection string or a line of configuration. Elsewhere it may be code. */
function syntaxOfAssignment(name: Name, text: string, match: RegExpExecArray): Syntax | undefined {
  const lead = before(text, name.start, 40);
  const joint = match[0];
  const rest = text.slice(endOf(match), endOf(match) + 80);
  if (/\? ?["'`]$/.test(lead) || /arn:aws[\w:-]*$|secretsmanager:[\w:-]*$/.test(lead)) return undefined;
  if (joint === ":" && lead.endsWith("/")) return undefined;
  if (/^(?:OLD)?PWD$/.test(name.text) && !lead.endsWith(";")) return CODE;
  if (joint === "=") {
    if (/[?&]$/.test(lead)) return name.text === "session" ? undefined : QUERY;
    const isData = CONSTANT_NAME.test(name.text) || name.text.startsWith("-") || /(?:\w;|export )$/.test(lead);
    if (isData && !/^[a-z_]+\.[\w.]+(?:$|[\s,;)])/.test(rest)) return LITERAL;
  }
  const isPasswordLine = /pass(?:word|wd|phrase)$/i.test(name.text) && LINE_START.test(lead);
  return isPasswordLine && WORD_TO_LINE_END.test(rest) ? LITERAL : CODE;
}

function syntaxOfFlag(name: Name, text: string, match: RegExpExecArray): Syntax | undefined {
  const lead = before(text, name.start, 24);
  if (/^--?[a-z]/i.test(name.text)) {
    const rest = text.slice(endOf(match), endOf(match) + 24);
    // In help texts and prose, a flag is followed by a description or a variable in capitals.
    const isWord = /^(?:[a-z]{1,7}|[A-Z][a-z]+|[A-Z_]+|[a-z]+ [a-z]+)\b(?![!@#-])/.test(rest);
    return isWord || !/pass(?:word)?$/.test(name.text) ? CODE : LITERAL;
  }
  const isSetting = /(?:ENV|setx?|setenv|set -\w{1,2}|config(?: --\w+)?|define|SetEnv) $/.test(lead) ||
    (name.text.includes("_") && /(?:^|\n|→)[ \t]*$/.test(lead));
  return isSetting && !/^\*|^\w+[,(]/.test(text.slice(endOf(match), endOf(match) + 40)) ? LOOSE : undefined;
}

/** For the joints that count only after a flag. */
const afterFlag: SyntaxOf = (name) => name.text.startsWith("--") ? LOOSE_WORD : undefined;

const JOINTS = [
  // NAME=value, name: value, "name" => "value", name: Type = "value"
  joinedBy(
    raw`${NAME_CLOSE}(?:${TYPE} ?= ?(?=[br]?${QUOTE})|${SPACE}${OPERATOR}${SPACE}${VALUE_START}${WRAPPER}?)`,
    syntaxOfAssignment,
  ),
  // --name value, ENV NAME value, config set name value
  joinedBy(raw`[ \t]{1,24}(?![\s=:-])(?=\S{4})(?:(?=\S{0,40}\d)|(?<=[-_][a-z]{2,20}[ \t]{1,24}))`, syntaxOfFlag),
  // <name>value</name>, <entry key="name">value</entry>, <key>name</key><string>value</string>
  joinedBy(
    raw`(?:["']?>|(?: [\w:]{1,20}="[^"\n]{0,160}"){1,3}>|</key>\s{0,40}<string>|</name>\s{0,40}<value>)(?:<!\[CDATA\[|(?=[^<\s]{1,200}</))`,
    () => LITERAL,
  ),
  // s/NAME/value/
  joinedBy(raw`(?<=\bs[/|#][\w<{$%@-]{1,80})[>}%@]{0,2}[/|#]`, () => ({ ...LITERAL, alphabet: /[^\s/|#"'\\]*/y })),
  // ["--name", "value"]
  joinedBy(raw`${QUOTE},${NEW_LINE}?${SPACE}(?=${QUOTE}[^-])`, afterFlag),
  // The same arguments in YAML
  joinedBy(raw`${NEW_LINE}${SPACE}- (?!-)`, afterFlag),
  // name{"value"}, {name, "value"}, name -> value, name.....: value, name (value), a part of a multipart form
  joinedBy(
    raw`(?:\{(?=")|(?<=\{\w{1,40}), ?(?=")| (?:->|→) | ?\.{3,40}:? | \((?=[^\s()]{12,80}\))|(?<=; name="[\w-]{1,40})"${NEW_LINE}{2})`,
    () => LOOSE,
  ),
  // names: ["value"], and the same list in YAML
  joinedBy(
    raw`${QUOTE}? ?[:=](?: ?\[${NEW_LINE}?${SPACE}(?=${QUOTE})|${NEW_LINE}${SPACE}- (?![\w-]{1,40}:))`,
    () => LOOSE_WORD,
  ),
  // A name and a value, lined up on a line of their own
  joinedBy(
    raw`(?: {2,40}|\t)(?=[^\s(<[]{8,200}(?:\r?\n|$))`,
    (name, text) => LINE_START.test(before(text, name.start, 24)) ? LOOSE : undefined,
  ),
  // variable "name" { default = "value" }
  joinedBy(raw`" \{[^{}]{1,240}?\bdefault {1,12}= (?=")`, () => CODE),
  // define("NAME", "value"), setName("value"), env.NAME || "value", name === "value", ${NAME:-value}
  joinedBy(
    raw`(?:(?:(?<=\( ?${QUOTE}[\w.#-]{1,80})${QUOTE}\)?, ?(?:default=)?|\(|(?:${QUOTE}[\])])? (?:\|\||\?\?|or|[=!]==?) |${QUOTE}\)\.(?:fill|type|send_?keys)\()` +
      raw`(?=${QUOTE})|:-)`,
    () => LOOSE,
  ),
  // name%3Dvalue, in a URL inside a URL
  joinedBy("%3D", () => ({ setting: "prose", alphabet: /[\w.~-]*/y })),
  // | name | value |
  joinedBy(raw`[\x60*]{0,2} {0,40}[|│] {1,40}(?=\S{6,200} {0,80}[|│])`, () => LOOSE),
  // The value on a line of its own
  joinedBy(
    raw`${QUOTE}? ?[:=](?: [|>][+-]?| \()?[ \t]{0,4}${NEW_LINE}{1,2}(?:\x60{3}\w{0,10}\n)?${SPACE}(?=[^\s=:]{8,200}={0,2}(?:\s|$))`,
    () => LOOSE,
  ),
];

function readAssignment(text: string, match: RegExpExecArray): Span[] {
  const name = nameEndingAt(text, endOf(match));
  const sensitivity = sensitivityOf(name, text);
  if (sensitivity === undefined || text.endsWith(MARKER_START, name.start)) return [];
  for (const { pattern, syntaxOf } of JOINTS) {
    const joint = matchAt(pattern, text, endOf(match));
    const syntax = joint && syntaxOf(name, text, joint);
    const secrets = syntax ? secretAt(text, endOf(joint), { ...syntax, sensitivity }) : [];
    if (secrets.length > 0) return secrets;
  }
  return [];
}

/** A quick test that one of the joints follows, and then something long enough to be a secret. */
const HAS_VALUE = `(?=(?:${JOINTS.map(({ pattern }) => pattern.source).join("|")})[^\\n]{4})`;

export const ASSIGNMENT_RULE: Rule = rule("secret", KEYWORDS, new RegExp(NAME + HAS_VALUE, "iy"), readAssignment);
