/** The entries of a Kubernetes Secret, whatever their names. */

import { isSecret } from "../is_secret.ts";
import { before, endOf, matchAt, type Rule, rule, sample, skip, type Span } from "../rule.ts";

const DATA = /(?:(?<!\w)d|(?<=string)D)ata(?::(?=\r?\n)|": ?\{)/y;
const KIND = /\bkind"?: ?["']?(\w{1,40})/g;
const DOCUMENT_BREAK = /\n[\d\s→+]{0,12}---/;
const KIND_REACH = 1500;

/** A line number, the indentation and a key. */
const YAML_ENTRY = /["']?[ \t]{0,8}\r?\n(?: {0,8}\d{1,7}[\t→])?[+-]?( {1,24})["']?[\w.-]{1,253}["']?: {1,8}["']?/y;
const JSON_ENTRY = /(?:",)?\s{0,40}()"[\w.-]{1,253}": ?"/y;
const VALUE = /[^\r\n"']*/y;
const MAX_HARMLESS_ENTRIES = 16;

/** `kubectl` prints `kind` after `data`; people write it before. */
function isInSecret(text: string, at: number): boolean {
  const above = before(text, at, KIND_REACH).split(DOCUMENT_BREAK).at(-1)!;
  const below = text.slice(at, at + KIND_REACH).split(DOCUMENT_BREAK, 1)[0];
  const kind = [...above.matchAll(KIND)].at(-1) ?? [...below.matchAll(KIND)].at(0);
  return kind?.[1] === "Secret";
}

function readEntries(text: string, match: RegExpExecArray): Span[] {
  const entryPattern = match[0].endsWith("{") ? JSON_ENTRY : YAML_ENTRY;
  let entry = matchAt(entryPattern, text, endOf(match));
  if (entry === null || !isInSecret(text, match.index)) return [];
  const secrets: Span[] = [];
  const indentation = entry[1];
  for (let harmless = 0; entry?.[1] === indentation && harmless < MAX_HARMLESS_ENTRIES;) {
    const start = endOf(entry);
    const value = sample(VALUE, text, start);
    let end = start + value.length;
    if (isSecret(value.split(" #", 1)[0].trimEnd(), "password", "literal")) {
      end = skip(VALUE, text, start);
      secrets.push({ start, end });
    } else harmless++;
    entry = matchAt(entryPattern, text, end);
  }
  return secrets;
}

export const KUBERNETES_RULE: Rule = rule("kubernetes-secret", 'data: data":', DATA, readEntries);
