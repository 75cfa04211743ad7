import { shorten } from "../base/mod.ts";
import { anyOf } from "./patterns.ts";

const MAX_ERROR_LINE_LENGTH = 300;
const MAX_LINES_WEIGHED = 2_000;

/** Finds the lines of a long output that are worth keeping. It is short, since it runs over all of a history. */
const TROUBLE_WORD =
  /error|exception|fail|fatal|panic|traceback|denied|refused|not found|cannot|timed out|ERR!|segmentation|[✗✘✖]/gi;

/** What compilers, test runners and runtimes print when they fail, and seldom otherwise. */
const FAILURE = anyOf([
  /^[ \t]{0,12}(?:--- FAIL|FAIL(?:ED)?\b|\(fail\)|not ok \d|panic:|fatal(?: error)?:|FATAL\b|ERROR\b)/,
  /^(?:error(?:\[\w+\])?:|npm (?:ERR!|error)|Traceback \(most|\*\* \([\w.]+\)|Exception in thread)/,
  /^(?:Uncaught |E {2,8})?[\w.]{0,80}(?:Error|Exception)(?: \[\w+\])?: /,
  /\berror (?:TS|CS)\d+:|:\d+: (?:fatal )?error: |: command not found|^make(?:\[\d+\])?: \*\*\*/,
], "m");

/** How programs word what went wrong. */
const TROUBLE = new RegExp(
  "\\b(?:errors?|err!|fatal|panic|fail(?:ed|s|ure)?|denied|refused|rejected|invalid|illegal|undefined|unknown|missing|" +
    "unable|cannot|can't|could not|couldn't|not (?:found|set|a|an|allowed|permitted|installed|supported|defined)|" +
    "no such|no \\w+ (?:is|named|found|to)|does not|doesn't|unrecognized|unexpected|unsupported|already|conflict|" +
    "timed out|required|requires|must)\\b|[a-z](?:Error|Exception)\\b",
  "i",
);

/** Lines that may hold such a word and tell of no failure: warnings, passing tests, quoted source and stack frames. */
const ASIDE = anyOf([
  /\bwarn(?:ing)?\b|\bdeprecat|^(?:hint|note|help|usage):|\(pass\)|\bPASS(?:ED)?\b|[✓✔]|^ok |=== RUN/,
  /(?:^|: )>? *\d+ *[|│]|^\d+[:→\t-]|^at |^File "|^(?:[$>+#]|\/\/|- )|^(?:raise|throw|return|if|except) |[{;]$/,
  /\b0 (?:fail|error)|\b(?:errors|failures|failed):? 0\b/,
], "i");

/** An exception, or a linter's finding, which may have no word of trouble. */
const POINTS_AT_FAULT = /(?:Error|Exception)\b.*: |^\S+\.\w+:\d+:\d+: (?!warning|note)|^\d+:\d+ +error /;
const COUNTS_FAILURES =
  /\b[1-9]\d* (?:tests? )?(?:fail(?:ed|ing|ures?)?|errors?)(?=[,.;|)]| (?:in|and|[(|\d])|\s*$)|^# fail [1-9]/im;
const COUNTS_PASSES = /\b[1-9]\d* (?:tests? )?pass(?:ed|ing)?\b|\b0 fail|^ok\s|^PASS$/m;
const FAILED_TEST = /^[ \t]{0,12}(?:--- FAIL|FAIL(?:ED)?\b|\(fail\)|not ok \d|[✗✕●] |\S+::\S+ FAILED)/m;

/** Whether a line of a run that is known to have failed may say why. */
function tellsOfTrouble(line: string): boolean {
  return TROUBLE.test(line) && !ASIDE.test(line);
}

/** Whether a line says which test failed, and not why. */
export function namesFailedTest(line: string): boolean {
  return FAILED_TEST.test(line) && !POINTS_AT_FAULT.test(line);
}

/** The lines of an error that say what went wrong, the plainest first. A text that tells of no trouble has none. */
export function keyLinesOf(error: string): string[] {
  const rankOf = (line: string): number => {
    if (namesFailedTest(line)) return 3;
    const isPlain = showsFailure(line) || POINTS_AT_FAULT.test(line);
    return tellsOfTrouble(line) ? (isPlain ? 4 : 2) : Number(isPlain);
  };
  // A traceback's first line is the same for every error.
  return error.split("\n").map((line) => line.trim()).filter((line) => !line.startsWith("Traceback"))
    .map((line) => ({ line, rank: rankOf(line) })).filter(({ rank }) => rank > 0)
    .sort((a, b) => b.rank - a.rank).map(({ line }) => line);
}

/** What a test runner or a linter says of its run, whatever errors the code under test has logged. */
export function verdictOfRunner(output: string): "passed" | "failed" | undefined {
  if (COUNTS_FAILURES.test(output) || FAILED_TEST.test(output)) return "failed";
  return COUNTS_PASSES.test(output) ? "passed" : undefined;
}

/** A pipe hides a command's exit code, so its output has to tell. */
export function showsFailure(output: string): boolean {
  return FAILURE.test(output);
}

/** Distinct lines that tell of trouble between two places, in order. Plain failures get the `room` first. */
export function errorLines(text: string, start: number, end: number, room: number): string[] {
  const lines = new Set<string>();
  TROUBLE_WORD.lastIndex = start;
  for (let match; (match = TROUBLE_WORD.exec(text)) && match.index < end;) {
    const newline = text.indexOf("\n", match.index);
    const lineEnd = newline < 0 ? text.length : newline;
    const lineStart = Math.max(text.lastIndexOf("\n", match.index) + 1, match.index - MAX_ERROR_LINE_LENGTH / 2);
    const line = shorten(text.slice(lineStart, lineEnd), MAX_ERROR_LINE_LENGTH);
    if (lines.size < MAX_LINES_WEIGHED || (lines.size < 2 * MAX_LINES_WEIGHED && showsFailure(line))) lines.add(line);
    TROUBLE_WORD.lastIndex = lineEnd;
  }
  const all = [...lines];
  const kept = new Set<string>();
  for (const line of [...all.filter(showsFailure), ...all]) {
    if (kept.has(line) || line.length > room) continue;
    kept.add(line);
    room -= line.length + 1;
  }
  return all.filter((line) => kept.has(line));
}
