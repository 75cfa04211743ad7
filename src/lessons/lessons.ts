// The evidence from which a reader words the rules of a CLAUDE.md. All that stems from a transcript is set as code.

import { compareText, counted, defuse, groupBy, shorten } from "../base/mod.ts";
import { CUES } from "../conversation/mod.ts";
import { type Filters, Scope } from "../search/mod.ts";
import { promptsIn, type Quote, quoteOf } from "../sessions/mod.ts";
import { messageAt } from "../snapshot/mod.ts";
import { TextWriter } from "../text/mod.ts";
import type { Written } from "../work/mod.ts";
import { FailureReader } from "./failures.ts";
import { type Instruction, repeatedInstructions } from "./instructions.ts";
import { ranked, type Recurrence } from "./recurrence.ts";
import { asCode, type RecurringFailure, recurringFailures } from "./recurring.ts";

/** In bytes. Failures and repeated sentences get at most their share, and the user's own words the rest. */
const ROOM = 11_950, SHARE = 1 / 6, HEADING_ROOM = 50;
/** The newest so many prompts are read, and every correction. */
const MAX_PROMPTS = 2_000;
const QUOTE_WIDTH = 500;
/**
 * How likely a prompt is to state a preference, for its length: by its occasion and by words such as "never". A question
 * seldom does, and a path or a number tends to belong to one day's task.
 */
const ODDS = { occasion: 3, instructs: 2, objects: 1.5, asks: 0.7, particular: 0.5, lengthPower: 0.5 };
const PARTICULAR = /\w[\\/]\w+[\\/]|:\/\/|\d{2}|@\w/;

export interface Lessons {
  failures: RecurringFailure[];
  instructions: Instruction[];
  corrections: Quote[];
}

export function lessonsOf(writer: TextWriter, filters: Filters): Written<Lessons> {
  const { view, corpus } = writer;
  const [scope, anyProject] = [filters, { ...filters, project: undefined }].map((it) => new Scope(corpus, view, it));
  const all = promptsIn(scope);
  const read = all.filter(({ occasion }, at) => occasion || at < MAX_PROMPTS);
  const typed = read.map((prompt) => ({ ...prompt, message: messageAt(view, corpus, prompt.passage) }));
  const quotes = typed.flatMap(({ session, message, occasion }) => quoteOf(session, message, occasion));
  const failures = ranked(recurringFailures(new FailureReader(view, corpus), scope, anyProject));
  const instructions = ranked(repeatedInstructions(typed));

  const tally = ({ sessions, lastTs, messageUuid: id }: Recurrence): string =>
    `- ${counted(sessions.length, "session")}, last ${lastTs.slice(0, 10)} ${writer.reference(sessions[0], id)}:`;
  const quoted = ({ ts, sessionId, messageUuid, text }: Quote): string =>
    `- ${ts.slice(0, 10)} ${writer.reference(sessionId, messageUuid)} ${asCode(shorten(text, QUOTE_WIDTH))}`;
  const mended = (it: RecurringFailure): string =>
    `${tally(it)} ${asCode(it.call)} gave ${asCode(it.error)}. ${it.remedy}`;
  let [room, leftOut] = [ROOM - 5 * HEADING_ROOM, all.length - read.length];
  /** The first items, as far as their lines fit into `most` bytes. */
  const fitting = <T>(items: T[], lineOf: (item: T) => string, most: number): [T, string][] => {
    const kept: [T, string][] = [];
    for (const item of items) {
      const line = defuse(lineOf(item));
      if ((most -= Buffer.byteLength(line) + 1) < 0) break;
      room -= Buffer.byteLength(line) + 1;
      kept.push([item, line]);
    }
    leftOut += items.length - kept.length;
    return kept;
  };
  const known = fitting(failures, mended, ROOM * SHARE);
  const repeated = fitting(instructions, (it) => `${tally(it)} ${asCode(it.text)}`, ROOM * SHARE / 2);
  const distinct = [...groupBy(quotes, ({ text }) => text).values()]
    .map((alike) => alike.find(({ occasion }) => occasion) ?? alike[0]);
  const likeliest = distinct.map((quote) => ({ ...quote, odds: oddsOf(quote) })).sort((a, b) => b.odds - a.odds);
  const said = fitting(likeliest, quoted, room).sort(([a], [b]) => compareText(b.ts, a.ts));
  const typedOn = (occasion: Quote["occasion"]): typeof said => said.filter(([quote]) => quote.occasion === occasion);
  const sections = {
    "Failures that came back": known,
    "Typed on stopping the agent or declining a call": typedOn("stop"),
    "Typed before a write to CLAUDE.md, AGENTS.md or memory": typedOn("note"),
    "Typed in several sessions": repeated,
    "Other prompts": typedOn(undefined),
  };
  const text = Object.entries(sections).filter(([, items]) => items.length > 0)
    .map(([heading, items]) => [`## ${heading}`, ...items.map(([, line]) => line)].join("\n")).join("\n\n");
  const notes = !text ? ["There is no evidence for a lesson.", ...scope.whyEmpty()] : [];
  if (leftOut > 0) notes.push(`${counted(leftOut, "less likely item")} had no room. A shorter period shows more.`);
  return { value: { failures, instructions, corrections: quotes.filter(({ occasion }) => occasion) }, text, notes };
}

function oddsOf({ text, occasion }: Quote): number {
  const traits = { instructs: CUES.INSTRUCTS, objects: CUES.OBJECTS, asks: /[?？]$/, particular: PARTICULAR };
  return Object.entries(traits).filter(([, pattern]) => pattern.test(text))
    .reduce((odds, [trait]) => odds * ODDS[trait as keyof typeof traits], occasion ? ODDS.occasion : 1) /
    Math.max(text.length, 100) ** ODDS.lengthPower;
}
