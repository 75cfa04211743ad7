import { remembering } from "../base/mod.ts";
import { keyLinesOf } from "./failure.ts";
import type { Message } from "./message.ts";

const MAX_LINE_LENGTH = 300;
const MAX_KEY_LINES = 12;
/** A program mostly ends by saying why it stops, in whatever words and language. */
const CLOSING_LINES = 2;

/** What a shell or a task runner puts before a line: `bash: line 1:`, `(eval):1:`, `@shop/api:test:`. */
const SPEAKER =
  /^(?:(?:\S*\/)?(?:ba|z|da)?sh: (?:line \d+: |\d+: )?|(?:\(eval\)|zsh)(?::\d+)?:|(?:[@a-z][\w@/-]*:|[@a-z][\w-]*\/[\w@/-]+ )[a-z][\w-]*:(?= ))/;

/** What differs between two runs of one failure. */
const VARIABLE = [
  // The place of a finding, since one cause shows in many files.
  /^[\w./\\@-]+\.\w+(?::\d+(?::\d+)?|\(\d+,\d+\))(?::| -)? /,
  // Ids, addresses and temporary files.
  /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b0x[\da-f]+\b|\b(?=[a-f]*\d)[\da-f]{7,}\b/gi,
  /(?<![\w.])\/(?:private\/)?(?:tmp|var\/folders)\/[^\s'"`:)]+/g,
  // The folders of a path. Its last name tells one missing file from another. A package's scope and a URL stay whole.
  /(?<![\w@./\\:~-])(?:[a-z]:(?=[\\/]))?[\w.~-]*(?:[\\/][\w.@+~-]+)*[\\/](?=[\w.@-])/gi,
  /\d{4}-\d\d-\d\d[T ][\d:.]+Z?|\b\d+(?:\.\d+)? ?(?:[nµm]?s|secs?|seconds?|[kmg]i?b)\b/gi,
  // Numbers. Those within a name (TS2304, utf8) and after "status" or "error" say which failure it is.
  /(?<![a-z\d]|(?:status|code|http|error|errno):? )\d+(?:[.:,]\d+)*|\d{6,}/gi,
];

/** A line of an error that may say what is wrong. */
export interface Symptom {
  /** As it was printed, less its speaker. */
  text: string;
  /** Equal for two runs of one failure: `oven.ts:3:1: no /srv/rye.db after 2s` becomes `no rye.db after`. */
  key: string;
}

function keyOf(line: string): string {
  return VARIABLE.reduce((rest, pattern) => rest.replace(pattern, ""), line).replace(/\s+/g, " ").trim();
}

function linesOf(text: string): string[] {
  const lines = text.split(/[\r\n]+/).map((line) => line.slice(0, MAX_LINE_LENGTH).trim().replace(SPEAKER, "").trim());
  return lines.filter((line) => /\p{L}/u.test(line) && !/^Exit code \d+$|^hint: /.test(line));
}

/** The first `most` of these lines whose keys differ. */
function distinct(lines: string[], most = Infinity): Symptom[] {
  const found = new Map<string, Symptom>();
  for (const text of lines) {
    const key = keyOf(text);
    if (key && !found.has(key) && found.set(key, { text, key }).size === most) break;
  }
  return [...found.values()];
}

/** An error's key lines and its last ones, each once. Only the history can tell which of them matter. */
export const symptomsOf: (error: Message) => Symptom[] = remembering(({ text, kind }: Message) => {
  const lines = linesOf(text);
  const keyLines = distinct(keyLinesOf(lines.join("\n")), MAX_KEY_LINES).map(({ text }) => text);
  // The last lines of a prompt are the user's own.
  if (kind === "prompt") return distinct(keyLines);
  // A usage text follows the complaint, unless it opens the output.
  const usage = lines.findIndex((line) => /^usage:/i.test(line));
  return distinct([...keyLines, ...lines.slice(0, usage > 0 ? usage : undefined).slice(-CLOSING_LINES).reverse()]);
}, new WeakMap());

/** The keys of all the lines of a text. */
export function keysIn(text: string): Set<string> {
  return new Set(linesOf(text).map(keyOf));
}
