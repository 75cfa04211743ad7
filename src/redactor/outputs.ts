/** A call is the context of its output: `cat master.key` tells what the hex digits after it are. */

import { invocationsIn } from "../base/mod.ts";
import { isSecret } from "./is_secret.ts";
import { nameEndingAt } from "./names.ts";
import { isHex, isUuid } from "./randomness.ts";
import { anyOf, before, endOf, matchAt, type Span } from "./rule.ts";
import { TELLING_KEYWORDS, TELLING_NAME, weightOfName, WORD_WEIGHT } from "./telling_words.ts";
import { lineBefore, valuesIn, weigh } from "./weighing.ts";

const MAX_CALL_LENGTH = 1000;
/** A longer output is mostly about something else, as when a page or code that mentions tokens is fetched. */
const SHORT_OUTPUT = 2000;
const MAY_TELL = new RegExp(`${anyOf(TELLING_KEYWORDS)}|rand|pwgen|id\\.json|cookie`, "i");
const NEXT_NAME = new RegExp(`.*?${TELLING_NAME}`, "iy");
/** A generator, a password manager, or a file that holds nothing but a key. */
const PRINTS_A_SECRET =
  /\b(?:openssl rand|urandom|randomBytes|pwgen|gen(?:key|psk)|(?:go)?pass (?:show|generate)|id\.json|secrets?\/[\w/-]+(?!\S))|\w\.(?:key|cookie)(?![\w(])/;
/** A command that prints a digest or an id, whatever it is given. */
const PRINTS_NO_SECRET =
  /\b(?:git|ps|sha\d*(?:sum)?|md5(?:sum)?|dgst|hashlib|createHash|docker (?:run|create)|pubkey|select id from)\b|\.id\b(?!\.)/i;
/** What follows a name that is given a value. */
const GIVEN = /^(?:=|: | ["']?(?:\$|\[REDACTED))/;

/** How plainly a call says that its output is a secret: one of `WORD_WEIGHT`, or 0. */
export function weightOfCall(call: string): number {
  const head = call.slice(0, MAX_CALL_LENGTH);
  if (!MAY_TELL.test(head)) return 0;
  // The call is cut where each pipeline starts, so that text which is no command is weighed too.
  const programs = /[;&|]/.test(head) ? invocationsIn(head) : [];
  const starts = [...new Set([0, ...programs.map(({ pipeStart }) => pipeStart)])].sort((a, b) => a - b);
  const parts = starts.flatMap((start, at) => head.slice(start, starts[at + 1]).split("\n"));
  const weight = Math.max(...parts.map(weightOfCommand));
  // Where git runs too, or a long script, forty hex digits in the output are a commit.
  return head !== call || /\bgit /.test(head) ? Math.min(weight, WORD_WEIGHT.vague) : weight;
}

function weightOfCommand(command: string): number {
  if (!MAY_TELL.test(command) || PRINTS_NO_SECRET.test(command)) return 0;
  if (PRINTS_A_SECRET.test(command)) return WORD_WEIGHT.plain;
  let most = 0;
  for (let at = 0, match; (match = matchAt(NEXT_NAME, command, at)); at = endOf(match)) {
    const name = nameEndingAt(command, endOf(match));
    // `TOKEN=… deploy` and `curl -u $TOKEN` use a secret, and print something else.
    const isUsed = GIVEN.test(command.slice(endOf(match))) ||
      /\$\{?$/.test(before(command, name.start, 2)) && !/\b(?:echo|printf)\b/.test(command);
    if (!isUsed) most = Math.max(most, weightOfName(name, command, true));
  }
  return most;
}

/** The secrets in the output of a call of this weight. A value loses weight in a long output, or if it shares its line. */
export function secretsInOutput(text: string, call: number): Span[] {
  // If it is all of the output, a password that a person chose counts too, and one with symbols.
  const word = call === WORD_WEIGHT.plain ? /^\s{0,8}([!-~]{8,200})\s{0,8}$/.exec(text)?.[1] : undefined;
  if (word && !isHex(word) && !isUuid(word) && !/^["'[{]|=./.test(word) && isSecret(word, "password", "prose")) {
    return [{ start: text.indexOf(word), end: text.indexOf(word) + word.length }];
  }
  return valuesIn(text).flatMap(({ start, end }) => {
    const lead = lineBefore(text, start);
    const isAlone = /^\W*(?:(?:value|result|base64)\W*)?$/i.test(lead) &&
      /^[^\w\n]*(?:\n|$)/.test(text.slice(end, end + 8));
    if (text.length > SHORT_OUTPUT) return isAlone ? weigh(text, start, call - 1, "") : [];
    return isAlone ? weigh(text, start, call, "") : weigh(text, start, call - 2, lead);
  });
}
