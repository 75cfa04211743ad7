import type { Buffer } from "node:buffer";
import { isObject, parseJson } from "../../base/mod.ts";
import type { JsonRow } from "./fields.ts";
import { UnreadableFileError } from "./open_file.ts";

interface ParsedLine {
  rows: JsonRow[];
  /** `joined`: several rows and nothing else. `broken`: some bytes were no whole row. */
  state: "whole" | "joined" | "broken";
}

const [QUOTE, BACKSLASH, COMMA, OPEN_BRACE, CLOSE_BRACE, OPEN_BRACKET] = Array.from('"\\,{}[', (c) => c.charCodeAt(0));
/** Parsing costs about 100 bytes of memory a value, so a line with more values than this is not parsed. */
const MAX_VALUES = 1_000_000;
/** Members that agents give to a row, and not to what is nested in it. */
const ROW_MARKS = ["sessionId", "parentUuid", "leafUuid", "payload", "parentId"];
/** Recovery reads a line at most this many times over. */
const RECOVERY_PASSES = 24;

/** The rows on one line. One that is not a single JSON object gives up the whole rows in it. */
export function parseLine(bytes: Buffer): ParsedLine {
  const text = bytes.toString("utf8");
  // A failed parse is slow, and a file that is not JSON Lines has one for every line.
  const value = text.trimEnd().endsWith("}") ? parseBounded(text) : undefined;
  if (isObject(value)) return { rows: [value], state: "whole" };
  return value === undefined ? recoverRows(text) : { rows: [], state: "broken" };
}

/** Parses a file that is one JSON value. Undefined if it is none. */
export function parseDocument(text: string): unknown {
  if (hasTooManyValues(text)) throw new UnreadableFileError("it has more than a million JSON values");
  return parseJson(text);
}

function parseBounded(text: string): unknown {
  return hasTooManyValues(text) ? undefined : parseJson(text);
}

function recoverRows(text: string): ParsedLine {
  const rows: JsonRow[] = [];
  let isBroken = false;
  let usedUpTo = 0;
  let budget = text.length * RECOVERY_PASSES;
  const opening = /\{\s*"/g;
  for (let match; budget > 0 && (match = opening.exec(text));) {
    const start = match.index;
    const end = objectEnd(text, start);
    budget -= (end ?? text.length) - start + 16;
    const value = end === undefined ? undefined : parseBounded(text.slice(start, end));
    if (!isObject(value)) continue;
    opening.lastIndex = end!;
    const followsRow = isBlank(text, usedUpTo, start);
    if (!followsRow && !standsAlone(value, text[start - 1])) continue;
    rows.push(value);
    isBroken ||= !followsRow;
    usedUpTo = end!;
  }
  isBroken ||= !isBlank(text, usedUpTo, text.length);
  return { rows, state: isBroken ? "broken" : rows.length > 1 ? "joined" : "whole" };
}

/** Tells a row after a cut one from an object nested in the cut one, which may look much like a row. */
function standsAlone(value: JsonRow, before: string): boolean {
  if (typeof (value.type ?? value.role) !== "string") return false;
  return !":[,".includes(before) || ROW_MARKS.some((name) => name in value);
}

/** White space includes the byte order mark. */
function isBlank(text: string, start: number, end: number): boolean {
  const nonBlank = /\S/g;
  nonBlank.lastIndex = start;
  return (nonBlank.exec(text)?.index ?? end) >= end;
}

/** Where the braces that open at `start` close. */
function objectEnd(text: string, start: number): number | undefined {
  for (let at = start, depth = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = stringEnd(text, at);
    else if (code === OPEN_BRACE) depth++;
    else if (code === CLOSE_BRACE && --depth === 0) return at + 1;
  }
  return undefined;
}

function hasTooManyValues(text: string): boolean {
  if (text.length <= MAX_VALUES) return false;
  let count = 0;
  for (let at = 0; at < text.length && count <= MAX_VALUES; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = stringEnd(text, at);
    else if (code === OPEN_BRACE || code === OPEN_BRACKET || code === COMMA) count++;
  }
  return count > MAX_VALUES;
}

function stringEnd(text: string, start: number): number {
  let at = start + 1;
  for (let code; at < text.length && (code = text.charCodeAt(at)) !== QUOTE;) at += code === BACKSLASH ? 2 : 1;
  return at;
}
